"""The depot: a brick hall over a turning loop. It is modelled open towards +x."""

import numpy as np

from sprites.source.art.road_layout import HALF
from sprites.source.art.road_paints import BLEED, FLAGSTONE, slabs, stripe, tarmac, under
from sprites.source.model import Model, join
from sprites.source.noise import speckle
from sprites.source.paints import between, brighten, layers, mix, paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import box, cylinder, floor, loft, polygon, roof
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import KERB, TILE

_FRAME = Frame((536, 288), (256, 152))
_ANCHOR_SHIFT = TILE * 15 / 16

# From the tile's centre.
_FRONT, _REAR, _SIDE = HALF - 3, 0.3 - HALF, HALF - 0.3
_DOOR_SIDE, _DOOR_TOP = 5.2, 6.4
_EAVES, _RIDGE = 7.3, 10.0
_WALL = 0.4
_BAYS = 4
_BAY = (_FRONT - _REAR) / _BAYS

_BRICK = paint("#b95c40")
_STONE = paint("#ecdfc2")
_SLATE = paint("#66727f")
_IRON = paint("#2d3238")
_COMPANY = paint("#f0f0f0", tint=1)


def sheets() -> list[Sheet]:
    return [Sheet("depot", "depot", _FRAME, 6, _draw, masked=True, columns=2)]


def _draw(index: int) -> Picture:
    def place(model: Model) -> Model:
        # Mirroring, unlike turning, keeps the far side wall away from the viewer.
        if index < 2:
            model = model.scaled(1, -1, 1).turned(90)
        elif index > 3:
            model = model.turned(180 if index == 4 else 270)
        shift_x, shift_y = _ANCHOR_SHIFT * (index in (1, 5)), _ANCHOR_SHIFT * (index in (3, 4))
        return model.moved(HALF - shift_x, HALF - shift_y)

    far_walls = _side_wall().scaled(1, -1, 1) + _rear_wall()
    near_walls = _side_wall() + _facade()
    if index in (0, 2):
        inside = place(_ground() + _lining())
        return render(inside, _FRAME, ground_shadow=False, shaded_by=place(_roof() + near_walls))
    if index in (1, 3):
        return render(place(_roof() + near_walls), _FRAME, shaded_by=place(far_walls))
    return render(place(_roof() + near_walls + far_walls), _FRAME)


def _ground() -> Model:
    def concrete(points: Floats, _normals: Floats) -> Floats:
        x, y = points[:, 0], points[:, 1]
        # The drive narrows from the doorway to the road's own width.
        beyond = abs(y) - np.interp(x, (_FRONT, HALF), (_DOOR_SIDE, KERB))
        drive = mix(tarmac(x, y), slabs(x, y, paint("#b4b1a8"), 2.5), x < _FRONT)
        drive = mix(drive, paint("#f2c230"), stripe(beyond, -0.35, 0.24))
        yard = mix(slabs(x, y, FLAGSTONE, 1.25), drive, under(beyond, 0))
        return brighten(yard, np.interp(x, (_FRONT - 7, _FRONT), (0.7, 1)))

    return floor((_REAR, -_SIDE), (HALF + BLEED, _SIDE), concrete)


def _lining() -> Model:
    def limewash(points: Floats, _normals: Floats) -> Floats:
        return layers(paint("#8d8677"), (points[:, 2] < 1.6, paint("#45564f")))

    side = box((_REAR + 0.2, 0.2 - _SIDE, 0), (_FRONT - 0.2, _WALL - _SIDE, _DOOR_TOP), limewash)
    return side + box((_REAR + 0.2, 0.2 - _SIDE, 0), (_REAR + _WALL, _SIDE - 0.2, 6), limewash)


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
        across = (points[:, 0] - _REAR) % _BAY - _BAY / 2
        return _with_window(_masonry(points, normals), across, points[:, 2], 1.05)

    wall = box((_REAR + 0.1, _SIDE - _WALL, 0), (_FRONT - 0.1, _SIDE - 0.2, _EAVES), glazed)
    pier = box((-0.35, _SIDE - _WALL, 0), (0.35, _SIDE, _EAVES), _masonry)
    gutter = box((_REAR, _SIDE - 0.3, _EAVES - 0.2), (_FRONT, _SIDE + 0.1, _EAVES + 0.1), _COMPANY)
    places = np.linspace(_REAR + 0.35, _FRONT - 0.35, _BAYS + 1)
    return wall + gutter + join(pier.moved(x) for x in places)


def _rear_wall() -> Model:
    def glazed(points: Floats, normals: Floats) -> Floats:
        across = points[:, 1] % 4.6 - 2.3
        return _with_window(_masonry(points, normals), across, points[:, 2], 1.05)

    return box((_REAR, -_SIDE, 0), (_REAR + _WALL, _SIDE, _EAVES), glazed)


def _facade() -> Model:
    def glazed(points: Floats, normals: Floats) -> Floats:
        return _with_window(_masonry(points, normals), points[:, 1] - 7.7, points[:, 2], 0.7)

    def signboard(points: Floats, _normals: Floats) -> Floats:
        _, y, z = points.T
        letters = (abs(y) < 3) & ((y + 3) % 1.25 < 0.85) & between(z, 6.78, 7.22)
        return layers(_COMPANY, (letters, paint("#fff6dc")))

    inner = _FRONT - _WALL
    half = box((inner, _DOOR_SIDE, 0), (_FRONT, _SIDE, _EAVES), glazed)
    half += box((inner, _DOOR_SIDE, 0), (_FRONT + 0.15, _DOOR_SIDE + 0.6, _DOOR_TOP), _COMPANY)
    reach = _DOOR_SIDE + 0.6
    lintel = box((inner, -reach, _DOOR_TOP), (_FRONT + 0.2, reach, 7.6), signboard)
    return half + half.scaled(1, -1, 1) + lintel


def _gable() -> Model:
    """A parapet with a clock, whose outer face is at x = 0."""

    def slab(outline: list[tuple[float, float]], proud: float, colour: Floats | None) -> Model:
        rings = [[(x, y, z) for y, z in outline] for x in (-_WALL - proud, proud)]
        return loft(rings, _masonry if colour is None else colour)

    foot, peak = _EAVES + 0.35, _RIDGE + 0.45
    half = slab([(0, _EAVES), (_SIDE, _EAVES), (_SIDE, foot), (0, peak)], 0, None)
    half += slab([(0, peak), (_SIDE, foot), (_SIDE, foot + 0.2), (0, peak + 0.2)], 0.1, _STONE)
    tower = box((-_WALL - 0.15, -1.7, 7.6), (0.15, 1.7, 11.0), _masonry)
    tower += roof((-_WALL - 0.3, -2, 11.0), (0.3, 2, 11.7), _STONE)

    def dial(points: Floats, _normals: Floats) -> Floats:
        y, z = points[:, 1], points[:, 2]
        hands = (abs(y) < 0.08) & between(z, 0, 0.75) | (abs(z) < 0.08) & between(y, 0, 0.55)
        return layers(paint("#fffaea", glow=0.6), (hands | (np.hypot(y, z) > 0.92), _IRON))

    clock = cylinder((0, 0, 0), (0.22, 0, 0), 1.08, dial, sides=20).moved(z=9.45)
    return half + half.scaled(1, -1, 1) + tower + clock


def _roof() -> Model:
    def slates(points: Floats, _normals: Floats) -> Floats:
        x, y = points[:, 0], points[:, 1]
        across = abs((x - _REAR) % _BAY - _BAY / 2)
        shade = 0.95 + 0.1 * speckle(x / 0.6, y / 0.7) - 0.07 * (y % 0.7 < 0.14)
        glass = mix(paint("#b9e0ee"), paint("#5f9cbd"), (y - 4) / 4)
        return layers(
            brighten(_SLATE, shade),
            ((across < 1.15) & between(y, 4.0, 7.7), paint("#e6e8e4")),
            (between(across, 0.06, 0.98) & between(y, 4.18, 7.52), glass),
        )

    def louvres(points: Floats, _normals: Floats) -> Floats:
        return layers(paint("#3c5a70"), (points[:, 0] % 1.1 < 0.25, _STONE))

    rear, front = _REAR + _WALL, _FRONT - _WALL
    pitch = polygon(
        [(rear, 0, _RIDGE), (front, 0, _RIDGE), (front, _SIDE, _EAVES), (rear, _SIDE, _EAVES)],
        slates,
    )
    lantern = box((rear + 1.6, -1.7, _RIDGE - 0.6), (front - 1.6, 1.7, _RIDGE + 0.5), louvres)
    lantern += roof((rear + 1.3, -2.0, _RIDGE + 0.5), (front - 1.3, 2.0, _RIDGE + 1.2), _COMPANY)
    gables = _gable().moved(_FRONT) + _gable().turned(180).moved(_REAR)
    return pitch + pitch.scaled(1, -1, 1) + lantern + gables
