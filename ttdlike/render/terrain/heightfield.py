"""Finds the land that lies under a rectangle of pixels, and describes it at the tiles' corners."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.geometry.projection import UP, unproject
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.render.raster.work import Work
from ttdlike.render.terrain.lattice import Lattice
from ttdlike.world.state.tiles import MAX_LEVEL, Cover, Tiles

# How many tiles away a corner may affect the picture. An edit rebakes chunks only about this far.
_SIGHT = 3
_SKY_HIDDEN = {Cover.TREES: 1.0, Cover.BUILDING: 0.45}


class LandSamples(NamedTuple):
    """In metres, for each [row, column] of samples."""

    x: Floats
    y: Floats
    z: Floats


def land_under(tiles: Tiles, u: Floats, v: Floats, zoom: float) -> Work[LandSamples]:
    """The point of land that is seen at each of a grid of evenly spaced pixels."""
    low, high = 0.0, MAX_LEVEL * LEVEL
    for _ in range(2):
        x, y = unproject(u[[0, -1], None], v[[0, -1]], np.array([low, high]), zoom)
        heightfield = Heightfield(tiles, x, y, margin=0)
        low, high = float(heightfield.height.min()), float(heightfield.height.max())
    z = np.full((len(v), len(u)), low, np.float32)
    if high > low:
        yield
        # Project the land along each column of pixels to the screen, then invert that by
        # interpolation.
        step, rise = float(v[1] - v[0]), UP * zoom
        rows = np.arange(low * rise // step, len(v) + high * rise // step + 1, dtype=np.float32)
        flat_v = v[0] + rows * step
        x, y = unproject(u[:, None], flat_v, np.zeros(1, np.float32), zoom)
        heightfield = Heightfield(tiles, x, y, margin=0)
        yield
        heights = heightfield.at(x, y).read(heightfield.height)
        yield
        # The columns are laid end to end, so that one call interpolates them all.
        apart = np.arange(len(u))[:, None] * 2 * step * len(rows)
        seen = np.interp(v + apart, (flat_v - heights * rise + apart).ravel(), heights.ravel())
        z[:] = seen.T
        yield
    return LandSamples(*unproject(u, v[:, None], z, zoom), z)


class Heightfield:
    """The heights of the tile corners around some points. Beyond the map, its edge is repeated."""

    def __init__(self, tiles: Tiles, x: Floats, y: Floats, margin: int = _SIGHT + 1) -> None:
        self._tiles = tiles
        self.x, self.y = (
            np.arange(int(each.min() // TILE) - margin - 1, int(each.max() // TILE) + margin + 3)
            for each in (x, y)
        )
        self.height = self._cut(tiles.height) * np.float32(LEVEL)

    def at(self, x: Floats, y: Floats) -> Lattice:
        return Lattice(x / TILE - self.x.item(0), y / TILE - self.y.item(0), len(self.y))

    def corners(self) -> tuple[Floats, Floats]:
        return self.x[:, None].astype(np.float32) * TILE, self.y.astype(np.float32) * TILE

    def slope(self, axis: int, x: Floats, y: Floats, rounding: float) -> Floats:
        """The rise per metre of x or of y, with creases rounded over so many metres."""
        between = self.at(x, y - TILE / 2) if axis else self.at(x - TILE / 2, y)
        between.steepen(axis, max(TILE / rounding, 1))
        return between.read((np.roll(self.height, -1, axis) - self.height) / TILE)

    def bearings(self) -> tuple[Floats, Floats]:
        """The way uphill, as shares of x and of y whose sizes add up to 1."""
        along_x, along_y = np.gradient(self.height)
        total = np.maximum(abs(along_x) + abs(along_y), LEVEL / 2)
        return along_x / total, along_y / total

    def hill_slopes(self) -> tuple[Floats, Floats]:
        """The slopes of the smoothed land. Shading by them makes terraces look like hills."""
        along_x, along_y = np.gradient(_spread(self.height, _SIGHT - 1), TILE)
        return along_x, along_y

    def prominence(self) -> Floats:
        """Metres above the land around."""
        return self.height - _spread(self.height, _SIGHT)

    def depth(self) -> Floats:
        """The share of water around."""
        return _spread((self.height == 0).astype(np.float32), _SIGHT)

    def exposure(self) -> Floats:
        """The share of open water around, of which a river has next to none."""
        return _spread((_spread(self.height, 1) == 0).astype(np.float32), _SIGHT - 1)

    def shelter(self) -> Floats:
        """How much of the sky is hidden by trees and buildings, from 0 to 1."""
        cover = self._cut(self._tiles.cover)
        hidden = sum((cover == kind.value) * np.float32(n / 4) for kind, n in _SKY_HIDDEN.items())
        hidden += np.roll(hidden, 1, 0)
        at_corners: Floats = hidden + np.roll(hidden, 1, 1)
        return at_corners

    def _cut(self, grid: Floats) -> Floats:
        return grid.take(self.x, 0, mode="clip").take(self.y, 1, mode="clip")


def _spread(grid: Floats, tiles: int) -> Floats:
    for _ in range(tiles):
        total = grid.copy()
        total[1:] += grid[:-1]
        total[:-1] += grid[1:]
        total[:, 1:] += grid[:, :-1]
        total[:, :-1] += grid[:, 1:]
        grid = total / 5
    return grid
