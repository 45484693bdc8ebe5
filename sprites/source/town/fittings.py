"""Things that hang on a wall.

Each is built on a wall in the plane x = 0 that faces +x, centred on y = 0, with its storey's floor
at z = 0.
"""

import numpy as np

from sprites.source.model import Model, join
from sprites.source.noise import speckle
from sprites.source.paints import Shader, Surface, brighten, layers, mix, paint
from sprites.source.shapes import box, cylinder, polygon, roof
from sprites.source.town import Span
from sprites.source.town.materials import GOLD, IRON, PLINTH, TIMBER, TRIM, masonry
from ttdlike.arrays import Floats

_PROUD = 0.03
_GOODS = np.array(
    [paint(colour, tint=0.6, glow=0.5) for colour in ("#e85", "#fd7", "#8b6", "#fed", "#d55")]
)


def panel(width: float, z: Span, surface: Surface, arched: bool = False) -> Model:
    """A flat patch. Of those that overlap, the later shows."""
    half, (bottom, top) = width / 2, z
    head = [(half, top), (-half, top)]
    if arched:
        angles = np.linspace(0, np.pi, 7)
        head = [(half * np.cos(a), top - half + half * np.sin(a)) for a in angles]
    outline = [(-half, bottom), (half, bottom), *head]
    return polygon([(_PROUD, y, z) for y, z in outline], surface).shadowless()


def ledge(width: float, z: Span, depth: float, surface: Surface) -> Model:
    return box((0, -width / 2, z[0]), (depth, width / 2, z[1]), surface)


def glass(z: Span, low: str = "#6f9fc0", high: str = "#1f3550") -> Shader:
    def shade(points: Floats, _normals: Floats) -> Floats:
        height = (points[:, 2] - z[0]) / (z[1] - z[0])
        return mix(paint(low, tint=1, glow=0.3), paint(high, tint=0.8, glow=0.3), height * 1.25)

    return shade


def window(
    width: float = 1.05,
    z: Span = (0.95, 2.45),
    frame: Floats = TRIM,
    lights: int = 2,
    arched: bool = False,
) -> Model:
    bars = (np.arange(1, lights) / lights - 0.5) * width
    return (
        panel(width + 0.34, (z[0] - 0.1, z[1] + 0.17), frame, arched)
        + panel(width, z, glass(z), arched)
        + join(panel(0.1, z, frame).moved(y=y) for y in bars)
        + ledge(width + 0.45, (z[0] - 0.17, z[0] - 0.04), 0.16, frame)
    )


def shuttered(colour: Floats) -> Model:
    return panel(2.2, (0.9, 2.5), colour) + window(0.9)


def with_flowers(opening: Model, bloom: str = "#e2404a") -> Model:
    def shade(points: Floats, _normals: Floats) -> Floats:
        in_bloom = speckle(points[:, 1] * 5, points[:, 2] * 5) > 0.45
        return layers(paint("#3f7a32"), (in_bloom, paint(bloom, glow=0.3)))

    return opening + ledge(1.25, (0.65, 1.05), 0.32, shade)


def pedimented() -> Model:
    return window() + roof((-0.2, -0.85, 2.6), (0.2, 0.85, 2.98), TRIM)


def half_timbered(bay: float) -> Model:
    posts = join(panel(0.22, (0, 3.2), TIMBER).moved(y=y) for y in (-bay / 2 + 0.1, bay / 2 - 0.1))
    rails = join(panel(bay, (z, z + 0.2), TIMBER) for z in (0.65, 2.7))
    return posts + rails + window(0.95, (1.05, 2.35))


def door(colour: Floats, width: float = 1.1, height: float = 2.4, arched: bool = False) -> Model:
    return (
        panel(width + 0.45, (0, height + 0.25), TRIM, arched)
        + panel(width, (0, height), colour, arched)
        + ledge(width + 0.8, (0, 0.2), 0.7, PLINTH)
    )


def porch(colour: Floats, covering: Surface) -> Model:
    posts = join(cylinder((1.2, y, 0), (1.2, y, 2.6), 0.1, TRIM, sides=4) for y in (-1, 1))
    return door(colour) + posts + roof((-1.4, -1.3, 2.6), (1.5, 1.3, 3.5), covering, hip=0.5)


def lobby(canopy: Surface, width: float = 2.4) -> Model:
    return window(width, (0.15, 2.5), IRON, 3) + ledge(width + 1.2, (2.65, 2.95), 1.6, canopy)


def roller_door(colour: str, width: float = 2.6, height: float = 2.3) -> Model:
    slats = masonry(colour, 99, 0.45, 0.2)
    return panel(width + 0.35, (0, height + 0.2), TRIM) + panel(width, (0, height), slats)


def balcony(front: Surface, width: float = 2.3) -> Model:
    half, depth = width / 2, 1.15
    return (
        window(1.5, (0.3, 2.45))
        + ledge(width, (0, 0.2), depth, TRIM)
        + box((depth - 0.08, -half, 0.2), (depth, half, 1.1), front)
        + join(box((0, y, 0.2), (depth, y + 0.08, 1.1), front) for y in (-half, half - 0.08))
    )


def railings(points: Floats, _normals: Floats) -> Floats:
    x, y, z = points.T
    return layers(paint("#000", opacity=0), (((x + y) % 0.32 < 0.12) | (z > 0.97), IRON))


def shop_window(width: float, frame: Floats) -> Model:
    def display(points: Floats, normals: Floats) -> Floats:
        _, y, z = points.T
        choice = speckle(y * 2.4, z * 2.2)
        goods = _GOODS[(choice * 50).astype(int) % len(_GOODS)]
        return layers(glass((0.5, 3))(points, normals), ((z < 1.4) & (choice > 0.4), goods))

    lights = max(2, round(width / 1.7))
    bars = (np.arange(1, lights) / lights - 0.5) * width
    return (
        panel(width + 0.4, (0, 2.9), frame)
        + panel(width, (0.5, 2.6), display)
        + join(panel(0.14, (0, 2.6), frame).moved(y=y) for y in bars)
    )


def awning(width: float, colour: Floats) -> Model:
    def stripes(points: Floats, _normals: Floats) -> Floats:
        return layers(brighten(colour, 1.15), (points[:, 1] % 1.1 < 0.5, TRIM))

    profile = ((0, 2.95), (1.25, 2.45), (1.25, 2.2))
    return join(
        polygon(
            [(a, -width / 2, b), (c, -width / 2, d), (c, width / 2, d), (a, width / 2, b)], stripes
        )
        for (a, b), (c, d) in (profile[:2], profile[1:])
    )


def clock(radius: float = 0.9) -> Model:
    """Centred on z = 0."""
    return (
        cylinder((0, 0, 0), (0.08, 0, 0), radius + 0.18, GOLD)
        + cylinder((0, 0, 0), (0.12, 0, 0), radius, paint("#fffdf4", glow=0.6))
        + box((0, -0.09, 0), (0.16, 0.09, radius * 0.85), IRON).shadowless()
        + box((0, 0, -0.09), (0.16, radius * 0.65, 0.09), IRON).shadowless()
    )
