"""The land in a colour for each tile. It needs no sprites, so it is ready at once."""

import numpy as np
import pygame
from PIL import Image

from ttdlike.arrays import Ints
from ttdlike.geometry.projection import unproject
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.render.raster.colours import VOID
from ttdlike.render.raster.sprite import to_surface
from ttdlike.render.terrain.tile_colours import ROAD, WATER, land_colours
from ttdlike.world.state.tiles import Tiles

PIXELS_A_SAMPLE = 8
_SPECKLE = 0.16  # of the brightness, which stands for roofs, trees and tufts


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
    colours[tiles.road[x, y] != 0] = ROAD
    colours *= 0.9 + _SPECKLE * (np.random.default_rng(0).random((*x.shape, 1)) - 0.5)
    colours[(np.minimum(true_x, true_y) < 0) | (np.maximum(true_x, true_y) > tiles.size)] = VOID
    return to_surface(Image.fromarray(colours.clip(0, 255).astype(np.uint8)))
