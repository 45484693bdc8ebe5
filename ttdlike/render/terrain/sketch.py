"""The land in a colour for each tile. It needs no sprites, so it is ready at once."""

import numpy as np
import pygame
from PIL import Image

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.projection import unproject
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.render.raster.colours import VOID
from ttdlike.render.raster.sprite import to_surface
from ttdlike.world.state.tiles import Cover, Tiles

WATER = (56, 122, 176)
_COVERS = {
    Cover.TREES: (52, 98, 48),
    Cover.FIELD: (176, 168, 88),
    Cover.BUILDING: (178, 104, 84),
    Cover.SUBSTATION: (250, 210, 60),
    Cover.RAIL: (60, 48, 44),
}
_GRASS, _ROAD = (104, 146, 66), (112, 112, 116)
_BY_COVER = np.array([_COVERS.get(cover, _GRASS) for cover in Cover], np.float32)
PIXELS_A_SAMPLE = 8
_SPECKLE = 0.16  # of the brightness, which stands for roofs, trees and tufts


def land_colours(tiles: Tiles, x: Ints, y: Ints) -> Floats:
    """[..., red or green or blue], shaded by slope and height."""
    height = tiles.height[x, y]
    facing_the_sun = height.astype(int) * 2 - tiles.height[x + 1, y] - tiles.height[x, y + 1]
    light = 0.9 + height / 60 + facing_the_sun / 16
    colours: Floats = _BY_COVER.take(tiles.cover[x, y], 0) * light[..., None]
    return colours


def sketch(tiles: Tiles, area: pygame.Rect, zoom: float) -> pygame.Surface:
    """A rectangle of the projected map, shrunk by `PIXELS_A_SAMPLE`."""
    step = PIXELS_A_SAMPLE
    u = np.arange(area.left, area.right, step) + step / 2
    v = np.arange(area.top, area.bottom, step)[:, None] + step / 2
    height: Ints = np.zeros(1)
    # Each guess at the height gives a better one.
    for _ in range(3):
        true_x, true_y = (each / TILE for each in unproject(u, v, height * LEVEL, zoom))
        x, y = (each.clip(0, tiles.size - 1).astype(np.intp) for each in (true_x, true_y))
        height = tiles.height[x, y]
    colours = land_colours(tiles, x, y)
    colours[height == 0] = WATER
    colours[tiles.road[x, y] != 0] = _ROAD
    colours *= 0.9 + _SPECKLE * (np.random.default_rng(0).random((*x.shape, 1)) - 0.5)
    colours[(np.minimum(true_x, true_y) < 0) | (np.maximum(true_x, true_y) > tiles.size)] = VOID
    return to_surface(Image.fromarray(colours.clip(0, 255).astype(np.uint8)))
