"""Private cars and the taxi. They face +x."""

from collections.abc import Callable, Sequence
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
from sprites.source.shapes import box, cylinder, ellipsoid, loft
from ttdlike.arrays import Floats

# Level slices from the bottom up: height, back, front, half width and the corners' radius.
_Slices: TypeAlias = Sequence[tuple[float, float, float, float, float]]

_NOSE, _SIDE = 2.1, 0.92
_AXLE, _WHEEL = 1.3, 0.34
_TAXI_YELLOW = paint("#ffc61a", glow=0.3)
_CHARGE = paint("#4df5d0", glow=1)
_LAMPS = paint("#eaf6ff", glow=1)


def vintage(colour: Floats = LIVERY) -> Model:
    """A saloon of the 1930s: a narrow bonnet, black wings, running boards and a spare wheel."""
    cabin = ((1.02, -1.7, 0.55, 0.72, 0.15), (1.58, -1.6, 0.42, 0.68, 0.15))
    car = _solid(((0.42, -1.7, 0.6, 0.7, 0.15), (1.04, -1.72, 0.6, 0.73, 0.15)), _plain(colour))
    car += _cabin(cabin, colour, smooth=False)
    car += _solid(((1.58, -1.62, 0.55, 0.69, 0.15), (1.7, -1.45, 0.35, 0.56, 0.2)), _plain(RUBBER))
    bonnet = ((0.45, 0.5, 1.85, 0.42, 0.1), (0.98, 0.5, 1.85, 0.42, 0.1))
    car += _solid((*bonnet, (1.1, 0.5, 1.8, 0.25, 0.1)), _plain(colour))
    car += box((1.84, -0.3, 0.45), (1.93, 0.3, 1.08), CHROME)
    car += cylinder((-1.95, 0, 0.85), (-1.7, 0, 0.85), 0.36, RUBBER)
    for y in (-0.72, 0.72):
        car += join(ellipsoid((x, y, 0.56), (0.66, 0.22, 0.28), RUBBER) for x in (-_AXLE, _AXLE))
        car += box((-0.9, y - 0.2, 0.34), (0.9, y + 0.2, 0.42), RUBBER)
        car += ellipsoid((1.85, y * 0.75, 0.95), (0.14, 0.15, 0.15), HEADLAMP, sides=8)
        car += ellipsoid((-1.76, y * 0.8, 0.7), (0.08, 0.09, 0.09), TAIL_LAMP, sides=8)
    return car + _wheels(CREAM)


def classic(colour: Floats = LIVERY) -> Model:
    """A saloon of the 1950s: swelling wings, a cream roof and plenty of chrome."""

    def body(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        grille = (x > 1.8) & (abs(y) < 0.42) & (z < 0.76)
        return layers(colour, (grille, CHROME), (grille & (y % 0.2 < 0.07), RUBBER))

    slices = ((0.26, -2, 2, 0.8, 0.5), (0.66, -2, 2, 0.82, 0.5), (0.9, -1.75, 1.9, 0.74, 0.55))
    car = _solid((*slices, (1.0, -1.45, 1.6, 0.55, 0.45)), body)
    cabin = ((0.9, -1.35, 0.75, 0.76, 0.4), (1.38, -1, 0.45, 0.66, 0.4))
    car += _cabin((*cabin, (1.5, -0.8, 0.3, 0.54, 0.4), (1.56, -0.5, 0.05, 0.3, 0.25)), CREAM)
    for y in (-0.68, 0.68):
        car += join(ellipsoid((x, y, 0.55), (0.8, 0.28, 0.36), colour) for x in (-1.25, 1.25))
        car += ellipsoid((1.92, y * 0.95, 0.74), (0.14, 0.15, 0.14), HEADLAMP, sides=8)
        car += ellipsoid((-1.98, y, 0.66), (0.1, 0.12, 0.11), TAIL_LAMP, sides=8)
    return car + _bumpers(CHROME) + _wheels(WHITE)


def finned() -> Model:
    """A low saloon of the 1960s, with tail fins and a white flash."""

    def body(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        front = (x > 1.97) & between(z, 0.5, 0.76)
        flash = between(z, 0.58, 0.7) & (x < 1) & (abs(y) > 0.8)
        return layers(LIVERY, (flash, WHITE), (front, CHROME), (front & (abs(y) > 0.55), HEADLAMP))

    slices = ((0.26, -2, 2, 0.86, 0.2), (0.74, -2.05, 2.05, 0.9, 0.2))
    car = _solid((*slices, (0.86, -1.95, 1.85, 0.82, 0.2)), body)
    cabin = ((0.84, -1.15, 0.85, 0.8, 0.25), (1.3, -0.85, 0.4, 0.7, 0.2))
    car += _cabin((*cabin, (1.37, -0.75, 0.3, 0.6, 0.2)), WHITE)
    for y in (-0.8, 0.8):
        fin = [[(-0.9, s, 0.8), (-2.05, s, 0.8), (-2.12, s, 1.1)] for s in (y - 0.07, y + 0.07)]
        car += loft(fin, LIVERY) + ellipsoid((-2.06, y, 0.8), (0.08, 0.1, 0.16), TAIL_LAMP, sides=8)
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


def taxi(car: Callable[[Floats], Model] = square, roof: float = 1.43, side: float = _SIDE) -> Model:
    def chequers(points: Floats, _normals: Floats) -> Floats:
        return layers(WHITE, (points[:, 0] % 0.5 < 0.25, RUBBER))

    band = box((-0.88, -side - 0.01, 0.6), (0.55, side + 0.01, 0.78), chequers)
    sign = box((-0.52, -0.46, -0.08), (-0.08, 0.46, 0.1), RUBBER)
    sign += box((-0.45, -0.4, 0.1), (-0.15, 0.4, 0.33), paint("#fff", glow=0.9))
    return car(_TAXI_YELLOW) + band + sign.moved(z=roof)


def modern(colour: Floats = LIVERY) -> Model:
    """A hatchback with a long, raked windscreen and roof rails."""

    def body(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        return layers(
            colour,
            ((z < 0.34) | (x > 1.9) & (abs(y) < 0.45) & (z < 0.66), RUBBER),
            ((x > 1.68) & (abs(y) > 0.45) & between(z, 0.64, 0.82), _LAMPS),
            ((x < -1.8) & (abs(y) > 0.4) & between(z, 0.74, 0.94), TAIL_LAMP),
        )

    low = ((0.2, -2.05, 2.05, 0.9, 0.4), (0.6, -_NOSE, _NOSE, _SIDE, 0.45))
    car = _solid((*low, (0.82, -2.08, 1.95, _SIDE, 0.5), (1.0, -2, 1.2, 0.84, 0.4)), body)
    cabin = ((0.96, -2, 1.3, 0.85, 0.35), (1.43, -1.65, 0.3, 0.7, 0.25))
    car += _cabin((*cabin, (1.52, -1.5, 0, 0.58, 0.25)), colour)
    rails = join(box((-1.4, y - 0.04, 1.5), (-0.1, y + 0.04, 1.57), RUBBER) for y in (-0.5, 0.5))
    return car + rails + _wheels()


def crossover() -> Model:
    """A tall car of the 2010s, with a black roof, dark cladding and slits for lamps."""

    def body(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        return layers(
            LIVERY,
            ((z < 0.52) | (x > 1.95) & (abs(y) < 0.5) & (z < 0.92), RUBBER),
            ((x > 1.75) & (abs(y) > 0.5) & between(z, 0.9, 1.02), _LAMPS),
            ((x < -1.9) & between(z, 0.95, 1.07), TAIL_LAMP),
        )

    low = ((0.3, -2.05, 2.05, 0.92, 0.3), (0.95, -_NOSE, _NOSE, 0.95, 0.35))
    car = _solid((*low, (1.16, -2.02, 1.8, 0.88, 0.35)), body)
    cabin = ((1.13, -2, 1.05, 0.87, 0.3), (1.6, -1.7, 0.35, 0.74, 0.25))
    car += _cabin((*cabin, (1.68, -1.7, 0.15, 0.64, 0.25)), paint("#2a2e35"))
    pair = axle(0.41, 0.99, HUB)
    return car + pair.moved(-_AXLE) + pair.moved(_AXLE)


def brougham() -> Model:
    """An early electric: a tall glazed cabin between two boxes of batteries."""
    chests = ((0.42, -1.6, 1.6, 0.6, 0.3), (0.85, -1.6, 1.6, 0.6, 0.3), (1, -1.3, 1.3, 0.5, 0.3))
    car = _solid(chests, _plain(LIVERY))
    car += _solid(((0.4, -0.75, 0.75, 0.7, 0.2), (1.05, -0.9, 0.9, 0.76, 0.2)), _plain(LIVERY))
    car += _cabin(((1.03, -0.9, 0.9, 0.76, 0.2), (1.75, -0.9, 0.9, 0.74, 0.2)), LIVERY, False)
    car += _solid(((1.75, -1, 1, 0.8, 0.2), (1.86, -0.8, 0.8, 0.62, 0.2)), _plain(CREAM))
    for y in (-0.7, 0.7):
        car += join(ellipsoid((x, y, 0.58), (0.55, 0.22, 0.24), RUBBER) for x in (-1.15, 1.15))
        car += ellipsoid((1.55, y * 0.65, 0.95), (0.12, 0.13, 0.13), HEADLAMP, sides=8)
    return car + _wheels(CREAM, 1.15)


def bubble() -> Model:
    """A small electric of the 1950s and 1960s."""
    low = ((0.25, -1.2, 1.3, 0.7, 0.6), (0.6, -1.5, 1.5, 0.84, 0.75), (0.95, -1.3, 1.4, 0.78, 0.7))
    cabin = ((0.93, -1.1, 1.3, 0.76, 0.5), (1.4, -0.75, 0.9, 0.62, 0.45))
    car = _solid(low, _plain(LIVERY)) + _cabin((*cabin, (1.54, -0.4, 0.55, 0.36, 0.3)), WHITE)
    lamps = (ellipsoid((1.35, y, 0.78), (0.16, 0.14, 0.14), HEADLAMP, sides=8) for y in (-0.5, 0.5))
    return car + join(lamps) + _wheels(WHITE, 0.8)


def wedge() -> Model:
    """A small electric of the 1970s to the 1990s: one slope from its bumper to its roof."""

    def body(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        lamps = between(z, 0.55, 0.72) & (abs(y) > 0.45)
        return layers(
            LIVERY,
            (z < 0.45, RUBBER),
            (lamps & (x > 1.3), HEADLAMP),
            (lamps & (x < -1.4), TAIL_LAMP),
        )

    low = ((0.24, -1.5, 1.65, 0.86, 0.1), (0.55, -1.5, 1.65, 0.86, 0.1))
    car = _solid((*low, (0.9, -1.48, 1.15, 0.84, 0.1)), body, smooth=False)
    cabin = ((0.88, -1.48, 1.15, 0.84, 0.1), (1.45, -1.3, 0.25, 0.7, 0.1))
    return car + _cabin((*cabin, (1.5, -1.25, 0.15, 0.66, 0.1)), WHITE, False) + _wheels(HUB, 1)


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


def _plain(colour: Floats) -> Shader:
    return lambda points, _normals: np.tile(colour, (len(points), 1))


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
