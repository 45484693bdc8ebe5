"""Draws lines and polygons onto the grid, all at once. A line is rows of x and y, in tiles."""

from collections.abc import Sequence

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints

_SCANS_PER_TILE = 4
_STEP = 0.4  # tiles between the points that stand for a line


def coverage(rings: Sequence[Floats], size: int, weights: Floats | None = None) -> Floats:
    """The share of each tile that lies inside closed rings, times their weights.

    A ring that runs clockwise counts against the rest, and so makes a hole.
    """
    start, end, ring = _segments(rings)
    scans = size * _SCANS_PER_TILE
    # Each scan line runs along y. The winding number changes wherever a segment crosses it.
    first, last = (
        np.ceil(point[:, 0] * _SCANS_PER_TILE - 0.5).clip(0, scans).astype(int)
        for point in (start, end)
    )
    crossing, count = _counted(abs(last - first))
    scan = np.minimum(first, last)[crossing] + count
    (x, y), (dx, dy) = start[crossing].T, (end - start)[crossing].T
    y = (y + ((scan + 0.5) / _SCANS_PER_TILE - x) * dy / dx).clip(0, size)
    change = np.sign(dx) * (1 if weights is None else weights[ring[crossing]]) / _SCANS_PER_TILE
    cell, past = scan // _SCANS_PER_TILE * (size + 2) + y.astype(int), y % 1
    changes = np.bincount(
        np.append(cell, cell + 1), np.append(change * (1 - past), change * past), size * (size + 2)
    )
    return changes.reshape(size, size + 2).cumsum(1)[:, :size].round(6)


def areas_and_middles(rings: Sequence[Floats]) -> tuple[Floats, Floats]:
    """An area is in tiles, and negative if its ring runs clockwise."""
    start, end, ring = _segments(rings)
    twice = start[:, 0] * end[:, 1] - end[:, 0] * start[:, 1]
    sums = np.stack([np.bincount(ring, each, len(rings)) for each in start.T], 1)
    sides = np.bincount(ring, minlength=len(rings)).clip(1)
    return np.bincount(ring, twice, len(rings)) / 2, sums / sides[:, None]


def points_along(lines: Sequence[Floats]) -> Floats:
    """Points in order, close enough together to leave out no tile but for its very corner."""
    start, end, _ = _segments(lines)
    steps = np.ceil(np.hypot(*(end - start).T) / _STEP).astype(int)
    segment, count = _counted(steps)
    points: Floats = start[segment] + (end - start)[segment] * (count / steps[segment])[:, None]
    return points


def are_on_map(points: Floats, size: int) -> Bools:
    return np.asarray(((points >= 0) & (points < size)).all(-1))


def tiles_under(points: Floats, size: int) -> Bools:
    marked = np.zeros((size, size), bool)
    x, y = points[are_on_map(points, size)].astype(int).T
    marked[x, y] = True
    return marked


def _segments(lines: Sequence[Floats]) -> tuple[Floats, Floats, Ints]:
    """The start and end of every segment, and the number of its line."""
    points = np.concatenate([np.zeros((0, 2)), *lines])
    line = np.arange(len(lines)).repeat([len(each) for each in lines])
    within = np.flatnonzero(line[1:] == line[:-1])
    return points[within], points[within + 1], line[within]


def _counted(counts: Ints) -> tuple[Ints, Ints]:
    """Each index, as many times as its count; and 0, 1, 2... within each run."""
    index = np.arange(len(counts)).repeat(counts)
    return index, np.arange(len(index)) - (counts.cumsum() - counts)[index]
