"""Finds the sea. A coastline has land on its left, and an extract has only pieces of it."""

from itertools import permutations, product

import numpy as np

from ttdlike.arrays import Bools, Floats
from ttdlike.cities.land.areas import chains, is_closed
from ttdlike.cities.land.drawing import are_on_map, coverage
from ttdlike.cities.osm.extract import Extract

# Loose ends nearer than this are the two sides of an inlet. Further apart, they face open sea.
_WIDEST_INLET = 50
_WIDEST_RIVER, _MOST_BANKS = 20, 12
_ARC_POINTS = 9


def sea(extract: Extract, dry: Bools) -> Floats:
    """The share of sea around each corner. `dry` marks corners that are mostly on land."""
    size = len(dry)
    shores = [way for way in extract.ways_with("natural") if way.tags["natural"] == "coastline"]
    if not shores or not dry.any():
        return np.zeros(dry.shape)
    lines = chains([way.points + 0.5 for way in shores], may_reverse=False)
    lines = _across_inlets(_with_even_banks(lines, size), size)
    rings = [line if is_closed(line) else _round_the_map(line, size) for line in lines]
    # However the rings were closed outside the map, the sea is one turn short of the land.
    turns = coverage(rings, size)
    share: Floats = (np.median(turns[dry]).round() - turns).clip(0, 1)
    return share


def _with_even_banks(lines: list[Floats], size: int) -> list[Floats]:
    """Where an extract ends across a tidal river, cut back the bank that runs on alone."""
    lines = list(lines)
    loose = [number for number, line in enumerate(lines) if not is_closed(line)]
    longest = sorted(loose, key=lambda number: -len(lines[number]))[:_MOST_BANKS]
    for (one, other), way in product(permutations(longest, 2), (1, -1)):
        short, long = lines[one][::way], lines[other][::way]
        away = np.linalg.norm(long - short[-1], axis=1)
        spare = long[: (nearest := int(away.argmin())) + 1]
        is_opposite = are_on_map(short[-1], size) and away[nearest] < _WIDEST_RIVER
        if is_opposite and _length(spare) < min(_length(short), _length(long[nearest:])):
            lines[other] = long[nearest:][::way]
    return lines


def _length(line: Floats) -> float:
    return float(np.linalg.norm(np.diff(line, axis=0), axis=1).sum())


def _across_inlets(lines: list[Floats], size: int) -> list[Floats]:
    """Join each loose end on the map to a start near it, the nearest first."""
    loose = [line for line in lines if not is_closed(line)]
    ends, starts = (np.array([line[end] for line in loose]).reshape(-1, 2) for end in (-1, 0))
    gaps = np.linalg.norm(ends[:, None] - starts, axis=2)
    gaps[~(are_on_map(ends, size)[:, None] | are_on_map(starts, size))] = np.inf
    links = []
    while gaps.size and gaps.min() < _WIDEST_INLET:
        end, start = divmod(int(gaps.argmin()), len(loose))
        links.append(np.array([ends[end], starts[start]]))
        gaps[end], gaps[:, start] = np.inf, np.inf
    return chains([*lines, *links], may_reverse=False)


def _round_the_map(line: Floats, size: int) -> Floats:
    """Close a line by a wide arc. A loose end is first carried on the way that the coast runs."""
    along = (line[-1] - line[0]) / np.linalg.norm(line[-1] - line[0]) * 2 * size
    before, after = (
        line[end] + way * along * are_on_map(line[end], size) for end, way in ((0, -1), (-1, 1))
    )
    first, last = (np.angle(complex(*(at - size / 2))) for at in (after, before))
    turns = np.linspace(first, last, _ARC_POINTS)
    arc = size / 2 + 4 * size * np.stack([np.cos(turns), np.sin(turns)], 1)
    return np.vstack([before, line, after, arc, before])
