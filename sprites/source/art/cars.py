"""Private cars and the taxi. They face +x."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from sprites.source.art.coachwork import (
    CHROME,
    CREAM,
    HEADLAMP,
    HUB,
    LIVERY,
    RUBBER,
    TAIL_LAMP,
    WHITE,
    axle,
    glazing,
    rounded,
)
from sprites.source.model import Model, join
from sprites.source.paints import Shader, between, layers, paint
from sprites.source.shapes import box, ellipsoid, loft
from ttdlike.arrays import Floats

# Level slices from the bottom up: height, back, front, half width and the corners' radius.
_Slices: TypeAlias = Sequence[tuple[float, float, float, float, float]]

_NOSE, _SIDE = 2.1, 0.92
_AXLE, _WHEEL = 1.3, 0.34
_TAXI_YELLOW = paint("#ffc61a", glow=0.3)
_CHARGE = paint("#4df5d0", glow=1)
_LAMPS = paint("#eaf6ff", glow=1)


def classic() -> Model:
    """A saloon of the 1950s: swelling wings, a cream roof and plenty of chrome."""

    def body(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        grille = (x > 1.8) & (abs(y) < 0.42) & (z < 0.76)
        return layers(LIVERY, (grille, CHROME), (grille & (y % 0.2 < 0.07), RUBBER))

    slices = ((0.26, -2, 2, 0.8, 0.5), (0.66, -2, 2, 0.82, 0.5), (0.9, -1.75, 1.9, 0.74, 0.55))
    car = _solid((*slices, (1.0, -1.45, 1.6, 0.55, 0.45)), body)
    cabin = ((0.9, -1.35, 0.75, 0.76, 0.4), (1.38, -1, 0.45, 0.66, 0.4))
    car += _cabin((*cabin, (1.5, -0.8, 0.3, 0.54, 0.4), (1.56, -0.5, 0.05, 0.3, 0.25)), CREAM)
    for y in (-0.68, 0.68):
        car += join(ellipsoid((x, y, 0.55), (0.8, 0.28, 0.36), LIVERY) for x in (-1.25, 1.25))
        car += ellipsoid((1.92, y * 0.95, 0.74), (0.14, 0.15, 0.14), HEADLAMP, sides=8)
        car += ellipsoid((-1.98, y, 0.66), (0.1, 0.12, 0.11), TAIL_LAMP, sides=8)
    return car + _bumpers(CHROME) + _wheels(WHITE)


def square(colour: Floats = LIVERY) -> Model:
    """Three boxes of the 1980s, with black bumpers."""

    def body(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        lamps = between(z, 0.58, 0.8)
        return layers(
            colour,
            (between(z, 0.46, 0.55) | (x > 1.97) & lamps, RUBBER),
            ((x > 1.95) & lamps & (abs(y) > 0.45), HEADLAMP),
            ((x < -1.95) & lamps & (abs(y) > 0.35), TAIL_LAMP),
        )

    slices = ((0.24, -2, 2, _SIDE, 0.1), (0.82, -2.03, 2.03, _SIDE, 0.1))
    car = _solid((*slices, (0.92, -1.98, 1.0, 0.86, 0.1)), body, smooth=False)
    cabin = ((0.9, -1.35, 0.95, 0.85, 0.1), (1.36, -1.05, 0.45, 0.74, 0.1))
    car += _cabin((*cabin, (1.43, -1, 0.38, 0.7, 0.1)), colour, smooth=False)
    return car + _bumpers(RUBBER) + _wheels()


def taxi() -> Model:
    def chequers(points: Floats, _normals: Floats) -> Floats:
        return layers(WHITE, (points[:, 0] % 0.5 < 0.25, RUBBER))

    band = box((-0.88, -_SIDE - 0.01, 0.6), (0.88, _SIDE + 0.01, 0.78), chequers)
    sign = box((-0.52, -0.46, 1.43), (-0.08, 0.46, 1.53), RUBBER)
    sign += box((-0.45, -0.4, 1.53), (-0.15, 0.4, 1.76), paint("#fff", glow=0.9))
    return square(_TAXI_YELLOW) + band + sign


def modern() -> Model:
    """A hatchback with a long, raked windscreen and roof rails."""

    def body(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        return layers(
            LIVERY,
            ((z < 0.34) | (x > 1.9) & (abs(y) < 0.45) & (z < 0.66), RUBBER),
            ((x > 1.68) & (abs(y) > 0.45) & between(z, 0.64, 0.82), _LAMPS),
            ((x < -1.8) & (abs(y) > 0.4) & between(z, 0.74, 0.94), TAIL_LAMP),
        )

    low = ((0.2, -2.05, 2.05, 0.9, 0.4), (0.6, -_NOSE, _NOSE, _SIDE, 0.45))
    car = _solid((*low, (0.82, -2.08, 1.95, _SIDE, 0.5), (1.0, -2, 1.2, 0.84, 0.4)), body)
    cabin = ((0.96, -2, 1.3, 0.85, 0.35), (1.43, -1.65, 0.3, 0.7, 0.25))
    car += _cabin((*cabin, (1.52, -1.5, 0, 0.58, 0.25)), LIVERY)
    rails = join(box((-1.4, y - 0.04, 1.5), (-0.1, y + 0.04, 1.57), RUBBER) for y in (-0.5, 0.5))
    return car + rails + _wheels()


def electric() -> Model:
    """A pebble with a glass roof, a bar of light for a grille and a glowing sill."""

    def body(points: Floats, _normals: Floats) -> Floats:
        x, _, z = points.T
        return layers(
            LIVERY,
            (z < 0.48, WHITE),
            ((abs(x) < 0.9) & (z < 0.48) | (x > 1.55) & between(z, 0.62, 0.78), _CHARGE),
            ((x < -1.65) & between(z, 0.7, 0.84), TAIL_LAMP),
        )

    def dome(points: Floats, normals: Floats) -> Floats:
        x, y, z = points.T
        # A lightning bolt, as two wedges that meet in the middle of the roof.
        along, across = abs(x + 0.2), y * np.sign(x + 0.2)
        bolt = between(across, 0.22 * along - 0.06, 0.38 - 0.36 * along) & (z > 1.4)
        glass = glazing(points, normals, "#172736", "#5688ab")
        return layers(glass, (between(z, 1.36, 1.47), WHITE), (bolt, _CHARGE))

    low = ((0.2, -1.85, 1.85, 0.84, 0.7), (0.55, -2, 2, 0.9, 0.8))
    car = _solid((*low, (0.82, -1.92, 1.85, 0.88, 0.8), (1.0, -1.75, 1.45, 0.8, 0.7)), body)
    cabin = ((0.96, -1.72, 1.4, 0.8, 0.65), (1.3, -1.45, 0.95, 0.72, 0.6))
    top = ((1.5, -1.1, 0.6, 0.58, 0.5), (1.58, -0.7, 0.25, 0.35, 0.3))
    return car + _solid(cabin + top, dome) + _wheels(WHITE, 1.15)


def _solid(slices: _Slices, shader: Shader, smooth: bool = True) -> Model:
    rings = [
        rounded((front - back) / 2, half_width, corner, z) + np.array([(front + back) / 2, 0, 0])
        for z, back, front, half_width, corner in slices
    ]
    return loft(rings, shader, smooth)


def _cabin(slices: _Slices, colour: Floats, smooth: bool = True) -> Model:
    """Glazed between its first two slices, with pillars at the corners and between the doors."""
    heights, *outline = np.array(slices).T

    def shade(points: Floats, normals: Floats) -> Floats:
        x, y, z = points.T
        back, front, half_width, corner = (np.interp(z, heights, each) for each in outline)
        margin = 0.45 * corner + 0.08
        screen = abs(y) < half_width - margin
        side = between(np.minimum(x - back, front - x) - margin, 0, 9) & (abs(x + 0.3) > 0.06)
        window = (screen | side) & between(z, heights[0] + 0.05, heights[1] - 0.01)
        glass = glazing(points + np.array([0, 0, 0.9]), normals, "#172736", "#6c9fba")
        return layers(colour, (window, glass))

    return _solid(slices, shade, smooth)


def _bumpers(colour: Floats) -> Model:
    return join(
        box((x - 0.12, -_SIDE, 0.3), (x + 0.12, _SIDE, 0.47), colour)
        for x in (0.12 - _NOSE, _NOSE - 0.12)
    )


def _wheels(hub: Floats = HUB, from_middle: float = _AXLE) -> Model:
    pair = axle(_WHEEL, _SIDE + 0.05, hub)
    return pair.moved(-from_middle) + pair.moved(from_middle)
