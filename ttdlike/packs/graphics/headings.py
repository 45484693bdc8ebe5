"""Maps a vehicle's frames (heading and pitch) to pictures, for sheets that have fewer of them."""

import math

import numpy as np

from ttdlike.arrays import Floats

HEADINGS, PITCHES = 32, 5
PITCH_STEP = 0.1  # of gradient
FRAMES = HEADINGS * PITCHES
VIEWS = 8  # the first view heads up the screen, and the rest go clockwise
_VIEW_ALONG_X = 5


def view_of(frame: int) -> int:
    step = HEADINGS // VIEWS
    return (_VIEW_ALONG_X - (frame + step // 2) // step) % VIEWS


def axes_of(frame: int) -> tuple[Floats, Floats]:
    """The directions ahead and to the right."""
    pitch, turn = divmod(frame, HEADINGS)
    angle = turn / HEADINGS * math.tau
    ahead = np.array([math.cos(angle), math.sin(angle), (pitch - PITCHES // 2) * PITCH_STEP])
    return ahead / np.linalg.norm(ahead), np.array([math.sin(angle), -math.cos(angle), 0.0])


def picture_for(frame: int, count: int) -> int:
    """A frame's picture in a sheet of `count`: all frames, the level ones, or the eight views."""
    return view_of(frame) if count == VIEWS else frame % count


LEVEL_FRAME = PITCHES // 2 * HEADINGS  # the first that neither climbs nor descends
FRAME_OF_VIEW = sorted(range(LEVEL_FRAME, LEVEL_FRAME + HEADINGS, HEADINGS // VIEWS), key=view_of)
