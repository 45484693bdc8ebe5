"""Street lamps, one-way arrows and people."""

from functools import partial

from sprites.source.art import avenue
from sprites.source.art.road_layout import HALF
from sprites.source.model import Model
from sprites.source.paints import paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import box, cylinder, ellipsoid, polygon
from sprites.source.sheet import Sheet

_LAMP_FRAME = Frame((176, 136), (88, 24))
_WIDE_LAMP_FRAME = Frame((192, 144), (96, 28))
_ARROW_FRAME = Frame((96, 56), (48, 28))
_PERSON_FRAME = Frame((24, 28), (9, 23))

# The turns that take +x to NE, SE, SW and NW.
_TOWARDS_EDGE = (180, 90, 0, 270)
_LARGER_THAN_LIFE = (1.45, 1.45, 1.15)

# Coat, trousers or skirt, skin, hair, height against an adult's, and whether they wear a skirt.
_PEOPLE = (
    ("#d93a35", "#2b3550", "#f0c29c", "#4a2e1c", 1.0, False),
    ("#f7c62f", "#2f6fb5", "#8a5a3a", "#1d1715", 0.96, True),
    ("#2f74d0", "#3a3a40", "#e6b088", "#c9a04e", 1.04, False),
    ("#f5f1e6", "#27507c", "#6b432c", "#161212", 1.02, False),
    ("#e8609c", "#e8609c", "#f3cdb0", "#a5481f", 0.95, True),
    ("#2c9a62", "#5a4632", "#d9a273", "#2a1d16", 1.0, False),
    ("#303a52", "#303a52", "#f0c29c", "#d6d6d6", 0.98, False),
    ("#f27e27", "#2f5f9c", "#f3cdb0", "#e2bd5e", 0.72, False),
    ("#8250b8", "#3d3348", "#e6b088", "#dcdcdc", 0.92, True),
    ("#23b0bd", "#f0e9d8", "#a8704a", "#1d1715", 0.97, True),
    ("#a87640", "#33363c", "#f0c29c", "#3a2a20", 1.05, False),
    ("#e0343c", "#2b3550", "#8a5a3a", "#1d1715", 0.7, True),
)


def sheets() -> list[Sheet]:
    avenue_lamp = partial(_draw_lamp, from_axis=8.6, frame=_WIDE_LAMP_FRAME)
    return [
        Sheet("furniture_avenue", "furniture", _WIDE_LAMP_FRAME, 4, avenue_lamp, avenue.LABELS),
        Sheet("furniture", "furniture", _LAMP_FRAME, 4, _draw_lamp, zones=(1, 4)),
        Sheet("one_way", "one_way", _ARROW_FRAME, 8, _draw_arrows),
        Sheet("person", "person", _PERSON_FRAME, len(_PEOPLE), _draw_person, columns=len(_PEOPLE)),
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


def _draw_person(index: int) -> Picture:
    *colours, height, in_skirt = _PEOPLE[index]
    coat, below, skin, hair = (paint(colour, glow=0.25) for colour in colours)
    figure = Model()
    for side in (-1, 1):
        leg = cylinder(
            (0, side * 0.1, 0), (0, side * 0.09, 0.85), 0.08, skin if in_skirt else below
        )
        figure += leg + cylinder((0, side * 0.22, 1.35), (0.04, side * 0.27, 0.85), 0.06, coat)
    if in_skirt:
        figure += cylinder((0, 0, 0.45), (0, 0, 0.95), 0.26, below, end_radius=0.16)
    if index % 3 == 0:
        figure += box((-0.14, 0.27, 0.45), (0.2, 0.38, 0.8), paint("#6e4324"))
    figure += ellipsoid((0, 0, 1.12), (0.17, 0.22, 0.38), coat)
    figure += ellipsoid((0.02, 0, 1.6), (0.14, 0.14, 0.17), skin)
    figure += ellipsoid((-0.04, 0, 1.68), (0.15, 0.15, 0.14), hair)
    posed = figure.scaled(*_LARGER_THAN_LIFE).scaled(height, height, height)
    return render(posed.turned(index * 50 % 130 - 20), _PERSON_FRAME, supersample=5)
