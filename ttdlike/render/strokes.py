"""Thin antialiased lines with depth. Wires and poles share them, so that they meet on screen."""

from typing import NamedTuple

import numpy as np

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
    u, v = u - origin[0], v - origin[1]
    steep = abs(v[:, 1] - v[:, 0]) > abs(u[:, 1] - u[:, 0])
    major, minor = np.where(steep[:, None], v, u), np.where(steep[:, None], u, v)

    # One sample at each pixel centre along the longer axis.
    first = np.ceil(major.min(1) - 0.5).astype(np.int32)
    counts = np.ceil(major.max(1) - 0.5).astype(np.int32) - first
    line = np.arange(len(lines)).repeat(counts)
    along = np.arange(len(line)) - (np.cumsum(counts) - counts - first)[line]
    t = (along + 0.5 - major[:, 0][line]) / (major[:, 1] - major[:, 0])[line]
    middle = minor[:, 0][line] + t * (minor[:, 1] - minor[:, 0])[line]
    height = (lines[:, 0, 2][line] + t * (lines[:, 1, 2] - lines[:, 0, 2])[line]) * PER_METRE

    near_side, far_side = middle - width / 2, middle + width / 2
    across = np.floor(near_side).astype(np.int32) + np.arange(int(np.ceil(width)) + 1)[:, None]
    coverage = np.minimum(across + 1, far_side) - np.maximum(across, near_side)
    x, y = np.where(steep[line], across, along), np.where(steep[line], along, across)

    rows, columns = depth.shape
    shown = (coverage > 0.05) & (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
    shown &= depth[y.clip(0, rows - 1), x.clip(0, columns - 1)] <= height
    return Dots(x[shown], y[shown], coverage[shown])
