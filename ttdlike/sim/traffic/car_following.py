"""Car following: each vehicle goes as fast as its power, the road and its leader allow."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.sim.electric import poles
from ttdlike.sim.electric.overhead import Overhead
from ttdlike.sim.roads.physics import (
    CLIMB,
    Specs,
    braking_distance,
    kmh_to_speed,
    speed_to_stop_within,
)
from ttdlike.sim.traffic.lookahead import FAR, Outlook
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.world import World

_PASSING_A_CYCLIST = int(braking_distance(np.array(kmh_to_speed(30))))
_THROUGH_A_SWITCH = int(braking_distance(np.array(poles.SWITCH_SPEED)))


def move(world: World, outlook: Outlook) -> Ints:
    """Move every vehicle by one step, and return how many millimetres each went."""
    vehicles, ids = world.vehicles, outlook.ids
    limit = outlook.own_limit()
    speed = np.minimum(_flat_out(world, outlook), _safe_speed(world, outlook, limit))
    # Whatever the speeds say, nobody moves further than the room there is.
    speed = np.minimum(speed, np.minimum(limit, outlook.gap).astype(np.int64) * STEPS_PER_SECOND)
    stride = speed // STEPS_PER_SECOND

    dwell = vehicles.dwell.take(ids)
    vehicles.speed[ids] = speed
    vehicles.along[ids] = stride - outlook.start[0]
    vehicles.dwell[ids] = np.maximum(dwell - 1, 0)
    vehicles.waited[ids] = (vehicles.waited.take(ids) + 1) * ((stride == 0) & (dwell == 0))
    strides: Ints = stride
    return strides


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
        shared = _lanes_with_cyclists(world).take(outlook.lane)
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


def _lanes_with_cyclists(world: World) -> Bools:
    """The lanes in which motor traffic has a cyclist to pass. A wide road has room for both."""
    shared, rows = np.zeros(len(world.segments), bool), world.cyclists.segment
    shared[world.segments.lane[rows] * (world.segments.wide[rows] == 0)] = True
    shared[0] = False
    return shared
