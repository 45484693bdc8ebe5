"""Blends small pictures into the screen, wherever a depth image does not hide them.

A picture is kept as runs of eight pixels along a row, and its clear parts are left out. A run is
blended at once, with no branch. An image that is narrower than a run is left as it is.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints, Records, record
from ttdlike.kernels import hot_kernel, inner
from ttdlike.render.raster.grid import Grid, scaled
from ttdlike.render.raster.vectors import WIDTH, Vector, load, store

CELL = record(
    first=np.int32,  # of its runs
    count=np.int32,
    top=np.int32,  # from its anchor
    bottom=np.int32,
    hides=np.bool_,
    shines=np.bool_,
)
RUN = record(u=np.int16, v=np.int16)  # of its first pixel, from the anchor
_SOLID = 128  # the least alpha that hides anything, which leaves out shadows and soft edges
_IN_ORDER = np.arange(WIDTH, dtype=np.int32)


class Cutouts(NamedTuple):
    """Pictures with a depth for each pixel. There is an unused run before and after them all."""

    cells: Records
    runs: Records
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
        cell = cutouts.cells[placings.cell[each]]
        u, v, base = placings.u[each], placings.v[each], placings.depth[each]
        if v + cell.bottom <= screen.top or v + cell.top >= screen.bottom:
            continue
        is_tinted = not cell.shines and tint[0] + tint[1] + tint[2] < 3 * 255
        for run in range(cell.first, cell.first + cell.count):
            is_on, x, y, source, own = _clipped(screen, cutouts.runs, run, u, v)
            if not is_on:
                continue
            pixel = load(cutouts.pixels, source) * own
            if has_depth:
                behind = load(scene.values, y * scene.pitch + x)
                pixel = pixel * (behind <= load(cutouts.depths, source) + base)
            at = y * screen.pitch + x
            old = load(screen.values, at)
            colour = _tinted(pixel, tint) if is_tinted else pixel & 0xFFFFFF
            clear = (pixel >> 24) * -1 + 256
            store(screen.values, at, colour + scaled(old, clear) | old & 0xFF000000)


@hot_kernel
def stamp(scene: Grid, cutouts: Cutouts, placings: Placings, spots: Ints, covered: Ints) -> int:
    """Add the solid parts of the cutouts that hide others to a depth image.

    It returns the number of runs that it wrote, and keeps their `spots` and what they `covered`.
    """
    count = 0
    for each in range(len(placings.cell)):
        cell = cutouts.cells[placings.cell[each]]
        u, v, base = placings.u[each], placings.v[each], placings.depth[each]
        for run in range(cell.first, cell.first + cell.count * cell.hides):
            is_on, x, y, source, own = _clipped(scene, cutouts.runs, run, u, v)
            if not is_on:
                continue
            spots[count] = at = y * scene.pitch + x
            before, depth = load(scene.values, at), load(cutouts.depths, source) + base
            store(covered, count * WIDTH, before)
            is_solid = (load(cutouts.pixels, source) >> 24 < _SOLID) == 0
            store(scene.values, at, before + (depth - before) * (own & is_solid & (before < depth)))
            count += 1
    return count


@hot_kernel
def unstamp(scene: Grid, spots: Ints, covered: Ints) -> None:
    """Undo `stamp`. The last goes first, because they may overlap."""
    for each in range(len(spots) - 1, -1, -1):
        store(scene.values, spots[each], load(covered, each * WIDTH))


@inner
def _clipped(
    image: Grid, runs: Records, run: int, u: int, v: int
) -> tuple[bool, int, int, int, Vector]:
    """Whether a run is on an image, its x and y, its first pixel, and which pixels are its own.

    One that hangs over the side is moved in, and so takes in some of the run beside it.
    """
    x, y = u + runs[np.uint64(run)].u, v + runs[np.uint64(run)].v
    inside = min(max(x, 0), image.width - WIDTH)
    is_on = image.top <= y < image.bottom and abs(inside - x) < WIDTH and inside >= 0
    own = (load(_IN_ORDER, 0) + (inside - x)) & -WIDTH == 0
    return is_on, inside, y, run * WIDTH + inside - x, own


@inner
def _tinted(pixel: Vector, tint: tuple[int, int, int]) -> Vector:
    return (
        (pixel >> 16 & 255) * (tint[0] + 1) >> 8 << 16
        | (pixel >> 8 & 255) * (tint[1] + 1) >> 8 << 8
        | (pixel & 255) * (tint[2] + 1) >> 8
    )
