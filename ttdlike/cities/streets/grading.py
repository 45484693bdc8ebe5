"""Moves the land as little as it can, so that every planned road fits its slope.

Each need is a rule that one corner is at most so many levels above another. If two landscapes keep
such rules, so do the higher of them at each corner, the lower, and their mean rounded up. So the
land is cut until it fits, and separately filled until it fits, and the mean is taken.
"""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.cities.streets.lattice import Lattice
from ttdlike.cities.streets.spans import Crossing
from ttdlike.geometry.edges import EDGES_OF, STRAIGHTS, Tile, opposite
from ttdlike.geometry.slopes import CORNER_OFFSETS
from ttdlike.world.spans import MAX_BRIDGE_LEVELS
from ttdlike.world.state.tiles import MAX_LEVEL, Cover


def graded(height: Ints, lattice: Lattice, crossings: list[Crossing]) -> Ints:
    needs = _Needs(height)
    for node in lattice.nodes():
        needs.add_road(lattice, node)
    for crossing in crossings:
        needs.add_span(lattice, crossing)
    rules = np.array(needs.rules, int).reshape(-1, 3).T
    land, least = height.astype(np.int16), (height > 0).astype(np.int16)
    least.ravel()[needs.dry] = 1

    def cut(levels: Ints) -> Ints:
        return _lowered(levels, *rules)

    def filled(levels: Ints) -> Ints:
        return -_lowered(-levels, rules[1], rules[0], rules[2])

    highest = cut(np.where(land, MAX_LEVEL, 0).astype(np.int16))
    fitting = np.minimum((cut(land) + filled(land) + 1) // 2, highest)
    # Dry land stays dry, and water stays wet unless a road needs the ground.
    result: Ints = np.maximum(fitting, filled(least))
    return result


class _Needs:
    """Corners are numbered as in the flattened array of heights."""

    def __init__(self, height: Ints) -> None:
        self._height = height
        self.rules: list[tuple[int, int, int]] = []  # a corner, another, and the most it is above
        self.dry: list[int] = []

    def add_road(self, lattice: Lattice, node: int) -> None:
        edges = [e for e in EDGES_OF[lattice.pieces[node]] if not lattice.is_spanned(node, e)]
        tile = lattice.tile(node)
        if node in lattice.spans or lattice.pieces[node] in STRAIGHTS:
            # A straight road fits any slope, and one dry corner at each edge will carry it.
            self.dry += [max(self._on_edge(tile, edge), key=self._height.item) for edge in edges]
        else:
            self._level(self._corners(tile))

    def add_span(self, lattice: Lattice, crossing: Crossing) -> None:
        ends = self._on_edge(crossing.start, opposite(crossing.edge))
        self._level(ends + self._on_edge(crossing.end, crossing.edge))
        for node in crossing.nodes:
            for corner in self._corners(lattice.tile(node)):
                if crossing.cover == Cover.TUNNEL:
                    self.rules.append((ends[0], corner, -1))
                else:
                    self.rules += [(corner, ends[0], 0), (ends[0], corner, MAX_BRIDGE_LEVELS - 1)]

    def _level(self, corners: list[int]) -> None:
        self.dry.append(corners[0])
        self.rules += [(corner, corners[n - 1], 0) for n, corner in enumerate(corners)]

    def _corners(self, tile: Tile) -> list[int]:
        return [(tile[0] + dx) * len(self._height) + tile[1] + dy for dx, dy in CORNER_OFFSETS]

    def _on_edge(self, tile: Tile, edge: int) -> list[int]:
        corners = self._corners(tile)
        return [corners[edge], corners[(edge + 1) % 4]]


def _lowered(levels: Ints, corners: Ints, others: Ints, most: Ints) -> Ints:
    """The highest land that keeps the rules, has no cliff, and is nowhere above `levels`."""
    most = most.astype(levels.dtype)
    while True:
        lower = levels.copy()
        np.minimum.at(lower.ravel(), corners, lower.ravel()[others] + most)
        for view in (lower, lower.T):
            np.minimum(view[1:], view[:-1] + 1, out=view[1:])
            np.minimum(view[:-1], view[1:] + 1, out=view[:-1])
        if np.array_equal(lower, levels):
            return lower
        levels = lower
