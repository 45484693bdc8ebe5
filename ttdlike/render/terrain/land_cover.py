"""Decides what the land looks like at each sample: where each texture lies, and the light.

A texture shows where its field is above a half. What varies slowly is worked out at the tiles'
corners, which are few, and read from there. The weights were set by eye.
"""

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.render.raster.work import Work
from ttdlike.render.terrain.heightfield import Heightfield, LandSamples
from ttdlike.render.terrain.lattice import in_noise, noise
from ttdlike.render.terrain.sunlight import sunniness, tints
from ttdlike.world.state.tiles import Tiles

# Metres above the sea.
_WATERLINE, _ROCK_LINE = 1.0, 56.0
_WIDEST_BEACH, _SILT = 2.9, 0.3  # metres above the waterline
_METRES_PER_LUMP = 3.5
_SHARPEST_CREASE = 1.6  # metres
# The light on water, as factors of red, green and blue.
_SHALLOWS, _DEEPS = (1.1, 1.12, 0.92), (0.66, 0.76, 0.84)
# The shares of the light that come from a tile's own slope, from its hill's, and from its ledges.
_FACETS, _HILLS, _LEDGES = 1.6, 0.35, 0.56
_BY_CONTOUR = 0.5
_BROW = 0.05  # the share of a level over which its ledge is rounded
_SUNNIEST_HILL = 0.08
_SHELTERED = 0.2  # the light lost under trees


class LandCover:
    def __init__(self, tiles: Tiles, points: LandSamples, metres_per_sample: float) -> None:
        self._points = points
        self.heightfield = Heightfield(tiles, points.x, points.y)
        self.has_shore = bool(points.z.min() < LEVEL * 1.5)
        # From afar, fine detail would only be speckle, and edges need to be softer.
        self._detail = min(1.0, 3 / metres_per_sample)
        self._blur = 2 * max(1.0, metres_per_sample / 4)
        self._crease = max(_SHARPEST_CREASE, metres_per_sample)

    def prepare(self) -> Work[None]:
        """Work out what the fields share."""
        heightfield, (x, y, z) = self.heightfield, self._points
        self._read, self._lumps = heightfield.at(x, y).read, in_noise(x, y, _METRES_PER_LUMP)
        yield
        at_corners = in_noise(*heightfield.corners(), TILE)
        self._broad = at_corners.read(noise("broad", 14))
        self._stony = at_corners.read(noise("stony", 8))
        yield
        self._shelter, self._prominence = heightfield.shelter(), heightfield.prominence()
        self._exposure = (heightfield.exposure() * 3.2 - 0.3).clip(0, 1)
        yield
        self._patches = self._lumps.read(noise("patches", 7)) * self._detail
        # Metres above the waterline, which wanders a little.
        self._ashore = z - _WATERLINE + 0.25 * self._patches * np.minimum(z + 0.2, 1)
        yield
        self._slope_x = heightfield.slope(0, x, y, self._crease)
        yield
        self._slope_y = heightfield.slope(1, x, y, self._crease)
        self._steepness = abs(self._slope_x) + abs(self._slope_y)
        yield

    def wetness(self) -> Floats:
        return 0.5 - self._ashore / self._blur

    def meadow(self) -> Floats:
        """Where dry meadow shows: on the tops, while the hollows stay lush."""
        dry = 0.18 + 0.22 * self._broad + self.heightfield.height / 150 + 0.11 * self._prominence
        return self._read(dry - 0.3 * self._shelter) + 0.06 * self._patches

    def sand(self) -> Floats:
        """Beaches come and go along open water; a river has only a strip of silt."""
        beach = (self._exposure * (2.2 - 1.6 * self._stony)).clip(0, _WIDEST_BEACH)
        top = self._read(beach + _SILT + 0.15 * self._broad)
        return 0.5 + (top - self._ashore + 0.12 * self._patches) / self._blur

    def rock(self) -> Floats:
        """Where rock shows: high up, on steep brows, and on shores that have no beach."""
        height = self.heightfield.height
        high = ((height - _ROCK_LINE) / 250).clip(-0.1, 0.08)
        shore = (height == 0) * (0.08 + 0.4 * self._exposure) * (self._stony + 0.4).clip(0, 1)
        bare = 0.17 + high + shore + 0.11 * self._stony + 0.04 * self._prominence.clip(0)
        rock = (
            self._read(bare - 0.2 * self._shelter) + 0.55 * self._steepness + 0.06 * self._patches
        )
        # A few boulders stand in the shallows, and none at sea.
        return np.minimum(rock, np.minimum(0.22 + 0.26 * self._points.z, 0.62))

    def surf(self) -> Floats:
        line = (1 - abs(self._ashore + 0.16) * (4.5 / self._blur)).clip(0)
        strength = self._read(self._exposure.clip(0, 0.6)) + 0.15 + 0.06 * self._patches
        surf: Floats = line * strength
        return surf

    def light(self) -> Work[list[Floats]]:
        """The factors for red, green and blue."""
        wet = (self.wetness() * 5 - 2).clip(0, 1)
        if wet.min() == 1:
            return self._on_water()
        sun = yield from self._sun()
        on_land = tints(sun)
        if wet.max() == 0:
            return on_land
        yield
        on_water = self._on_water()
        yield
        return [a + (b - a) * wet for a, b in zip(on_land, on_water, strict=True)]

    def _sun(self) -> Work[Floats]:
        hills = _HILLS * sunniness(*self.heightfield.hill_slopes()).clip(max=_SUNNIEST_HILL)
        sun = self._read(hills + 0.016 * self._prominence - _SHELTERED * self._shelter)
        yield
        # Where a contour zigzags, lighting each tile by its own slope would make a chequerboard.
        along_contour = self._steepness * self._read(sunniness(*self.heightfield.bearings()))
        facets = sunniness(self._slope_x, self._slope_y)
        facets += (along_contour - facets) * _BY_CONTOUR
        yield
        # Each level is lightest at its brow, so that even a smooth hillside is seen to climb.
        levels = self._points.z / LEVEL
        climbed = levels - np.floor(levels)
        ledge = (np.minimum(climbed, (1 - climbed) / _BROW) - 0.5) * self._detail
        sun += _FACETS * facets + _LEDGES * ledge * self._steepness
        yield
        sun -= self._lumps.read(noise("patches", 7, as_slope=True)) * (0.016 * self._detail)
        if self.has_shore:
            # Shaded sand looks like mud, and the bank is dark only where it is damp.
            sun *= (0.3 + self._ashore / 3).clip(0.3, 1)
            sun -= (0.36 - 0.45 * self._ashore).clip(0, 0.36) * self._detail
        yield
        return sun

    def _on_water(self) -> list[Floats]:
        depth = self._read(1.55 * self.heightfield.depth() - 0.6 + 0.04 * self._broad)
        depth = (depth + 0.03 * self._patches - 0.3 * self._points.z).clip(-0.1)
        # A bank that faces the viewer is mirrored in the water below it.
        mirrored = (1 + 1.3 * (self._slope_x + self._slope_y) * self._points.z).clip(0.7, 1)
        return [(a + (b - a) * depth) * mirrored for a, b in zip(_SHALLOWS, _DEEPS, strict=True)]
