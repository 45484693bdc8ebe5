"""Cuts the real streets into links, which run from one junction or way's end to the next.

Points are complex numbers, x + yj, in the cells of the lattice.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from ttdlike.cities.osm.extract import Way
from ttdlike.cities.streets.groups import Groups
from ttdlike.cities.streets.lattice import in_cells
from ttdlike.cities.streets.street import Street

# Track meets only track, though it shares a point with each street that it crosses.
Vertex: TypeAlias = tuple[complex, bool]

# A roundabout that is any narrower has no room for an island, and becomes one junction.
_RING_CELLS = 2.0


class Link(NamedTuple):
    street: Street
    points: list[complex]
    order: int  # rises along a way
    backwards: bool = False  # whether the points run against the way

    @property
    def start(self) -> Vertex:
        return self.points[0], self.street.is_track

    @property
    def end(self) -> Vertex:
        return self.points[-1], self.street.is_track

    @property
    def length(self) -> float:
        return length_of(self.points)

    def turned(self) -> "Link":
        return Link(self.street, self.points[::-1], self.order, not self.backwards)


def length_of(points: list[complex]) -> float:
    return sum(abs(b - a) for a, b in pairwise(points))


def links_of(streets: list[tuple[Street, Way]], low: float, high: float) -> list[Link]:
    """Clipped to the square from `low` to `high`."""
    lines = [
        (street, line)
        for street, way in streets
        for line in _clipped(in_cells(way.points @ (1, 1j)).tolist(), low, high)
    ]
    uses = Counter((point, street.is_track) for street, line in lines for point in line)
    links: list[Link] = []
    for street, line in lines:
        inner = (n for n in range(1, len(line) - 1) if uses[line[n], street.is_track] > 1)
        for start, end in pairwise([0, *inner, len(line) - 1]):
            links.append(Link(street, line[start : end + 1], len(links)))
    return links


def without_small_roundabouts(links: list[Link]) -> tuple[list[Link], int]:
    """The streets of each meet at its centre instead. Also returns how many there were."""
    rings, members = Groups[complex](), dict[complex, list[complex]]()
    arcs = [link for link in links if link.street.is_roundabout]
    for arc in arcs:
        rings.join(arc.points[0], arc.points[-1])
    for arc in arcs:
        members.setdefault(rings.leader(arc.points[0]), []).extend(arc.points)
    centres: dict[complex, complex] = {}
    for points in members.values():
        centre = sum(points) / len(points)
        if 2 * max(abs(point - centre) for point in points) < _RING_CELLS:
            centres |= dict.fromkeys(points, centre)
    kept = []
    for link in links:
        first, *inner, last = link.points
        if link.street.is_roundabout and first in centres:
            kept.append(link._replace(points=[centres[first]] * 2))
        elif link.street.is_track:
            kept.append(link)
        else:
            ends = centres.get(first, first), centres.get(last, last)
            kept.append(link._replace(points=[ends[0], *inner, ends[1]]))
    return kept, len(set(centres.values()))


def _clipped(points: list[complex], low: float, high: float) -> Iterator[list[complex]]:
    line: list[complex] = []
    for a, b in pairwise(points):
        enters, leaves = 0.0, 1.0
        for start, end in ((a.real, b.real), (a.imag, b.imag)):
            if low <= start <= high and low <= end <= high:
                continue
            if start == end:
                leaves = 0
            else:
                near, far = sorted((side - start) / (end - start) for side in (low, high))
                enters, leaves = max(enters, near), min(leaves, far)
        if enters < leaves:
            line = line or [a + (b - a) * enters]
            line.append(b if leaves == 1 else a + (b - a) * leaves)
        if line and leaves < 1:
            yield line
            line = []
    if line:
        yield line
