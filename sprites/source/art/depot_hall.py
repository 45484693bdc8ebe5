"""What depots of every age share: a hall over a turning loop, modelled open towards +x."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from sprites.source.art.road_layout import HALF
from sprites.source.art.road_paints import BLEED, FLAGSTONE, slabs, stripe, tarmac, under
from sprites.source.model import Model
from sprites.source.paints import Surface, between, brighten, layers, mix, paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import box, floor
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import KERB, TILE
from ttdlike.packs.native.conditions import Condition

_FRAME = Frame((536, 288), (256, 152))
_ANCHOR_SHIFT = TILE * 15 / 16

# From the tile's centre.
FRONT, REAR, SIDE = HALF - 3, 0.3 - HALF, HALF - 0.3
DOOR_SIDE, DOOR_TOP = 5.2, 6.4
EAVES = 7.3
WALL = 0.4

COMPANY = paint("#f0f0f0", tint=1)


class Hall(NamedTuple):
    side_wall: Callable[[], Model]  # at +y
    rear_wall: Callable[[], Model]
    facade: Callable[[], Model]
    roof: Callable[[], Model]

    def sheet(self, name: str, *when: Condition) -> Sheet:
        draw = partial(_draw, self)
        return Sheet(name, "depot", _FRAME, 6, draw, masked=True, columns=2, when=when)


def front_wall(surface: Surface) -> Model:
    """A wall on each side of the doorway, which is framed in the company's colour."""

    def signboard(points: Floats, _normals: Floats) -> Floats:
        _, y, z = points.T
        letters = (abs(y) < 3) & ((y + 3) % 1.25 < 0.85) & between(z, 6.78, 7.22)
        return layers(COMPANY, (letters, paint("#fff6dc")))

    inner = FRONT - WALL
    half = box((inner, DOOR_SIDE, 0), (FRONT, SIDE, EAVES), surface)
    half += box((inner, DOOR_SIDE, 0), (FRONT + 0.15, DOOR_SIDE + 0.6, DOOR_TOP), COMPANY)
    reach = DOOR_SIDE + 0.6
    lintel = box((inner, -reach, DOOR_TOP), (FRONT + 0.2, reach, 7.6), signboard)
    return half + half.scaled(1, -1, 1) + lintel


def _draw(hall: Hall, index: int) -> Picture:
    def place(model: Model) -> Model:
        # Mirroring, unlike turning, keeps the far side wall away from the viewer.
        if index < 2:
            model = model.scaled(1, -1, 1).turned(90)
        elif index > 3:
            model = model.turned(180 if index == 4 else 270)
        shift_x, shift_y = _ANCHOR_SHIFT * (index in (1, 5)), _ANCHOR_SHIFT * (index in (3, 4))
        return model.moved(HALF - shift_x, HALF - shift_y)

    far_walls = hall.side_wall().scaled(1, -1, 1) + hall.rear_wall()
    near_walls = hall.side_wall() + hall.facade()
    if index in (0, 2):
        inside = place(_ground() + _lining())
        return render(
            inside, _FRAME, ground_shadow=False, shaded_by=place(hall.roof() + near_walls)
        )
    if index in (1, 3):
        return render(place(hall.roof() + near_walls), _FRAME, shaded_by=place(far_walls))
    return render(place(hall.roof() + near_walls + far_walls), _FRAME)


def _ground() -> Model:
    def concrete(points: Floats, _normals: Floats) -> Floats:
        x, y = points[:, 0], points[:, 1]
        # The drive narrows from the doorway to the road's own width.
        beyond = abs(y) - np.interp(x, (FRONT, HALF), (DOOR_SIDE, KERB))
        drive = mix(tarmac(x, y), slabs(x, y, paint("#b4b1a8"), 2.5), x < FRONT)
        drive = mix(drive, paint("#f2c230"), stripe(beyond, -0.35, 0.24))
        yard = mix(slabs(x, y, FLAGSTONE, 1.25), drive, under(beyond, 0))
        return brighten(yard, np.interp(x, (FRONT - 7, FRONT), (0.7, 1)))

    return floor((REAR, -SIDE), (HALF + BLEED, SIDE), concrete)


def _lining() -> Model:
    def limewash(points: Floats, _normals: Floats) -> Floats:
        return layers(paint("#8d8677"), (points[:, 2] < 1.6, paint("#45564f")))

    side = box((REAR + 0.2, 0.2 - SIDE, 0), (FRONT - 0.2, WALL - SIDE, DOOR_TOP), limewash)
    return side + box((REAR + 0.2, 0.2 - SIDE, 0), (REAR + WALL, SIDE - 0.2, 6), limewash)
