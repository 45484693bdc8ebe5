"""Operations on square arrays of tiles or corners."""

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.geometry.edges import STEPS
from ttdlike.geometry.slopes import CORNER_OFFSETS


def mean_around(grid: Floats, reach: int) -> Floats:
    """The mean of the square that reaches so far each way. The edges are carried outwards."""
    side = 2 * reach + 1
    for _ in range(2):
        sums = np.pad(grid, ((reach + 1, reach), (0, 0)), "edge").cumsum(0, dtype=float)
        grid = ((sums[side:] - sums[:-side]) / side).T
    return grid


def widened(mask: Bools, reach: int) -> Bools:
    near: Bools = mean_around(mask, reach) > 1e-9
    return near


def beside(grid: Ints) -> Ints:
    """[edge, x, y]: the value of the neighbour across each edge, or 0 off the map."""
    padded, size = np.pad(grid, 1), len(grid)
    return np.stack([padded[1 + dx :, 1 + dy :][:size, :size] for dx, dy in STEPS])


def corners_of(grid: Ints) -> Ints:
    """[corner, x, y] for each tile, from a grid of corners."""
    size = len(grid) - 1
    return np.stack([grid[dx : dx + size, dy : dy + size] for dx, dy in CORNER_OFFSETS])


def at_corners(tiles: Bools) -> Bools:
    """The corners of these tiles."""
    return np.asarray(corners_of(np.pad(tiles, 1)).any(0))


def values_at(grid: Ints, points: Floats) -> Ints:
    """The value under each point, or 0 off the map."""
    x, y = (np.floor(points).clip(-1, len(grid)).astype(int) + 1).T
    values: Ints = np.pad(grid, 1)[x, y]
    return values


def gaps_filled(grid: Floats) -> Floats:
    """With each NaN replaced by the mean of the nearest numbers. Some value must be a number."""
    known, reach = ~np.isnan(grid), 1
    filled, values = grid.copy(), np.nan_to_num(grid)
    while (gaps := np.isnan(filled)).any():
        share = mean_around(known, reach)
        reached = gaps & (share > 1e-9)
        filled[reached] = mean_around(values, reach)[reached] / share[reached]
        reach *= 2
    return filled
