"""Maps a vehicle's frames (heading and pitch) to pictures, for sheets that have fewer of them."""

HEADINGS, PITCHES = 32, 5
FRAMES = HEADINGS * PITCHES
VIEWS = 8  # the first view heads up the screen, and the rest go clockwise
_VIEW_ALONG_X = 5


def view_of(frame: int) -> int:
    step = HEADINGS // VIEWS
    return (_VIEW_ALONG_X - (frame + step // 2) // step) % VIEWS


def picture_for(frame: int, count: int) -> int:
    """A frame's picture in a sheet of `count`: all frames, the level ones, or the eight views."""
    return view_of(frame) if count == VIEWS else frame % count


LEVEL_FRAME = PITCHES // 2 * HEADINGS  # the first that neither climbs nor descends
FRAME_OF_VIEW = sorted(range(LEVEL_FRAME, LEVEL_FRAME + HEADINGS, HEADINGS // VIEWS), key=view_of)
