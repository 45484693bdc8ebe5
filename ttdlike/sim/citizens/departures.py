"""Citizens setting out: rolling for a vehicle, and then finding a route or planning a journey."""

from collections import defaultdict

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.travel import Way
from ttdlike.sim.citizens import cycling, modes, motoring, passengers, routine, trips
from ttdlike.sim.roads.wayfinding import CarRoute, Wayfinders
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.people import NEVER, Activity, Failure, Setback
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


def find_routes(world: World) -> None:
    """A share of the citizens have their turn each step, so that the searches are spread out."""
    citizens, first = world.citizens, world.millis // STEP_MILLIS % STEPS_PER_SECOND
    starting = np.flatnonzero(citizens.activity[first::STEPS_PER_SECOND] == Activity.STARTING.value)
    if not len(starting):
        return
    ids, finders = first + starting * STEPS_PER_SECOND, world.cached(Wayfinders)
    way = citizens.way[ids]
    without: dict[Setback, list[int]] = defaultdict(list)
    without[Setback.NONE] = ids[way == Way.TRANSIT.value].tolist()
    drives: dict[int, CarRoute] = {}
    for citizen in ids[way != Way.TRANSIT.value].tolist():
        if isinstance(route := _route(world, citizen), Setback):
            without[route].append(citizen)
        elif citizens.way.item(citizen) == Way.BIKE:
            cycling.mount(world, citizen, finders.bicycle.first_row(route), route.turns)
        else:
            drives[citizen] = route
    if drives and world.setup.responsive:
        without[Setback.TRANSIT_COMPARED_WELL] = _won_over(world, drives)
        for citizen in without[Setback.TRANSIT_COMPARED_WELL]:
            del drives[citizen]
    for citizen, route in drives.items():
        motoring.get_in(world, citizen, finders.car.first_row(route), route.turns)
    setbacks = np.repeat(list(without), list(map(len, without.values())))
    on_foot = [citizen for each in without.values() for citizen in each]
    passengers.fall_back(world, np.array(on_foot, int), setbacks)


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


def _route(world: World, citizen: int) -> CarRoute | Setback:
    citizens, finders = world.citizens, world.cached(Wayfinders)
    finder = finders.bicycle if citizens.way.item(citizen) == Way.BIKE else finders.car
    origin, goal = citizens.origin.item(citizen), citizens.goal.item(citizen)
    if (doorstep := finder.doorstep(origin)) and doorstep == finder.doorstep(goal):
        return Setback.NEXT_DOOR
    return finder.route(origin, goal, citizen) or Setback.NO_PATH


def _won_over(world: World, drives: dict[int, CarRoute]) -> list[int]:
    """The drivers who compare the two journeys and take public transport."""
    ids, millis = np.array([(citizen, route.millis) for citizen, route in drives.items()]).T
    riding, felt = passengers.compare_journeys(world, ids)
    ids = ids[riding]
    won: list[int] = ids[modes.leave_the_car(world, ids, millis[riding], felt[riding])].tolist()
    return won
