"""Turns triangles into the samples that they cover, all at once."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ttdlike.arrays import Floats

Indices: TypeAlias = NDArray[np.intp]

# Samples sit slightly off centre, so that no edge of a tidy model passes exactly through one.
_CENTRE_U, _CENTRE_V = 0.50013, 0.50037


class Fragments(NamedTuple):
    """One entry for each sample of each triangle."""

    triangle: Indices
    u: Indices
    v: Indices

    def take(self, chosen: Indices | NDArray[np.bool_] | slice) -> "Fragments":
        return Fragments(self.triangle[chosen], self.u[chosen], self.v[chosen])


class Raster:
    """Triangles on a grid of samples, given as [triangle, corner, uv]."""

    def __init__(self, corners: Floats, width: int, height: int) -> None:
        self._corners = corners - (_CENTRE_U, _CENTRE_V)
        self._width, self._height = width, height
        matrices = np.concatenate([self._corners, np.ones((len(corners), 3, 1))], -1)
        self._has_area = np.abs(np.linalg.det(matrices)) > 1e-6
        matrices[~self._has_area] = np.eye(3)
        self._inverses = np.linalg.inv(matrices)

    def fragments(self) -> Fragments:
        """Every covered sample, in the order of the triangles."""
        vs = self._corners[..., 1]
        top, bottom = (_on_grid(v, self._height) for v in (vs.min(1), vs.max(1)))
        triangle, v = _runs(top, np.where(self._has_area, bottom, top))

        # On each row, find where each of the three edges crosses it.
        start = self._corners[triangle]
        step = np.roll(start, 1, 1) - start
        along = (v[:, None] - start[..., 1]) / np.where(step[..., 1] == 0, 1e-12, step[..., 1])
        crosses = (along >= 0) & (along <= 1)
        us = start[..., 0] + along * step[..., 0]
        left = _on_grid(np.where(crosses, us, np.inf).min(1), self._width)
        right = _on_grid(np.where(crosses, us, -np.inf).max(1), self._width)
        row, u = _runs(left, right)
        return Fragments(triangle[row], u, v[row])

    def interpolate(self, values: Floats, at: Fragments) -> Floats:
        """Spread [triangle, corner, channel] values to [fragment, channel]."""
        per_u, per_v, constant = (self._inverses @ values).swapaxes(0, 1)
        spread: Floats = constant.take(at.triangle, 0)
        spread += per_u.take(at.triangle, 0) * at.u[:, None]
        spread += per_v.take(at.triangle, 0) * at.v[:, None]
        return spread


def blur(image: Floats, radius: int) -> Floats:
    """A box blur of a 2D image."""
    size = 2 * radius + 1
    for _ in range(2):
        sums = np.pad(image, ((radius + 1, radius), (0, 0)), "edge").cumsum(0)
        image = ((sums[size:] - sums[:-size]) / size).T
    return image


def _on_grid(position: Floats, limit: int) -> Indices:
    return np.clip(np.ceil(position), 0, limit).astype(np.intp)


def _runs(starts: Indices, stops: Indices) -> tuple[Indices, Indices]:
    """Every integer of every range, with the index of the range that it came from."""
    lengths = np.maximum(stops - starts, 0)
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (starts - lengths.cumsum() + lengths)[owner]
