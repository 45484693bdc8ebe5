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
from ttdlike.sim.traffic.lookahead import FAR, Lookahead
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.world import World

_PASSING_A_CYCLIST = int(braking_distance(np.array(kmh_to_speed(30))))
_THROUGH_A_SWITCH = int(braking_distance(np.array(poles.SWITCH_SPEED)))


def move(world: World, lookahead: Lookahead) -> Ints:
    """Move every vehicle by one step, and return how many millimetres each went."""
    vehicles, ids = world.vehicles, lookahead.ids
    limit = lookahead.own_limit()
    speed = np.minimum(_flat_out(world, lookahead), _safe_speed(world, lookahead, limit))
    # Whatever its speed, no vehicle may move further than the free road ahead of it.
    speed = np.minimum(speed, np.minimum(limit, lookahead.gap).astype(np.int64) * STEPS_PER_SECOND)
    stride = speed // STEPS_PER_SECOND

    dwell = vehicles.dwell.take(ids)
    vehicles.speed[ids] = speed
    vehicles.along[ids] = stride - lookahead.start[0]
    vehicles.dwell[ids] = np.maximum(dwell - 1, 0)
    vehicles.waited[ids] = (vehicles.waited.take(ids) + 1) * ((stride == 0) & (dwell == 0))
    strides: Ints = stride
    return strides


def _flat_out(world: World, lookahead: Lookahead) -> Ints:
    middle = (lookahead.start[1] <= lookahead.length >> 1) * len(lookahead.ids) + lookahead.each
    faster = world.cached(Specs).flat_out(
        lookahead.model,
        lookahead.speed,
        world.vehicles.load.take(lookahead.ids),
        CLIMB.take(lookahead.shape.take(middle)),
        world.segments.grip.take(lookahead.path.take(middle)),
    )
    return poles.held_back(world, lookahead.ids, lookahead.speed, faster)


def _safe_speed(world: World, lookahead: Lookahead, limit: Ints) -> Ints:
    """The highest speed at which each vehicle can brake for bends, limits, stops and leaders."""
    to_segment = np.maximum(lookahead.start - lookahead.length, 0)
    allowed = world.segments.braking.take(lookahead.path, mode="wrap")
    if len(world.cyclists) > 1:
        shared = _lanes_with_cyclists(world).take(lookahead.lane)
        np.minimum(allowed, ~shared * FAR + _PASSING_A_CYCLIST, out=allowed)
    if (careful := poles.easing_off(world, lookahead.ids)).any():
        switch = world.cached(Overhead).of_segments().switch.take(lookahead.path)
        np.minimum(allowed, ~(switch & careful) * FAR + _THROUGH_A_SWITCH, out=allowed)
    for_road = (allowed + to_segment).min(0)
    # Counting on only half of the leader's braking distance opens the gap as speed rises.
    for_leader = (
        lookahead.gap + braking_distance(lookahead.speed.take(lookahead.leader, mode="clip")) // 2
    )
    return speed_to_stop_within(np.minimum(np.minimum(for_road, for_leader), limit))


def _lanes_with_cyclists(world: World) -> Bools:
    """The lanes in which motor traffic has a cyclist to pass. A wide road has room for both."""
    shared, rows = np.zeros(len(world.segments), bool), world.cyclists.segment
    shared[world.segments.lane[rows] * (world.segments.wide[rows] == 0)] = True
    shared[0] = False
    return shared
