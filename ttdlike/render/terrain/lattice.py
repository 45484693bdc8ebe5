"""Smooth fields, read from grids of values."""

from functools import cache

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.world.chance import roll

_NOISE_SIZE = 256


class Lattice:
    """Positions in a grid. Finding them is done once, however many fields are then read there."""

    def __init__(self, x: Floats, y: Floats, stride: int, wrap: int = -1) -> None:
        floor_x, floor_y = np.floor(x), np.floor(y)
        self._along = [x - floor_x, y - floor_y]
        rows, columns = floor_x.astype(np.int32) & wrap, floor_y.astype(np.int32) & wrap
        self._index, self._stride = (rows * stride + columns).astype(np.intp), stride

    def steepen(self, axis: int, factor: float) -> None:
        """Make the blend along an axis more of a step."""
        self._along[axis] = ((self._along[axis] - 0.5) * factor + 0.5).clip(0, 1)

    def read(self, grid: Floats) -> Floats:
        flat, (across, down) = np.asarray(grid, np.float32).ravel(), self._along
        north, east, west, south = (
            flat[offset:].take(self._index, mode="clip")
            for offset in (0, 1, self._stride, self._stride + 1)
        )
        north += (east - north) * down
        west += (south - west) * down
        values: Floats = north + (west - north) * across
        return values


def in_noise(x: Floats, y: Floats, metres_per_cell: float) -> Lattice:
    """Positions in any `noise`, turned so that its grid does not line up with the tiles."""
    a, b = 0.8 / metres_per_cell, 0.6 / metres_per_cell
    return Lattice(a * x + b * y, a * y - b * x, _NOISE_SIZE + 1, _NOISE_SIZE - 1)


@cache
def noise(topic: str, cells: float, as_slope: bool = False) -> Floats:
    """Blotches of all sizes up to about `cells`, with a spread of 1; or their slope along x."""
    white = roll(1000, topic, *np.ogrid[:_NOISE_SIZE, :_NOISE_SIZE])
    frequency = cells * np.hypot(np.fft.fftfreq(_NOISE_SIZE)[:, None], np.fft.rfftfreq(_NOISE_SIZE))
    field = np.fft.irfft2(np.fft.rfft2(white) * frequency / (0.1 + frequency**3))
    if as_slope:
        field = np.roll(field, -1, 0) - np.roll(field, 1, 0)
    return np.pad(field / field.std(), (0, 1), "wrap").astype(np.float32)
