"""Layers that are mostly clear, kept as lists of the pixels that are not."""

from collections.abc import Sequence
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


class SparseLayers(NamedTuple):
    """Layers of one height, laid end to end so that one call of a kernel can draw them all."""

    row_starts: Ints  # [layer, row]
    columns: Ints
    pixels: Ints


def sparse_layer(surface: pygame.Surface) -> SparseLayer:
    pixels = pygame.surfarray.pixels2d(surface.premul_alpha()).T.ravel()
    y, x = np.divmod(shown := np.flatnonzero(pixels != 0), surface.width)
    row_starts = y.searchsorted(np.arange(surface.height + 1))
    return SparseLayer(row_starts, x.astype(np.uint16), pixels[shown])


def bundled(layers: Sequence[SparseLayer]) -> SparseLayers:
    if not layers:
        return SparseLayers(
            np.zeros((0, 1), np.intp), np.zeros(0, np.uint16), np.zeros(0, np.uint32)
        )
    row_starts, columns, pixels = zip(*layers, strict=True)
    before = np.cumsum([0, *map(len, pixels[:-1])])
    return SparseLayers(row_starts + before[:, None], *map(np.concatenate, (columns, pixels)))


@hot_kernel
def overlay(layers: SparseLayers, corners: Ints, screen: Grid) -> None:
    """`corners` are [layer, left or top]. The indexes are unsigned, which spares a test of each."""
    for layer in range(len(corners)):
        left, top, starts = corners[layer, 0], corners[layer, 1], layers.row_starts[layer]
        for y in range(max(screen.top - top, 0), min(screen.bottom - top, len(starts) - 1)):
            row = (top + y) * screen.pitch
            for each in range(np.uint64(starts[y]), np.uint64(starts[y + 1])):
                x, pixel = left + layers.columns[each], layers.pixels[each]
                if 0 <= x < screen.width:
                    at = np.uint64(row + x)
                    prefetch(screen.values, row + x + 2 * screen.pitch)
                    old = screen.values[at]
                    colour = (pixel & 0xFFFFFF) + scaled(old, 256 - (pixel >> 24))
                    screen.values[at] = colour | old & 0xFF000000
