"""Images as the kernels take them."""

from typing import NamedTuple

import pygame
from numpy.lib.stride_tricks import as_strided

from ttdlike.arrays import Ints
from ttdlike.kernels import inner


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


@inner
def scaled(colour: int, share: int) -> int:
    """Red, green and blue times `share` 256ths. Red and blue are multiplied together."""
    return (colour & 0xFF00FF) * share >> 8 & 0xFF00FF | (colour & 0xFF00) * share >> 8 & 0xFF00
