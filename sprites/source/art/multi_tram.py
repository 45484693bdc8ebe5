"""The five-section low-floor tram. It faces +x, so its doors are on the -y side.

The cabs and the short middle section stand on bogies. The saloons between hang from them.
"""

from functools import partial

import numpy as np

from sprites.source.art.coachwork import (
    BLIND,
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
    rounded,
)
from sprites.source.art.trams import NARROWING, single_arm_pantograph
from sprites.source.model import Model
from sprites.source.paints import between, brighten, layers, paint
from sprites.source.shapes import box, loft
from ttdlike.arrays import Floats

# Each height, how far the sides are drawn in there, and how far a cab's nose is swept back.
_PROFILE = (
    (0.14, 0.05, 0.22),
    (0.5, 0.0, 0.0),
    (1.05, 0.0, 0.05),
    (1.9, 0.02, 0.35),
    (2.6, 0.06, 0.8),
    (2.93, 0.14, 1.25),
    (ROOF, 0.32, 1.7),
)
_NOSE_RADIUS, _JOINT_RADIUS = 1.05, 0.2
_SHORTEST_SALOON = 5.0
_EQUIPMENT = paint("#c3c9cf")


def section(body: Body) -> Model:
    car = _shell(body) + box((0.7 - body.nose, -1.0, 0.02), (body.nose - 0.7, 1.0, 0.3), RUBBER)
    if body.leads or body.ends:
        towards_cab = 1 if body.leads else -1
        car += pod(-1.3 * towards_cab, 1.2, 0.72, 3.26, _EQUIPMENT)
        car += pod(0.9 * towards_cab, 0.55, 0.6, 3.2, WHITE)
    elif _is_saloon(body):
        car += pod(0, 1.5, 0.78, 3.3, WHITE) + fans(0, 3.31)
    else:
        car += pod(0, 1.3, 0.7, 3.12, STEEL) + single_arm_pantograph()
    return (car + bellows(body)).scaled(1, NARROWING, 1)


def _is_saloon(body: Body) -> bool:
    return not (body.leads or body.ends) and body.length > _SHORTEST_SALOON


def _shell(body: Body) -> Model:
    def end(is_cab: bool, z: float, inset: float, sweep: float) -> Floats:
        radius = _NOSE_RADIUS - inset if is_cab else _JOINT_RADIUS
        return rounded(body.nose - sweep * is_cab, HALF_WIDTH - inset, radius, z)

    rings = []
    for level in _PROFILE:
        front, back = end(body.leads, *level), end(body.ends, *level)
        rings.append(np.where(front[:, :1] > 0, front, back))
    return loft(rings, partial(_paint, body), smooth=True)


def _paint(body: Body, points: Floats, normals: Floats) -> Floats:
    x, y, z = points.T
    aside, has_cab = abs(y), body.leads or body.ends
    # Metres behind the cab's nose.
    behind = body.nose - (x if body.leads else -x) if has_cab else np.full_like(x, np.inf)
    nose = behind < 1.0
    screen = (behind < 1.55) & (aside < 0.92) & between(z, 1.0, 2.97)
    # The line's colour sweeps up from the skirt and over the cab.
    swept = behind < np.interp(z, (0.9, ROOF), (1.3, 2.5))
    band = between(z, 1.1, 2.55) & ~swept
    if has_cab:
        from_door = abs(behind - 3.2)
    else:
        from_door = abs(abs(x) - 1.5) if _is_saloon(body) else np.full_like(x, np.inf)
    door = (y < 0) & (from_door < 0.68) & between(z, 0.28, 2.6)
    glass = glazing(points, normals, "#172736", "#5688ab")
    return layers(
        LIVERY,
        (z < 0.36, brighten(LIVERY, 0.55)),
        (between(z, 0.92, 2.84) & ~swept, WHITE),
        (band | screen, glass),
        (band & (abs(x % 1.5 - 0.75) < 0.06), RUBBER),
        (door, HUB),
        (door & between(from_door, 0.04, 0.58) & between(z, 0.4, 2.5), glass),
        (screen & body.leads & (aside < 0.62) & between(z, 2.5, 2.72), BLIND),
        (
            nose & between(aside, 0.45, 0.95) & between(z, 0.66, 0.88),
            HEADLAMP if body.leads else TAIL_LAMP,
        ),
    )
