"""How roads and buildings sit on sloping land.

Corners are listed north, west, south, east, so edge `e` runs from corner `e` to corner `e + 1`.
A road crosses an edge at the height of that edge's higher corner. Both tiles share those corners,
so two roads always meet, and a foundation fills whatever gap is left beneath them.
"""

from functools import cache
from typing import TypeAlias

from ttdlike.geometry.edges import EDGES, EDGES_OF, opposite
from ttdlike.geometry.projection import Number

Corners: TypeAlias = tuple[int, int, int, int]

CORNER_OFFSETS = ((0, 0), (1, 0), (1, 1), (0, 1))


def edge_level(corners: Corners, edge: int) -> int:
    return max(corners[edge], corners[(edge + 1) % 4])


def levelled(corners: Corners) -> Corners:
    top = max(corners)
    return top, top, top, top


def above_lowest(corners: Corners) -> Corners:
    north, west, south, east = (corner - min(corners) for corner in corners)
    return north, west, south, east


def incline(level: int, uphill: int) -> Corners:
    """A plane that rises one level from `level` to an edge."""
    north, west, south, east = (level + (n in (uphill, (uphill + 1) % 4)) for n in range(4))
    return north, west, south, east


@cache
def road_surface(corners: Corners, pieces: int) -> Corners | None:
    """The corners of a road with these pieces, or None if the land does not allow it."""
    edges = EDGES_OF[pieces]
    if all(edge_level(corners, edge) == max(corners) for edge in edges):
        return levelled(corners)
    low = min(edges, key=lambda edge: edge_level(corners, edge))
    if not set(edges) <= {low, opposite(low)}:
        return None
    return incline(max(corners) - 1, opposite(low))


def uphill_edge(surface: Corners) -> int | None:
    """The edge that an `incline` rises to; None for any other shape."""
    return next((edge for edge in EDGES if surface == incline(min(surface), edge)), None)


def level_within(corners: Corners, x: Number, y: Number) -> Number:
    """The height, in levels, at fractions `x` and `y` of the way across a tile."""
    north, west, south, east = corners
    level: Number = (north + (west - north) * x) * (1 - y) + (east + (south - east) * x) * y
    return level
