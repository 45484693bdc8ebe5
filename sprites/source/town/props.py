"""Small things that stand about a plot. Each is built on the origin, facing +x."""

import numpy as np

from sprites.source.model import Model, join
from sprites.source.paints import Surface, paint
from sprites.source.shapes import box, cylinder, ellipsoid, loft, polygon, roof
from sprites.source.town import Span
from sprites.source.town import materials as m
from sprites.source.town.fittings import panel
from sprites.source.town.gardens import disc
from ttdlike.arrays import Floats

_WINDSCREEN = paint("#2c4258")
_WOOD = paint("#a9743f")
_SPRAY = paint("#e4f5ff", opacity=0.8, glow=0.7)


def car(colour: Floats) -> Model:
    rings = [
        [(back, -y, z), (front, -y, z), (front, y, z), (back, y, z)]
        for back, front, y, z in ((-1.7, 1.0, 0.8, 0.85), (-1.3, 0.4, 0.68, 1.35))
    ]
    return (
        box((-1.95, -0.85, 0.25), (1.95, 0.85, 0.85), colour)
        + loft(rings, _WINDSCREEN)
        + box((-1.3, -0.68, 1.33), (0.4, 0.68, 1.42), colour)
        + _axles((-1.2, 1.2), 0.88, 0.33)
    )


def lorry(colour: Floats) -> Model:
    return (
        box((-3, -1.1, 0.8), (1.2, 1.1, 3), m.TRIM)
        + box((-2.6, -1.12, 1.6), (0.8, 1.12, 2.2), colour)
        + box((1.3, -1.05, 0.4), (2.9, 1.05, 2.3), colour)
        + box((1.9, -1.07, 1.4), (2.92, 1.07, 2.1), _WINDSCREEN)
        + _axles((-1.9, 2), 1.1, 0.45)
    )


def shed() -> Model:
    return (
        box((-1.2, -1.5, 0), (1.2, 1.5, 2), m.BOARDS)
        + roof((-1.45, -1.7, 2), (1.45, 1.7, 2.9), m.BROWN_TILE, "y")
        + panel(0.9, (0, 1.7), m.GREEN).moved(1.2)
    )


def parasol(colour: Floats) -> Model:
    chairs = join(box((-0.22, y - 0.22, 0), (0.22, y + 0.22, 0.5), _WOOD) for y in (-0.95, 0.95))
    return (
        _post(0, 0, 2.2, m.TRIM)
        + cylinder((0, 0, 0.68), (0, 0, 0.76), 0.55, m.TRIM)
        + chairs
        + cylinder((0, 0, 2), (0, 0, 2.6), 1.25, colour, end_radius=0, sides=8)
    )


def bench() -> Model:
    return (
        box((-0.25, -0.9, 0.35), (0.3, 0.9, 0.47), _WOOD)
        + box((-0.32, -0.9, 0.55), (-0.24, 0.9, 0.95), _WOOD)
        + join(box((-0.3, y, 0), (0.25, y + 0.1, 0.4), m.IRON) for y in (-0.8, 0.7))
    )


def washing_line() -> Model:
    sheets = (m.TRIM, paint("#8fc0e8"), m.TRIM, paint("#f09a9a"))
    washing = join(panel(0.75, (0.95, 1.8), c).moved(y=n - 1.5) for n, c in enumerate(sheets))
    return washing + _post(0, -2.2, 1.9, m.STEEL) + _post(0, 2.2, 1.9, m.STEEL)


def bins() -> Model:
    return join(
        box((-0.35, n * 0.85 - 1.2, 0), (0.35, n * 0.85 - 0.5, 1.05), colour)
        for n, colour in enumerate((m.GREEN, m.NAVY, m.YELLOW))
    )


def crates() -> Model:
    spots = ((0, 0, 0), (0, 1.3, 0), (1.3, 0.2, 0), (0, 0.5, 1))
    return join(
        box((-0.55, -0.55, 0), (0.55, 0.55, 1), m.ribbed("#cfa364")).moved(*s) for s in spots
    )


def barrels(colour: Floats) -> Model:
    return join(disc(x, y, 0.4, colour, 1) for x in (0, 0.9) for y in (-0.9, 0, 0.9))


def market_stall() -> Model:
    produce = ("#e8582c", "#f5cf3c", "#72b644", "#c9303e")
    return join(
        box((-0.4, n * 0.75 - 1.5, 0), (0.4, n * 0.75 - 0.85, 0.6), _WOOD)
        + box((-0.33, n * 0.75 - 1.45, 0.6), (0.33, n * 0.75 - 0.9, 0.78), m.grit(colour, 0.5))
        for n, colour in enumerate(produce)
    )


def flag(colour: Floats, height: float = 6.5) -> Model:
    cloth = [
        (0, 0, height - 1),
        (-0.8, 1.2, height - 1.15),
        (-0.8, 1.2, height - 0.15),
        (0, 0, height),
    ]
    return _post(0, 0, height, m.TRIM) + polygon(cloth, colour)


def fountain(radius: float) -> Model:
    return (
        disc(0, 0, radius, m.SANDSTONE, 0.5)
        + disc(0, 0, radius - 0.3, m.WATER, 0.52)
        + cylinder((0, 0, 0.5), (0, 0, 1.5), 0.2, m.SANDSTONE, end_radius=radius * 0.36)
        + ellipsoid((0, 0, 2.1), (0.3, 0.3, 0.8), _SPRAY).shadowless()
    )


def swings() -> Model:
    legs = join(
        cylinder((x, y, 0), (0, y, 2.3), 0.09, m.RED, sides=4)
        for x in (-0.9, 0.9)
        for y in (-1.5, 1.5)
    )
    seats = join(
        box((-0.15, y - 0.3, 0.5), (0.15, y + 0.3, 0.62), m.NAVY)
        + cylinder((0, y, 0.6), (0, y, 2.3), 0.04, m.IRON, sides=4)
        for y in (-0.65, 0.65)
    )
    return legs + seats + cylinder((0, -1.5, 2.3), (0, 1.5, 2.3), 0.1, m.YELLOW, sides=4)


def court(x: Span, y: Span, colour: str) -> Model:
    """A games court with a goal at each end of y. It is built in place."""
    centre, half = np.mean([x, y], 1), np.ptp([x, y], axis=1) / 2

    def markings(points: Floats, _normals: Floats) -> Floats:
        offset = np.abs(points[:, :2] - centre)
        from_lines = np.abs([(half - offset).min(1) - 0.4, offset[:, 1], np.hypot(*offset.T) - 1.2])
        return np.where(from_lines.min(0)[:, None] < 0.11, m.TRIM, paint(colour))

    goal = _post(-1, 0, 1.6, m.TRIM) + _post(1, 0, 1.6, m.TRIM)
    goal += cylinder((-1, 0, 1.6), (1, 0, 1.6), 0.08, m.TRIM, sides=4)
    goals = goal.moved(centre[0], y[0] + 0.4) + goal.moved(centre[0], y[1] - 0.4)
    return box((x[0], y[0], 0), (x[1], y[1], 0.02), markings) + goals


def _post(x: float, y: float, height: float, surface: Surface) -> Model:
    return cylinder((x, y, 0), (x, y, height), 0.08, surface, sides=4)


def _axles(positions: Span, half_track: float, radius: float) -> Model:
    return join(
        cylinder((x, -half_track, radius), (x, half_track, radius), radius, m.IRON, sides=8)
        for x in positions
    )
