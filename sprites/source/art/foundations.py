"""The retaining walls that carry a level plot on a slope."""

import numpy as np

from sprites.source.noise import smooth, speckle
from sprites.source.paints import brighten, mix, paint
from sprites.source.picture import Picture
from sprites.source.render import render
from sprites.source.scenery import tile_frame
from sprites.source.shapes import polygon
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import LEVEL, TILE

_FRAME = tile_frame(headroom=2)
_HEIGHT = 2 * LEVEL
# Whole numbers of stones fit a tile and a level, so that neighbouring walls keep their bond.
_STONE_LENGTH, _STONE_HEIGHT = TILE / 12, LEVEL / 5


def sheets() -> list[Sheet]:
    return [Sheet("foundations", "foundation", _FRAME, 2, _draw)]


def _draw(index: int) -> Picture:
    corners = [(TILE, 0, 0), (TILE, TILE, 0), (TILE, TILE, _HEIGHT), (TILE, 0, _HEIGHT)]
    wall = polygon(corners, _dressed_stone).turned(90 * index, (TILE / 2, TILE / 2))
    return render(wall, _FRAME, ground_shadow=False)


def _dressed_stone(points: Floats, _normals: Floats) -> Floats:
    _, y, z = points.T
    course = z / _STONE_HEIGHT
    stone = y / _STONE_LENGTH + np.floor(course) / 2
    colour = mix(paint("#a59c8c"), paint("#cdbfa2"), speckle(stone % 12, course))
    relief = np.where((course % 1 < 0.16) | (stone % 1 < 0.1), 0.7, 1 + 0.1 * (course % 1 > 0.82))
    return brighten(colour, relief * (0.93 + 0.14 * smooth(y * 3, z * 3)))
