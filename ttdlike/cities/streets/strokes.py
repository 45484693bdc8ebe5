"""Chains links into strokes: streets as the eye follows them, straight on through junctions.

A stroke is fitted to the grid as a whole, which is what gives long straight runs.
"""

from itertools import combinations
from typing import TypeAlias

from ttdlike.cities.streets.links import Link, Vertex

Stroke: TypeAlias = list[Link]
_End: TypeAlias = tuple[int, bool]  # a link's number, and whether this is its last point

_LEAST_STRAIGHTNESS = 0.6  # the cosine of the sharpest turn at a junction


def strokes_of(links: list[Link]) -> list[Stroke]:
    """In the order for laying: main roads, side streets, track, and what is optional."""
    onward = _continuations(links)
    strokes, taken = [], set[int]()
    loose = [
        (n, last) for n in range(len(links)) for last in (False, True) if (n, last) not in onward
    ]
    # Whatever is left after the loose ends is part of a ring.
    for first in [*loose, *((n, False) for n in range(len(links)))]:
        stroke: Stroke = []
        entry: _End | None = first
        while entry and entry[0] not in taken:
            number, last = entry
            taken.add(number)
            stroke.append(links[number].turned() if last else links[number])
            entry = onward.get((number, not last))
        if stroke:
            strokes.append(stroke)
    return sorted(strokes, key=_precedence)


def _precedence(stroke: Stroke) -> tuple[bool, bool, int, float]:
    lengths = [link.length + 1e-6 for link in stroke]
    rank = sum(link.street.rank * each for link, each in zip(stroke, lengths, strict=True))
    street = stroke[0].street
    return street.is_optional, street.is_track, -round(rank / sum(lengths)), -sum(lengths)


def _continuations(links: list[Link]) -> dict[_End, _End]:
    meeting: dict[tuple[Vertex, bool], list[_End]] = {}
    for number, link in enumerate(links):
        if link.length:
            for last, vertex in ((False, link.start), (True, link.end)):
                meeting.setdefault((vertex, link.street.is_optional), []).append((number, last))
    onward: dict[_End, _End] = {}
    for ends in meeting.values():
        pairs = list(combinations(ends, 2))
        if len(pairs) > 1:
            fits = {pair: _fit(links, *pair) for pair in pairs}
            pairs = sorted(filter(fits.__getitem__, pairs), key=fits.__getitem__, reverse=True)
        for a, b in pairs:
            if a not in onward and b not in onward:
                onward[a], onward[b] = b, a
    return onward


def _fit(links: list[Link], a: _End, b: _End) -> float:
    """How well one link carries on from another; 0 if it does not."""
    one, other = links[a[0]].street, links[b[0]].street
    straightness = -(_heading(links, a) * _heading(links, b).conjugate()).real
    head_on = one.one_way and other.one_way and a[1] == b[1]
    if one.is_roundabout or other.is_roundabout:
        return 9 * (one.is_roundabout and other.is_roundabout)
    if straightness < _LEAST_STRAIGHTNESS or head_on or abs(one.rank - other.rank) > 2:
        return 0
    return straightness + (one.name == other.name) / 2 + min(one.rank, other.rank) / 4


def _heading(links: list[Link], end: _End) -> complex:
    """Away from this end, over about a cell."""
    points = links[end[0]].points[:: -1 if end[1] else 1]
    away = next((point for point in points if abs(point - points[0]) > 1), points[-1]) - points[0]
    return away / abs(away) if away else 0
