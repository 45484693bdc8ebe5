"""Where the railway crosses a road: its planking, and the barriers."""

from functools import partial

import numpy as np
from PIL import Image

from sprites.source.art import avenue, track
from sprites.source.art.road_layout import HALF, ROAD_ORDER, along_axis
from sprites.source.art.road_paints import BLEED, cut_out, stripe, under
from sprites.source.model import Model
from sprites.source.noise import speckle
from sprites.source.paints import brighten, layers, mix, paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.scenery import compact
from sprites.source.shapes import box, cylinder, ellipsoid, floor
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import TILE

_FRAME = Frame((272, 144), (136, 8))
_BARRIER_FRAME = Frame((72, 72), (36, 52))
_LONG_BARRIER_FRAME = Frame((112, 108), (56, 76))
# The turns that take +x to NE, SE, SW and NW.
_TOWARDS_EDGE = (180, 90, 0, 270)
_PLANK, _BOOM, _LONG_BOOM, _PIVOT = 0.5, 4.0, 7.2, 1.1
_RED, _WHITE, _IRON = paint("#e02d26", glow=0.5), paint("#fbf8f0", glow=0.5), paint("#2b2f35")


def sheets() -> list[Sheet]:
    short = partial(_draw_barrier, _BOOM, _BARRIER_FRAME)
    long = partial(_draw_barrier, _LONG_BOOM, _LONG_BARRIER_FRAME)
    return [
        Sheet("level_crossing", "crossing", _FRAME, 2, _draw_crossing),
        Sheet("barrier", "barrier", _BARRIER_FRAME, 8, short),
        Sheet("barrier_avenue", "barrier", _LONG_BARRIER_FRAME, 8, long, avenue.LABELS),
    ]


def _draw_crossing(index: int) -> Image.Image:
    a, b = ROAD_ORDER[1 - index].arms
    axis = partial(along_axis, a, b)

    def surface(points: Floats, _normals: Floats) -> Floats:
        x, y = points[:, 0], points[:, 1]
        along, across = axis(x, y)
        shade = 0.9 + 0.2 * speckle(across / _PLANK, along / 2.5)
        planks = brighten(paint("#a3825c"), shade - 0.22 * (across % _PLANK < 0.1))
        planks = cut_out(planks, stripe(across, 0, 8 * _PLANK))
        on_road = under(abs(along - HALF), avenue.HALF_WIDTH)
        return track.with_rails(mix(track.bed(axis, x, y), planks, on_road), axis, x, y)

    model = floor((-BLEED, -BLEED), (TILE + BLEED, TILE + BLEED), surface)
    return compact(np.array(render(model, _FRAME, ground_shadow=False).image))


def _draw_barrier(length: float, frame: Frame, index: int) -> Picture:
    lowered, way = divmod(index, 4)

    def bands(points: Floats, _normals: Floats) -> Floats:
        return layers(_WHITE, (points[:, 0] % 1.6 < 0.8, _RED))

    boom = box((0, -0.09, -0.13), (length, 0.09, 0.13), bands)
    boom += box((-0.7, -0.13, -0.2), (0, 0.13, 0.2), _IRON)
    boom = boom.pitched(0 if lowered else 80).moved(0.25, 0, _PIVOT)
    model = (boom + _post(bool(lowered))).turned(_TOWARDS_EDGE[way])
    return render(model, frame, ground_shadow=False, supersample=4)


def _post(lit: bool) -> Model:
    lens = paint("#ff3b24", glow=1) if lit else paint("#5c2622")
    post = box((-0.25, -0.25, 0), (0.25, 0.25, 1.25), paint("#c9cdd1"))
    post += cylinder((0, 0, 1.25), (0, 0, 3.0), 0.09, _WHITE, sides=6)
    post += box((-0.62, -0.07, 2.15), (0.62, 0.07, 2.8), _IRON)
    # The lenses bulge through the board, to show from either side.
    for x in (-0.32, 0.32):
        post += ellipsoid((x, 0, 2.48), (0.24, 0.2, 0.24), lens, sides=8)
    return post
