"""Where the two contact wires hang above each lane shape."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.edges import EDGES_OF, opposite
from ttdlike.geometry.lanes import SHAPES, Shape, trace
from ttdlike.geometry.scale import LEVEL, LOW_WIRE_HEIGHT, WIRE_GAUGE, WIRE_HEIGHT
from ttdlike.geometry.slopes import Corners

_SPANS_PER_TILE = 2
_SPANS_PER_LOOP = 8
_MOST_SUPPORTS = _SPANS_PER_LOOP + 1

# Wires dip under low bridges and into tunnels. A tile's `low` has a piece bit for each edge at
# which they do, and one more bit for all the supports within it.
_WITHIN = 4
LOW_THROUGHOUT = 0b11111

SPAN_COUNT = np.array([_SPANS_PER_LOOP if s.is_loop else _SPANS_PER_TILE for s in SHAPES])


class Supports(NamedTuple):
    points: Floats  # [shape, support, left or right wire, xyz], at full height
    low_bit: Ints  # [shape, support]: the bit of a tile's `low` that makes it dip
    span_count: Ints  # [shape]
    dip: float


def supports(shape: Shape, low: int = 0) -> Floats:
    """The points that the wires hang from: [left or right wire, support, xyz]."""
    count = int(SPAN_COUNT[shape.number]) + 1
    points = SUPPORTS.points[shape.number, :count] - _dips(shape.number, low, np.arange(count))
    return points.swapaxes(0, 1)


def over_tile(arms: int, surface: Corners, low: int) -> Floats:
    """Every span over a tile, as [span, start or end, xyz]. Poles run on these same spans."""
    edges = EDGES_OF[arms]
    spans = []
    for entry, exit in permutations(edges, 2) if len(edges) > 1 else [(edges[0], edges[0])]:
        shape = Shape(entry, exit, rise=surface[opposite(entry)] - surface[entry])
        points = supports(shape, low) + np.array([0, 0, surface[entry] * LEVEL])
        spans.append(np.stack([points[:, :-1], points[:, 1:]], 2).reshape(-1, 2, 3))
    return np.concatenate(spans)


def _dips(shape: int, low: int, support: Ints) -> Floats:
    is_low = low >> SUPPORTS.low_bit[shape, support] & 1
    dips: Floats = is_low[..., None, None] * np.array([0, 0, SUPPORTS.dip])
    return dips


def _precompute_supports() -> Supports:
    points = np.zeros((len(SHAPES), _MOST_SUPPORTS, 2, 3))
    bits = np.full(points.shape[:2], _WITHIN)
    # A vehicle pulls in to the kerb or changes lane; its wires stay over the main lane.
    plain = [shape.plain.number for shape in SHAPES]
    for number in set(plain):
        shape, spans = SHAPES[number], SPAN_COUNT.item(number)
        pair = [trace(shape, spans + 1, side * WIRE_GAUGE / 2) for side in (-1, 1)]
        points[number, : spans + 1] = np.stack(pair, 1) + np.array([0, 0, WIRE_HEIGHT])
        bits[number, [0, spans]] = shape.entry, shape.exit
    return Supports(points[plain], bits[plain], SPAN_COUNT, WIRE_HEIGHT - LOW_WIRE_HEIGHT)


SUPPORTS = _precompute_supports()
