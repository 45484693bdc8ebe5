"""Measures time and the size of the state, and rounds the figures."""

import time
from collections.abc import Callable
from typing import Any, TypeAlias

from ttdlike.world.world import World

Figures: TypeAlias = dict[str, Any]


def millis(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def state_megabytes(world: World) -> float:
    arrays = (array for part in world.parts().values() for array in part.arrays().values())
    return sum(array.nbytes for array in arrays) / 2**20


def rounded(**figures: Any) -> Figures:
    return {
        name: round(each, 3) if isinstance(each, float) else each for name, each in figures.items()
    }
