"""The land in a colour for each tile. It needs no sprites, so it is ready at once."""

import numpy as np
import pygame
from PIL import Image

from ttdlike.geometry.projection import unproject
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.render.raster.colours import VOID
from ttdlike.render.raster.sprite import to_surface
from ttdlike.render.terrain.tile_colours import ROAD, WATER, land_colours
from ttdlike.world.chance import roll
from ttdlike.world.state.tiles import Tiles

PIXELS_A_SAMPLE = 8
_TILES_A_LEVEL = unproject(0.0, 0.0, LEVEL, 1.0)[0] / TILE  # by which height shifts the picture
# Brightnesses that stand for roofs, trees and tufts.
_SPECKLE = 0.78 + roll(160, "speckle", np.arange(2_003)) / 1000


def sketch(tiles: Tiles, area: pygame.Rect, zoom: float) -> pygame.Surface:
    """A rectangle of the projected map, shrunk by `PIXELS_A_SAMPLE`."""
    step = PIXELS_A_SAMPLE
    u = np.arange(area.left, area.right, step, dtype=np.float32) + step / 2
    v = np.arange(area.top, area.bottom, step, dtype=np.float32)[:, None] + step / 2
    at_sea_level = np.array(unproject(u, v, np.zeros(1, np.float32), zoom)) / TILE
    points = at_sea_level
    # Each guess at the height gives a better one.
    for _ in range(2):
        x, y = points.clip(0, tiles.size - 1).astype(np.intp)
        points = at_sea_level + tiles.height[x, y] * np.float32(_TILES_A_LEVEL)
    on_the_map = ((points >= 0) & (points < tiles.size)).all(0)
    x, y = points.reshape(2, -1).compress(on_the_map.ravel(), 1).astype(np.intp)
    land = land_colours(tiles, x, y)
    land[tiles.height[x, y] == 0] = WATER
    land[tiles.road[x, y] != 0] = ROAD
    colours = np.full((*on_the_map.shape, 3), VOID, np.uint8)
    colours[on_the_map] = (land * np.resize(_SPECKLE, (len(x), 1))).clip(0, 255)
    return to_surface(Image.fromarray(colours))
