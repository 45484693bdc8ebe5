"""Works out depth for pictures, which carry none, from the space that they fill in the world.

Depth is height (see `geometry.projection`), stored in whole 32nds of a metre.
"""

from functools import cache, reduce

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.geometry.projection import DOWN, UP, project, unproject
from ttdlike.packs.graphics.sheets import Picture

PER_METRE = 32
# This depth is behind everything, even after any height on the map has been added to it.
NOTHING = -20_000

# From a point towards the eye, for each metre of height.
_TO_EYE = np.array([UP / DOWN / 2, UP / DOWN / 2, 1.0])


def on_screen(points: Floats, origin: tuple[int, int], zoom: float) -> Floats:
    """[u or v or depth, n] for points of [n, xyz]."""
    spots: Floats = _projection(zoom) @ points.T
    spots[0] -= origin[0]
    spots[1] -= origin[1]
    return spots


@cache
def _projection(zoom: float) -> Floats:
    x, y, z = np.eye(3)
    return np.array([*project(x, y, z, zoom), z * PER_METRE])


def solid_pixels(picture: Picture) -> Bools:
    """The pixels that can hide something, which leaves out shadows and soft edges."""
    return np.asarray(picture.image.getchannel("A")) >= 128


def of_box(picture: Picture, zoom: float, faces: Floats, distances: Floats) -> Floats:
    """The height at which each pixel's ray leaves a convex shape, on its way to the eye.

    The shape is all points p, measured from the anchor, with `faces @ p <= distances`.
    """
    width, height = picture.image.size
    u, v = np.arange(width) + picture.left + 0.5, np.arange(height)[:, None] + picture.top + 0.5
    # A ray's start is the sum of a part for its column and a part for its row, and so is its exit.
    zero = np.zeros(1)
    column_x, column_y = unproject(u, zero, zero, zoom)
    row_x, row_y = unproject(zero, v, zero, zoom)
    exits = [
        ((distance - x * column_x - y * column_y) / facing).astype(np.float32)
        - ((x * row_x + y * row_y) / facing).astype(np.float32)
        for (x, y, _), distance, facing in zip(faces, distances, faces @ _TO_EYE, strict=True)
        if facing > 1e-6
    ]
    heights: Floats = reduce(np.minimum, exits)
    return heights


def of_uprights(picture: Picture, zoom: float) -> Floats:
    """Heights for posts: each unbroken run of pixels in a column stands on the ground."""
    solid = solid_pixels(picture)
    rows = np.arange(len(solid))[:, None]
    foot = np.minimum.accumulate(np.where(solid, len(solid), rows)[::-1])[::-1]
    heights: Floats = (foot - rows) / (UP * zoom)
    return heights


def stored(heights: Floats, where: Bools | bool = True) -> Ints:
    return np.where(where, (heights * PER_METRE).clip(-4_000, 4_000), NOTHING).astype(np.int16)


def overlap(
    target: Ints, source: Ints, left: int, top: int
) -> tuple[tuple[slice, slice], tuple[slice, slice]]:
    """The parts of two [y, x] images that coincide when `source` is put at (left, top)."""
    x0, y0 = max(left, 0), max(top, 0)
    x1 = max(x0, min(left + source.shape[1], target.shape[1]))
    y1 = max(y0, min(top + source.shape[0], target.shape[0]))
    there = slice(y0, y1), slice(x0, x1)
    return there, (slice(y0 - top, y1 - top), slice(x0 - left, x1 - left))
