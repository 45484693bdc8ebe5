"""The frames of a vehicle's sheet, and what stands for them in a sheet with fewer pictures."""

HEADINGS, PITCHES = 32, 5
FRAMES = HEADINGS * PITCHES
VIEWS = 8  # up the screen, and then clockwise
_VIEW_ALONG_X = 5


def view_of(frame: int) -> int:
    step = HEADINGS // VIEWS
    return (_VIEW_ALONG_X - (frame + step // 2) // step) % VIEWS


def picture_for(frame: int, count: int) -> int:
    """In a sheet of all the frames, of the level ones alone, or of the eight views."""
    return view_of(frame) if count == VIEWS else frame % count


LEVEL_FRAME = PITCHES // 2 * HEADINGS  # the first that neither climbs nor descends
FRAME_OF_VIEW = sorted(range(LEVEL_FRAME, LEVEL_FRAME + HEADINGS, HEADINGS // VIEWS), key=view_of)
