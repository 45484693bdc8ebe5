"""A trip from door to door. Each one begun ends as arrived or abandoned.

INDOORS -> STARTING -> DRIVING or CYCLING ---------------------> INDOORS
   |          |           |
   +----------+-----------+--> TO_STOP -> WAITING <-> RIDING -> WALKING -> INDOORS
             fall back    +--> WALKING, when it is near
"""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.travel import Mode, Way
from ttdlike.sim.citizens import modes, routine
from ttdlike.sim.journeys.planner import NEAR_TILES, WALK_SECONDS_PER_TILE, Planner
from ttdlike.world.clock import DAY
from ttdlike.world.lookup import places_apart
from ttdlike.world.people import NEVER, Activity, Failure, Setback
from ttdlike.world.world import World

PATIENCE_SECONDS = 300


def move_citizens_on(world: World) -> None:
    """Act for everyone whose present activity has run its time."""
    citizens = world.citizens
    due = np.flatnonzero(citizens.due <= world.second)
    activity = citizens.activity[due]
    for ending, act in (
        (Activity.INDOORS, _set_out),
        (Activity.WALKING, arrive),
        (Activity.TO_STOP, wait_for_ride),
        (Activity.WAITING, _lose_patience),
    ):
        if len(ids := due[activity == ending.value]):
            act(world, ids)


def begin(world: World, ids: Ints | int, activity: Activity, seconds: Ints | int) -> None:
    world.citizens.set(ids, activity=activity, since=world.second, due=world.second + seconds)


def arrive(world: World, ids: Ints) -> None:
    if not len(ids):
        return
    citizens, way = world.citizens, world.citizens.way[ids]
    np.add.at(world.ages.ended, (citizens.age[ids], way), 1)
    for tally, kind in ((world.towns.carried, Way.TRANSIT), (world.towns.let_down, Way.ABANDONED)):
        np.add.at(tally, citizens.town[ids], way == kind.value)
    at_work = citizens.goal[ids] == world.buildings.place[citizens.work[ids]]
    first_today = at_work & (citizens.commute[ids] == 0)
    citizens.commute[ids[first_today]] = 1 + way[first_today]
    citizens.place[ids] = citizens.goal[ids]
    routine.settle(world, ids)


def abandon(world: World, ids: Ints, failure: Failure) -> None:
    """The traveller vanishes, and the citizen carries on the day from the goal."""
    if len(ids):
        citizens = world.citizens
        ends = np.stack([citizens.origin[ids], citizens.goal[ids]], 1)
        citizens.set(ids, unserved=ends, unserved_until=world.second + DAY)
        citizens.set(ids, way=Way.ABANDONED, failure=failure)
        arrive(world, ids)


def fall_back(world: World, ids: Ints, setback: Setback) -> None:
    """Go on from where they are without a vehicle: on foot, by public transport, or not at all."""
    if not len(ids):
        return
    citizens, planner = world.citizens, world.cached(Planner)
    citizens.setback[ids] = setback
    near = places_apart(world, citizens.place[ids], citizens.goal[ids]) <= NEAR_TILES
    citizens.way[ids] = np.where(near, Way.WALK, Way.TRANSIT)
    _walk_to_goal(world, ids[near])
    ids = ids[~near]
    ends = zip(citizens.place[ids].tolist(), citizens.goal[ids].tolist(), strict=True)
    planned = np.array([planner.plan(*each) or (0, 0, 0, 0) for each in ends], int).reshape(-1, 4)
    board, last_stop, tiles_to_stop, _ = planned.T
    citizens.set(ids, stop=board, last_stop=last_stop)
    begin(world, ids, Activity.TO_STOP, tiles_to_stop * WALK_SECONDS_PER_TILE)
    abandon(world, ids[board == 0], Failure.NO_SERVICE)


def wait_for_ride(world: World, ids: Ints) -> None:
    """Have citizens queue at their stop, or give up if no line leads on from it any more."""
    citizens, planner = world.citizens, world.cached(Planner)
    ends = zip(citizens.stop[ids].tolist(), citizens.last_stop[ids].tolist(), strict=True)
    alight = np.array([planner.next_alight(stop, last_stop) for stop, last_stop in ends], int)
    citizens.set(ids, alight=alight, vehicle=0)
    begin(world, ids, Activity.WAITING, PATIENCE_SECONDS)
    abandon(world, ids[alight == 0], Failure.LINE_GONE)


def go_on_from_stop(world: World, ids: Ints, stop: int) -> None:
    """Have citizens who just got off walk to their goal, or change."""
    citizens = world.citizens
    citizens.set(ids, stop=stop, place=world.place_of(world.stops.tile(stop)), vehicle=0)
    last = citizens.last_stop[ids] == stop
    _walk_to_goal(world, ids[last])
    if not last.all():
        wait_for_ride(world, ids[~last])


def _walk_to_goal(world: World, ids: Ints) -> None:
    tiles = places_apart(world, world.citizens.place[ids], world.citizens.goal[ids])
    begin(world, ids, Activity.WALKING, tiles * WALK_SECONDS_PER_TILE)


def _lose_patience(world: World, ids: Ints) -> None:
    np.add.at(world.stops.gave_up, world.citizens.stop[ids], 1)
    abandon(world, ids, Failure.WAITED_TOO_LONG)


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
    begin(world, ids, Activity.STARTING, NEVER)
    fall_back(world, ids[mode == Mode.NONE.value], Setback.NONE)
