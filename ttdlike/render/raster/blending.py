"""Blends small pictures into the screen, wherever a depth image does not hide them.

The loops along a row do not branch by pixel, so that the compiler can work on many at once. Their
indexes are unsigned, since numba would test a signed one for counting back from the end.
"""

from typing import Any, NamedTuple

import numpy as np

from ttdlike.arrays import Ints, Records, record
from ttdlike.kernels import hot_kernel, inner, prefetch
from ttdlike.render.raster.grid import Grid, scaled

CELL = record(
    start=np.int32,  # in `pixels` and `depths`
    width=np.int32,
    height=np.int32,
    left=np.int32,  # from its anchor
    top=np.int32,
    hides=np.bool_,
    shines=np.bool_,
)
_SOLID = 128  # the least alpha that hides anything, which leaves out shadows and soft edges


class Cutouts(NamedTuple):
    """Pictures with a depth for each pixel, their rows laid end to end."""

    cells: Records
    pixels: Ints  # ARGB, with the colour already multiplied by alpha
    depths: Ints  # above the anchor


class Placings(NamedTuple):
    """Where cutouts go, in the order of drawing."""

    cell: Ints
    u: Ints
    v: Ints
    depth: Ints


@hot_kernel
def blend(
    screen: Grid, scene: Grid, cutouts: Cutouts, placings: Placings, tint: tuple[int, int, int]
) -> None:
    """`scene` is the depth of each pixel of the screen. If it is empty, nothing is hidden."""
    has_depth = scene.width >= screen.width and scene.bottom >= screen.bottom
    for each in range(len(placings.cell)):
        if each + 1 < len(placings.cell):
            # The screen is too large for the processor's cache.
            _, left, top, width, height = _clipped(screen, cutouts, placings, each + 1)
            for y in range(top, top + height):
                prefetch(screen.values, y * screen.pitch + left + width // 2)
                prefetch(scene.values, y * scene.pitch + left + width // 2)
        cell = cutouts.cells[placings.cell[each]]
        source, left, top, width, height = _clipped(screen, cutouts, placings, each)
        red, green, blue = tint[0] + 1 & 511, tint[1] + 1 & 511, tint[2] + 1 & 511
        is_tinted = not cell.shines and red + green + blue < 3 * 256
        base = np.int16(placings.depth[each])
        for y in range(height):
            start, row = source + y * cell.width, (top + y) * screen.pitch + left
            behind = (top + y) * scene.pitch + left
            for x in range(width):
                here, there = np.uint64(start + x), np.uint64(row + x)
                pixel: Any = np.int64(cutouts.pixels[here])
                old = screen.values[there]
                if has_depth:
                    depth = np.int16(cutouts.depths[here] + base)
                    pixel *= scene.values[np.uint64(behind + x)] <= depth
                colour = _tinted(pixel, red, green, blue) if is_tinted else pixel & 0xFFFFFF
                screen.values[there] = colour + scaled(old, 256 - (pixel >> 24)) | old & 0xFF000000


@hot_kernel
def stamp(scene: Grid, cutouts: Cutouts, placings: Placings, covered: Ints) -> None:
    """Add the cutouts' solid parts to a depth image. What was there is kept in `covered`."""
    kept = 0
    for each in range(len(placings.cell)):
        cell = cutouts.cells[placings.cell[each]]
        source, left, top, width, height = _clipped(scene, cutouts, placings, each)
        base = np.int16(placings.depth[each])
        for y in range(height):
            start, row = source + y * cell.width, (top + y) * scene.pitch + left
            for x in range(width):
                here, there = np.uint64(start + x), np.uint64(row + x)
                covered[np.uint64(kept + x)] = before = scene.values[there]
                nearer = max(before, np.int16(cutouts.depths[here] + base))
                scene.values[there] = nearer if cutouts.pixels[here] >> 24 >= _SOLID else before
            kept += width


@hot_kernel
def unstamp(scene: Grid, cutouts: Cutouts, placings: Placings, covered: Ints) -> None:
    """Undo `stamp`. The last goes first, because they may overlap."""
    kept = 0
    for each in range(len(placings.cell)):
        _, _, _, width, height = _clipped(scene, cutouts, placings, each)
        kept += width * height
    for each in range(len(placings.cell) - 1, -1, -1):
        _, left, top, width, height = _clipped(scene, cutouts, placings, each)
        kept -= width * height
        for y in range(height):
            start, row = kept + y * width, (top + y) * scene.pitch + left
            for x in range(width):
                scene.values[np.uint64(row + x)] = covered[np.uint64(start + x)]


@inner
def _clipped(
    image: Grid, cutouts: Cutouts, placings: Placings, each: int
) -> tuple[int, int, int, int, int]:
    """The part of a cutout that is on an image: its first pixel, left, top, width and height."""
    cell = cutouts.cells[placings.cell[each]]
    u, v = placings.u[each] + cell.left, placings.v[each] + cell.top
    left, right = max(u, 0), min(u + cell.width, image.width)
    top, bottom = max(v, image.top), min(v + cell.height, image.bottom)
    if left >= right or top >= bottom:
        return 0, 0, 0, 0, 0
    return cell.start + (top - v) * cell.width + left - u, left, top, right - left, bottom - top


@inner
def _tinted(pixel: int, red: int, green: int, blue: int) -> int:
    return (
        (pixel >> 16 & 255) * red >> 8 << 16
        | (pixel >> 8 & 255) * green >> 8 << 8
        | (pixel & 255) * blue >> 8
    )
