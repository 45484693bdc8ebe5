"""The 19 road layouts, and where things are on them. Points are in a tile's own metres."""

import math
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from ttdlike.arrays import Floats
from ttdlike.geometry.edges import NE, NW, SE, STEPS, SW, opposite
from ttdlike.geometry.lanes import Shape, trace
from ttdlike.geometry.scale import KERB, LEVEL, TILE

HALF = TILE / 2
LOOP_KERB = 9.0
ISLAND = 3.1
# The arc that meets the straight kerb at the tile's edge and touches the loop's kerb.
_NECK = (HALF**2 + KERB**2 - LOOP_KERB**2) / (2 * (LOOP_KERB - KERB))
_TEXELS_PER_METRE = 32


@dataclass(frozen=True)
class Layout:
    arms: tuple[int, ...]
    rises_to: int | None = None

    @property
    def is_loop(self) -> bool:
        return len(self.arms) == 1

    @property
    def is_junction(self) -> bool:
        return len(self.arms) > 2

    @property
    def gradient(self) -> tuple[float, float]:
        dx, dy = (0, 0) if self.rises_to is None else STEPS[self.rises_to]
        return dx * LEVEL / TILE, dy * LEVEL / TILE

    @property
    def onto_ground(self) -> Floats:
        """The matrix that takes something built on a flat tile onto this one."""
        matrix = np.eye(4)
        matrix[2, :2] = self.gradient
        matrix[2, 3] = LEVEL if min(self.gradient) < 0 else 0
        return matrix

    @property
    def lanes(self) -> list[Shape]:
        ways = [self.arms * 2] if self.is_loop else permutations(self.arms, 2)
        return [Shape(way[0], way[1]) for way in ways]

    def beyond_kerb(self, x: Floats, y: Floats) -> Floats:
        """How far each point is outside the carriageway; negative on it."""
        if self.is_loop:
            return _beyond_loop(*along_arm(self.arms[0], x, y))
        from_axes = [abs(along_axis(a, b, x, y)[1]) for a, b in combinations(self.arms, 2)]
        beyond: Floats = np.min(from_axes, 0) - KERB
        return beyond

    def side_room(self, x: Floats, y: Floats, width: float) -> Floats:
        """The `width` of a strip beside the road, narrowed round a loop to stay on the tile."""
        if not self.is_loop:
            return np.full_like(x, width)
        out, across = along_arm(self.arms[0], x, y)
        angle = np.arctan2(abs(across), out)
        room: Floats = np.interp(angle, (0.7, 1.3), (width, min(width, HALF - LOOP_KERB)))
        return room

    def tracks(self, x: Floats, y: Floats, gauge: float, width: float, blur: float) -> Floats:
        """From 0 to 1, how far each point is on a pair of lines that follow every lane."""
        size = round(TILE * _TEXELS_PER_METRE)
        image = Image.new("L", (size, size))
        for lane in self.lanes:
            for aside in (-gauge / 2, gauge / 2):
                path = trace(lane, 60, aside)[:, :2] * _TEXELS_PER_METRE - 0.5
                ImageDraw.Draw(image).line(
                    path.ravel().tolist(), 255, round(width * _TEXELS_PER_METRE), "curve"
                )
        texture = np.asarray(image.filter(ImageFilter.GaussianBlur(blur * _TEXELS_PER_METRE)))
        u, v = (np.clip(c * _TEXELS_PER_METRE, 2, size - 3).astype(int) for c in (x, y))
        cover: Floats = texture[v, u] / 255
        return cover


_CLOCKWISE = (NE, SE, SW, NW)
ROAD_ORDER = (
    Layout((NW, SE)),
    Layout((NE, SW)),
    Layout(_CLOCKWISE),
    *(Layout(tuple(arm for arm in _CLOCKWISE if arm != gap)) for gap in (SW, SE, NE, NW)),
    *(Layout(bend) for bend in ((NW, SW), (NW, NE), (NE, SE), (SE, SW))),
    *(Layout((edge, opposite(edge)), rises_to=edge) for edge in _CLOCKWISE),
    *(Layout((edge,)) for edge in _CLOCKWISE),
)


def along_arm(arm: int, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Metres from the tile's centre towards an edge, and across that direction."""
    dx, dy = STEPS[arm]
    return (x - HALF) * dx + (y - HALF) * dy, (y - HALF) * dx - (x - HALF) * dy


def along_axis(a: int, b: int, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Metres along and across the axis between two arms. Every axis counts as one tile long."""
    towards_a, across = along_arm(a, x, y)
    if b == opposite(a):
        return HALF - towards_a, across
    from_a, from_b = HALF - towards_a, HALF - along_arm(b, x, y)[0]
    return np.arctan2(from_a, from_b) * (2 * TILE / math.pi), np.hypot(from_a, from_b) - HALF


def _beyond_loop(out: Floats, across: Floats) -> Floats:
    across = abs(across)
    in_neck = across * HALF < out * (KERB + _NECK)
    beside_neck = _NECK - np.hypot(np.minimum(out - HALF, 0), across - KERB - _NECK)
    from_centre = np.hypot(out, across)
    outer = np.where(in_neck, beside_neck, from_centre - LOOP_KERB)
    beyond: Floats = np.maximum(outer, ISLAND - from_centre)
    return beyond
