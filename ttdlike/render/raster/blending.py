"""Blends small pictures into the screen, wherever a depth image does not hide them.

A picture is kept as runs of eight pixels along a row, and its clear parts are left out. A run is
blended at once, with no branch. An image that is narrower than a run is left as it is.
"""

from typing import Any, NamedTuple

import numpy as np

from ttdlike.arrays import Ints, Records, record
from ttdlike.kernels import hot_kernel, inner
from ttdlike.packs.graphics.sheets import Colour
from ttdlike.render.raster.grid import Grid, moved_in, over
from ttdlike.render.raster.vectors import WIDTH, Vector, load, store

CELL = record(
    first=np.int32,  # of its runs
    count=np.int32,
    top=np.int32,  # from its anchor
    bottom=np.int32,
    hides=np.bool_,
    shines=np.bool_,
    takes_paint=np.bool_,
)
RUN = record(u=np.int16, v=np.int16)  # of its first pixel, from the anchor
_WHITE = 0xFFFFFF
_SOLID = 128  # the least alpha that hides anything, which leaves out shadows and soft edges


class Cutouts(NamedTuple):
    """Pictures with a depth for each pixel. There is an unused run before and after them all."""

    cells: Records
    runs: Records
    pixels: Ints  # ARGB, with the colour already multiplied by alpha
    in_black: Ints  # for those that take paint, whose `pixels` are painted white
    depths: Ints  # above the anchor


class Placings(NamedTuple):
    """Where cutouts go, in the order of drawing."""

    cell: Ints
    u: Ints
    v: Ints
    depth: Ints
    paint: Ints  # RGB


def packed(colour: Colour) -> int:
    red, green, blue = colour
    return red << 16 | green << 8 | blue


@hot_kernel
def blend(screen: Grid, scene: Grid, cutouts: Cutouts, placings: Placings, tint: int) -> None:
    """`scene` is the depth of each pixel of the screen. If it is empty, nothing is hidden."""
    has_depth = scene.width >= screen.width and scene.bottom >= screen.bottom
    for each in range(len(placings.cell)):
        cell = cutouts.cells[placings.cell[each]]
        u, v, base = placings.u[each], placings.v[each], placings.depth[each]
        if not _reaches(screen, cell, v):
            continue
        paint, is_tinted = placings.paint[each], tint != _WHITE and not cell.shines
        for run in range(cell.first, cell.first + cell.count):
            is_on, x, y, source, own = _clipped(screen, cutouts.runs, run, u, v)
            if not is_on:
                continue
            pixels, at = load(cutouts.pixels, source), y * screen.pitch + x
            if cell.takes_paint:
                rest = _tinted(load(cutouts.in_black, source) & _WHITE, _WHITE - paint)
                pixels = _tinted(pixels, paint) + rest
            if is_tinted:
                pixels = _tinted(pixels, tint)
            if has_depth:
                behind = load(scene.values, y * scene.pitch + x)
                own = own & (behind <= load(cutouts.depths, source) + base)
            store(screen.values, at, over(pixels * own, load(screen.values, at)))


@hot_kernel
def stamp(cutouts: Cutouts, placings: Placings, spots: Ints, covered: Ints, scene: Grid) -> None:
    """Add the solid parts of the cutouts that hide others to a depth image.

    Each of their runs has room in `spots`, for where it went, and in `covered`, for what it hid.
    """
    kept = 0
    for each in range(len(placings.cell)):
        cell = cutouts.cells[placings.cell[each]]
        u, v, base = placings.u[each], placings.v[each], placings.depth[each]
        for run in range(cell.count if cell.hides and _reaches(scene, cell, v) else 0):
            is_on, x, y, source, own = _clipped(scene, cutouts.runs, cell.first + run, u, v)
            if not is_on:
                continue
            spots[kept + run] = at = y * scene.pitch + x
            before, depth = load(scene.values, at), load(cutouts.depths, source) + base
            store(covered, (kept + run) * WIDTH, before)
            is_solid = (load(cutouts.pixels, source) >> 24 < _SOLID) == 0
            store(scene.values, at, before + (depth - before) * (own & is_solid & (before < depth)))
        kept += cell.count * cell.hides


@hot_kernel
def unstamp(scene: Grid, spots: Ints, covered: Ints) -> None:
    """Undo `stamp`, and leave `spots` at -1. The last goes first, because they may overlap."""
    for each in range(len(spots) - 1, -1, -1):
        if spots[each] >= 0:
            store(scene.values, spots[each], load(covered, each * WIDTH))
            spots[each] = -1


@inner
def _reaches(image: Grid, cell: Any, v: int) -> bool:
    return bool(v + cell.bottom > image.top and v + cell.top < image.bottom)


@inner
def _clipped(
    image: Grid, runs: Records, run: int, u: int, v: int
) -> tuple[bool, int, int, int, Vector]:
    """Whether a run is on an image, its x and y, its first pixel, and which pixels are its own."""
    x, y = u + runs[np.uint64(run)].u, v + runs[np.uint64(run)].v
    is_on, shift, own = moved_in(image, x)
    return is_on and image.top <= y < image.bottom, x + shift, y, run * WIDTH + shift, own


@inner
def _tinted(pixels: Vector, tint: int) -> Vector:
    red = (pixels & 0xFF0000) * ((tint >> 16) + 1) & 0xFF000000
    green = (pixels & 0xFF00) * ((tint >> 8 & 255) + 1) & 0xFF0000
    blue = (pixels & 0xFF) * ((tint & 255) + 1)
    return (red | green | blue) >> 8 | pixels & 0xFF000000
