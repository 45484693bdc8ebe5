"""A stadium covers four tiles. Each has one quarter of it, mirrored about the centre spot."""

import numpy as np

from sprites.source.model import Model, join
from sprites.source.paints import Shader, brighten, layers, paint
from sprites.source.shapes import box, cylinder, floor
from sprites.source.town import fittings
from sprites.source.town import materials as m
from sprites.source.town.blocks import Block, Side
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import TILE

# In the order of the sheet: each quarter's tile, from the north one.
QUARTERS = ((0, 0), (0, 1), (1, 1), (1, 0))
_GOAL_LINE, _TOUCH_LINE = 13.2, 9.4
_ROWS = 6
# Tint is what shines at night.
_TURF = paint("#4f9c40", tint=0.3)
_CHALK = paint("#f6f8ee", tint=0.5)
_LAMP = paint("#fffbe0", tint=1, glow=0.8)


def quarter(index: int) -> Model:
    x, y = QUARTERS[index]
    edge = TILE + 0.12
    model = (
        floor((-0.12, -0.12), (edge, edge), m.PAVING)
        + floor((-0.12, -0.12), (_GOAL_LINE + 1.4, _TOUCH_LINE + 1.4), _pitch)
        + _goal()
        + _stand(14.2, m.RED, roofed=not y).turned(90).scaled(-1, 1, 1).moved(y=11.2)
        + _stand(10.4, m.NAVY, rows=4).moved(x=15)
        + _floodlight().turned(225).moved(17.4, 15.6)
    )
    return model.scaled(2 * x - 1, 2 * y - 1, 1).moved(TILE * (1 - x), TILE * (1 - y))


def _pitch(points: Floats, _normals: Floats) -> Floats:
    x, y = abs(points[:, :2].T)

    def outline(left: float, half_width: float) -> Floats:
        inside: Floats = np.minimum(np.minimum(x - left, _GOAL_LINE - x), half_width - y)
        return inside

    from_lines = np.abs([outline(0, _TOUCH_LINE), outline(9, 5), np.hypot(x, y) - 2.8])
    mown = brighten(_TURF, 1 + 0.1 * ((x + 1.1) % 4.4 < 2.2))
    return layers(mown, (from_lines.min(0) < 0.12, _CHALK))


def _goal() -> Model:
    post = cylinder((_GOAL_LINE, 1.8, 0), (_GOAL_LINE, 1.8, 1.7), 0.09, m.TRIM, sides=4)
    bar = cylinder((_GOAL_LINE, 0, 1.7), (_GOAL_LINE, 1.8, 1.7), 0.09, m.TRIM, sides=4)
    net = box((_GOAL_LINE, 0, 0), (_GOAL_LINE + 1, 1.8, 1.6), paint("#fff", opacity=0.25))
    return post + bar + net.shadowless()


def _stand(length: float, colour: Floats, rows: int = _ROWS, roofed: bool = False) -> Model:
    """Half of a stand, which rises towards +x and runs along y from the middle."""
    model = box((-0.3, 0, 0), (-0.2, length, 0.8), _hoardings)
    for row in range(rows):
        model += box((row, 0, 0), (row + 1, length, 0.5 + 0.7 * row), m.CONCRETE)
        model += box(
            (row + 0.35, 0, 0), (row + 0.95, length - 0.2, 0.85 + 0.7 * row), _seats(colour)
        )
    back = Block((rows, rows + 0.7), (0, length), (0.7 * rows + 0.6) / 3, m.BRICK)
    gate = fittings.door(colour, 1.4, 2.3, arched=True)
    model += back.walls() + back.row(Side.FRONT, [gate] * int(length / 3.4))
    model += back.band((back.top, back.top + 0.15), m.TRIM, proud=0.05)
    if roofed:
        canopy = box((-4.6, 0, 0), (0.9, length + 0.2, 0.2), m.ribbed("#e8ecee", 1.2))
        model += canopy.pitched(-8).moved(rows, 0, 7.4)
        model += box((rows, 0, back.top), (rows + 0.3, length, 7.4), m.ribbed("#b8382f"))
    return model


def _seats(colour: Floats) -> Shader:
    def shade(points: Floats, _normals: Floats) -> Floats:
        y = points[:, 1]
        seats = brighten(colour, 1.2 - 0.25 * (y % 0.6 < 0.15))
        return layers(seats, (abs(y % 4.7 - 2.6) < 0.35, m.TRIM))

    return shade


def _hoardings(points: Floats, _normals: Floats) -> Floats:
    boards = np.array([m.YELLOW, m.TRIM, m.TEAL, m.TRIM])
    paints: Floats = boards[(points[:, 1] / 2.4).astype(int) % len(boards)]
    return paints


def _floodlight() -> Model:
    lamps = join(
        box((0.1, y - 0.35, z), (0.3, y + 0.35, z + 0.65), _LAMP)
        for y in (-0.9, 0, 0.9)
        for z in (0.1, 0.95)
    )
    head = box((-0.15, -1.45, 0), (0.15, 1.45, 1.7), m.STEEL) + lamps
    mast = cylinder((0, 0, 0), (0, 0, 13), 0.38, m.STEEL, end_radius=0.2, sides=6)
    return (
        box((-0.7, -0.7, 0), (0.7, 0.7, 0.5), m.CONCRETE) + mast + head.pitched(-18).moved(z=12.6)
    )
