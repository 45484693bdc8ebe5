"""Layers that are mostly clear, kept as lists of the runs of eight pixels that are not."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from ttdlike.arrays import Ints
from ttdlike.kernels import hot_kernel, prefetch
from ttdlike.render.raster.grid import Grid, in_runs, moved_in, over
from ttdlike.render.raster.vectors import WIDTH, load, store


class SparseLayer(NamedTuple):
    row_starts: Ints  # in `columns`; there is one more than there are rows
    columns: Ints  # at which the runs start
    pixels: Ints  # ARGB, with the colour already multiplied by alpha


class SparseLayers(NamedTuple):
    """Layers of one height, laid end to end so that one call of a kernel can draw them all."""

    row_starts: Ints  # [layer, row]
    columns: Ints
    pixels: Ints  # with an unused run before and after them all


def sparse_layer(surface: pygame.Surface) -> SparseLayer:
    runs = in_runs(pygame.surfarray.pixels2d(surface.premul_alpha()).T)
    # A run's eight truth values are one 64-bit number, and numpy is slow along a short axis.
    y, x, _ = np.nonzero((runs != 0).view(np.uint64))
    row_starts = y.searchsorted(np.arange(surface.height + 1))
    return SparseLayer(row_starts, (x * WIDTH).astype(np.uint16), runs[y, x].ravel())


def bundled(layers: Sequence[SparseLayer]) -> SparseLayers:
    unused = SparseLayer(np.zeros(0), np.zeros(1, np.uint16), np.zeros(WIDTH, np.uint32))
    _, columns, pixels = zip(unused, *layers, unused, strict=True)
    firsts = np.cumsum(list(map(len, columns)))
    starts = [layer.row_starts + first for layer, first in zip(layers, firsts, strict=False)]
    return SparseLayers(np.array(starts, np.intp, ndmin=2), *map(np.concatenate, (columns, pixels)))


@hot_kernel
def overlay(layers: SparseLayers, corners: Ints, screen: Grid) -> None:
    """`corners` are [layer, left or top]."""
    for layer in range(len(corners)):
        left, top, starts = corners[layer, 0], corners[layer, 1], layers.row_starts[layer]
        for y in range(max(screen.top - top, 0), min(screen.bottom - top, len(starts) - 1)):
            for run in range(starts[y], starts[y + 1]):
                x = left + layers.columns[np.uint64(run)]
                is_on, shift, own = moved_in(screen, x)
                if is_on:
                    at = (top + y) * screen.pitch + x + shift
                    prefetch(screen.values, at + 2 * screen.pitch)
                    pixels = load(layers.pixels, run * WIDTH + shift) * own
                    store(screen.values, at, over(pixels, load(screen.values, at)))
