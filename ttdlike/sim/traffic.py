"""One step of driving, for every vehicle at once."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.lanes import SHAPES
from ttdlike.sim import boarding, depots, gridlock, junctions, windows
from ttdlike.sim.outlook import Outlook
from ttdlike.sim.physics import Specs, braking_distance, speed_to_stop_within
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.tables import REAR
from ttdlike.world.world import World

# A loop on a slope climbs as much as it falls.
_CLIMB = np.array([0 if shape.is_loop else shape.rise for shape in SHAPES], np.int32)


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

    dwell = vehicles.dwell[ids]
    vehicles.speed[ids] = speed
    vehicles.along[ids] += stride
    vehicles.dwell[ids] = np.maximum(dwell - 1, 0)
    vehicles.waited[ids] = np.where((stride == 0) & (dwell == 0), vehicles.waited[ids] + 1, 0)

    onward = ids[vehicles.along[ids] >= world.segments.length[vehicles.path[ids, REAR]]]
    if len(onward):
        windows.shift(world, onward)
    boarding.call_at_stops(world, ids[(stride > 0) & (stride == outlook.to_call)])
    if world.millis % 1000 == 0:
        gridlock.clear(world, outlook)
        depots.take_in(world)


def _flat_out(world: World, outlook: Outlook) -> Ints:
    middle = (outlook.start[1] <= outlook.length // 2).astype(np.intp), outlook.each
    return world.cached(Specs).flat_out(
        outlook.model,
        outlook.speed,
        world.vehicles.load[outlook.ids],
        _CLIMB[outlook.shape[middle]],
        world.segments.grip[outlook.path[middle]],
    )


def _safe_speed(world: World, outlook: Outlook, limit: Ints) -> Ints:
    """The fastest that still lets each brake for bends, limits, stop lines and its leader."""
    to_segment = np.maximum(outlook.start - outlook.length, 0)
    for_road = (world.segments.braking[outlook.path] + to_segment).min(0)
    # Counting on only half of the leader's braking distance opens the gap as speed rises.
    for_leader = outlook.gap + braking_distance(outlook.speed[outlook.leader]) // 2
    return speed_to_stop_within(np.minimum(np.minimum(for_road, for_leader), limit))
