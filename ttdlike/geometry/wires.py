"""Where the two contact wires hang above each lane shape."""

from itertools import permutations

import numpy as np

from ttdlike.arrays import Floats, Ints, gather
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


def supports(shape: Shape, low: int = 0) -> Floats:
    """The points that the wires hang from: [left or right wire, support, xyz]."""
    count = int(SPAN_COUNT[shape.number]) + 1
    points = _AT_FULL_HEIGHT[shape.number, :count] - _dips(shape.number, low, np.arange(count))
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


def span_number(shapes: Ints, fractions: Floats) -> Ints:
    count = SPAN_COUNT[shapes]
    number: Ints = np.minimum((fractions * count).astype(np.intp), count - 1)
    return number


def spans_at(shapes: Ints, low: Ints, fractions: Floats) -> Floats:
    """The spans above points on shapes: [..., start or end, left or right wire, xyz]."""
    span = span_number(shapes, fractions)
    ends = np.stack([span.T, span.T + 1]).T
    shapes, low = shapes[..., None], low[..., None]
    spans = gather(_IN_ONE_ROW, shapes.astype(np.intp) * _MOST_SUPPORTS + ends)
    if low.any():
        spans -= _dips(shapes, low, ends)
    return spans


def _dips(shapes: Ints | int, low: Ints | int, support: Ints) -> Floats:
    is_low = low >> _LOW_BIT[shapes, support] & 1
    dips: Floats = is_low[..., None, None] * np.array([0, 0, WIRE_HEIGHT - LOW_WIRE_HEIGHT])
    return dips


def _precompute_supports() -> tuple[Floats, Ints]:
    points = np.zeros((len(SHAPES), _MOST_SUPPORTS, 2, 3))
    bits = np.full(points.shape[:2], _WITHIN)
    # A vehicle pulls in to the kerb or changes lane; its wires stay over the main lane.
    plain = [shape.plain.number for shape in SHAPES]
    for number in set(plain):
        shape, spans = SHAPES[number], SPAN_COUNT.item(number)
        pair = [trace(shape, spans + 1, side * WIRE_GAUGE / 2) for side in (-1, 1)]
        points[number, : spans + 1] = np.stack(pair, 1) + np.array([0, 0, WIRE_HEIGHT])
        bits[number, [0, spans]] = shape.entry, shape.exit
    return points[plain], bits[plain]


# [shape, support, left or right wire, xyz], and [shape, support]
_AT_FULL_HEIGHT, _LOW_BIT = _precompute_supports()
_IN_ONE_ROW = np.asfortranarray(_AT_FULL_HEIGHT.reshape(-1, 2, 3))
