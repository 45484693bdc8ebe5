"""Layers that are mostly clear, kept as lists of the pixels that are not."""

from typing import NamedTuple

import numpy as np
import pygame

from ttdlike.arrays import Ints
from ttdlike.kernels import hot_kernel, prefetch
from ttdlike.render.raster.grid import Grid, scaled


class SparseLayer(NamedTuple):
    row_starts: Ints  # in the others; there is one more than there are rows
    columns: Ints
    pixels: Ints  # ARGB, with the colour already multiplied by alpha


def sparse_layer(surface: pygame.Surface) -> SparseLayer:
    pixels = pygame.surfarray.pixels2d(surface.premul_alpha()).T.ravel()
    y, x = np.divmod(shown := np.flatnonzero(pixels != 0), surface.width)
    row_starts = y.searchsorted(np.arange(surface.height + 1))
    return SparseLayer(row_starts, x.astype(np.uint16), pixels[shown])


@hot_kernel
def overlay(screen: Grid, layer: SparseLayer, left: int, top: int) -> None:
    for y in range(max(screen.top - top, 0), min(screen.bottom - top, len(layer.row_starts) - 1)):
        row = (top + y) * screen.pitch
        for each in range(np.uint64(layer.row_starts[y]), np.uint64(layer.row_starts[y + 1])):
            x, pixel = left + layer.columns[each], layer.pixels[each]
            if 0 <= x < screen.width:
                at = np.uint64(row + x)
                prefetch(screen.values, row + x + 2 * screen.pitch)
                old = screen.values[at]
                colour = (pixel & 0xFFFFFF) + scaled(old, 256 - (pixel >> 24))
                screen.values[at] = colour | old & 0xFF000000
