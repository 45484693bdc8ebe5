"""Citizens setting out: rolling for a vehicle, and then finding a route or planning a journey."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.travel import Way
from ttdlike.sim.citizens import cycling, modes, motoring, passengers, routine, trips
from ttdlike.sim.roads import wayfinding
from ttdlike.sim.roads.wayfinding import NOWHERE, Routes
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.state.people import NEVER, Activity, Failure, Setback
from ttdlike.world.world import World

# Those on foot come last, since anyone who finds no route joins them.
_TURNS = (), (Way.CAR, Way.ELECTRIC, Way.TAXI), (Way.BIKE,), (Way.TRANSIT,), ()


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


def find_routes(world: World) -> None:
    """Each way of travelling has its own step of the second, which spreads out the searches."""
    citizens, turn = world.citizens, _TURNS[world.millis // STEP_MILLIS % STEPS_PER_SECOND]
    if not turn:
        return
    ids = np.flatnonzero(citizens.activity == Activity.STARTING.value)
    if not len(ids := ids[(citizens.way[ids, None] == turn).any(1)]):
        return
    if Way.TRANSIT in turn:
        passengers.fall_back(world, ids, citizens.setback[ids])
        return
    cycles = Way.BIKE in turn
    found, setbacks = _routes(world, ids, cycles)
    going = setbacks == Setback.NONE.value
    (cycling.mount if cycles else motoring.get_in)(world, ids[going], found.only(going))
    citizens.set(ids[~going], way=Way.TRANSIT, setback=setbacks[~going])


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
