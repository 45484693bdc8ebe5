"""Sets lines side by side where they share a way, on the map and in the network diagram.

A path is a list of nodes, and two nodes in a row are a link. Each line on a link gets a slot across
it. The slots are counted from the side that is on the left of the first line to use the link, so
lines that go round a bend together do not cross.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from ttdlike.arrays import Floats

Node: TypeAlias = tuple[float, float, float]  # x, y and height
Shift: TypeAlias = tuple[float, float]  # x and y, in slots

# A line that changes slot on a straight does so over this share of the links on each side.
_SLOT_CHANGE = 0.35
_CORNER_STEPS = np.linspace(0, 1, 7)[:, None]


class Strand(NamedTuple):
    """An unbroken part of one line, by its corners."""

    nodes: Floats
    shifts: Floats

    def trace(self, spacing: float, radius: float) -> Floats:
        """Its points, with slots `spacing` apart and corners rounded over `radius` each way."""
        points = self.nodes.copy()
        points[:, :2] += self.shifts * spacing
        steps = np.diff(points, axis=0)
        lengths = np.hypot(steps[:, 0], steps[:, 1]).clip(1e-9)
        reach = np.minimum(np.minimum(lengths[:-1], lengths[1:]) / 2, radius)
        back = steps[:-1] * (reach / lengths[:-1])[:, None]
        on = steps[1:] * (reach / lengths[1:])[:, None]
        curves = points[1:-1, None] - back[:, None] * (1 - _CORNER_STEPS) ** 2
        curves += on[:, None] * _CORNER_STEPS**2
        return np.concatenate([points[:1], curves.reshape(-1, 3), points[-1:]])


class Bundles:
    """The strands of each line. A link that a line uses twice, as out and back, is drawn once."""

    def __init__(self, paths: Mapping[int, Sequence[Node]]) -> None:
        self._users: dict[tuple[Node, Node], list[int]] = defaultdict(list)
        self._runs: dict[int, list[list[Node]]] = {}
        # How far each line passes from each of its nodes, once its strands have been asked for.
        self.shift_at: dict[tuple[int, Node], Shift] = {}
        for line, path in paths.items():
            self.add(line, path)

    def add(self, line: int, path: Sequence[Node]) -> None:
        self._runs[line] = self._claim_links(line, path)

    def strands_of(self, line: int) -> list[Strand]:
        return [self._strand(line, run) for run in self._runs[line]]

    def _claim_links(self, line: int, path: Sequence[Node]) -> list[list[Node]]:
        """Add the line to each of its links, and return the runs of those that were new to it."""
        runs: list[list[Node]] = []
        for one, other in pairwise(path):
            users = self._users.get((other, one)) or self._users[one, other]
            if one[:2] == other[:2] or users[-1:] == [line]:
                continue
            users.append(line)
            if not runs or runs[-1][-1] != one:
                runs.append([one])
            runs[-1].append(other)
        return runs

    def _slot(self, line: int, one: Node, other: Node) -> tuple[float, float, float]:
        """The unit vector across a link, and how many slots along it the line lies."""
        reversed_users = self._users.get((other, one))
        users = reversed_users or self._users[one, other]
        slot = users.index(line) - (len(users) - 1) / 2
        dx, dy = other[0] - one[0], other[1] - one[1]
        length = math.sqrt(dx * dx + dy * dy)
        return -dy / length, dx / length, -slot if reversed_users else slot

    def _strand(self, line: int, run: list[Node]) -> Strand:
        slots = [self._slot(line, one, other) for one, other in pairwise(run)]
        corners: list[tuple[Node, Shift]] = []
        for index, node in enumerate(run):
            before, after = run[max(index - 1, 0)], run[min(index + 1, len(slots))]
            x, y, slot = slots[max(index - 1, 0)]
            next_x, next_y, next_slot = slots[min(index, len(slots) - 1)]
            turn, middle = x * next_y - y * next_x, (slot + next_slot) / 2
            shift = x * middle, y * middle
            if abs(turn) > 1e-6:
                # The corner is where the two shifted links meet.
                shift = (
                    (slot * next_y - next_slot * y) / turn,
                    (next_slot * x - slot * next_x) / turn,
                )
                corners.append((node, shift))
            elif slot != next_slot:
                corners.append((_towards(node, before), (x * slot, y * slot)))
                corners.append((_towards(node, after), (x * next_slot, y * next_slot)))
            elif node in (before, after) or not before[2] == node[2] == after[2]:
                corners.append((node, shift))
            self.shift_at.setdefault((line, node), shift)
        return Strand(*(np.array(column, float) for column in zip(*corners, strict=True)))


def _towards(node: Node, other: Node) -> Node:
    x, y, z = (
        here + (there - here) * _SLOT_CHANGE for here, there in zip(node, other, strict=True)
    )
    return x, y, z
