"""Cyclists. They ride in the gutter, so they need no place in a queue and move a tile at a time.

Motor traffic slows to pass them. They wait behind a bus at the kerb and at a closed level
crossing, and give way at junctions.
"""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.geometry.lanes import CONFLICTS, MOVE
from ttdlike.sim.citizens import trips
from ttdlike.sim.citizens.motoring import LONGEST_TRIP, end_drive
from ttdlike.sim.roads.physics import CLIMB
from ttdlike.sim.roads.wayfinding import Wayfinders
from ttdlike.sim.traffic import junctions
from ttdlike.sim.traffic.level_crossings import closed_nodes
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.people import Activity, Setback
from ttdlike.world.transport import REAR
from ttdlike.world.world import World

_STEPS_PER_TURN = 3
# These speeds are in mm a second.
_SLOWEST, _SPREAD, _LOST_UPHILL = 4_200, 1_600, 1_700
_PATIENCE_STEPS = 12 * STEPS_PER_SECOND


def mount(world: World, citizen: int, row: int, turns: int) -> None:
    cyclists = world.cyclists
    free = np.flatnonzero(cyclists.citizen == 0)[1:]
    cyclist = int(free[0]) if len(free) else cyclists.append()
    cyclists.set(cyclist, citizen=citizen, onward=row, route=turns)
    trips.begin(world, citizen, Activity.CYCLING, LONGEST_TRIP)
    _enter_next(world, np.array([cyclist]))


def ride(world: World) -> None:
    cyclists, step = world.cyclists, world.millis // STEP_MILLIS
    if step % _STEPS_PER_TURN:
        return
    due = np.flatnonzero((cyclists.leaves <= step) & (cyclists.citizen != 0))
    if not len(due):
        return
    weary = world.citizens.due[cyclists.citizen[due]] <= world.second
    ending = weary | (cyclists.onward[due] == 0)
    _enter_next(world, due[~ending & ~_must_wait(world, due, step)])
    if len(done := due[ending]):
        citizens, rows = cyclists.citizen[done], cyclists.segment[done]
        cyclists.set(done, citizen=0, segment=0, onward=0, route=0, entered=0, leaves=0)
        end_drive(world, world.cached(Wayfinders).bicycle, citizens, rows, Setback.NO_PATH)


def _must_wait(world: World, ids: Ints, step: int) -> Bools:
    segments, vehicles, rows = world.segments, world.vehicles, world.cyclists.onward[ids]
    node = segments.node[rows]
    crossed = junctions.moves_held(world)[node] & CONFLICTS[MOVE[segments.shape[rows]]] != 0
    at_kerb = np.isin(segments.lane[rows], segments.lane[vehicles.path[vehicles.dwell > 0, REAR]])
    patient = step - world.cyclists.leaves[ids] < _PATIENCE_STEPS
    waits: Bools = (crossed | at_kerb) & patient | np.isin(node, closed_nodes(world))
    return waits


def _enter_next(world: World, ids: Ints) -> None:
    if not len(ids):
        return
    cyclists, segments, step = world.cyclists, world.segments, world.millis // STEP_MILLIS
    rows, citizens = cyclists.onward[ids], cyclists.citizen[ids]
    speed = _SLOWEST + citizens * 37 % _SPREAD - CLIMB[segments.shape[rows]] * _LOST_UPHILL
    steps = segments.length[rows] * STEPS_PER_SECOND // speed + _STEPS_PER_TURN // 2
    leaves = step + steps.astype(np.int64)
    turns = cyclists.route[ids].tolist()
    found = map(world.cached(Wayfinders).bicycle.onward, rows.tolist(), turns, citizens.tolist())
    onward, route = np.array(list(found)).T
    cyclists.set(ids, segment=rows, onward=onward, route=route)
    cyclists.set(ids, entered=step, leaves=leaves - leaves % _STEPS_PER_TURN)
