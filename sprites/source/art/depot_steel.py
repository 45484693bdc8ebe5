"""The newest depot: a steel shed with solar panels on a shallow vault."""

from itertools import pairwise

import numpy as np

from sprites.source.art.depot_hall import COMPANY, EAVES, FRONT, REAR, SIDE, WALL, Hall, front_wall
from sprites.source.model import Model, join
from sprites.source.noise import speckle
from sprites.source.paints import between, brighten, layers, mix, paint
from sprites.source.shapes import box, cylinder, loft
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.packs.native.conditions import Condition

_BAYS = 3
_RISE = 2.3
_MIDDLE = (FRONT + REAR) / 2

_CLADDING = paint("#cfd6dc", glow=0.15)
_GRAPHITE = paint("#414952")
_WHITE = paint("#f1f4f6", glow=0.2)


def sheets() -> list[Sheet]:
    hall = Hall(_side_wall, _rear_wall, _facade, _roof)
    return [hall.sheet("depot_steel", Condition(built_from=2005))]


def _cladding(points: Floats, _normals: Floats) -> Floats:
    x, y, z = points.T
    glass = mix(paint("#1f3a52", glow=0.4), paint("#78b4d8", glow=0.4), (z - 4) / 2.4)
    return layers(
        brighten(_CLADDING, 1 - 0.14 * (z % 0.55 < 0.16)),
        (z < 1.1, _GRAPHITE),
        (between(z, 3.3, 4.1), COMPANY),
        (between(z, 4.1, 6.1), _GRAPHITE),
        (between(z, 4.25, 5.95) & ((x + y) % 1.9 > 0.14), glass),
    )


def _side_wall() -> Model:
    wall = box((REAR + 0.1, SIDE - WALL, 0), (FRONT - 0.1, SIDE - 0.25, EAVES), _cladding)
    places = np.linspace(REAR + 0.2, FRONT - 0.2, _BAYS + 1)
    posts = join(box((x - 0.2, SIDE - WALL, 0), (x + 0.2, SIDE, EAVES), _WHITE) for x in places)
    y = SIDE - 0.1
    braces = join(
        cylinder((a, y, 0.2), (b, y, EAVES - 0.2), 0.08, _WHITE, sides=6)
        for a, b in (places[1:3], places[2:0:-1])
    )
    return wall + posts + braces


def _rear_wall() -> Model:
    return box((REAR, -SIDE, 0), (REAR + WALL, SIDE, EAVES), _cladding)


def _facade() -> Model:
    return front_wall(_cladding)


def _vault(left: float, right: float, rear: float, front: float, lift: float) -> Floats:
    """The corners of a flat strip that lies `lift` above the roof's curve."""
    corners = (rear, left), (front, left), (front, right), (rear, right)
    return np.array([(x, y, EAVES + _RISE * (1 - (y / SIDE) ** 2) + lift) for x, y in corners])


def _roof() -> Model:
    def sheeting(points: Floats, normals: Floats) -> Floats:
        x, y, _ = points.T
        seamed = brighten(paint("#dde2e6"), 1 - 0.09 * (x % 0.8 < 0.16))
        rooflight = (abs(y) < 0.8) & (abs(x - _MIDDLE) < 7) & (x % 1.6 > 0.16)
        top = layers(seamed, (rooflight, paint("#9fd0e6", glow=0.3)))
        louvres = brighten(_GRAPHITE, 1 + 0.5 * (y % 0.6 < 0.2))
        return layers(top, (normals[:, 2] < 0.5, louvres))

    def cells(points: Floats, _normals: Floats) -> Floats:
        along, y = (points[:, 0] - _MIDDLE) / 1.4, points[:, 1]
        blue = mix(paint("#1b2f63", glow=0.3), paint("#31559c", glow=0.3), speckle(along, y * 0))
        return layers(blue, ((along + 0.05) % 1 < 0.1, paint("#aebccf")))

    model = Model()
    for left, right in pairwise(np.linspace(-SIDE, SIDE, 17)):
        top = _vault(left, right, REAR, FRONT, 0.2)
        model += loft([top * (1, 1, 0) + (0, 0, EAVES), top], sheeting)
        for x in (REAR - 0.15, FRONT - 0.45):
            model += loft([_vault(left, right, x, x + 0.6, z) for z in (-0.1, 0.45)], COMPANY)
    half = box((REAR, SIDE - 0.3, EAVES - 0.2), (FRONT, SIDE + 0.1, EAVES + 0.3), COMPANY)
    for y in (1.4, 3.95, 6.5):
        panel = [_vault(y, y + 2.15, _MIDDLE - 7, _MIDDLE + 7, z) for z in (0.35, 0.47)]
        half += loft(panel, cells)
    return model + half + half.scaled(1, -1, 1)
