"""Thin antialiased lines with depth. Wires and poles share them, so that they meet on screen."""

from typing import NamedTuple

import numpy as np
import pygame
from numpy.lib.stride_tricks import as_strided

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.projection import project
from ttdlike.render.raster.depth import PER_METRE

_FAINTEST = 0.05


class Dots(NamedTuple):
    x: Ints
    y: Ints
    coverage: Floats


def visible_dots(
    lines: Floats, zoom: float, width: float, origin: tuple[int, int], depth: Ints
) -> Dots:
    """The pixels of [line, start or end, xyz] that nothing in a depth image hides."""
    x, y, z = np.ascontiguousarray(lines.T)
    u, v = project(x, y, z, zoom)
    u, v = (u - origin[0]).astype(np.float32), (v - origin[1]).astype(np.float32)
    steep = abs(v[1] - v[0]) > abs(u[1] - u[0])
    major, minor = np.where(steep, v, u), np.where(steep, u, v)

    # One sample at each pixel centre along the longer axis.
    first = np.ceil(major.min(0) - 0.5).astype(np.int32)
    counts = np.ceil(major.max(0) - 0.5).astype(np.int32) - first
    along = np.arange(counts.sum(), dtype=np.int32)
    along -= (np.cumsum(counts, dtype=np.int32) - counts - first).repeat(counts)
    t = along.astype(np.float32) - (major[0] - 0.5).repeat(counts)
    t /= (major[1] - major[0]).repeat(counts)
    middle, height = (
        start.repeat(counts) + t * (end - start).repeat(counts)
        for start, end in (minor, (z * PER_METRE).astype(np.float32))
    )

    near_side = middle - width / 2
    across = np.floor(near_side) + np.arange(np.ceil(width) + 1, dtype=np.float32)[:, None]
    coverage = np.minimum(across + 1, near_side + width) - np.maximum(across, near_side)
    swap = (across.astype(np.int32) - along) * steep.repeat(counts)
    column, row = along + swap, across.astype(np.int32) - swap
    # Read as unsigned, a negative number is huge, so one comparison checks both bounds.
    shown = (column.view(np.uint32) < depth.shape[1]) & (row.view(np.uint32) < len(depth))
    shown &= coverage > _FAINTEST
    heights, pitch = _in_one_row(depth)
    shown &= heights.take((row * pitch + column) * shown) <= height
    kept = np.flatnonzero(shown)
    return Dots(column.take(kept), row.take(kept), coverage.take(kept))


def darken(screen: pygame.Surface, dots: Dots) -> None:
    """Darken pixels by their coverage, almost to black. Red and blue are scaled together."""
    pixels, pitch = _in_one_row(pygame.surfarray.pixels2d(screen).T)
    addresses = (dots.y * pitch + dots.x).astype(np.intp)
    old, kept = pixels.take(addresses), (256 - dots.coverage * 232).astype(np.uint32)
    outer, green = (old & 0xFF00FF) * kept >> 8 & 0xFF00FF, (old & 0xFF00) * kept >> 8 & 0xFF00
    pixels[addresses] = outer | green | old & 0xFF000000


def _in_one_row(image: Ints) -> tuple[Ints, int]:
    """A view of a [y, x] image that is quicker to index, and the step from row to row in it."""
    pitch = image.strides[0] // image.itemsize
    length = (len(image) - 1) * pitch + image.shape[1]
    return as_strided(image, (length,), (image.itemsize,)), pitch
