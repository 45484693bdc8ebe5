"""The solids that models are built from. Their normals point outwards."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from sprites.source.model import Model, Part
from sprites.source.paints import Surface
from ttdlike.arrays import Floats

Point: TypeAlias = Sequence[float] | Floats
Points: TypeAlias = Sequence[Point] | Floats


def polygon(corners: Points, surface: Surface) -> Model:
    """A flat convex face, seen from both sides. Its normal follows the right-hand rule."""
    triangles = _fan(np.array(corners, float))
    return Model((Part(triangles, _face_normals(triangles), surface),))


def floor(low: Point, high: Point, surface: Surface, z: float = 0.0) -> Model:
    """A level rectangle between two (x, y) corners. It takes shadows but casts none."""
    return polygon(_rectangle(low, high, z), surface).shadowless()


def box(low: Point, high: Point, surface: Surface) -> Model:
    return loft([_rectangle(low, high, low[2]), _rectangle(low, high, high[2])], surface)


def prism(outline: Points, bottom: float, top: float, surface: Surface) -> Model:
    """A convex (x, y) outline, raised between two heights."""
    return loft([[(x, y, z) for x, y in outline] for z in (bottom, top)], surface)


def roof(
    low: Point, high: Point, surface: Surface, ridge_along: str = "x", hip: float = 0.0
) -> Model:
    """A pitched roof that fills a box. `hip` shortens the ridge at each end; 0 leaves gables."""
    half_x, half_y = (high[0] - low[0]) / 2, (high[1] - low[1]) / 2
    dx, dy = (hip, half_y) if ridge_along == "x" else (half_x, hip)
    ridge = _rectangle((low[0] + dx, low[1] + dy), (high[0] - dx, high[1] - dy), high[2])
    return loft([_rectangle(low, high, low[2]), ridge], surface)


def cylinder(
    start: Point,
    end: Point,
    radius: float,
    surface: Surface,
    end_radius: float | None = None,
    sides: int = 12,
) -> Model:
    """A rod between any two points. An `end_radius` tapers it, and 0 makes a cone."""
    a, b = np.array(start, float), np.array(end, float)
    axis = _unit(b - a)
    first = _unit(np.cross(axis, np.eye(3)[np.abs(axis).argmin()]))
    circle = _circle(sides) @ np.stack([first, np.cross(axis, first)])
    far_radius = radius if end_radius is None else end_radius
    return loft([a + circle * radius, b + circle * far_radius], surface, smooth=True)


def ellipsoid(centre: Point, radii: Point, surface: Surface, sides: int = 12) -> Model:
    latitudes = np.linspace(-np.pi / 2, np.pi / 2, sides // 2 + 1)
    sphere = np.array(
        [
            np.c_[_circle(sides) * np.cos(angle), np.full(sides, np.sin(angle))]
            for angle in latitudes
        ]
    )
    directions = _skin(sphere)
    return Model((Part(directions * radii + centre, _unit(directions / radii), surface),))


def loft(rings: Sequence[Points] | Floats, surface: Surface, smooth: bool = False) -> Model:
    """A convex solid: a skin over a stack of rings of equally many points, closed at each end."""
    stack = np.array(rings, float)
    skin = _skin(stack)
    ends = np.concatenate([_fan(stack[0]), _fan(stack[-1])])
    skin_normals = _face_normals(skin)
    if smooth:
        around = np.roll(stack, -1, 1) - np.roll(stack, 1, 1)
        skin_normals = _skin(_unit(np.cross(around, np.gradient(stack, axis=0))))
    corners = np.concatenate([skin, ends])
    normals = np.concatenate([skin_normals, _face_normals(ends)])
    outwards = ((corners - stack.mean((0, 1))) * normals).sum(-1, keepdims=True)
    return Model((Part(corners, np.where(outwards < 0, -normals, normals), surface),))


def _rectangle(low: Point, high: Point, z: float) -> Floats:
    (x0, y0), (x1, y1) = low[:2], high[:2]
    return np.array([(x0, y0, z), (x1, y0, z), (x1, y1, z), (x0, y1, z)], float)


def _circle(sides: int) -> Floats:
    angles = np.arange(sides) * (2 * np.pi / sides)
    return np.stack([np.cos(angles), np.sin(angles)], -1)


def _fan(ring: Floats) -> Floats:
    return ring[[(0, corner, corner + 1) for corner in range(1, len(ring) - 1)]]


def _skin(stack: Floats) -> Floats:
    beside = np.roll(stack, -1, 1)
    lower = np.stack([stack[:-1], beside[:-1], beside[1:]], 2)
    upper = np.stack([stack[:-1], beside[1:], stack[1:]], 2)
    return np.concatenate([lower, upper]).reshape(-1, 3, 3)


def _face_normals(triangles: Floats) -> Floats:
    a, b, c = triangles.swapaxes(0, 1)
    return np.repeat(_unit(np.cross(b - a, c - a))[:, None], 3, 1)


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12)
    return units
