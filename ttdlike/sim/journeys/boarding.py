"""Who in a queue takes the vehicle that has come, and who lets it go."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.prices import USUAL_FARE_PERCENT
from ttdlike.sim.journeys import fares, thrift
from ttdlike.sim.journeys.planner import Planner
from ttdlike.world.world import World

# After this long, or once a vehicle has been full, nobody holds out for a cheaper one.
_HOLDING_OUT_SECONDS = 150


def takers(
    world: World, planner: Planner, ids: Ints, level: int, ahead: Ints, millis: Ints
) -> Ints:
    """Those of a queue who take a vehicle at this fare level, which reaches `ahead` in `millis`.

    It must beat waiting. That is the test by which `rides.combine` chose the lines, so the waits
    that it gave hold.
    """
    citizens, stop = world.citizens, world.citizens.stop[ids[0]]
    if level != USUAL_FARE_PERCENT:
        millis = fares.felt_with_fare(world, millis, stop, ahead, level)
    never = np.iinfo(np.int64).max
    felt = np.where(citizens.alight[ids, None] == ahead, millis, never).min(1, initial=never)
    ids, felt = ids[felt != never], felt[felt != never]
    taking = np.zeros(len(ids), bool)
    for theirs, these in planner.by_means(ids):
        if level <= theirs.highest_level:
            taking[these] = _beats_waiting(world, theirs, ids[these], felt[these])
    for cheaper in planner.levels:
        if cheaper < level:
            cents = fares.fare_between(world, stop, citizens.alight[ids]) * (level - cheaper)
            patient = world.second - citizens.since[ids] < _HOLDING_OUT_SECONDS
            patient &= citizens.left_behind[ids] == 0
            grudging = felt + thrift.millis_to_save(world, ids, cents)
            taking &= ~patient | _beats_waiting(world, planner.up_to(cheaper), ids, grudging)
    chosen: Ints = ids[taking]
    return chosen


def _beats_waiting(world: World, planner: Planner, ids: Ints, felt: Ints) -> Bools:
    found = planner.find_rides(world.citizens.stop[ids], world.citizens.alight[ids])
    beats: Bools = found < 0
    beats[~beats] = felt[~beats] <= planner.rides.felt[found[~beats]]
    return beats
