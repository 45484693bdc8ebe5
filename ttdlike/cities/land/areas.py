"""The areas of an extract: its closed ways, and multipolygons put together from their members."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.cities.land.drawing import areas_and_middles, coverage
from ttdlike.cities.osm.extract import Extract, Relation, Tags, Way


class Ring(NamedTuple):
    """One outline of an area, or of a hole in it."""

    tags: Tags
    points: Floats
    is_hole: bool = False
    is_whole: bool = True  # False if the file lacks part of it, and a straight line closes it


def rings_with(extract: Extract, *keys: str) -> list[Ring]:
    rings = [Ring(way.tags, way.points) for way in extract.ways_with(*keys) if way.is_closed]
    tagged = [r for r in extract.relations_of("multipolygon") if not r.tags.keys().isdisjoint(keys)]
    return rings + rings_of(extract, tagged)


def rings_of(extract: Extract, relations: Sequence[Relation]) -> list[Ring]:
    wanted = {member.id for relation in relations for member in relation.members}
    ways: dict[int, list[Way]] = defaultdict(list)
    for way in extract.ways:
        if way.id in wanted:
            ways[way.id].append(way)
    rings = []
    for relation in relations:
        for is_hole in (False, True):
            members = {
                m.id for m in relation.members if m.kind == "w" and (m.role == "inner") == is_hole
            }
            lines = chains([way.points for each in sorted(members) for way in ways[each]])
            rings += [Ring(relation.tags, line, is_hole) for line in lines if is_closed(line)]
            loose = _closed_up([line for line in lines if not is_closed(line)])
            rings += [Ring(relation.tags, line, is_hole, is_whole=False) for line in loose]
    return rings


def covered(rings: Iterable[Ring], size: int, shift: float = 0) -> Floats:
    """The share of each tile that these areas cover, once they are moved along both axes."""
    rings = list(rings)
    lines = [ring.points + shift if shift else ring.points for ring in rings]
    signs = np.sign(areas_and_middles(lines)[0]) * [1 - 2 * ring.is_hole for ring in rings]
    return coverage(lines, size, signs).clip(0, 1)


def is_closed(line: Floats) -> bool:
    return bool((line[0] == line[-1]).all())


def chains(lines: Sequence[Floats], may_reverse: bool = True) -> list[Floats]:
    """The lines, joined wherever they end at the same point."""
    ends: dict[tuple[bytes, int], list[int]] = defaultdict(list)
    for number, line in enumerate(lines):
        for end in (0, -1):
            ends[line[end].tobytes(), end].append(number)
    unused = set(range(len(lines)))

    def following(point: Floats, forwards: bool) -> Iterator[Floats]:
        """Each is turned to lead away from the point."""
        sides = (0, -1) if may_reverse else (0,) if forwards else (-1,)
        while found := [(n, e) for e in sides for n in ends[point.tobytes(), e] if n in unused]:
            number, end = found[0]
            unused.remove(number)
            onward = lines[number][::-1] if end else lines[number]
            point = onward[-1]
            yield onward[1:]

    joined = []
    for number, line in enumerate(lines):
        if number in unused:
            unused.remove(number)
            if not is_closed(line):
                line = np.concatenate([line, *following(line[-1], forwards=True)])
                line = np.concatenate([line[::-1], *following(line[0], forwards=False)])[::-1]
            joined.append(line)
    return joined


def _closed_up(lines: list[Floats]) -> Iterator[Floats]:
    """Rings from what is left of an outline: each loose end is joined to the nearest other."""
    while lines:
        ring = lines.pop()
        while lines:
            ends = np.array([line[[0, -1]] for line in lines])
            gaps = np.linalg.norm(ends - ring[-1], axis=2)
            if gaps.min() > np.linalg.norm(ring[0] - ring[-1]):
                break
            number, end = divmod(int(gaps.argmin()), 2)
            ring = np.concatenate([ring, lines.pop(number)[:: 1 - 2 * end]])
        yield np.concatenate([ring, ring[:1]])
