"""How a citizen chooses to travel: the rolls, the comparison with the car, and how far to walk."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.travel import STAMINA, Age, Mode
from ttdlike.world.chance import roll
from ttdlike.world.world import World

# The columns of chances and of dice.
CAR, TAXI, BIKE, ELECTRIC = range(4)
_TOPICS = ("car", "taxi", "bike", "electric")


# Seconds to find a space and walk from it: in the country, and more for each zone further in.
_PARKING_SECONDS, _PARKING_SECONDS_PER_ZONE = 30, 25
_STAMINA = np.array([0, *(STAMINA[age] for age in Age)])


def chances_for(world: World, ids: Ints) -> Ints:
    """The chances of each mode, for the trips that these citizens are starting."""
    citizens = world.citizens
    car, taxi, bike, bike_if_encouraged, electric = world.ages.chances[citizens.age[ids]].T
    encouraged = world.districts.cycling[world.tiles.district.ravel()[citizens.origin[ids]]]
    return np.stack([car, taxi, np.where(encouraged, bike_if_encouraged, bike), electric], 1)


def dice_of(world: World, ids: Ints) -> Ints:
    """The dice, from 0 to 99, for each citizen's latest trip. A die below its chance succeeds."""
    keys = world.setup.seed, world.citizens.set_out[ids], ids
    return np.stack([roll(100, topic, *keys) for topic in _TOPICS], 1)


def modes_of(world: World, ids: Ints) -> Ints:
    """A `Mode` for each: car, then taxi, then bicycle, stopping at the first success."""
    won = (dice_of(world, ids) < world.citizens.chances[ids]).T
    return np.select(
        [won[CAR] & won[ELECTRIC], won[CAR], won[TAXI], won[BIKE]],
        [Mode.ELECTRIC, Mode.CAR, Mode.TAXI, Mode.BIKE],
        Mode.NONE,
    )


def reach_on_foot(world: World, ids: Ints) -> Ints:
    """How many tiles each citizen will walk to or from a stop. This is fixed for life."""
    scale, keys = world.setup.scale, (world.setup.seed, ids)
    sides = (scale.longest_walk - scale.sure_walk) * _STAMINA[world.citizens.age[ids]] // 100 + 1
    # The better of two dice, since each tile more puts off more people than the one before.
    reach: Ints = scale.sure_walk + np.maximum(*(roll(sides, "reach", *keys, n) for n in (0, 1)))
    return reach


def leave_the_car(world: World, ids: Ints, driving_millis: Ints, felt_by_transit: Ints) -> Bools:
    """Who takes public transport after all."""
    citizens = world.citizens
    percent = percent_leaving_the_car(world, citizens.goal[ids], driving_millis, felt_by_transit)
    left: Bools = roll(100, "leave the car", world.setup.seed, citizens.set_out[ids], ids) < percent
    return left


def percent_leaving_the_car(
    world: World, goals: Ints, driving_millis: Ints, felt_by_transit: Ints
) -> Ints:
    """It is an even chance if both journeys feel as long."""
    zone = world.tiles.zone.ravel()[goals].astype(int)
    # Parking counts twice, as walking does. A taxi is waited for instead, which feels as long.
    by_car = driving_millis // 1000 + 2 * (_PARKING_SECONDS + zone * _PARKING_SECONDS_PER_ZONE)
    by_transit = felt_by_transit // 1000
    percent: Ints = 100 * by_car**3 // (by_car**3 + by_transit**3)
    return percent
