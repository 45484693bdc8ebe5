"""The oldest depot: a brick hall with a clock."""

import numpy as np

from sprites.source.art.depot_hall import COMPANY, EAVES, FRONT, REAR, SIDE, WALL, Hall, front_wall
from sprites.source.model import Model, join
from sprites.source.noise import speckle
from sprites.source.paints import between, brighten, layers, mix, paint
from sprites.source.shapes import box, cylinder, loft, polygon, roof
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats

_RIDGE = 10.0
_BAYS = 4
_BAY = (FRONT - REAR) / _BAYS

_BRICK = paint("#b95c40")
_STONE = paint("#ecdfc2")
_SLATE = paint("#66727f")
_IRON = paint("#2d3238")


def sheets() -> list[Sheet]:
    return [Hall(_side_wall, _rear_wall, _facade, _roof).sheet("depot")]


def _masonry(points: Floats, _normals: Floats) -> Floats:
    x, y, z = points.T
    bricks = brighten(_BRICK, 0.92 + 0.16 * speckle((x + y) / 0.55 + 0.01, z / 0.25))
    return layers(bricks, (z < 0.7, paint("#8e8478")), (between(z, 6.75, 7.1), _STONE))


def _with_window(wall: Floats, across: Floats, z: Floats, half_width: float) -> Floats:
    """Add a tall round-headed window; `across` is measured from its middle."""
    radius = np.hypot(across, np.maximum(z - 4.7, 0))
    glass = mix(paint("#28455c", glow=0.4), paint("#7fb0c9", glow=0.4), (z - 2) / 5)
    bars = (abs(across) < 0.06) | ((z - 1.9) % 0.95 < 0.11)
    opening = (radius < half_width) & (z > 1.9)
    return layers(
        wall,
        ((radius < half_width + 0.22) & ((z > 4.6) | between(z, 1.65, 1.9)), _STONE),
        (opening, glass),
        (opening & bars, paint("#d8dcd6")),
    )


def _side_wall() -> Model:
    def glazed(points: Floats, normals: Floats) -> Floats:
        across = (points[:, 0] - REAR) % _BAY - _BAY / 2
        return _with_window(_masonry(points, normals), across, points[:, 2], 1.05)

    wall = box((REAR + 0.1, SIDE - WALL, 0), (FRONT - 0.1, SIDE - 0.2, EAVES), glazed)
    pier = box((-0.35, SIDE - WALL, 0), (0.35, SIDE, EAVES), _masonry)
    gutter = box((REAR, SIDE - 0.3, EAVES - 0.2), (FRONT, SIDE + 0.1, EAVES + 0.1), COMPANY)
    places = np.linspace(REAR + 0.35, FRONT - 0.35, _BAYS + 1)
    return wall + gutter + join(pier.moved(x) for x in places)


def _rear_wall() -> Model:
    def glazed(points: Floats, normals: Floats) -> Floats:
        across = points[:, 1] % 4.6 - 2.3
        return _with_window(_masonry(points, normals), across, points[:, 2], 1.05)

    return box((REAR, -SIDE, 0), (REAR + WALL, SIDE, EAVES), glazed)


def _facade() -> Model:
    def glazed(points: Floats, normals: Floats) -> Floats:
        return _with_window(_masonry(points, normals), points[:, 1] - 7.7, points[:, 2], 0.7)

    return front_wall(glazed)


def _gable() -> Model:
    """A parapet with a clock, whose outer face is at x = 0."""

    def slab(outline: list[tuple[float, float]], proud: float, colour: Floats | None) -> Model:
        rings = [[(x, y, z) for y, z in outline] for x in (-WALL - proud, proud)]
        return loft(rings, _masonry if colour is None else colour)

    foot, peak = EAVES + 0.35, _RIDGE + 0.45
    half = slab([(0, EAVES), (SIDE, EAVES), (SIDE, foot), (0, peak)], 0, None)
    half += slab([(0, peak), (SIDE, foot), (SIDE, foot + 0.2), (0, peak + 0.2)], 0.1, _STONE)
    tower = box((-WALL - 0.15, -1.7, 7.6), (0.15, 1.7, 11.0), _masonry)
    tower += roof((-WALL - 0.3, -2, 11.0), (0.3, 2, 11.7), _STONE)

    def dial(points: Floats, _normals: Floats) -> Floats:
        y, z = points[:, 1], points[:, 2]
        hands = (abs(y) < 0.08) & between(z, 0, 0.75) | (abs(z) < 0.08) & between(y, 0, 0.55)
        return layers(paint("#fffaea", glow=0.6), (hands | (np.hypot(y, z) > 0.92), _IRON))

    clock = cylinder((0, 0, 0), (0.22, 0, 0), 1.08, dial, sides=20).moved(z=9.45)
    return half + half.scaled(1, -1, 1) + tower + clock


def _roof() -> Model:
    def slates(points: Floats, _normals: Floats) -> Floats:
        x, y = points[:, 0], points[:, 1]
        across = abs((x - REAR) % _BAY - _BAY / 2)
        shade = 0.95 + 0.1 * speckle(x / 0.6, y / 0.7) - 0.07 * (y % 0.7 < 0.14)
        glass = mix(paint("#b9e0ee"), paint("#5f9cbd"), (y - 4) / 4)
        return layers(
            brighten(_SLATE, shade),
            ((across < 1.15) & between(y, 4.0, 7.7), paint("#e6e8e4")),
            (between(across, 0.06, 0.98) & between(y, 4.18, 7.52), glass),
        )

    def louvres(points: Floats, _normals: Floats) -> Floats:
        return layers(paint("#3c5a70"), (points[:, 0] % 1.1 < 0.25, _STONE))

    rear, front = REAR + WALL, FRONT - WALL
    pitch = polygon(
        [(rear, 0, _RIDGE), (front, 0, _RIDGE), (front, SIDE, EAVES), (rear, SIDE, EAVES)],
        slates,
    )
    lantern = box((rear + 1.6, -1.7, _RIDGE - 0.6), (front - 1.6, 1.7, _RIDGE + 0.5), louvres)
    lantern += roof((rear + 1.3, -2.0, _RIDGE + 0.5), (front - 1.3, 2.0, _RIDGE + 1.2), COMPANY)
    gables = _gable().moved(FRONT) + _gable().turned(180).moved(REAR)
    return pitch + pitch.scaled(1, -1, 1) + lantern + gables
