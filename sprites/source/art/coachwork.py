"""Bus and trolleybus bodies, and parts that trams share. They face +x, with doors on -y."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from sprites.source.model import Model, join
from sprites.source.paints import Shader, Where, between, brighten, layers, mix, paint
from sprites.source.shapes import box, cylinder, loft
from ttdlike.arrays import Floats
from ttdlike.content.models import Poles
from ttdlike.geometry.scale import WIRE_GAUGE

HALF_WIDTH = 1.25
ROOF = 3.05
_WAIST = 1.1
_WHEEL = 0.5

LIVERY = paint("#f4f4f4", tint=1, glow=0.2)
CREAM = paint("#fdf0cd", glow=0.2)
WHITE = paint("#f1f3f4", glow=0.1)
CHROME = paint("#e2e6e9", glow=0.4)
STEEL = paint("#9da5ad")
HUB = paint("#c2c8ce", glow=0.2)
RUBBER = paint("#1e2024")
HEADLAMP = paint("#fffbe0", glow=1)
TAIL_LAMP = paint("#f0301f", glow=1)
BLIND = paint("#ffbb2e", glow=1)
_MODERN_PROFILE = ((0.25, 0.02), (0.5, 0), (1.3, 0), (2.8, 0.04), (2.97, 0.12), (ROOF, 0.3))


class Body(NamedTuple):
    """A rigid vehicle, or one section of an articulated one."""

    length: float
    poles: Poles | None = None
    leads: bool = True
    ends: bool = True

    @property
    def nose(self) -> float:
        return self.length / 2

    @property
    def axles(self) -> tuple[float, ...]:
        rear = (2.9 if self.ends else 1.9) - self.nose
        return (self.nose - 2.6, rear) if self.leads else (rear,)


def classic(body: Body) -> Model:
    """A rounded body of the 1950s, with a cream top."""
    nose, poles = body.nose, body.poles
    profile = (
        (0.35, 0.08),
        (0.7, 0),
        (1.6, 0),
        (2.5, 0.05),
        (2.8, 0.18),
        (2.97, 0.45),
        (ROOF, 0.8),
    )
    bus = shell(nose, 0.85, profile, partial(_classic_paint, body)) + running_gear(body)
    if poles:
        return bus + pod(nose * 0.3, 0.8, 0.45, 3.2, STEEL)
    return bus + join(pod(x, 0.4, 0.36, 3.16, CREAM) for x in (-2.4, 0, 2.4))


def modern(body: Body) -> Model:
    """A square low-floor body with a band of dark glass."""
    bus = shell(body.nose, 0.45, _MODERN_PROFILE, partial(_modern_paint, body)) + running_gear(body)
    if not body.leads:
        return bus + pod(1.6, 0.7, 0.6, 3.2, WHITE)
    if body.poles:
        return bus + pod(2.5, 1.55, 0.78, 3.32, WHITE) + fans(2.5, 3.33)
    air_conditioner = pod(1.9, 1.2, 0.78, 3.28, WHITE) + fans(1.9, 3.29)
    return bus + air_conditioner + pod(-1.5, 0.4, 0.4, 3.12, WHITE)


def with_battery(body: Body) -> Model:
    """The modern body, with green cases of cells on its roof."""
    bus = shell(body.nose, 0.45, _MODERN_PROFILE, partial(_modern_paint, body))
    cases = (1.3, 3.4) if body.leads else (1.8,)
    cells = join(pod(x, 0.95, 0.85, 3.36, paint("#4fb286")) for x in cases)
    return bus + running_gear(body) + cells


def _classic_paint(body: Body, points: Floats, normals: Floats) -> Floats:
    nose, (x, y, z) = body.nose, points.T
    side, front, back = abs(x) < nose - 0.8, x > nose - 0.65, x < 0.45 - nose
    aside = abs(y)
    pitch = (2 * nose - 1.6) / round((2 * nose - 1.6) / 1.3)
    pane = abs((x + nose - 0.8) % pitch - pitch / 2) < pitch / 2 - 0.11
    windows = side & pane | front & (aside > 0.06) | back & (aside < 0.85)
    from_door = np.minimum(abs(x - nose + 0.8 + pitch / 2), abs(x + nose - 0.8 - pitch / 2))
    door = (y < 0) & (from_door < pitch / 2 - 0.05) & (z < 2.52)
    # The cream sweeps down to a point on the nose.
    waist = 1.42 - front * np.clip(0.75 - aside, 0, 1)
    glass = glazing(points, normals, "#27435a", "#6c9fba")
    return layers(
        LIVERY,
        (z > waist, CREAM),
        ((z > 2.87) & (abs(x) < nose - 0.55), LIVERY),
        (windows & between(z, 1.66, 2.46), glass),
        (door, brighten(CREAM, 0.9)),
        (door & between(from_door, 0.09, 0.46) & between(z, 0.95, 2.4), glass),
        (door & (from_door < 0.04), RUBBER),
        (~side & (z < 0.62), CHROME),
        (front & (aside < 0.62) & between(z, 2.54, 2.84), RUBBER),
        (front & (aside < 0.5) & between(z, 2.6, 2.78), BLIND),
        (front & (np.hypot(aside - 0.78, z - 0.98) < 0.19), HEADLAMP),
        (back & (np.hypot(aside - 0.82, z - 1.0) < 0.15), TAIL_LAMP),
        (wheel_arches(body, x, z), RUBBER),
    )


def _modern_paint(body: Body, points: Floats, normals: Floats) -> Floats:
    nose, (x, y, z) = body.nose, points.T
    front, back = x > nose - 0.3, x < 0.25 - nose
    aside = abs(y)
    # The glass dips towards the front, to meet the deep windscreen.
    sill = np.interp(x, (nose - 1.9, nose - 0.5), (1.38, 1.0 if body.leads else 1.38))
    band = between(z - sill, 0, 2) & (z < 2.58) & (x > 0.7 - nose)
    doors = (nose - 1.1, -0.2) * body.leads + (1.5 - nose,) * body.ends
    from_door = np.min([abs(x - door) for door in doors], 0)
    door = (y < 0) & (from_door < 0.62) & (z < 2.58)
    glass = glazing(points, normals, "#172736", "#5688ab")
    return layers(
        LIVERY,
        ((z < 0.48), brighten(LIVERY, 0.6)),
        (band | front & between(z, 1.0, 2.92), glass),
        (band & ~front & ((x + 0.9) % 1.55 < 0.18), RUBBER),
        (between(z, 2.58, 2.82) & ~front, WHITE),
        (door, HUB),
        (door & between(from_door, 0.04, 0.52) & between(z, 0.42, 2.5), glass),
        (back & (aside < 0.9) & between(z, 1.7, 2.5), glass),
        (front & (aside < 0.8) & between(z, 2.56, 2.8), BLIND),
        (front & between(aside, 0.62, 1.15) & between(z, 0.62, 0.86), HEADLAMP),
        (back & between(aside, 0.85, 1.15) & between(z, 0.8, 1.5), TAIL_LAMP),
        (wheel_arches(body, x, z), RUBBER),
    )


def glazing(points: Floats, normals: Floats, dark: str, sky: str) -> Floats:
    x, y, z = points.T
    sheen = 0.55 * (z - 1.6) + 0.16 * np.sin((x + y + z) * 1.3) + 0.2 * abs(normals[:, 0])
    return mix(paint(dark, glow=0.5), paint(sky, glow=0.5), sheen)


def wheel_arches(body: Body, x: Floats, z: Floats) -> Where:
    from_hub = np.min([np.hypot(x - axle, z - _WHEEL) for axle in body.axles], 0)
    return between(from_hub, 0, _WHEEL + 0.12)


def axle(radius: float, half_track: float = HALF_WIDTH + 0.02, hub: Floats = HUB) -> Model:
    def tyre(points: Floats, _normals: Floats) -> Floats:
        return layers(RUBBER, (np.hypot(points[:, 0], points[:, 2]) < 0.48 * radius, hub))

    return cylinder((0, -half_track, 0), (0, half_track, 0), radius, tyre).moved(z=radius)


def running_gear(body: Body) -> Model:
    """Wheels, bellows and pole bases."""
    underside = box((0.7 - body.nose, -1.0, 0.08), (body.nose - 0.7, 1.0, 0.4), RUBBER)
    gear = underside + join(axle(_WHEEL).moved(x) for x in body.axles) + bellows(body)
    return gear + _pole_bases(body.poles) if body.poles else gear


def bellows(body: Body) -> Model:
    """Folds over each end that joins another section. They overhang, to close the gap in bends."""

    def folds(points: Floats, _normals: Floats) -> Floats:
        return layers(paint("#666b72"), (points[:, 0] % 0.3 < 0.15, paint("#34373c")))

    profile = ((0.3, -0.01), (2.75, -0.01), (ROOF + 0.02, 0.2))
    joint = shell(0.5, 0.2, profile, folds)
    ends = (1,) * (not body.leads) + (-1,) * (not body.ends)
    return join(joint.moved(end * (body.nose - 0.3)) for end in ends)


def _pole_bases(poles: Poles) -> Model:
    x, top = -poles.base_behind_middle, poles.base_height
    bases = join(
        cylinder((x, y, ROOF), (x, y, top), 0.17, RUBBER) for y in (-WIRE_GAUGE / 2, WIRE_GAUGE / 2)
    )
    return pod(x, 0.8, 0.62, ROOF + 0.1, paint("#6d747c")) + bases


def pod(x: float, half_length: float, half_width: float, top: float, colour: Floats) -> Model:
    rings = [
        rounded(half_length - inset, half_width - inset, 0.2, z)
        for z, inset in ((ROOF - 0.1, 0), (top - 0.06, 0), (top, 0.08))
    ]
    return loft(rings, colour).moved(x)


def fans(x: float, top: float) -> Model:
    return join(cylinder((x + dx, 0, ROOF), (x + dx, 0, top), 0.3, STEEL) for dx in (-0.5, 0.5))


def shell(
    nose: float,
    corner: float,
    profile: Sequence[tuple[float, float]],
    shader: Shader,
    rake: float = 0.0,
) -> Model:
    """`profile` lists heights, each with how far the body is drawn in there.

    The ends lean in by `rake` per metre above the waist.
    """
    rings = [
        rounded(
            nose - inset - rake * max(z - _WAIST, 0),
            HALF_WIDTH - inset,
            max(corner - inset, 0.2),
            z,
        )
        for z, inset in profile
    ]
    return loft(rings, shader, smooth=True)


def rounded(half_length: float, half_width: float, radius: float, z: float) -> Floats:
    ring = []
    for quarter, (sign_x, sign_y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        for angle in (quarter + np.linspace(0, 1, 5)) * np.pi / 2:
            x = sign_x * (half_length - radius) + radius * np.cos(angle)
            y = sign_y * (half_width - radius) + radius * np.sin(angle)
            ring.append((x, y, z))
    return np.array(ring)
