"""How much each citizen minds the fare. This is fixed for life."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.prices import WILLING_PERCENT
from ttdlike.world.chance import roll
from ttdlike.world.world import World

_GRADES = 1_000
# The thriftiest will wait this long to save a dollar, and the freest spender not at all.
_MOST_MILLIS_FOR_A_DOLLAR = 8_000


def _highest_level_of(grade: int) -> int:
    levels, willing = (
        list(WILLING_PERCENT),
        [each * _GRADES // 100 for each in WILLING_PERCENT.values()],
    )
    for low, high, more, fewer in zip(levels, levels[1:], willing, willing[1:], strict=False):
        if grade >= fewer:
            return low + (high - low) * (more - 1 - grade) // (more - fewer)
    return levels[-1]


_HIGHEST_LEVELS = np.array([_highest_level_of(grade) for grade in range(_GRADES)])


def highest_level(world: World, ids: Ints) -> Ints:
    """The highest fare level that each citizen will pay. Everyone will pay the usual fare."""
    levels: Ints = _HIGHEST_LEVELS[_grades(world, ids)]
    return levels


def millis_to_save(world: World, ids: Ints, cents: Ints) -> Ints:
    """How much longer a journey each citizen will put up with, to save this much."""
    millis: Ints = cents * _grades(world, ids) * _MOST_MILLIS_FOR_A_DOLLAR // (100 * _GRADES)
    return millis


def _grades(world: World, ids: Ints) -> Ints:
    return roll(_GRADES, "thrift", world.setup.seed, ids)
