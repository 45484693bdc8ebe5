"""A trip from door to door. Each one begun ends as arrived or abandoned.

INDOORS -> STARTING -> DRIVING or CYCLING --------------------------> INDOORS
              |           |
              +-----------+--> TO_STOP -> WAITING -> RIDING -> WALKING -> INDOORS
                fall back |       ^                    |
                          |       +------ change ------+
                          +--> WALKING, when it is near
"""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.travel import Way
from ttdlike.sim.citizens import routine
from ttdlike.world import tallying
from ttdlike.world.clock import day_of
from ttdlike.world.state.people import Activity, Failure
from ttdlike.world.state.tallies import Tally
from ttdlike.world.world import World

_TALLIES_OF_WAY = np.array(
    [(1, way == Way.TRANSIT, way < Way.BIKE, way == Way.ABANDONED) for way in Way]
)


def begin(world: World, ids: Ints | int, activity: Activity, seconds: Ints | int) -> None:
    world.citizens.set(ids, activity=activity, since=world.second, due=world.second + seconds)


def arrive(world: World, ids: Ints) -> None:
    if not len(ids):
        return
    citizens, way = world.citizens, world.citizens.way[ids]
    np.add.at(world.ages.ended, (citizens.age[ids], way), 1)
    for tally, kind in ((world.towns.carried, Way.TRANSIT), (world.towns.let_down, Way.ABANDONED)):
        np.add.at(tally, citizens.town[ids], way == kind.value)
    tallying.count_many(world, citizens.town[ids], 0, Tally.TRIPS, _TALLIES_OF_WAY[way])
    at_work = citizens.goal[ids] == world.buildings.place[citizens.work[ids]]
    first_today = at_work & (citizens.commute[ids] == 0)
    citizens.commute[ids[first_today]] = 1 + way[first_today]
    citizens.place[ids] = citizens.goal[ids]
    routine.settle(world, ids)


def abandon(world: World, ids: Ints, failure: Failure | Ints) -> None:
    """The traveller vanishes, and the citizen carries on the day from the goal."""
    if len(ids):
        citizens = world.citizens
        ends = np.stack([citizens.origin[ids], citizens.goal[ids]], 1)
        citizens.set(ids, unserved=ends, unserved_until=world.second + day_of(world).seconds)
        at_a_stop = citizens.activity[ids] >= Activity.TO_STOP.value
        citizens.set(ids, unserved_why=failure, unserved_stop=citizens.stop[ids] * at_a_stop)
        np.add.at(world.ages.gave_up, (citizens.age[ids], citizens.unserved_why[ids]), 1)
        citizens.set(ids, way=Way.ABANDONED, failure=failure)
        arrive(world, ids)
