"""Cyclists. They ride in the gutter, so they need no place in a queue and move a tile at a time.

Motor traffic slows to pass them. They wait behind a bus at the kerb, at a red light and at a
closed level crossing, and give way at junctions.
"""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.geometry.conflicts import MOVE
from ttdlike.geometry.lanes import ENTRY
from ttdlike.sim.citizens import trips
from ttdlike.sim.citizens.motoring import end_drive, longest_trip
from ttdlike.sim.roads import wayfinding
from ttdlike.sim.roads.physics import CLIMB
from ttdlike.sim.roads.route_search import ENDED
from ttdlike.sim.roads.wayfinding import Routes
from ttdlike.sim.traffic.drivers.streets import Layout, Streets
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.state.people import Activity, Setback
from ttdlike.world.state.traffic import Junction
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

# These speeds are in mm a second.
_SLOWEST, _SPREAD, _LOST_UPHILL = 4_200, 1_600, 1_700
_PATIENCE_STEPS = 12 * STEPS_PER_SECOND


def mount(world: World, citizens: Ints, routes: Routes) -> None:
    if not len(citizens):
        return
    cyclists = world.cyclists
    ids = np.flatnonzero(cyclists.citizen == 0)[1 : 1 + len(citizens)]
    if more := len(citizens) - len(ids):
        ids = np.append(ids, cyclists.append(more) + np.arange(more))
    rows = wayfinding.first_rows(world, routes)
    cyclists.set(ids, citizen=citizens, onward=rows, route=routes.turns)
    trips.begin(world, citizens, Activity.CYCLING, longest_trip(world))
    _enter_next(world, ids)


def ride(world: World, streets: Streets) -> None:
    cyclists, step = world.cyclists, world.millis // STEP_MILLIS
    going_on = (cyclists.citizen != 0) & (cyclists.onward != 0)
    if len(due := np.flatnonzero(going_on & (cyclists.leaves <= step))):
        _enter_next(world, due[~_must_wait(world, streets, due, step)])


def look_ahead(world: World) -> None:
    """Once a second, cyclists choose their next segments, or dismount if there is none."""
    cyclists, step = world.cyclists, world.millis // STEP_MILLIS
    if not len(riding := np.flatnonzero(cyclists.citizen != 0)):
        return
    ids = riding[cyclists.onward[riding] == 0]
    _choose_onward(world, ids[cyclists.route[ids] != ENDED])
    ended = ids[(cyclists.onward[ids] == 0) & (cyclists.leaves[ids] <= step)]
    weary = riding[world.citizens.due[cyclists.citizen[riding]] <= world.second]
    if len(done := np.union1d(ended, weary)):
        citizens, rows = cyclists.citizen[done], cyclists.segment[done]
        cyclists.set(done, citizen=0, segment=0, onward=0, route=0, entered=0, leaves=0)
        end_drive(world, citizens, rows, Setback.NO_PATH)


def _must_wait(world: World, streets: Streets, ids: Ints, step: int) -> Bools:
    segments, vehicles, rows = world.segments, world.vehicles, world.cyclists.onward[ids]
    number, shape = world.cached(Layout).junction_of[segments.node[rows]], segments.shape[rows]
    junction = streets.junctions[number]
    crossed = (streets.barred[number, -1] >> MOVE[shape] & 1 != 0) & (number != 0)
    calling = np.zeros(len(streets.lane_index) // 2, bool)
    calling[segments.lane[vehicles.path[vehicles.dwell > 0, REAR]] >> 1] = True
    patient = step - world.cyclists.leaves[ids] < _PATIENCE_STEPS
    red = (junction["kind"] == Junction.SIGNALS.value) & (junction["green"] != 1 + ENTRY[shape] % 2)
    closed = (junction["kind"] == Junction.LEVEL_CROSSING.value) & crossed
    # Actuated signals do not detect a bicycle, and would keep one waiting on an empty road.
    red &= patient | ~junction["actuated"]
    waits: Bools = (crossed | calling[segments.lane[rows] >> 1]) & patient | red | closed
    return waits


def _enter_next(world: World, ids: Ints) -> None:
    if not len(ids):
        return
    cyclists, segments, step = world.cyclists, world.segments, world.millis // STEP_MILLIS
    rows, citizens = cyclists.onward[ids], cyclists.citizen[ids]
    speed = _SLOWEST + citizens * 37 % _SPREAD - CLIMB[segments.shape[rows]] * _LOST_UPHILL
    steps = (segments.length[rows] * STEPS_PER_SECOND + speed // 2) // speed
    cyclists.set(ids, segment=rows, onward=0, entered=step, leaves=step + steps.astype(np.int64))


def _choose_onward(world: World, ids: Ints) -> None:
    cyclists, citizens = world.cyclists, world.cyclists.citizen[ids]
    path, route = np.zeros((len(ids), REAR + 2), np.int32), cyclists.route[ids]
    path[:, REAR] = cyclists.segment[ids]
    rides = wayfinding.trips_to(world.citizens.goal[citizens], citizens, by_bicycle=True)
    wayfinding.lay_paths(world, rides, np.arange(len(ids)), path, route)
    cyclists.set(ids, onward=path[:, -1], route=route)
