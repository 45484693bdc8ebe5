"""Citizens getting out their own vehicles."""

from collections import defaultdict

import numpy as np

from ttdlike.content.travel import Way
from ttdlike.sim.citizens import cycling, motoring, trips
from ttdlike.sim.roads.wayfinding import Wayfinders
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.people import Activity, Setback
from ttdlike.world.world import World


def find_routes(world: World) -> None:
    """A share of the citizens have their turn each step, so that the searches are spread out."""
    citizens, first = world.citizens, world.millis // STEP_MILLIS % STEPS_PER_SECOND
    starting = np.flatnonzero(citizens.activity[first::STEPS_PER_SECOND] == Activity.STARTING.value)
    foiled = defaultdict(list)
    for citizen in (first + starting * STEPS_PER_SECOND).tolist():
        if setback := _start(world, citizen):
            foiled[setback].append(citizen)
    for setback, ids in foiled.items():
        trips.fall_back(world, np.array(ids), setback)


def _start(world: World, citizen: int) -> Setback:
    citizens, finders = world.citizens, world.cached(Wayfinders)
    by_bike = citizens.way.item(citizen) == Way.BIKE
    finder = finders.bicycle if by_bike else finders.car
    origin, goal = citizens.origin.item(citizen), citizens.goal.item(citizen)
    if (doorstep := finder.doorstep(origin)) and doorstep == finder.doorstep(goal):
        return Setback.NEXT_DOOR
    if (route := finder.route(origin, goal, citizen)) is None:
        return Setback.NO_PATH
    (cycling.mount if by_bike else motoring.get_in)(
        world, citizen, finder.first_row(route), route.turns
    )
    return Setback.NONE
