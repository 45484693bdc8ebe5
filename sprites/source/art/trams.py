"""Tram bodies. They face +x, so their doors are on the -y side."""

from functools import partial
from itertools import pairwise

import numpy as np

from sprites.source.art.coachwork import (
    BLIND,
    CREAM,
    HALF_WIDTH,
    HEADLAMP,
    HUB,
    LIVERY,
    ROOF,
    RUBBER,
    STEEL,
    TAIL_LAMP,
    WHITE,
    Body,
    bellows,
    fans,
    glazing,
    pod,
    shell,
)
from sprites.source.model import Model, join
from sprites.source.paints import between, brighten, layers, paint
from sprites.source.shapes import box, cylinder
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import WIRE_HEIGHT

NARROWING = 1.2 / HALF_WIDTH
_CANVAS = paint("#8f9297")
_TEAK = paint("#8a5630", glow=0.2)
_IRON = paint("#33373d")
_ARM = paint("#2b2e33", glow=0.5)


def classic(body: Body) -> Model:
    """A bogie car of the 1930s, with a clerestory and a diamond pantograph."""
    nose = body.nose
    profile = ((0.62, 0.05), (1.0, 0), (2.7, 0), (2.86, 0.08), (2.98, 0.3), (ROOF, 0.6))
    car = shell(
        nose, 1.1 if body.leads and body.ends else 0.7, profile, partial(_classic_paint, nose)
    )
    car += pod(0, nose - 1.5, 0.66, 3.34, CREAM) + _clerestory(nose - 1.7)
    car += join(_bogie(x) for x in (2.7 - nose, nose - 2.7))
    car += box((-nose, -0.6, 0.3), (nose, 0.6, 0.62), _IRON)
    for x in (0.55 - nose,) * body.ends + (nose - 0.85,) * body.leads:
        car += box((x, -0.32, 2.9), (x + 0.3, 0.32, 3.32), CREAM)
    if body.leads:
        car += box((nose - 0.55, -0.22, 3.0), (nose - 0.53, 0.22, 3.26), BLIND)
    diamond = join(
        _arm((0.35 * way, 0.5, 3.45), (1.15 * way, 0.5, 4.5), (0, 0.3, WIRE_HEIGHT))
        for way in (-1, 1)
    )
    return _finished(body, car, diamond + _collector(3.4))


def modern(body: Body) -> Model:
    """A low-floor car with deep windows, raked ends and a single-arm pantograph."""
    nose = body.nose
    profile = ((0.16, 0.04), (0.45, 0), (1.1, 0), (2.75, 0.06), (2.97, 0.14), (ROOF, 0.32))
    corner, rake = (0.9, 0.3) if body.leads and body.ends else (0.7, 0.1)
    car = shell(nose, corner, profile, partial(_modern_paint, nose), rake)
    car += box((0.7 - nose, -1.0, 0.02), (nose - 0.7, 1.0, 0.3), RUBBER)
    car += (
        pod(-2.5, 1.3, 0.8, 3.3, WHITE) + fans(-2.5, 3.31) + pod(nose - 2.1, 0.6, 0.7, 3.25, WHITE)
    )
    return _finished(body, car, single_arm_pantograph())


def single_arm_pantograph() -> Model:
    arm = _arm((0.3, 0.12, 3.2), (-1.2, 0.05, 4.45), (0, 0.25, WIRE_HEIGHT))
    return arm + _collector(ROOF + 0.05)


def _finished(body: Body, car: Model, pantograph: Model) -> Model:
    car = (car + bellows(body)).scaled(1, NARROWING, 1)
    return car + pantograph.moved(1.2) if body.leads else car


def _classic_paint(nose: float, points: Floats, normals: Floats) -> Floats:
    x, y, z = points.T
    saloon, aside = nose - 2.1, abs(y)
    front, back = x > nose - 0.9, x < 0.9 - nose
    pitch = 2 * saloon / 6
    pane = (abs(x) < saloon) & (abs(x % pitch - pitch / 2) < pitch / 2 - 0.12)
    from_door = abs(abs(x) - saloon - 0.55)
    door = (y < 0) & (from_door < 0.52) & (z < 2.62)
    windows = pane | (from_door < 0.42) | (front | back) & (abs(aside - 0.5) > 0.07)
    glass = glazing(points, normals, "#27435a", "#6c9fba")
    return layers(
        LIVERY,
        (z > 1.5, CREAM),
        (between(z, 0.78, 0.88), CREAM),
        (between(z, 2.68, 2.88), LIVERY),
        (z > 2.88, _CANVAS),
        (windows & between(z, 1.7, 2.52), glass),
        (door, _TEAK),
        (door & between(from_door, 0.08, 0.4) & between(z, 1.4, 2.5), glass),
        ((front | back) & (z < 0.78), _IRON),
        (front & (np.hypot(y, z - 1.18) < 0.22), HEADLAMP),
        (back & (np.hypot(y, z - 1.18) < 0.15), TAIL_LAMP),
    )


def _modern_paint(nose: float, points: Floats, normals: Floats) -> Floats:
    x, y, z = points.T
    aside = abs(y)
    cab = (abs(x) > nose - 1.3) & (aside < 0.92)
    front, back = cab & (x > 0), cab & (x < 0)
    from_door = abs(abs(x) - 2.1)
    door = (y < 0) & (from_door < 0.7) & between(z, 0.3, 2.65)
    band = (abs(x) < nose - 1.15) & between(z, 1.05, 2.65)
    glass = glazing(points, normals, "#172736", "#5688ab")
    return layers(
        LIVERY,
        (z < 0.42, STEEL),
        (between(z, 0.85, 1.05) & ~cab, WHITE),
        (band | cab & between(z, 1.1, 2.95), glass),
        (band & ((x + 0.06) % 1.4 < 0.12), RUBBER),
        (door, HUB),
        (door & between(from_door, 0.04, 0.6) & between(z, 0.42, 2.55), glass),
        (front & (aside < 0.65) & between(z, 2.55, 2.78), BLIND),
        (front & (aside > 0.45) & between(z, 0.68, 0.9), HEADLAMP),
        (back & (aside > 0.55) & between(z, 0.68, 0.95), TAIL_LAMP),
    )


def _clerestory(half_length: float) -> Model:
    lights = join(
        box((x - 0.3, -0.67, 3.1), (x + 0.3, 0.67, 3.26), paint("#35536a", glow=0.4))
        for x in np.linspace(0.45 - half_length, half_length - 0.45, 8)
    )
    return lights + box((-half_length, -0.6, 3.3), (half_length, 0.6, 3.4), brighten(LIVERY, 0.9))


def _bogie(x: float) -> Model:
    wheels = join(cylinder((dx, -1.0, 0.36), (dx, 1.0, 0.36), 0.36, RUBBER) for dx in (-0.7, 0.7))
    return (wheels + box((-1.15, -1.08, 0.26), (1.15, 1.08, 0.46), paint("#5a5f66"))).moved(x)


def _arm(*joints: tuple[float, float, float]) -> Model:
    """Rods through the joints, and their mirror image on the other side."""
    rods = join(cylinder(a, b, 0.04, _ARM, sides=5) for a, b in pairwise(joints))
    return rods + rods.scaled(1, -1, 1)


def _collector(roof: float) -> Model:
    """A pantograph's base on the roof, and its head on the wire."""
    head = _arm((0, 0, WIRE_HEIGHT), (0, 0.6, WIRE_HEIGHT), (0, 0.85, WIRE_HEIGHT - 0.18))
    base = box((-0.5, -0.5, roof - 0.1), (0.5, 0.5, roof + 0.1), _IRON)
    return base + head.moved(-0.06) + head.moved(0.06)
