"""Where the two contact wires hang above each lane shape."""

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.geometry.lanes import SHAPES, Shape, trace
from ttdlike.geometry.scale import WIRE_GAUGE, WIRE_HEIGHT

_SPANS_PER_TILE = 2
_SPANS_PER_LOOP = 8

SPAN_COUNT = np.array([_SPANS_PER_LOOP if s.is_loop else _SPANS_PER_TILE for s in SHAPES])


def supports(shape: Shape) -> Floats:
    """The points that the wires hang from: [left or right wire, support, xyz]."""
    # A vehicle pulls in to the kerb; its wires stay over the lane.
    lane = shape._replace(at_kerb=False)
    count = int(SPAN_COUNT[shape.number]) + 1
    wires = np.stack([trace(lane, count, side * WIRE_GAUGE / 2) for side in (-1, 1)])
    wires[..., 2] += WIRE_HEIGHT
    return wires


def _span_table() -> Floats:
    table = np.zeros((len(SHAPES), _SPANS_PER_LOOP, 2, 2, 3))
    for shape in SHAPES:
        points = supports(shape).swapaxes(0, 1)
        table[shape.number, : len(points) - 1] = np.stack([points[:-1], points[1:]], 2)
    return table


# [shape, span, left or right wire, start or end, xyz]
SPANS = _span_table()
