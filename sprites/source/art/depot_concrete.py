"""The depot of the 1970s: glass between concrete fins, under a flat roof with north lights."""

import numpy as np

from sprites.source.art.depot_hall import COMPANY, EAVES, FRONT, REAR, SIDE, WALL, Hall, front_wall
from sprites.source.model import Model, join
from sprites.source.noise import smooth, speckle
from sprites.source.paints import between, brighten, layers, mix, paint
from sprites.source.shapes import box, cylinder, loft
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.packs.native.conditions import Condition

_BAYS = 5
_BAY = (FRONT - REAR) / _BAYS
_DECK, _PARAPET = 8.1, 8.6

_CONCRETE = paint("#d3cdbf", glow=0.1)
_MULLION = paint("#3a3631")


def sheets() -> list[Sheet]:
    hall = Hall(_side_wall, _rear_wall, _facade, _roof)
    return [hall.sheet("depot_concrete", Condition(built_from=1975, built_before=2005))]


def _concrete(points: Floats, _normals: Floats) -> Floats:
    x, y, z = points.T
    return brighten(_CONCRETE, 0.92 + 0.12 * smooth((x + y) * 2, z * 0.4))


def _curtain(along: Floats, z: Floats, pane: float) -> Floats:
    """Glass over a pebbled plinth."""
    glass = mix(paint("#24485a", glow=0.4), paint("#86bcc8", glow=0.4), (z - 1.5) / 6)
    glass = brighten(glass, 0.9 + 0.2 * speckle(along / pane, (z - 2) / 1.6))
    bars = ((along + 0.06) % pane < 0.12) | ((z - 2) % 1.6 < 0.13)
    pebbles = brighten(paint("#a39a8a"), 0.9 + 0.2 * speckle(along * 5, z * 5))
    return layers(glass, (bars, _MULLION), (z < 2, pebbles))


def _side_wall() -> Model:
    def glazed(points: Floats, _normals: Floats) -> Floats:
        return _curtain(points[:, 0] - REAR, points[:, 2], _BAY / 2)

    wall = box((REAR + 0.1, SIDE - WALL, 0), (FRONT - 0.1, SIDE - 0.3, EAVES), glazed)
    fin = box((-0.3, SIDE - WALL, 0), (0.3, SIDE, EAVES), _concrete)
    return wall + join(fin.moved(x) for x in np.linspace(REAR + 0.3, FRONT - 0.3, _BAYS + 1))


def _rear_wall() -> Model:
    def panels(points: Floats, normals: Floats) -> Floats:
        _, y, z = points.T
        joints = ((y + 0.05) % 3.2 < 0.1) | (z % 2 < 0.1)
        wall = brighten(_concrete(points, normals), 1 - 0.2 * joints)
        return layers(wall, (between(z, 3.6, 6.9) & (abs(y) < 8.05), _curtain(y, z, 1.6)))

    return box((REAR, -SIDE, 0), (REAR + WALL, SIDE, EAVES), panels)


def _facade() -> Model:
    def glazed(points: Floats, normals: Floats) -> Floats:
        _, y, z = points.T
        window = between(y, 6.35, 9.05) & (z < 6.9)
        return layers(_concrete(points, normals), (window, _curtain(y - 6.4, z, 1.3)))

    return front_wall(glazed)


def _roof() -> Model:
    def felt(points: Floats, _normals: Floats) -> Floats:
        x, y = points[:, 0], points[:, 1]
        return brighten(paint("#85827c"), 0.94 + 0.12 * smooth(x, y) - 0.06 * (y % 2 < 0.14))

    def fascia(points: Floats, normals: Floats) -> Floats:
        return layers(_concrete(points, normals), (between(points[:, 2], 7.65, 8.3), COMPANY))

    def north_light(points: Floats, normals: Floats) -> Floats:
        x, y, _ = points.T
        glass = mix(paint("#5f9cbd", glow=0.3), paint("#b9e0ee", glow=0.3), x / 2)
        panes = (normals[:, 2] > 0.3) & (y % 1.4 > 0.16) & (abs(abs(x) - 0.7) < 0.5)
        return layers(_CONCRETE, (panes & (abs(y) < 5.6), glass))

    model = box((REAR + WALL, WALL - SIDE, EAVES), (FRONT - WALL, SIDE - WALL, _DECK), felt)
    side = box((REAR, SIDE - 0.5, EAVES), (FRONT, SIDE + 0.1, _PARAPET), fascia)
    end = box((0, -SIDE, EAVES), (0.6, SIDE, _PARAPET), fascia)
    model += side + side.scaled(1, -1, 1) + end.moved(REAR - 0.1) + end.moved(FRONT - 0.5)
    outline = (-1.4, _DECK), (1.4, _DECK), (0, _DECK + 1.1)
    light = loft([[(x, y, z) for x, z in outline] for y in (-5.8, 5.8)], north_light)
    vent = cylinder((0, 7.5, _DECK), (0, 7.5, 8.9), 0.3, paint("#9aa0a4"))
    vent += cylinder((0, 7.5, 8.9), (0, 7.5, 9.2), 0.55, paint("#c4c9cc"), end_radius=0.2)
    row = light + vent + vent.scaled(1, -1, 1)
    return model + join(row.moved(x) for x in np.linspace(REAR + 3.6, FRONT - 3.6, 3))
