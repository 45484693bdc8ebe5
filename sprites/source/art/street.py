"""Street lamps and one-way arrows."""

from functools import partial

from sprites.source.art import avenue
from sprites.source.art.road_layout import HALF
from sprites.source.paints import paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import cylinder, polygon
from sprites.source.sheet import Sheet

_LAMP_FRAME = Frame((176, 136), (88, 24))
_WIDE_LAMP_FRAME = Frame((192, 144), (96, 28))
_ARROW_FRAME = Frame((96, 56), (48, 28))

# The turns that take +x to NE, SE, SW and NW.
_TOWARDS_EDGE = (180, 90, 0, 270)


def sheets() -> list[Sheet]:
    avenue_lamp = partial(_draw_lamp, from_axis=8.6, frame=_WIDE_LAMP_FRAME)
    return [
        Sheet("furniture_avenue", "furniture", _WIDE_LAMP_FRAME, 4, avenue_lamp, avenue.LABELS),
        Sheet("furniture", "furniture", _LAMP_FRAME, 4, _draw_lamp, zones=(1, 4)),
        Sheet("one_way", "one_way", _ARROW_FRAME, 8, _draw_arrows),
    ]


def _draw_lamp(index: int, from_axis: float = 6.3, frame: Frame = _LAMP_FRAME) -> Picture:
    # No arm: the game finds depth by measuring down to the foot, so the lantern stands over it.
    iron = paint("#323b43")
    lamp = (
        cylinder((0, 0, 0), (0, 0, 0.25), 0.26, iron, end_radius=0.2)
        + cylinder((0, 0, 0.25), (0, 0, 1.0), 0.14, iron, end_radius=0.1)
        + cylinder((0, 0, 1.0), (0, 0, 4.0), 0.075, iron)
        + cylinder((0, 0, 4.0), (0, 0, 4.6), 0.15, paint("#fff0b8", glow=1), end_radius=0.27)
        + cylinder((0, 0, 4.6), (0, 0, 4.9), 0.28, iron, end_radius=0)
    )
    placed = lamp.moved(from_axis, -HALF / 2).turned(_TOWARDS_EDGE[index]).moved(HALF, HALF)
    return render(placed, frame, ground_shadow=False, supersample=4)


def _draw_arrows(index: int) -> Picture:
    white = paint("#f8f5ea", opacity=0.92, glow=1)
    arrow = polygon([(-3, -0.28, 0), (0.6, -0.28, 0), (0.6, 0.28, 0), (-3, 0.28, 0)], white)
    arrow += polygon([(0.6, -1, 0), (3.2, 0, 0), (0.6, 1, 0)], white)
    pair = (arrow.moved(y=-2) + arrow.moved(y=2)).turned(_TOWARDS_EDGE[index % 4])
    return render(pair, _ARROW_FRAME, ground_shadow=False, supersample=4)
