"""A citizen's day: when they next set out, and for where."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.sim.citizens import matches
from ttdlike.sim.citizens.destinations import errands_for
from ttdlike.world.chance import roll
from ttdlike.world.clock import day_of
from ttdlike.world.state.people import Activity
from ttdlike.world.world import World

_ERRAND_PERCENT, _NIGHT_OWL_PERCENT = 40, 4
_SHORTEST_STAY = 60
_ERRAND_STAY_SPREAD = 120


def settle(world: World, ids: Ints) -> None:
    """Put citizens indoors where they are, until their next reason to leave."""
    citizens, day = world.citizens, day_of(world)
    now = world.second % day.seconds
    keys = world.setup.seed, world.second, ids

    luck = roll(2**62, "departure", *keys)

    def between(start: int, end: int) -> Ints:
        return np.asarray(start + luck % max(1, end - start))

    place = citizens.place[ids]
    at_home, at_work = (place == each for each in home_and_work(world, ids))
    fancy = roll(100, "errand", *keys)
    fancies_errand = fancy < _ERRAND_PERCENT
    soon = now + _SHORTEST_STAY
    evening_rush = between(max(soon, day.evening_rush), day.evening)
    leave = np.select(
        [
            ~at_home & ~at_work,
            fancies_errand & (soon < day.evening_rush - _ERRAND_STAY_SPREAD),
            ~at_home,
            (fancy < _NIGHT_OWL_PERCENT) & (day.evening_rush <= now < day.night),
            fancies_errand & (day.evening_rush <= now < day.evening),
        ],
        [
            between(soon, soon + _ERRAND_STAY_SPREAD),
            between(max(soon, day.daytime), day.evening_rush),
            evening_rush,
            between(max(soon, day.night - _ERRAND_STAY_SPREAD), day.seconds - _ERRAND_STAY_SPREAD),
            between(day.evening, day.night - 2 * _ERRAND_STAY_SPREAD),
        ],
        between(day.seconds, day.seconds + day.daytime),
    )
    citizens.set(ids, activity=Activity.INDOORS, due=world.second - now + leave)
    citizens.set(ids, stop=0, alight=0, vehicle=0)
    matches.keep_spectators(world, ids)


def next_goals(world: World, ids: Ints) -> Ints:
    citizens, day = world.citizens, day_of(world)
    now = world.second % day.seconds
    place, (home, work) = citizens.place[ids], home_and_work(world, ids)
    # Whoever is not where they belong at this hour goes there; the rest run an errand.
    goals = work if now < day.evening_rush else home
    settled = np.flatnonzero(goals == place)
    errands = errands_for(world, ids[settled])
    goals[settled[errands != 0]] = world.buildings.place[errands[errands != 0]]
    matches.divert_fans(world, ids, goals)
    return goals


def home_and_work(world: World, ids: Ints) -> tuple[Ints, Ints]:
    """The places of each citizen's home and work. With no work or school, both are the home."""
    home, work = world.citizens.home[ids], world.citizens.work[ids]
    return world.buildings.place[home], world.buildings.place[np.where(work, work, home)]
