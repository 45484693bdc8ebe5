"""Repeatable randomness for shaders."""

import numpy as np

from ttdlike.arrays import Floats

_SIZE = 256
_TABLE = np.random.default_rng(1).random((_SIZE, _SIZE))


def speckle(a: Floats, b: Floats, seed: int = 0) -> Floats:
    """One value from 0 to 1 for each unit square: a shade per brick, slab or tile."""
    rows = np.floor(a).astype(np.intp) + 37 * seed
    columns = np.floor(b).astype(np.intp) + 101 * seed
    values: Floats = _TABLE[rows % _SIZE, columns % _SIZE]
    return values


def smooth(a: Floats, b: Floats, seed: int = 0, period: int = _SIZE) -> Floats:
    """Blotches about one unit wide, from 0 to 1, that repeat every `period` units."""
    s, t = (f * f * (3 - 2 * f) for f in (a % 1, b % 1))
    near, far = (
        speckle(row % period, b % period, seed) * (1 - t)
        + speckle(row % period, (b + 1) % period, seed) * t
        for row in (a, a + 1)
    )
    values: Floats = near * (1 - s) + far * s
    return values
