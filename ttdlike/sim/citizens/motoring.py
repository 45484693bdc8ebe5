"""Citizens' cars and taxis joining and leaving the traffic. On the road they drive as buses do."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.models import AnyKind
from ttdlike.content.travel import Way
from ttdlike.sim.citizens import passengers, trips
from ttdlike.sim.roads.physics import GAP, Specs, braking_distance
from ttdlike.sim.roads.wayfinding import Wayfinder, Wayfinders
from ttdlike.sim.traffic import paths
from ttdlike.sim.traffic.lookahead import Lookahead, slots_from
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import STEPS_PER_SECOND, today
from ttdlike.world.people import NEVER, Activity, Setback
from ttdlike.world.transport import BEHIND, REAR
from ttdlike.world.world import World

# After waiting for this many seconds, a driver leaves the car.
_PATIENCE_TO_PULL_OUT, _PATIENCE_IN_A_QUEUE = 90, 75
LONGEST_TRIP = 1_500

_KINDS: dict[int, AnyKind] = {Way.CAR: "car", Way.ELECTRIC: "electric car", Way.TAXI: "taxi"}
_OLDEST_CAR_YEARS = 12
_GIVE_WAY_STEPS, _GIVE_WAY_MM = 20 * STEPS_PER_SECOND, 80_000


def get_in(world: World, citizen: int, row: int, turns: int) -> None:
    """The car waits beside the road, with only its BEHIND slot filled, until there is a gap."""
    vehicles = world.vehicles
    free = vehicles.free_rows()
    vehicle = int(free[0]) if len(free) else vehicles.append()
    vehicles.set(vehicle, driver=citizen, model=_model(world, citizen), route=turns)
    vehicles.path[vehicle, BEHIND] = row
    trips.begin(world, citizen, Activity.DRIVING, LONGEST_TRIP)


def pull_out(world: World) -> None:
    vehicles, citizens = world.vehicles, world.citizens
    cars = np.flatnonzero(vehicles.driver)
    driven_for = world.second - citizens.since[vehicles.driver[cars]]
    beside = vehicles.path[cars, REAR] == 0
    fed_up = driven_for > np.where(beside, _PATIENCE_TO_PULL_OUT, LONGEST_TRIP)
    fed_up |= vehicles.waited[cars] > _PATIENCE_IN_A_QUEUE * STEPS_PER_SECOND
    leave(world, cars[fed_up], Setback.JAM)
    if not len(cars := cars[beside & ~fed_up]):
        return
    lanes, first = np.unique(world.segments.lane[vehicles.path[cars, BEHIND]], return_index=True)
    longest = int(world.cached(Specs).length[vehicles.model[cars]].max())
    for car in cars[first[~np.isin(lanes, _busy_lanes(world, longest))]].tolist():
        vehicles.path[car, REAR] = vehicles.path[car, BEHIND]
        paths.fill(world, car, REAR + 1)


def start_again(world: World, changed: Bools) -> None:
    """Have the drivers who were waiting to pull out onto these segments look for a new route."""
    vehicles = world.vehicles
    cars = np.flatnonzero(changed[vehicles.path[:, BEHIND]] & (vehicles.path[:, REAR] == 0))
    trips.begin(world, vehicles.driver[cars], Activity.STARTING, NEVER)
    vehicles.set(cars, driver=0, route=0, path=0)


def leave(world: World, cars: Ints, setback: Setback) -> None:
    """Take cars off the road. Drivers who are not at their goal go on without them."""
    if not len(cars):
        return
    vehicles = world.vehicles
    drivers, rows = vehicles.driver[cars], vehicles.path[cars, REAR]
    rows = np.where(rows, rows, vehicles.path[cars, BEHIND])
    vehicles.set(cars, driver=0, route=0, path=0, along=0, speed=0, cleared=0, waited=0)
    end_drive(world, world.cached(Wayfinders).car, drivers, rows, setback)


def end_drive(world: World, finder: Wayfinder, ids: Ints, rows: Ints, setback: Setback) -> None:
    citizens, segments = world.citizens, world.segments
    citizens.place[ids] = segments.x[rows] * world.size + segments.y[rows]
    ends = zip(citizens.place[ids].tolist(), citizens.goal[ids].tolist(), strict=True)
    there = np.array([world.tile_at(place) == finder.doorstep(goal) for place, goal in ends])
    trips.arrive(world, ids[there])
    passengers.fall_back(world, ids[~there], setback)


def _busy_lanes(world: World, car_mm: int) -> Ints:
    """The lanes that a car must not pull out into.

    A lane is busy if a vehicle is on its start, could not stop short of it, has claimed it or is
    waiting for it.
    """
    if not len(ids := world.vehicles.on_road()):
        return ids
    lookahead = Lookahead(world, ids)
    reach = lookahead.length + braking_distance(lookahead.speed) + GAP
    close = (lookahead.start < reach) & (lookahead.start > -(car_mm + GAP))
    claimed = ~slots_from(lookahead.cleared + 1) & (lookahead.start > 0)
    # Without this, cars from the kerb would take each gap before a waiting bus could fit in it.
    overdue = (world.vehicles.waited[ids] > _GIVE_WAY_STEPS) & (lookahead.to_junction == 0)
    awaited = overdue & (lookahead.start < _GIVE_WAY_MM)
    lanes: Ints = lookahead.lane[close | claimed | awaited]
    return lanes


def _model(world: World, citizen: int) -> int:
    """The model of a citizen's car: the newest there was when they bought it."""
    kind = _KINDS[world.citizens.way.item(citizen)]
    year = today(world).year - citizen % _OLDEST_CAR_YEARS
    models = world.cached(_car_models)[kind]
    return max(models[:1] + [model for model in models if model[0] <= year], default=(0, 0))[1]


@kept_until(Edit.EVERYTHING)
def _car_models(world: World) -> dict[AnyKind, list[tuple[int, int]]]:
    """(year, model), oldest first. Packs bring hundreds of others that no trip should look at."""
    return {
        kind: sorted((m.year, index) for index, m in enumerate(world.models) if m.kind == kind)
        for kind in _KINDS.values()
    }
