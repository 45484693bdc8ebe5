"""The plan of the streets, on every second tile each way.

So parallel streets leave room between them, and no junction adjoins another. A *node* is one of
those tiles, a *cell* is the distance between two, and a *step* is the way from one to the next.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ttdlike.arrays import Ints
from ttdlike.cities.streets.street import Street
from ttdlike.geometry.edges import EDGES_OF, SE, STEPS, SW, Tile, opposite
from ttdlike.world.state.tiles import Cover

Step: TypeAlias = tuple[int, int]  # a node, and the edge by which it is left
Points = TypeVar("Points", complex, NDArray[np.complex128])


def in_cells(tiles: Points) -> Points:
    return (tiles - (0.5 + 0.5j)) / 2


class Use(NamedTuple):
    """A real street that a step stands for."""

    street: Street
    edge: int  # the way that the street runs


class Lattice:
    def __init__(self, height: Ints) -> None:
        # The outermost nodes are never used, so every node that is has four neighbours.
        self.side = side = (len(height) - 1) // 2 + 1
        self.offsets = tuple(dx * side + dy for dx, dy in STEPS)
        self.pieces = [0] * side**2
        corners = np.pad(height, (0, 1), "edge")[: 2 * side, : 2 * side]
        sunk = (corners == 0).reshape(side, 2, side, 2).sum((1, 3))
        self.wet: set[int] = set(np.flatnonzero(sunk > 2).tolist())
        # Where streets really meet. Elsewhere, two that cross may do so at different levels.
        self.meetings: set[int] = set()
        # The nodes that a real bridge or tunnel passes straight through, with its axis.
        self.wanted_spans: dict[int, tuple[Cover, int]] = {}
        self.spans: dict[int, tuple[Cover, int]] = {}  # those that are to be built
        self._uses: dict[Step, list[Use]] = {}

    def point(self, node: int) -> complex:
        return complex(*divmod(node, self.side))

    def tile(self, node: int) -> Tile:
        x, y = divmod(node, self.side)
        return 2 * x, 2 * y

    def middle(self, node: int, edge: int) -> Tile:
        """The tile half way along a step."""
        (x, y), (dx, dy) = divmod(node, self.side), STEPS[edge]
        return 2 * x + dx, 2 * y + dy

    def is_inside(self, node: int) -> bool:
        x, y = divmod(node, self.side)
        return 0 < x < self.side - 1 and 0 < y < self.side - 1

    def nodes(self) -> list[int]:
        """Those with road."""
        return [node for node, pieces in enumerate(self.pieces) if pieces]

    def steps_along(self, path: list[int]) -> Iterator[Step]:
        for n in range(len(path) - 1):
            yield path[n], self.offsets.index(path[n + 1] - path[n])

    def back(self, node: int, edge: int) -> Step:
        return node + self.offsets[edge], opposite(edge)

    def uses(self, node: int, edge: int) -> list[Use]:
        """The most important comes first."""
        return self._uses[self._key(node, edge)]

    def lay(self, node: int, edge: int, use: Use) -> None:
        self._uses.setdefault(self._key(node, edge), []).append(use)
        self.pieces[node] |= 1 << edge
        self.pieces[node + self.offsets[edge]] |= 1 << opposite(edge)

    def lift(self, node: int, edge: int) -> list[Use]:
        self.pieces[node] &= ~(1 << edge)
        self.pieces[node + self.offsets[edge]] &= ~(1 << opposite(edge))
        return self._uses.pop(self._key(node, edge))

    def is_junction(self, node: int) -> bool:
        return self.pieces[node].bit_count() > 2 and node not in self.spans

    def is_spanned(self, node: int, edge: int) -> bool:
        """Whether a road that runs this way here is on a bridge or in a tunnel."""
        return node in self.spans and self.spans[node][1] == edge % 2

    def onward(self, node: int, edge: int) -> list[Step]:
        """The steps that a driver can take after this one."""
        ahead = node + self.offsets[edge]
        if ahead in self.spans:
            return [(ahead, edge)]
        pieces = self.pieces[ahead]
        return [(ahead, each) for each in EDGES_OF[pieces & ~(1 << opposite(edge)) or pieces]]

    def _key(self, node: int, edge: int) -> Step:
        return (node, edge) if edge in (SW, SE) else (node + self.offsets[edge], edge ^ 2)
