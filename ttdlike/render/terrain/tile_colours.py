"""One colour for each tile. A save's thumbnail uses these, so they need no pygame."""

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.world.state.tiles import Cover, Tiles

WATER = (56, 122, 176)
_COVERS = {
    Cover.TREES: (52, 98, 48),
    Cover.FIELD: (176, 168, 88),
    Cover.BUILDING: (178, 104, 84),
    Cover.SUBSTATION: (250, 210, 60),
    Cover.RAIL: (60, 48, 44),
}
_GRASS = 104, 146, 66
_BY_COVER = np.array([_COVERS.get(cover, _GRASS) for cover in Cover], np.float32)


def land_colours(tiles: Tiles, x: Ints, y: Ints) -> Floats:
    """[..., red or green or blue], shaded by slope and height."""
    height = tiles.height[x, y]
    facing_the_sun = height.astype(int) * 2 - tiles.height[x + 1, y] - tiles.height[x, y + 1]
    light = 0.9 + height / 60 + facing_the_sun / 16
    colours: Floats = _BY_COVER.take(tiles.cover[x, y], 0) * light[..., None]
    return colours
