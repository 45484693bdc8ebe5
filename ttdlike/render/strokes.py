"""Thin antialiased lines with depth. Wires and poles share them, so that they meet on screen."""

from typing import NamedTuple

import numpy as np
import pygame

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.projection import project
from ttdlike.render.depth import PER_METRE


class Dots(NamedTuple):
    x: Ints
    y: Ints
    coverage: Floats


def visible_dots(
    lines: Floats, zoom: float, width: float, origin: tuple[int, int], depth: Ints
) -> Dots:
    """The pixels of [line, start or end, xyz] that nothing in a depth image hides."""
    u, v = project(lines[..., 0], lines[..., 1], lines[..., 2], zoom)
    u, v = (u - origin[0]).astype(np.float32), (v - origin[1]).astype(np.float32)
    steep = abs(v[:, 1] - v[:, 0]) > abs(u[:, 1] - u[:, 0])
    major, minor = np.where(steep[:, None], v, u), np.where(steep[:, None], u, v)

    # One sample at each pixel centre along the longer axis.
    first = np.ceil(major.min(1) - 0.5).astype(np.int32)
    counts = np.ceil(major.max(1) - 0.5).astype(np.int32) - first
    along = np.arange(counts.sum(), dtype=np.int32)
    along -= (np.cumsum(counts, dtype=np.int32) - counts - first).repeat(counts)
    t = along.astype(np.float32) - (major[:, 0] - 0.5).repeat(counts)
    t /= (major[:, 1] - major[:, 0]).repeat(counts)
    middle, height = (
        ends[:, 0].repeat(counts) + t * (ends[:, 1] - ends[:, 0]).repeat(counts)
        for ends in (minor, (lines[..., 2] * PER_METRE).astype(np.float32))
    )

    near_side = middle - width / 2
    across = np.floor(near_side) + np.arange(np.ceil(width) + 1, dtype=np.float32)[:, None]
    coverage = np.minimum(across + 1, near_side + width) - np.maximum(across, near_side)
    touched = np.flatnonzero(coverage > 0.05)
    sample = touched % max(len(along), 1)
    across, along = across.take(touched).astype(np.int32), along.take(sample)
    swap = (across - along) * steep.repeat(counts).take(sample)
    x, y, (rows, columns) = along + swap, across - swap, depth.shape
    shown = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
    shown &= depth[y * shown, x * shown] <= height.take(sample)
    return Dots(x[shown], y[shown], coverage.take(touched[shown]))


def darken(screen: pygame.Surface, dots: Dots) -> None:
    """Nearly to black where they cover a pixel, two channels at a time."""
    pixels, kept = pygame.surfarray.pixels2d(screen), (256 - dots.coverage * 232).astype(np.uint32)
    old = pixels[dots.x, dots.y]
    outer, green = (old & 0xFF00FF) * kept >> 8 & 0xFF00FF, (old & 0xFF00) * kept >> 8 & 0xFF00
    pixels[dots.x, dots.y] = outer | green | old & 0xFF000000
