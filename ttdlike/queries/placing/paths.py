"""Finds the point that lies some metres along a vehicle's path."""

import math
from typing import NamedTuple, TypeAlias

from ttdlike.arrays import Ints
from ttdlike.kernels import inner

Vector: TypeAlias = tuple[float, float, float]


class Roads(NamedTuple):
    """Columns of `world.segments`, and the scale of the map."""

    x: Ints
    y: Ints
    level: Ints
    shape: Ints
    length: Ints
    low_wires: Ints
    wire_lift: Ints
    metres_a_tile: float
    metres_a_level: float


@inner
def locate(roads: Roads, path: Ints, metres: float) -> tuple[int, float]:
    """The slot of the path, and the fraction of its segment."""
    slot = 0
    end = length = roads.length[path[0]] / 1000
    while end < metres and slot < len(path) - 1:
        slot += 1
        length = roads.length[path[slot]] / 1000
        end += length
    return slot, clamped(1 - (end - metres) / max(length, 1.0))


@inner
def origin_of(roads: Roads, segment: int) -> Vector:
    tile, level = roads.metres_a_tile, roads.metres_a_level
    return roads.x[segment] * tile, roads.y[segment] * tile, roads.level[segment] * level


@inner
def clamped(fraction: float) -> float:
    """Between 0 and 1 whatever is given, even NaN, so that it is safe to index by."""
    return min(fraction, 1.0) if fraction > 0 else 0.0


@inner
def moved(start: Vector, way: Vector, times: float) -> Vector:
    return start[0] + way[0] * times, start[1] + way[1] * times, start[2] + way[2] * times


@inner
def direction(start: Vector, end: Vector) -> Vector:
    x, y, z = moved(end, start, -1.0)
    length = math.sqrt(x * x + y * y + z * z)
    return (x / length, y / length, z / length) if length else (1.0, 0.0, 0.0)
