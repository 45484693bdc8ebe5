"""One step of driving, for every vehicle at once."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.sim.citizens import cycling, motoring
from ttdlike.sim.electric import batteries, poles
from ttdlike.sim.electric.overhead import Overhead
from ttdlike.sim.roads.physics import (
    CLIMB,
    Specs,
    braking_distance,
    kmh_to_speed,
    speed_to_stop_within,
)
from ttdlike.sim.traffic import gridlock, junctions, paths
from ttdlike.sim.traffic.lookahead import FAR, Outlook
from ttdlike.sim.transit import depots, stops
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.people import Setback
from ttdlike.world.transport import REAR
from ttdlike.world.world import World

_PASSING_A_CYCLIST = int(braking_distance(np.array(kmh_to_speed(30))))
_THROUGH_A_SWITCH = int(braking_distance(np.array(poles.SWITCH_SPEED)))


def drive(world: World) -> None:
    vehicles = world.vehicles
    ids = vehicles.on_road()
    if not len(ids):
        return
    outlook = Outlook(world, ids)
    junctions.admit(world, outlook)

    limit = outlook.own_limit()
    speed = np.minimum(_flat_out(world, outlook), _safe_speed(world, outlook, limit))
    # Whatever the speeds say, nobody moves further than the room there is.
    speed = np.minimum(speed, np.minimum(limit, outlook.gap).astype(np.int64) * STEPS_PER_SECOND)
    stride = speed // STEPS_PER_SECOND

    dwell = vehicles.dwell.take(ids)
    vehicles.speed[ids] = speed
    vehicles.along[ids] = along = stride - outlook.start[0]
    vehicles.dwell[ids] = np.maximum(dwell - 1, 0)
    vehicles.waited[ids] = (vehicles.waited.take(ids) + 1) * ((stride == 0) & (dwell == 0))

    onward = ids[along >= outlook.start[1] - outlook.start[0]]
    if len(onward):
        paths.shift(world, onward)
        _pass_under_wires(world, onward)
    arrivals = ids[(stride > 0) & (stride == outlook.to_call)]
    if len(arrivals := arrivals[vehicles.path[arrivals, REAR] != 0]):
        stops.call_at_stops(world, arrivals)
        poles.tend_at_stops(world, arrivals)
    if world.millis % 1000 == 0:
        held_up = ids[vehicles.waited[ids] > 0]
        np.add.at(world.segments.delay, vehicles.path[held_up, REAR], 1)
        gridlock.clear(world, outlook)
        at_the_end = (outlook.to_end == stride) & (vehicles.driver[ids] != 0)
        motoring.leave(world, ids[at_the_end], Setback.NO_PATH)
        depots.take_in(world)


def _pass_under_wires(world: World, ids: Ints) -> None:
    if world.setup.dewirement:
        poles.risk_switches(world, ids)
    if len(ids := ids[world.cached(Specs).battery_wh[world.vehicles.model[ids]] > 0]):
        for flat in batteries.leave_tiles(world, ids).tolist():
            depots.recover(world, flat)


def _flat_out(world: World, outlook: Outlook) -> Ints:
    middle = (outlook.start[1] <= outlook.length >> 1) * len(outlook.ids) + outlook.each
    faster = world.cached(Specs).flat_out(
        outlook.model,
        outlook.speed,
        world.vehicles.load.take(outlook.ids),
        CLIMB.take(outlook.shape.take(middle)),
        world.segments.grip.take(outlook.path.take(middle)),
    )
    return poles.held_back(world, outlook.ids, outlook.speed, faster)


def _safe_speed(world: World, outlook: Outlook, limit: Ints) -> Ints:
    """The fastest that still lets each brake for bends, limits, stop lines and its leader."""
    to_segment = np.maximum(outlook.start - outlook.length, 0)
    allowed = world.segments.braking.take(outlook.path, mode="wrap")
    if len(world.cyclists) > 1:
        shared = cycling.lanes_shared(world).take(outlook.lane)
        np.minimum(allowed, ~shared * FAR + _PASSING_A_CYCLIST, out=allowed)
    if (careful := poles.easing_off(world, outlook.ids)).any():
        switch = world.cached(Overhead).of_segments().switch.take(outlook.path)
        np.minimum(allowed, ~(switch & careful) * FAR + _THROUGH_A_SWITCH, out=allowed)
    for_road = (allowed + to_segment).min(0)
    # Counting on only half of the leader's braking distance opens the gap as speed rises.
    for_leader = (
        outlook.gap + braking_distance(outlook.speed.take(outlook.leader, mode="clip")) // 2
    )
    return speed_to_stop_within(np.minimum(np.minimum(for_road, for_leader), limit))
