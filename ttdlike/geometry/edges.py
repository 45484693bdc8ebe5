"""A tile's four edges, and sets of them as piece bits."""

from typing import TypeAlias

Tile: TypeAlias = tuple[int, int]
Area: TypeAlias = tuple[slice, slice]  # a rectangle of tiles

# An edge's piece bit is `1 << edge`.
NW, SW, SE, NE = EDGES = (0, 1, 2, 3)
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))

ALONG_Y = 1 << NW | 1 << SE
ALONG_X = 1 << NE | 1 << SW
STRAIGHTS = (ALONG_Y, ALONG_X)

EDGES_OF = tuple(tuple(edge for edge in EDGES if pieces >> edge & 1) for pieces in range(16))


def opposite(edge: int) -> int:
    return edge ^ 2


def neighbour(tile: Tile, edge: int, steps: int = 1) -> Tile:
    dx, dy = STEPS[edge]
    return tile[0] + dx * steps, tile[1] + dy * steps


def edge_between(tile: Tile, adjacent: Tile) -> int:
    return STEPS.index((adjacent[0] - tile[0], adjacent[1] - tile[1]))


def tiles_apart(a: Tile, b: Tile) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def is_junction(pieces: int) -> bool:
    return pieces.bit_count() > 2


def arms_towards(pieces: int, onward: int) -> int:
    """Which of a tile's pieces carry its wires or rails.

    `onward` holds the pieces that lead to more wire or rail. If there are at least two, only they
    carry it. Otherwise it runs straight through the tile if it can, or else follows the road.
    """
    if onward.bit_count() >= 2:
        return onward
    through = [axis for axis in STRAIGHTS if pieces & axis == axis]
    return max(through, key=lambda axis: axis & onward, default=pieces)
