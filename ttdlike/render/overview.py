"""The whole map in one small picture, turned as the main view is."""

from typing import Literal

import numpy as np
from PIL import Image

from ttdlike.arrays import Floats
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.projection import Number
from ttdlike.packs.grf.sprites.palettes import DOS
from ttdlike.render.raster.colours import VOID, owner_colour
from ttdlike.render.terrain.tile_colours import WATER, land_colours
from ttdlike.world.lookup import trolley_types
from ttdlike.world.state.tiles import TOWN, TYPE_SHIFT, owners_of
from ttdlike.world.world import World

Colouring = Literal["roads", "owners", "wires", "height", "lines"]

_WIRED, _UNWIRED = (255, 226, 60), (60, 62, 70)
_LOWLAND, _HIGHLAND = np.array([(40, 96, 60), (255, 246, 214)])
_ROWS_AT_A_TIME = 256


def overview(world: World, size: tuple[int, int], colouring: Colouring = "roads") -> Image.Image:
    across, down = (np.arange(side) / side + 0.5 / side for side in size)
    picture = Image.new("RGB", size)
    for top in range(0, size[1], _ROWS_AT_A_TIME):
        strip = _strip(world, across[None], down[top : top + _ROWS_AT_A_TIME, None], colouring)
        picture.paste(strip, (0, top))
    return picture


def _strip(world: World, across: Floats, down: Floats, colouring: Colouring) -> Image.Image:
    tiles, types = world.tiles, range(len(world.road_types))
    x, y = (np.floor(at).astype(int) for at in map_point(world, across, down))
    inside = (x >= 0) & (y >= 0) & (x < world.size) & (y < world.size)
    x, y = x.clip(0, world.size - 1), y.clip(0, world.size - 1)
    height, road = tiles.height[x, y], tiles.road[x, y]
    pixels = land_colours(tiles, x, y)
    if colouring == "height":
        pixels = _LOWLAND + (_HIGHLAND - _LOWLAND) * (height / max(height.max(), 8))[..., None]
    pixels[height == 0] = WATER
    palette = np.frombuffer(DOS, np.uint8).reshape(-1, 3)
    paint = palette[[each.map_colour for each in world.road_types]][road >> TYPE_SHIFT]
    if colouring == "owners":
        paint = np.array([owner_colour(owner) for owner in range(TOWN + 1)])[owners_of(road)]
    elif colouring in ("wires", "lines"):
        wired = world.cached(trolley_types) if colouring == "wires" else ()
        paint = np.array([_WIRED if each in wired else _UNWIRED for each in types])[
            road >> TYPE_SHIFT
        ]
        pixels *= 0.6
    pixels[road != 0] = paint[road != 0]
    pixels[~inside] = VOID
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def map_point(world: World, across: Number, down: Number) -> tuple[Number, Number]:
    """The map position, in tiles, at fractions of the picture's width and height."""
    return (down - across + 0.5) * world.size, (down + across - 0.5) * world.size


def picture_point(world: World, tile: Tile) -> tuple[float, float]:
    return 0.5 + (tile[1] - tile[0]) / 2 / world.size, (sum(tile) + 1) / 2 / world.size
