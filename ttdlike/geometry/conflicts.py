"""Which ways across a junction cross or merge.

A shape's *move* is its entry, exit and lanes, which is all that right of way needs. There are few
enough moves for a set of them to be the bits of one integer.
"""

from functools import cache

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.lanes import KEEPING_RIGHT, Halt, trace

STAGES = 8  # of the way across
_SAMPLES_PER_STAGE = 3
# Two buses whose paths keep this far apart pass with their overhangs clear.
_CLEARANCE = 3.4

_FLAT = [shape._replace(halt=Halt.NONE, rise=0) for shape in KEEPING_RIGHT]
_MOVES = {move: number for number, move in enumerate(dict.fromkeys(_FLAT))}
# A map has one hand only, so a shape can share the number of its mirror image.
MOVE = np.array([_MOVES[shape] for shape in _FLAT] * 2)
# Beyond the moves' bits come eight more, by entry and lane: "someone is turning from here".
FIRST_TURNING_BIT = len(_MOVES)


@cache
def conflicts() -> Ints:
    """[move, stage]: the moves that cross what is left of this one, from that stage on."""
    paths = np.stack([trace(move, STAGES * _SAMPLES_PER_STAGE + 1)[:, :2] for move in _MOVES])
    x, y = np.moveaxis(paths[:, :, None, None] - paths, -1, 0)
    near = (x * x + y * y < _CLEARANCE * _CLEARANCE).any(3)  # [move, point, other move]
    still_near = np.logical_or.accumulate(near[:, ::-1], 1)[:, ::-1]
    # Vehicles from one lane already follow each other.
    lanes = np.array([move.entry * 4 + move.side_in for move in _MOVES])
    clash = still_near[:, :-1:_SAMPLES_PER_STAGE] & (lanes[:, None, None] != lanes)
    masks: Ints = (clash.astype(np.int64) << np.arange(len(_MOVES))).sum(2)
    return masks
