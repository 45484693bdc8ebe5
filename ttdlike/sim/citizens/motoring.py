"""Citizens' cars and taxis joining and leaving the traffic. On the road they drive as buses do."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.models import AnyKind
from ttdlike.content.travel import Way
from ttdlike.language import english
from ttdlike.sim.citizens import passengers, trips
from ttdlike.sim.roads import wayfinding
from ttdlike.sim.roads.route_search import NO_TURNS
from ttdlike.sim.roads.wayfinding import Routes
from ttdlike.sim.traffic import cars
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.state.people import NEVER, Activity, Setback
from ttdlike.world.state.transport import BEHIND, REAR
from ttdlike.world.world import World

# After waiting for this many seconds, a driver leaves the car.
_PATIENCE_TO_PULL_OUT, _PATIENCE_IN_A_QUEUE = 240, 180
_LONGEST_TRIP = 1_500
_SECONDS_BEFORE_TURNING_ROUND = 100  # at the kerb, to try the other direction

_KINDS: dict[int, AnyKind] = {
    Way.CAR: "car",
    Way.ELECTRIC: english("electric car"),
    Way.TAXI: "taxi",
}


def longest_trip(world: World) -> int:
    """The seconds after which a driver or a cyclist gives up."""
    return _LONGEST_TRIP * world.setup.scale.day_stretch


def get_in(world: World, ids: Ints, routes: Routes) -> None:
    if not len(ids):
        return
    models, ways = np.zeros(len(ids), int), world.citizens.way[ids]
    for way in set(ways.tolist()):
        models[ways == way] = cars.models_for(world, _KINDS[way], ids[ways == way])
    waiting = cars.put_at_kerb(world, routes, models)
    world.vehicles.driver[waiting] = ids
    trips.begin(world, ids, Activity.DRIVING, longest_trip(world))


def lose_patience(world: World) -> None:
    vehicles = world.vehicles
    ids = np.flatnonzero(vehicles.driver != 0)
    driven_for = world.second - world.citizens.since[vehicles.driver[ids]]
    stuck = (vehicles.path[ids, REAR] == 0) & (driven_for == _SECONDS_BEFORE_TURNING_ROUND)
    for car in ids[stuck].tolist():
        if row := wayfinding.facing_the_other_way(world, vehicles.path.item(car, BEHIND)):
            vehicles.path[car, BEHIND], vehicles.route[car] = row, NO_TURNS
    patience = np.where(vehicles.path[ids, REAR], longest_trip(world), _PATIENCE_TO_PULL_OUT)
    fed_up = driven_for > patience
    fed_up |= vehicles.waited[ids] > _PATIENCE_IN_A_QUEUE * STEPS_PER_SECOND
    leave(world, ids[fed_up], Setback.JAM)


def start_again(world: World, changed: Bools) -> None:
    """Have the drivers who were waiting to pull out onto these segments look for a new route."""
    vehicles = world.vehicles
    ids = np.flatnonzero(changed[vehicles.path[:, BEHIND]] & (vehicles.path[:, REAR] == 0))
    drivers, flows = vehicles.driver[ids], vehicles.flow[ids]
    trips.begin(world, drivers[drivers != 0], Activity.STARTING, NEVER)
    np.add.at(world.flows.waiting, flows[flows != 0], 1)
    cars.take_off(world, ids)


def leave(world: World, ids: Ints, setback: Setback) -> None:
    """Take cars off the road. Drivers who are not at their goal go on without them."""
    if not len(ids):
        return
    vehicles = world.vehicles
    drivers, rows = vehicles.driver[ids], vehicles.path[ids, REAR]
    rows = np.where(rows, rows, vehicles.path[ids, BEHIND])
    cars.take_off(world, ids)
    end_drive(world, drivers[drivers != 0], rows[drivers != 0], setback)


def end_drive(world: World, ids: Ints, rows: Ints, setback: Setback) -> None:
    if not len(ids):
        return
    citizens, segments = world.citizens, world.segments
    citizens.place[ids] = segments.x[rows] * world.size + segments.y[rows]
    there = citizens.place[ids] == wayfinding.doorsteps(world, citizens.goal[ids])
    trips.arrive(world, ids[there])
    passengers.fall_back(world, ids[~there], setback)
