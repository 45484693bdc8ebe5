"""How the sun, which stands to the west, lights sloping ground."""

from functools import cache

import numpy as np
import pygame

from ttdlike.arrays import Floats
from ttdlike.geometry.projection import unproject
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.geometry.slopes import Corners
from ttdlike.render.raster.sprite import Sprite

# As on the buildings, what faces south-west is lit and what faces south-east is shaded.
_TO_SUN = 1.0, -0.55
# For red, green and blue: sunshine is warm and shade is cool.
_IN_SUN, _IN_SHADE = (0.85, 0.68, 0.55), (1.02, 0.88, 0.68)
_BRIGHTEST, _DARKEST = 0.5, -0.52
_ON_SPRITES = 0.6
_LEAST_ASPECT = 0.07  # in sunniness
# Of 255: what trees gain on a sunny slope, and what they keep on a shaded one.
_WOODS_GAIN, _WOODS_KEEP = (52, 38, 16), (188, 202, 222)


def sunniness(slope_x: Floats, slope_y: Floats) -> Floats:
    """How much a slope faces the sun: 0 on the level, and negative if it faces away."""
    return -_TO_SUN[0] * slope_x - _TO_SUN[1] * slope_y


def tints(sun: Floats) -> list[Floats]:
    """The factors for red, green and blue."""
    gain, loss = sun.clip(0, _BRIGHTEST), sun.clip(_DARKEST, 0)
    return [1 + gain * a + loss * b for a, b in zip(_IN_SUN, _IN_SHADE, strict=True)]


@cache
def aspect(corners: Corners) -> int:
    """1 for a tile that faces the sun, -1 for one that faces away, and otherwise 0."""
    north, west, south, east = corners
    rises = np.array([west + south - north - east, east + south - north - west]) * LEVEL / TILE / 2
    return int(np.sign(np.round(sunniness(*rises) / _LEAST_ASPECT / 2)))


def toned(sprite: Sprite, aspect: int) -> Sprite:
    """Lighten or darken trees by their slope, since they hide the shading of the land."""
    if not aspect:
        return sprite
    surface = sprite.surface.copy()
    surface.fill(_WOODS_GAIN if aspect > 0 else _WOODS_KEEP, special_flags=pygame.BLEND_RGB_MULT)
    if aspect > 0:
        surface.blit(sprite.surface, special_flags=pygame.BLEND_RGB_ADD)
    return sprite._replace(surface=surface)


def sunlit(sprite: Sprite, corners: Corners, zoom: float) -> Sprite:
    """A sprite that lies on a tile's slope, shaded as the land is."""
    north, west, south, east = (level * LEVEL / TILE for level in corners)
    width, height = sprite.surface.size
    u, v = np.ogrid[sprite.left : sprite.left + width, sprite.top : sprite.top + height]
    x, y = unproject(u + 0.5, v + 0.5, np.array([sum(corners) * LEVEL / 4]), zoom)
    twist = (south - east - west + north) / TILE
    sun = sunniness(west - north + twist * y, east - north + twist * x) * _ON_SPRITES
    surface = sprite.surface.copy()
    pixels = pygame.surfarray.pixels3d(surface)
    pixels[:] = np.minimum(pixels * np.stack(tints(sun), -1), 255)
    return sprite._replace(surface=surface)
