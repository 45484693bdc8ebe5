"""The railway track's surface, which plain line and level crossings share."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from sprites.source.art.road_paints import blotches, cut_out, stripe
from sprites.source.paints import brighten, mix, paint
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import TILE

# From x and y to metres along and across the track.
Axis: TypeAlias = Callable[[Floats, Floats], tuple[Floats, Floats]]

GAUGE = 1.6
_BALLAST_EDGE = 2.6


def bed(axis: Axis, x: Floats, y: Floats, sleepers: int = 22) -> Floats:
    """Ballast, with so many sleepers to the tile."""
    along, across = axis(x, y)
    aside, pitch = abs(across), TILE / sleepers
    stones = brighten(paint("#aaa194"), 1 + 0.13 * blotches(x, y, 90, seed=2))
    stones = mix(stones, paint("#86705c"), 0.4 * np.clip(1.7 - aside, 0, 1))
    stones = brighten(stones, 1 - 0.16 * np.clip(aside - 1.8, 0, 1))
    timber = stripe(along % pitch, pitch / 2, 0.4) * stripe(across, 0, 2.8)
    cover = np.clip((_BALLAST_EDGE + 0.15 * blotches(x, y, 40, seed=3) - aside) / 0.3, 0, 1)
    return cut_out(mix(stones, paint("#5a4332"), timber), cover)


def with_rails(
    below: Floats, axis: Axis, x: Floats, y: Floats, cover: Floats | float = 1
) -> Floats:
    """Each rail's head is painted just above its web on screen, so that it looks raised."""
    for shift, width, colour in ((-0.05, 0.26, "#3d302a"), (0.09, 0.14, "#dfe3e6")):
        _, across = axis(x + shift, y + shift)
        below = mix(below, paint(colour), stripe(abs(across), GAUGE / 2, width) * cover)
    return below
