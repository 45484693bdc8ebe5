"""Thin antialiased lines with depth. Wires and poles share them, so that they meet on screen."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.kernels import hot_kernel, inner
from ttdlike.render.raster.bands import Coat
from ttdlike.render.raster.depth import on_screen
from ttdlike.render.raster.grid import Grid, grid_of, scaled

_FAINTEST = 0.05


class Pen(NamedTuple):
    width: float  # pixels
    opacity: float
    # On a clear layer a stroke sets alpha, and is no darker where it crosses another.
    on_layer: bool = False


def strokes(lines: Floats, pen: Pen, depth: Ints, origin: tuple[int, int], zoom: float) -> Coat:
    """The parts of [line, start or end, xyz] that nothing in a depth image hides."""
    ends = on_screen(lines.reshape(-1, 3), origin, zoom).T.reshape(-1, 2, 3)
    return partial(stroke, np.ascontiguousarray(ends), pen, grid_of(depth))


@hot_kernel
def stroke(lines: Floats, pen: Pen, depth: Grid, pixels: Grid) -> None:
    """`lines` are [line, start or end, u or v or depth]. One with a NaN in it is left out."""
    least, most = (
        (0, pixels.top),
        (min(pixels.width, depth.width), min(pixels.bottom, depth.bottom)),
    )
    for line in range(len(lines)):
        start, end = lines[line, 0], lines[line, 1]
        if not math.isfinite(start[0] + start[1] + end[0] + end[1]):
            continue
        if (
            max(start[1], end[1]) + pen.width < least[1]
            or min(start[1], end[1]) - pen.width > most[1]
        ):
            continue
        # There is one sample at each pixel's centre along the longer axis.
        steep = abs(end[1] - start[1]) > abs(end[0] - start[0])
        major, minor = (1, 0) if steep else (0, 1)
        first = max(math.ceil(min(start[major], end[major]) - 0.5), least[major])
        last = min(math.ceil(max(start[major], end[major]) - 0.5), most[major])
        if first >= last:
            continue
        length = end[major] - start[major]
        slope, climb = (end[minor] - start[minor]) / length, (end[2] - start[2]) / length
        for along in range(first, last):
            done = along + 0.5 - start[major]
            near = start[minor] + done * slope - pen.width / 2
            far, up = near + pen.width, start[2] + done * climb
            lowest = max(math.floor(near), least[minor])
            for across in range(lowest, min(math.ceil(far), most[minor])):
                x, y = (across, along) if steep else (along, across)
                coverage = min(across + 1.0, far) - max(across + 0.0, near)
                at, behind = np.uint64(y * pixels.pitch + x), np.uint64(y * depth.pitch + x)
                coverage *= (coverage > _FAINTEST) & (depth.values[behind] <= up)
                pixels.values[at] = _inked(pixels.values[at], coverage, pen)


@inner
def _inked(pixel: int, coverage: float, pen: Pen) -> int:
    if pen.on_layer:
        return max(pixel >> 24, int(coverage * pen.opacity * 255)) << 24 | pixel & 0xFFFFFF
    return scaled(pixel, int(256 - coverage * pen.opacity * 256)) | pixel & 0xFF000000
