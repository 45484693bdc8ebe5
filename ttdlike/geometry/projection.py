"""The one projection, from metres to pixels.

x grows down-left on screen, y down-right and z up. The map's north corner is pixel (0, 0).

Of all the points that share a pixel, the highest is nearest the viewer. So height doubles as
depth, and every depth image in the game is an image of heights.
"""

from typing import TypeVar

from ttdlike.arrays import Floats
from ttdlike.geometry.scale import LEVEL, TILE

ZOOMS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0)

# Pixels per metre at 1x, where a tile is 64x32 and a height level 8.
ACROSS = 32 / TILE
DOWN = 16 / TILE
UP = 8 / LEVEL

Number = TypeVar("Number", float, Floats)


def project(x: Number, y: Number, z: Number, zoom: float) -> tuple[Number, Number]:
    return (y - x) * (ACROSS * zoom), ((x + y) * DOWN - z * UP) * zoom


def unproject(u: Number, v: Number, z: Number, zoom: float) -> tuple[Number, Number]:
    """The x and y of the point at height `z` that is drawn at pixel (u, v)."""
    difference = u / (ACROSS * zoom)
    total = (v / zoom + z * UP) / DOWN
    return (total - difference) / 2, (total + difference) / 2
