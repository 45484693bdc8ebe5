"""The size of a train, and the line that it runs along.

All the railways are laid end to end on one axis of millimetres, so a train is an interval on that
axis and a level crossing is another.
"""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry import lanes
from ttdlike.geometry.lanes import SHAPES

CARS = ("locomotive", "coach", "coach")
CAR_MM = 13_500
TRAIN_MM = len(CARS) * CAR_MM
# For each shape, the one that takes the same way in the other direction.
REVERSED = np.array([lanes.Shape(s.exit, s.entry, rise=-s.rise).number for s in SHAPES])


def track_length(shape: Ints) -> Ints:
    length: Ints = (lanes.LENGTH_MM[shape] + lanes.LENGTH_MM[REVERSED[shape]]) // 2
    return length
