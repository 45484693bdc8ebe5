"""A citizen's day: when they next set out, and for where."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.buildings import Purpose
from ttdlike.sim.places import Places
from ttdlike.world.chance import roll
from ttdlike.world.clock import DAY, DAYTIME, EVENING, EVENING_RUSH, NIGHT
from ttdlike.world.tables import Activity
from ttdlike.world.world import World

_ERRAND_PERCENT = 30
_SHORTEST_STAY = 60
_ERRAND_STAY_SPREAD = 120


def settle(world: World, ids: Ints) -> None:
    """Put citizens indoors where they are, until their next reason to leave."""
    citizens = world.citizens
    now = world.second % DAY
    keys = world.setup.seed, world.second, ids

    def between(start: int, end: int) -> Ints:
        return start + roll(max(1, end - start), "departure", *keys)

    place = citizens.place[ids]
    at_home, at_work = place == citizens.home[ids], place == citizens.work[ids]
    fancies_errand = roll(100, "errand", *keys) < _ERRAND_PERCENT
    soon = now + _SHORTEST_STAY
    evening_rush = between(max(soon, EVENING_RUSH), EVENING)
    leave = np.select(
        [
            ~at_home & ~at_work,
            fancies_errand & (soon < EVENING_RUSH - _ERRAND_STAY_SPREAD),
            ~at_home,
            fancies_errand & (EVENING_RUSH <= now < EVENING),
        ],
        [
            between(soon, soon + _ERRAND_STAY_SPREAD),
            between(max(soon, DAYTIME), EVENING_RUSH),
            evening_rush,
            between(EVENING, NIGHT - 2 * _ERRAND_STAY_SPREAD),
        ],
        between(DAY, DAY + DAYTIME),
    )
    citizens.set(ids, activity=Activity.INDOORS, due=world.second - now + leave)
    citizens.set(ids, stop=0, alight=0, last_stop=0, vehicle=0)


def next_goals(world: World, ids: Ints) -> Ints:
    citizens = world.citizens
    now = world.second % DAY
    place, home, work = citizens.place[ids], citizens.home[ids], citizens.work[ids]
    # Whoever is not where they belong at this hour goes there; the rest run an errand.
    goals = work.copy() if now < EVENING_RUSH else home.copy()
    settled = goals == place
    goals[settled] = world.cached(Places).choose(ids[settled], Purpose.ERRAND)
    return goals
