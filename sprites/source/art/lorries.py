"""Box lorries. They face +x."""

import numpy as np

from sprites.source.art.coachwork import (
    CHROME,
    CREAM,
    HALF_WIDTH,
    HEADLAMP,
    LIVERY,
    RUBBER,
    STEEL,
    TAIL_LAMP,
    WHITE,
    axle,
    glazing,
    shell,
)
from sprites.source.model import Model, join
from sprites.source.paints import between, brighten, layers, paint
from sprites.source.shapes import box, ellipsoid, loft
from ttdlike.arrays import Floats

_NOSE = 9.0 / 2
_WHEEL = 0.52


def classic() -> Model:
    """A bonneted lorry with a planked body."""

    def cab(points: Floats, normals: Floats) -> Floats:
        x, y, z = points.T
        window = between(z, 1.75, 2.35) & ((abs(x) < 0.5) | (x > 0) & between(abs(y), 0.06, 0.95))
        glass = glazing(points, normals, "#27435a", "#6c9fba")
        return layers(LIVERY, (z > 2.45, CREAM), (window, glass))

    def bonnet(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        return layers(LIVERY, ((x > 0.7) & (abs(y) < 0.85) & (z < 1.55), CHROME))

    def body(points: Floats, normals: Floats) -> Floats:
        x, _, z = points.T
        planks = brighten(LIVERY, np.where(z % 0.42 < 0.1, 0.78, 1))
        canvas = brighten(paint("#e8dcb8", glow=0.2), np.where(x % 1.2 < 0.16, 0.85, 1))
        return layers(planks, (z > 2.05, canvas))

    cab_profile = ((0.75, 0), (1.7, 0), (2.4, 0.06), (2.6, 0.2), (2.68, 0.45))
    model = shell(0.85, 0.35, cab_profile, cab).scaled(1, 0.92, 1).moved(2.15)
    nose = shell(0.8, 0.3, ((0.7, 0), (1.5, 0), (1.72, 0.2)), bonnet)
    model += nose.scaled(1, 0.58, 1).moved(3.6)
    for y in (-0.93, 0.93):
        model += ellipsoid((3.5, y, 0.85), (0.9, 0.33, 0.42), LIVERY)
        model += ellipsoid((4.2, y, 1.22), (0.16, 0.17, 0.17), HEADLAMP, sides=8)
    model += shell(2.85, 0.2, ((1.1, 0), (2.95, 0), (3.2, 0.14), (3.32, 0.5)), body).moved(-1.65)
    return model + _chassis((3.5, -2.5), CHROME)


def modern() -> Model:
    """A cab over the engine, and a smooth white box with a band of livery."""

    def cab(points: Floats, normals: Floats) -> Floats:
        x, y, z = points.T
        front = x > 0.7
        window = between(z, 1.75, 2.55) & (between(x, -0.3, 0.62) | front & (abs(y) < 1.1))
        return layers(
            LIVERY,
            (window, glazing(points, normals, "#172736", "#5688ab")),
            (front & (abs(y) < 0.65) & between(z, 0.85, 1.45), RUBBER),
            (front & between(abs(y), 0.75, 1.15) & between(z, 0.85, 1.1), HEADLAMP),
            (np.hypot(x + 0.2, z - _WHEEL) < _WHEEL + 0.12, RUBBER),
        )

    def body(points: Floats, normals: Floats) -> Floats:
        x, y, z = points.T
        sweep = z - np.interp(x, (-3.5, -1.5), (0.9, 0))
        return layers(
            brighten(WHITE, np.where((normals[:, 2] > 0.5) & (x % 1.1 < 0.14), 0.92, 1)),
            (between(sweep, 1.3, 2.1), LIVERY),
            ((z < 1.25) | (normals[:, 0] < -0.5) & (abs(y) < 0.06), STEEL),
        )

    profile = ((0.5, 0), (1.7, 0), (2.7, 0.05), (2.85, 0.2))
    model = shell(1.0, 0.3, profile, cab, rake=0.06).moved(3.45)
    wedge = [[(2.6, y, 2.8), (4.05, y, 2.8), (2.6, y, 3.45)] for y in (-1.0, 1.0)]
    model += loft(wedge, LIVERY) + box((-_NOSE, -HALF_WIDTH, 1.1), (2.3, HALF_WIDTH, 3.5), body)
    return model + _chassis((3.25, -1.8, -3.0), STEEL)


def _chassis(axles: tuple[float, ...], bumper: Floats) -> Model:
    return (
        box((0.1 - _NOSE, -0.7, 0.45), (_NOSE - 0.3, 0.7, 1.1), RUBBER)
        + box((-0.4, -1.15, 0.45), (1.0, 1.15, 0.95), STEEL)
        + box((_NOSE - 0.2, -1.15, 0.45), (_NOSE, 1.15, 0.7), bumper)
        + join(axle(_WHEEL).moved(x) for x in axles)
        + join(
            box((-_NOSE, y - 0.2, 0.8), (0.1 - _NOSE, y + 0.2, 1.05), TAIL_LAMP) for y in (-1, 1)
        )
    )
