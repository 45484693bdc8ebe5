"""A trip from door to door. Each one begun ends as arrived or abandoned."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.travel import Mode
from ttdlike.sim import routine
from ttdlike.sim.journeys import NEAR_TILES, WALK_SECONDS_PER_TILE, Planner
from ttdlike.sim.modes import roll_modes
from ttdlike.sim.streets import Streets
from ttdlike.world.tables import Activity
from ttdlike.world.world import World

PATIENCE_SECONDS = 300
_SECONDS_PER_TILE = np.array([2, 2, 2, 4, WALK_SECONDS_PER_TILE])  # by Mode


def move_citizens_on(world: World) -> None:
    """Act for everyone whose present activity has run its time."""
    citizens = world.citizens
    due = np.flatnonzero(citizens.due <= world.second)
    activity = citizens.activity[due]
    for ending, act in (
        (Activity.INDOORS, _set_out),
        (Activity.ARRIVING, _arrive),
        (Activity.TO_STOP, wait_for_ride),
        (Activity.WAITING, abandon),
    ):
        if len(ids := due[activity == ending.value]):
            act(world, ids)


def wait_for_ride(world: World, ids: Ints) -> None:
    """Have citizens queue at their stop, or give up if no line leads on from it any more."""
    citizens, planner = world.citizens, world.cached(Planner)
    ends = zip(citizens.stop[ids].tolist(), citizens.last_stop[ids].tolist(), strict=True)
    alight = np.array([planner.next_alight(stop, last_stop) for stop, last_stop in ends], int)
    due = world.second + PATIENCE_SECONDS
    citizens.set(ids, activity=Activity.WAITING, alight=alight, vehicle=0, due=due)
    abandon(world, ids[alight == 0])


def go_on_from_stop(world: World, ids: Ints) -> None:
    """Have citizens who just got off walk to their goal, or change."""
    citizens, stops = world.citizens, world.stops
    last = citizens.stop[ids] == citizens.last_stop[ids]
    walkers = ids[last]
    stop = citizens.stop[walkers]
    tiles = _tiles_apart(world, stops.x[stop] * world.size + stops.y[stop], citizens.goal[walkers])
    due = world.second + tiles * WALK_SECONDS_PER_TILE
    citizens.set(walkers, activity=Activity.ARRIVING, due=due, vehicle=0)
    wait_for_ride(world, ids[~last])


def abandon(world: World, ids: Ints) -> None:
    """The traveller vanishes, and the citizen carries on the day from the goal."""
    _finish(world, ids, world.trips.abandoned)


def _arrive(world: World, ids: Ints) -> None:
    _finish(world, ids, world.trips.arrived)


def _finish(world: World, ids: Ints, tally: Ints) -> None:
    if len(ids):
        citizens = world.citizens
        np.add.at(tally, citizens.age[ids], 1)
        citizens.place[ids] = citizens.goal[ids]
        routine.settle(world, ids)


def _set_out(world: World, ids: Ints) -> None:
    citizens = world.citizens
    citizens.goal[ids] = routine.next_goals(world, ids)
    staying = citizens.goal[ids] == citizens.place[ids]
    if staying.any():
        routine.settle(world, ids[staying])
    ids = ids[~staying]

    origin, goal, age = citizens.place[ids], citizens.goal[ids], citizens.age[ids]
    encouraged = world.tiles.cycling.ravel()[origin] != 0
    mode = roll_modes(age, encouraged, world.setup.seed, world.second, ids)
    np.add.at(world.trips.rolled, (age, mode), 1)
    mode[~world.cached(Streets).join(origin, goal)] = Mode.NONE

    tiles = _tiles_apart(world, origin, goal)
    due = world.second + tiles * _SECONDS_PER_TILE[mode]
    citizens.set(ids, activity=Activity.ARRIVING, due=due)
    needs_ride = (mode == Mode.NONE.value) & (tiles > NEAR_TILES)
    _head_for_stops(world, ids[needs_ride], tiles[needs_ride])


def _head_for_stops(world: World, ids: Ints, tiles: Ints) -> None:
    citizens, planner = world.citizens, world.cached(Planner)
    unserved = []
    for citizen, distance in zip(ids.tolist(), tiles.tolist(), strict=True):
        journey = planner.plan(citizens.place.item(citizen), citizens.goal.item(citizen), distance)
        if journey is None:
            unserved.append(citizen)
            continue
        due = world.second + journey.tiles_to_stop * WALK_SECONDS_PER_TILE
        citizens.set(
            citizen,
            activity=Activity.TO_STOP,
            due=due,
            stop=journey.board,
            last_stop=journey.last_stop,
        )
    abandon(world, np.array(unserved, int))


def _tiles_apart(world: World, origins: Ints, goals: Ints) -> Ints:
    difference = np.subtract(np.divmod(origins, world.size), np.divmod(goals, world.size))
    distance: Ints = abs(difference).sum(0)
    return distance
