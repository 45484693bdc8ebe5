"""Snow, which settles on whatever faces the sky."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

from sprites.source.noise import smooth
from sprites.source.paints import OPACITY, mix, paint
from ttdlike.arrays import Floats

SNOW = paint("#dfe7f6")
# Every design calls the renderer itself, so this is how the weather reaches it.
_SNOWING = ContextVar("snowing", default=False)


@contextmanager
def snowing() -> Iterator[None]:
    token = _SNOWING.set(True)
    try:
        yield
    finally:
        _SNOWING.reset(token)


def weathered(paints: Floats, points: Floats, normals: Floats) -> Floats:
    if not _SNOWING.get():
        return paints
    x, y, z = points.T
    upward = normals[:, 2] / (np.linalg.norm(normals, axis=1) + 1e-12)
    drifts = smooth(x * 0.7 + z * 0.4 + 50, y * 0.7 + 50, 3, 1000)
    depth = np.clip((upward - 0.26 - 0.22 * drifts) / 0.12, 0, 0.9) * (paints[:, OPACITY] > 0.9)
    return mix(paints, SNOW, depth)
