"""Fits strokes to the lattice one after another, so that they meet where the real streets do.

No junction is placed beforehand. A street takes its best line, and those that come later join it
wherever is near. The second half of a dual carriageway finds the first cheaper than new road.
"""

from collections import Counter
from itertools import accumulate, pairwise

from ttdlike.cities.streets.lattice import Lattice, Use
from ttdlike.cities.streets.links import Link, Vertex, length_of
from ttdlike.cities.streets.routing import Costs, cheapest_path, corridor, hindrance
from ttdlike.cities.streets.street import Street
from ttdlike.cities.streets.strokes import Stroke
from ttdlike.geometry.edges import opposite

_MOST_WINDING = 1.25  # length over chord; a search would cut across anything more
_FALLING_SHORT = 2.4  # the cost of each cell between a street's end and the real one
_SLIDE = 2  # how many nodes along a street its junction may move
_UNSERVED_NODES = 2  # what an optional street must reach


class Fitter:
    def __init__(self, lattice: Lattice, links: list[Link]) -> None:
        self._lattice = lattice
        streets = [link for link in links if not link.street.is_optional]
        arms = Counter(vertex for link in streets for vertex in (link.start, link.end))
        self.junctions = {vertex for vertex, count in arms.items() if count > 2}
        self.paths: list[tuple[Link, list[int]]] = []
        # The nodes at which a later street may join those that are laid through a vertex.
        self.landings: dict[Vertex, list[int]] = {}

    def is_needed(self, stroke: Stroke) -> bool:
        if not stroke[0].street.is_optional:
            return True
        lattice, side = self._lattice, self._lattice.side
        strays = corridor(lattice, _points_of(stroke))
        around = [x * side + y for x in (-1, 0, 1) for y in (-1, 0, 1)]
        unserved = sum(
            not any(lattice.pieces[node + offset] for offset in around)
            for node, stray in strays.items()
            if stray < 0.5 and node not in lattice.wet
        )
        return unserved > _UNSERVED_NODES

    def lay(self, stroke: Stroke) -> None:
        lattice, points = self._lattice, _points_of(stroke)
        street = max(stroke, key=lambda link: link.length).street
        path: list[int] = []
        # For each point, the position in the path of the node that stands for it.
        marks = [0]
        for first, last in _stretches(points, 0, len(points) - 1):
            strays = corridor(lattice, points[first : last + 1])
            if path:
                starts = {path[-1]: 0.0}
            else:
                starts = self._ends(points[0], strays, self.landings.get(stroke[0].start))
            landing = self.landings.get(stroke[-1].end) if last == len(points) - 1 else None
            if last == len(points) - 1 and path and stroke[0].start == stroke[-1].end:
                landing = path[:1]
            ends = self._ends(points[last], strays, landing)
            heading = lattice.offsets.index(path[-1] - path[-2]) if path[1:] else -1
            found = cheapest_path(lattice, street, strays, starts, ends, heading)
            if not found:
                found = self._connection(street, list(starts), list(ends))
            done = max(len(path) - 1, 0)
            path[done:] = found
            marks += [done + n for n in self._nearest(found, points[first + 1 : last])]
            marks.append(len(path) - 1)
        cuts = [marks[n] for n in accumulate((len(link.points) - 1 for link in stroke), initial=0)]
        for link, (start, end) in zip(stroke, pairwise(cuts), strict=True):
            self._lay_link(link, path, start, end)
        self._note_turns(path)
        vertices = [stroke[0].start, *(link.end for link in stroke)]
        for vertex, cut, link in zip(vertices, cuts, [*stroke, stroke[-1]], strict=True):
            self._meet(vertex, path[max(cut - _SLIDE, 0) : cut + _SLIDE + 1], link.street)

    def _ends(self, point: complex, strays: Costs, landing: list[int] | None) -> Costs:
        lattice = self._lattice
        if landing is None:
            x, y = int(point.real), int(point.imag)
            square = (
                i * lattice.side + j for i in range(x - 2, x + 4) for j in range(y - 2, y + 4)
            )
            landing = [node for node in square if node in strays]
        ends = {}
        for node in landing:
            gap = lattice.point(node) - point
            ends[node] = _FALLING_SHORT * (abs(gap.real) + abs(gap.imag)) + hindrance(lattice, node)
            strays.setdefault(node, abs(gap) ** 2)
        return ends

    def _nearest(self, path: list[int], points: list[complex]) -> list[int]:
        """For each point in turn, the position of its node. They never go back."""
        nodes, at, found = list(map(self._lattice.point, path)), 0, []
        for point in points:
            while True:
                gaps = [abs(node - point) for node in nodes[at : at + 4]]
                if not (ahead := gaps.index(min(gaps))):
                    break
                at += ahead
            found.append(at)
        return found

    def _lay_link(self, link: Link, path: list[int], start: int, end: int) -> None:
        lattice, street = self._lattice, link.street
        self.paths.append((link, path[start : end + 1]))
        for node, edge in lattice.steps_along(path[start : end + 1]):
            lattice.lay(node, edge, Use(street, opposite(edge) if link.backwards else edge))
        if street.span:
            # What it crosses may have been laid a node away from its real place.
            for n in range(max(start - 1, 1), min(end + 2, len(path) - 1)):
                step = path[n] - path[n - 1]
                if step == path[n + 1] - path[n]:
                    axis = lattice.offsets.index(step) % 2
                    is_crossed = lattice.pieces[path[n]] >> (1 - axis) & 1
                    if start <= n <= end or is_crossed:
                        lattice.wanted_spans.setdefault(path[n], (street.span, axis))

    def _note_turns(self, path: list[int]) -> None:
        for a, b, c in zip(path, path[1:], path[2:], strict=False):
            if b - a != c - b:
                self._lattice.meetings.add(b)

    def _meet(self, vertex: Vertex, near: list[int], street: Street) -> None:
        """See that a street touches those that were laid through a vertex before it."""
        lattice, landing = self._lattice, self.landings.setdefault(vertex, [])
        if shared := [node for node in near if node in landing]:
            lattice.meetings.add(min(shared, key=lambda n: abs(lattice.point(n) - vertex[0])))
        elif landing:
            path = self._connection(street, near, landing)
            for node, edge in lattice.steps_along(path):
                lattice.lay(node, edge, Use(street._replace(one_way=False, span=None), edge))
            lattice.meetings.update(path)
        landing += [node for node in near if node not in landing]

    def _connection(self, street: Street, starts: list[int], ends: list[int]) -> list[int]:
        lattice = self._lattice
        here, there = ({n: hindrance(lattice, n) for n in nodes} for nodes in (starts, ends))
        line = [lattice.point(node) for node in (*starts, *ends)]
        strays = dict.fromkeys(corridor(lattice, line), 0.0)
        return cheapest_path(lattice, street, strays, here, there)


def _points_of(stroke: Stroke) -> list[complex]:
    return [stroke[0].points[0], *(point for link in stroke for point in link.points[1:])]


def _stretches(points: list[complex], first: int, last: int) -> list[tuple[int, int]]:
    """Cut a line wherever it winds back on itself."""
    a, b, length = points[first], points[last], length_of(points[first : last + 1])
    if length <= abs(b - a) * _MOST_WINDING + 0.5 and (length < 30 or length < abs(b - a) + 4):
        return [(first, last)]
    apex = max(range(first + 1, last), key=lambda n: abs(points[n] - a) + abs(points[n] - b))
    return [*_stretches(points, first, apex), *_stretches(points, apex, last)]
