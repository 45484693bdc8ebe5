"""Models: painted triangles that can be joined with `+` and moved about."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from sprites.source.paints import Surface
from ttdlike.arrays import Floats


@dataclass(frozen=True)
class Part:
    """Triangles stay where they were built, so that their shader moves with them."""

    corners: Floats  # [triangle, corner, xyz]
    normals: Floats  # the same shape
    surface: Surface
    placement: Floats = field(default_factory=lambda: np.eye(4))
    casts_shadow: bool = True

    def placed_corners(self) -> Floats:
        corners: Floats = self.corners @ self.placement[:3, :3].T + self.placement[:3, 3]
        return corners

    def placed_normals(self) -> Floats:
        normals: Floats = self.normals @ np.linalg.inv(self.placement[:3, :3])
        return normals


@dataclass(frozen=True)
class Model:
    """Where two faces lie in one plane, the one added later shows."""

    parts: tuple[Part, ...] = ()

    def __add__(self, other: "Model") -> "Model":
        return Model(self.parts + other.parts)

    def moved(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> "Model":
        matrix = np.eye(4)
        matrix[:3, 3] = x, y, z
        return self.transformed(matrix)

    def turned(self, degrees: float, about: tuple[float, float] = (0.0, 0.0)) -> "Model":
        """Turn from +x towards +y round an upright axis."""
        x, y = about
        return self.moved(-x, -y).transformed(_rotation(0, 1, degrees)).moved(x, y)

    def pitched(self, degrees: float) -> "Model":
        """Raise the +x end."""
        return self.transformed(_rotation(0, 2, degrees))

    def rolled(self, degrees: float) -> "Model":
        """Raise the +y side."""
        return self.transformed(_rotation(1, 2, degrees))

    def scaled(self, x: float, y: float, z: float) -> "Model":
        """Stretch from the origin; a negative factor mirrors."""
        return self.transformed(np.diag([x, y, z, 1.0]))

    def transformed(self, matrix: Floats) -> "Model":
        return Model(tuple(replace(part, placement=matrix @ part.placement) for part in self.parts))

    def shadowless(self) -> "Model":
        return Model(tuple(replace(part, casts_shadow=False) for part in self.parts))


def join(models: Iterable[Model]) -> Model:
    return Model(tuple(part for model in models for part in model.parts))


def _rotation(start: int, towards: int, degrees: float) -> Floats:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    matrix = np.eye(4)
    matrix[np.ix_([start, towards], [start, towards])] = [[cos, -sin], [sin, cos]]
    return matrix
