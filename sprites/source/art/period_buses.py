"""Bus and trolleybus bodies of the 1930s and the 1970s. They face +x, with doors on -y."""

from functools import partial

import numpy as np

from sprites.source.art.coachwork import (
    BLIND,
    CHROME,
    CREAM,
    HEADLAMP,
    LIVERY,
    ROOF,
    RUBBER,
    STEEL,
    TAIL_LAMP,
    WHITE,
    Body,
    glazing,
    pod,
    running_gear,
    shell,
    wheel_arches,
)
from sprites.source.model import Model, join
from sprites.source.paints import between, brighten, layers, paint
from sprites.source.shapes import box
from ttdlike.arrays import Floats

_BONNET = 1.3
_CANVAS = paint("#c9c6bb")
_TEAK = paint("#8a5630", glow=0.2)


def early(body: Body) -> Model:
    """An upright body with small panes. A motor bus has its engine out in front."""
    profile = ((0.55, 0.1), (1.1, 0), (2.7, 0), (2.92, 0.2), (ROOF, 0.7))
    bonnet = 0.0 if body.poles else _BONNET
    saloon = shell(body.nose - bonnet / 2, 0.35, profile, partial(_early_paint, body, bonnet))
    bus = saloon.moved(-bonnet / 2) + running_gear(body)
    if body.poles:
        return bus + join(box((-3, y - 0.1, ROOF), (3, y + 0.1, 3.14), _TEAK) for y in (-0.5, 0.5))
    nose = body.nose
    bus += box((nose - bonnet, -0.55, 0.6), (nose - 0.08, 0.55, 1.6), LIVERY)
    bus += box((nose - 0.1, -0.48, 0.6), (nose, 0.48, 1.64), CHROME)
    for y in (-0.9, 0.9):
        bus += box((nose - bonnet, y - 0.33, 0.6), (nose - 0.15, y + 0.33, 1.0), RUBBER)
        bus += box((nose - 0.4, y - 0.16, 1.0), (nose - 0.15, y + 0.16, 1.3), HEADLAMP)
    return bus + box((-3.2, -0.6, ROOF), (-1.2, 0.6, 3.25), _TEAK)


def square(body: Body) -> Model:
    """A flat-sided body with tall windows and a white roof."""
    profile = ((0.35, 0.02), (0.6, 0), (2.85, 0), (ROOF, 0.2))
    bus = shell(body.nose, 0.25, profile, partial(_square_paint, body)) + running_gear(body)
    if body.poles:
        return bus + pod(2.6, 1.2, 0.5, 3.24, STEEL)
    return bus + join(pod(x, 0.42, 0.42, 3.14, LIVERY) for x in (-3, 0, 3))


def _early_paint(body: Body, bonnet: float, points: Floats, normals: Floats) -> Floats:
    nose, (x, y, z) = body.nose - bonnet / 2, points.T
    front, back, aside = x > nose - 0.2, x < 0.2 - nose, abs(y)
    pane = (abs(x) < nose - 0.4) & (abs(x % 0.95 - 0.475) < 0.35)
    windows = pane | (front | back) & between(aside, 0.08, 0.95)
    door = (y < 0) & between(x + nose, 0.45, 1.35) & (z < 2.55)
    return layers(
        LIVERY,
        (between(z, 1.38, 1.56), CREAM),
        (between(z, 1.56, 2.58), _TEAK),
        (z > 2.58, CREAM),
        (z > 2.8, _CANVAS),
        (windows & between(z, 1.7, 2.46), glazing(points, normals, "#27435a", "#6c9fba")),
        (door, RUBBER),
        (front & (aside < 0.5) & between(z, 2.58, 2.8), BLIND),
        (front & (np.hypot(aside - 0.75, z - 1.0) < 0.18), HEADLAMP),
        (back & (np.hypot(aside - 0.8, z - 1.0) < 0.13), TAIL_LAMP),
        (wheel_arches(body, x - bonnet / 2, z), RUBBER),
    )


def _square_paint(body: Body, points: Floats, normals: Floats) -> Floats:
    nose, (x, y, z) = body.nose, points.T
    front, back, aside = x > nose - 0.15, x < 0.15 - nose, abs(y)
    pane = (abs(x) < nose - 0.3) & (abs(x % 1.5 - 0.75) < 0.66)
    windows = pane | front & between(aside, 0.04, 1.12) | back & (aside < 1.0)
    from_door = np.min([abs(x - door) for door in (nose - 1.0, 0.0, 1.2 - nose)], 0)
    door = (y < 0) & (from_door < 0.6) & (z < 2.65)
    glass = glazing(points, normals, "#20384c", "#6397b6")
    return layers(
        LIVERY,
        (z > 2.65, WHITE),
        (between(z, 1.1, 1.3), WHITE),
        (windows & between(z, 1.48, 2.6), glass),
        (door, brighten(LIVERY, 0.7)),
        (door & (from_door % 0.3 > 0.08) & between(z, 0.8, 2.5), glass),
        ((front | back) & (z < 0.62), RUBBER),
        (front & (aside < 0.7) & between(z, 2.66, 2.88), BLIND),
        (front & between(aside, 0.65, 1.05) & between(z, 0.74, 0.98), HEADLAMP),
        (back & between(aside, 0.75, 1.1) & between(z, 0.74, 1.05), TAIL_LAMP),
        (wheel_arches(body, x, z), RUBBER),
    )
