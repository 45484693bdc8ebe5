"""Citizens setting out: rolling for a vehicle, and then finding a route or planning a journey."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.travel import Way
from ttdlike.sim.citizens import cycling, modes, motoring, passengers, routine, trips
from ttdlike.sim.roads import wayfinding
from ttdlike.sim.roads.wayfinding import NOWHERE, Routes
from ttdlike.world.state.people import NEVER, Activity, Failure, Setback
from ttdlike.world.world import World


def move_citizens_on(world: World) -> None:
    """Act for everyone whose present activity has run its time."""
    citizens = world.citizens
    due = np.flatnonzero(citizens.due <= world.second)
    activity = citizens.activity[due]
    for ending, act in (
        (Activity.INDOORS, _set_out),
        (Activity.WALKING, trips.arrive),
        (Activity.TO_STOP, passengers.wait_for_ride),
        (Activity.WAITING, passengers.lose_patience),
    ):
        if len(ids := due[activity == ending.value]):
            act(world, ids)


def route_drivers(world: World) -> None:
    if len(ids := _starting(world, Way.CAR, Way.ELECTRIC, Way.TAXI)):
        motoring.get_in(world, *_those_with_routes(world, ids, by_bicycle=False))


def route_cyclists(world: World) -> None:
    if len(ids := _starting(world, Way.BIKE)):
        cycling.mount(world, *_those_with_routes(world, ids, by_bicycle=True))


def plan_rides(world: World) -> None:
    if len(ids := _starting(world, Way.TRANSIT)):
        passengers.fall_back(world, ids, world.citizens.setback[ids])


def _starting(world: World, *ways: Way) -> Ints:
    ids = np.flatnonzero(world.citizens.activity == Activity.STARTING.value)
    return ids[(world.citizens.way[ids, None] == ways).any(1)] if len(ids) else ids


def _those_with_routes(world: World, ids: Ints, by_bicycle: bool) -> tuple[Ints, Routes]:
    """The others are left to try public transport."""
    found, setbacks = _routes(world, ids, by_bicycle)
    going = setbacks == Setback.NONE.value
    world.citizens.set(ids[~going], way=Way.TRANSIT, setback=setbacks[~going])
    return ids[going], found.only(going)


def _set_out(world: World, ids: Ints) -> None:
    citizens, goals = world.citizens, routine.next_goals(world, ids)
    staying = goals == citizens.place[ids]
    if staying.any():
        routine.settle(world, ids[staying])
    ids = ids[~staying]
    citizens.set(ids, origin=citizens.place[ids], goal=goals[~staying], set_out=world.second)
    citizens.chances[ids] = modes.chances_for(world, ids)
    mode = modes.modes_of(world, ids)
    np.add.at(world.ages.rolled, (citizens.age[ids], mode), 1)
    citizens.set(ids, way=mode, setback=Setback.NONE, failure=Failure.NONE)
    citizens.set(ids, legs=0, walks=0, rides_made=0, fare_paid=0)
    trips.begin(world, ids, Activity.STARTING, NEVER)


def _routes(world: World, ids: Ints, by_bicycle: bool) -> tuple[Routes, Ints]:
    """Each citizen's route, and the `Setback` that keeps them from taking it."""
    origins, goals = world.citizens.origin[ids], world.citizens.goal[ids]
    found = wayfinding.routes(world, origins, wayfinding.trips_to(goals, ids, by_bicycle))
    setbacks = np.where(found.start, Setback.NONE.value, Setback.NO_PATH.value)
    start, end = wayfinding.doorsteps(world, np.append(origins, goals)).reshape(2, -1)
    setbacks[(start == end) & (start != NOWHERE)] = Setback.NEXT_DOOR.value
    able = np.flatnonzero(setbacks == Setback.NONE.value)
    if world.setup.responsive and not by_bicycle and len(able):
        riding, felt = passengers.compare_journeys(world, ids[able])
        able = able[riding]
        won_over = modes.leave_the_car(world, ids[able], found.millis[able], felt[riding])
        setbacks[able[won_over]] = Setback.TRANSIT_COMPARED_WELL.value
    return found, setbacks
