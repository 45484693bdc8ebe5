"""The rolls by which a citizen chooses how to travel."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.travel import Mode
from ttdlike.sim.journeys.planner import Planner
from ttdlike.world.chance import roll
from ttdlike.world.world import World

# The columns of chances and of dice.
CAR, TAXI, BIKE, ELECTRIC = range(4)
_TOPICS = ("car", "taxi", "bike", "electric")


def chances_for(world: World, ids: Ints) -> Ints:
    """For the trips that these citizens are starting."""
    citizens = world.citizens
    car, taxi, bike, bike_if_encouraged, electric = world.ages.chances[citizens.age[ids]].T
    encouraged = world.districts.cycling[world.tiles.district.ravel()[citizens.origin[ids]]]
    if world.setup.responsive:
        planner = world.cached(Planner)
        ends = zip(citizens.origin[ids].tolist(), citizens.goal[ids].tolist(), strict=True)
        car = car * np.array([planner.percent_still_driving(*each) for each in ends], int) // 100
    return np.stack([car, taxi, np.where(encouraged, bike_if_encouraged, bike), electric], 1)


def dice_of(world: World, ids: Ints) -> Ints:
    """From 0 to 99, for each citizen's latest trip. A die below its chance succeeds."""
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
