"""Images as the kernels take them."""

from typing import NamedTuple

import numpy as np
import pygame
from numpy.lib.stride_tricks import as_strided

from ttdlike.arrays import Ints
from ttdlike.kernels import inner
from ttdlike.render.raster.vectors import WIDTH, Vector, load

_IN_ORDER = np.arange(WIDTH, dtype=np.int32)


class Grid(NamedTuple):
    """An image's rows, end to end. A part of an image has the same type as a whole one."""

    values: Ints
    pitch: int  # the step from row to row
    width: int
    # The rows that may be touched.
    top: int
    bottom: int


def grid_of(image: Ints) -> Grid:
    """A view of a [y, x] image."""
    (height, width), pitch = image.shape, image.strides[0] // image.itemsize
    length = (height - 1) * pitch + width if image.size else 0
    return Grid(as_strided(image, (length,), (image.itemsize,)), pitch, width, 0, height)


def pixels_of(surface: pygame.Surface) -> Grid:
    """The surface is locked for as long as this is kept."""
    return grid_of(pygame.surfarray.pixels2d(surface).T)


def in_runs(image: Ints) -> Ints:
    """A [y, x] image as [y, run, x], where a run is as many pixels as a kernel takes at once."""
    height, width = image.shape
    padded = np.zeros((height, width + -width % WIDTH), image.dtype)
    padded[:, :width] = image
    return padded.reshape(height, -1, WIDTH)


@inner
def moved_in(image: Grid, x: int) -> tuple[bool, int, Vector]:
    """Whether a run that starts at `x` is on an image, and how far to move it to be wholly so.

    Its source must be read as much further on. The vector marks the pixels that are its own.
    """
    shift = min(max(x, 0), image.width - WIDTH) - x
    own = (load(_IN_ORDER, 0) + shift) & -WIDTH == 0
    return abs(shift) < WIDTH <= image.width, shift, own


@inner
def over(pixels: Vector, old: Vector) -> Vector:
    """Lay ARGB pixels, whose colour is already multiplied by alpha, over others."""
    return (pixels & 0xFFFFFF) + scaled(old, (pixels >> 24) * -1 + 256) | old & 0xFF000000


@inner
def scaled(colour: int, share: int) -> int:
    """Red, green and blue times `share` 256ths. Red and blue are multiplied together."""
    return (colour & 0xFF00FF) * share >> 8 & 0xFF00FF | (colour & 0xFF00) * share >> 8 & 0xFF00
