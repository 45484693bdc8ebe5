"""A diesel locomotive and a coach. Each is the same at both ends."""

import numpy as np

from sprites.source.art.coachwork import CREAM, HALF_WIDTH, HEADLAMP, RUBBER, STEEL, glazing, shell
from sprites.source.model import Model, join
from sprites.source.paints import Shader, between, brighten, layers, paint
from sprites.source.shapes import box, cylinder
from ttdlike.arrays import Floats

_LENGTH, _WIDTH, _HEIGHT = 13.0, 2.9, 3.8
# The buffers take up the rest of the length.
_NOSE = _LENGTH / 2 - 0.3
_TOP = _HEIGHT - 0.1
_PROFILE = ((0.95, 0), (1.9, 0), (3.05, 0.02), (3.35, 0.14), (3.58, 0.42), (_TOP, 0.85))

_RED, _GREEN = paint("#c2362c", glow=0.2), paint("#2b7553", glow=0.2)
_ROOF, _FRAMES = paint("#8e949b"), paint("#3a3d42")


def locomotive() -> Model:
    def livery(points: Floats, normals: Floats) -> Floats:
        x, y, z = abs(points).T
        end = abs(normals[:, 0]) > 0.6
        window = between(z, 2.3, 3.0) & (end & between(y, 0.07, 0.98) | between(x, 4.5, 5.3))
        louvres = (x < 3.7) & between(x % 1.25, 0.15, 1.1) & between(z, 2.2, 2.95)
        return layers(
            _RED,
            (between(z, 1.55, 1.85), CREAM),
            (end & (z < 2.1), paint("#ffc930", glow=0.3)),
            (louvres, brighten(_FRAMES, np.where(z % 0.25 < 0.12, 1.0, 1.7))),
            (window, glazing(points - (0, 0, 0.7), normals, "#172736", "#5688ab")),
            (end & (np.hypot(y - 0.7, z - 1.45) < 0.18), HEADLAMP),
            ((z > 3.3) & (x < 4.6), _ROOF),
        )

    fans = join(cylinder((x, 0, 3.4), (x, 0, _HEIGHT), 0.55, _FRAMES) for x in (-3, -1.7, 1.7, 3))
    exhaust = box((-0.4, -0.25, 3.5), (0.4, 0.25, _HEIGHT), RUBBER)
    return _car(livery, corner=0.6, rake=0.16) + fans + exhaust


def coach() -> Model:
    def livery(points: Floats, normals: Floats) -> Floats:
        x, _, z = abs(points).T
        pane = (x < 4.65) & between(x % 1.55, 0.2, 1.35) | between(x, 5.15, 5.65)
        return layers(
            _GREEN,
            (between(z, 1.9, 3.1), CREAM),
            (between(x, 4.95, 5.85), brighten(_GREEN, 0.8)),
            (
                pane & between(z, 2.1, 2.9),
                glazing(points - (0, 0, 0.5), normals, "#27435a", "#69b"),
            ),
            (z > 3.25, _ROOF),
        )

    gangways = box((-_LENGTH / 2, -0.55, 1.1), (_LENGTH / 2, 0.55, 3.15), _FRAMES)
    vents = join(cylinder((x, 0, 3.5), (x, 0, _HEIGHT), 0.2, STEEL) for x in range(-4, 5, 2))
    return _car(livery, corner=0.25, rake=0) + gangways + vents


def _car(livery: Shader, corner: float, rake: float) -> Model:
    body = shell(_NOSE, corner, _PROFILE, livery, rake).scaled(1, _WIDTH / 2 / HALF_WIDTH, 1)
    end = box((2.5, -1.15, 0.35), (5.5, 1.15, 0.95), RUBBER)
    for x in (3.1, 4.9):
        end += cylinder((x, -1.22, 0.48), (x, 1.22, 0.48), 0.48, _FRAMES)
        end += cylinder((x, -1.28, 0.48), (x, 1.28, 0.48), 0.16, STEEL, sides=6)
    for y in (-0.85, 0.85):
        end += cylinder((_NOSE - 0.3, y, 1.05), (_LENGTH / 2, y, 1.05), 0.19, _FRAMES, sides=6)
    return body + end + end.turned(180) + box((-1.7, -1.25, 0.35), (1.7, 1.25, 0.95), _FRAMES)
