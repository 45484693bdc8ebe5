"""Traffic signals, give-way signs, and the lines at which traffic waits.

Each is modelled for traffic that comes from +x.
"""

from functools import partial

import numpy as np

from sprites.source.art.road_layout import HALF
from sprites.source.art.road_paints import WHITE_LINE, cut_out, stripe, under
from sprites.source.model import Model, join
from sprites.source.paints import between, layers, paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import box, cylinder, ellipsoid, floor, polygon
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import WIDE_KERB

_POST_FRAME = Frame((72, 64), (36, 52))
_LINE_FRAME = Frame((272, 144), (136, 8))
# The turns that take +x to NE, SE, SW and NW.
_TOWARDS_EDGE = (180, 90, 0, 270)

# The head is about twice life size, so that its lamps can be told apart at the usual zoom.
_HEAD_BOTTOM, _LAMP_PITCH, _LENS = 2.5, 0.8, 0.36
_HEAD_TOP = _HEAD_BOTTOM + 3 * _LAMP_PITCH
_LIT = ("#ff2e1f", "#ffb514", "#25f56e")
_UNLIT = ("#47201e", "#463a1b", "#1b3b2a")
_CASE, _POLE, _BORDER = paint("#1b1e22"), paint("#c9cdd1"), paint("#f4f1e6", glow=0.5)
_SIGN_RED = paint("#e02d26", glow=0.6)
# From the tile's edge. The junction's own surface overlaps that, and noses stop a metre short.
_LINE_FROM, _LINE_TO = 0.4, 0.95


def sheets() -> list[Sheet]:
    return [
        Sheet("signal", "signal", _POST_FRAME, 20, _draw_post),
        Sheet("stop_line", "stop_line", _LINE_FRAME, 8, _draw_line),
    ]


def _draw_post(index: int) -> Picture:
    row, way = divmod(index, 4)
    model = (_signal(), *map(_lamp, range(3)), _give_way_sign())[row].turned(_TOWARDS_EDGE[way])
    return render(model, _POST_FRAME, ground_shadow=False, supersample=4)


def _lens(number: int, colour: Floats, radius: float) -> Model:
    """It bulges through the head, so that players can also read a signal that faces away."""
    z = _HEAD_TOP - (number + 0.5) * _LAMP_PITCH
    return ellipsoid((0, 0, z), (radius, radius, radius * 1.1), colour)


def _lamp(number: int) -> Model:
    halo = _lens(number, paint(_LIT[number], opacity=0.14, glow=1), 2 * _LENS)
    return halo + _lens(number, paint(_LIT[number], glow=1), 1.15 * _LENS)


def _pole(top: float) -> Model:
    def bands(points: Floats, _normals: Floats) -> Floats:
        return layers(_POLE, (between(points[:, 2], 0, 0.7), _CASE))

    return cylinder((0, 0, 0), (0, 0, top), 0.11, bands, sides=8)


def _signal() -> Model:
    def board(points: Floats, _normals: Floats) -> Floats:
        _, y, z = points.T
        return layers(
            _BORDER, ((abs(y) < 0.56) & between(z, _HEAD_BOTTOM - 0.1, _HEAD_TOP + 0.1), _CASE)
        )

    head = box((-0.04, -0.66, _HEAD_BOTTOM - 0.22), (0.04, 0.66, _HEAD_TOP + 0.22), board)
    head += box((-0.18, -0.4, _HEAD_BOTTOM), (0.18, 0.4, _HEAD_TOP), _CASE)
    lenses = join(_lens(n, paint(colour), _LENS) for n, colour in enumerate(_UNLIT))
    return _pole(_HEAD_BOTTOM) + head + lenses


def _give_way_sign() -> Model:
    def triangle(x: float, size: float, colour: Floats) -> Model:
        corners = ((-1, 0.67), (1, 0.67), (0, -1.33))
        return polygon([(x, y * size, 3.1 + z * size) for y, z in corners], colour)

    faces = join(triangle(x, 0.46, paint("#fbf8f0", glow=0.6)) for x in (-0.02, 0.02))
    return _pole(2.2) + triangle(0, 0.85, _SIGN_RED) + faces


def _draw_line(index: int) -> Picture:
    gives_way, way = divmod(index, 4)
    paving = floor((HALF - 3, -WIDE_KERB), (HALF, WIDE_KERB), partial(_line, bool(gives_way)))
    placed = paving.turned(_TOWARDS_EDGE[way]).moved(HALF, HALF)
    return render(placed, _LINE_FRAME, ground_shadow=False)


def _line(gives_way: bool, points: Floats, _normals: Floats) -> Floats:
    back, across = HALF - points[:, 0], points[:, 1]
    if gives_way:
        # A row of teeth that point at the driver. The game cuts the row between two of them.
        half_width = 0.46 * (1 - (back - _LINE_FROM) / 1.5)
        cover = (
            under(abs(across % 1 - 0.5), half_width) * under(-back, -_LINE_FROM) * (half_width > 0)
        )
    else:
        cover = stripe(back, (_LINE_FROM + _LINE_TO) / 2, _LINE_TO - _LINE_FROM)
    return cut_out(np.tile(WHITE_LINE, (len(back), 1)), 0.95 * cover)
