"""The whole map in one small picture, turned as the main view is."""

import numpy as np
import pygame
from PIL import Image

from ttdlike.geometry.edges import Tile
from ttdlike.geometry.projection import Number
from ttdlike.packs.grf.palettes import DOS
from ttdlike.render.ground import VOID
from ttdlike.render.sprite import owner_colour, to_surface
from ttdlike.world.tiles import TOWN, TYPE_SHIFT, Cover, owners_of
from ttdlike.world.world import World

_WATER = (56, 122, 176)
_COVERS = {
    Cover.TREES: (52, 98, 48),
    Cover.FIELD: (176, 168, 88),
    Cover.BUILDING: (178, 104, 84),
    Cover.SUBSTATION: (250, 210, 60),
    Cover.RAIL: (60, 48, 44),
}
_GRASS = (104, 146, 66)


def overview(world: World, size: tuple[int, int], by_owner: bool) -> pygame.Surface:
    tiles = world.tiles
    across, down = (np.arange(side) / side + 0.5 / side for side in size)
    x, y = (np.floor(at).astype(int) for at in map_point(world, across[None], down[:, None]))
    inside = (x >= 0) & (y >= 0) & (x < world.size) & (y < world.size)
    x, y = x.clip(0, world.size - 1), y.clip(0, world.size - 1)
    height, road = tiles.height[x, y], tiles.road[x, y]

    covers = np.array([_COVERS.get(cover, _GRASS) for cover in Cover])
    pixels = (covers[tiles.cover[x, y]] * (0.9 + height[..., None] / 50)).clip(0, 255)
    pixels[height == 0] = _WATER
    if by_owner:
        paint = np.array([owner_colour(owner) for owner in range(TOWN + 1)])[owners_of(road)]
    else:
        palette = np.frombuffer(DOS, np.uint8).reshape(-1, 3)
        paint = palette[[each.map_colour for each in world.road_types]][road >> TYPE_SHIFT]
    pixels[road != 0] = paint[road != 0]
    pixels[~inside] = VOID
    return to_surface(Image.fromarray(pixels.astype(np.uint8)))


def map_point(world: World, across: Number, down: Number) -> tuple[Number, Number]:
    """The place, in tiles, at fractions of the picture's width and height."""
    return (down - across + 0.5) * world.size, (down + across - 0.5) * world.size


def picture_point(world: World, tile: Tile) -> tuple[float, float]:
    return 0.5 + (tile[1] - tile[0]) / 2 / world.size, (sum(tile) + 1) / 2 / world.size
