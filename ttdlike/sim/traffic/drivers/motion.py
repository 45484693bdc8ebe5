"""Moves every vehicle by one step, writes the result back to the world, and counts it."""

from typing import NamedTuple

from ttdlike.arrays import Ints
from ttdlike.kernels import hot_kernel, inner, prefetch
from ttdlike.sim.roads.physics import GAP
from ttdlike.sim.traffic.counts import ONE_VEHICLE
from ttdlike.sim.traffic.drivers.car_following import free_speed, speed_in_traffic
from ttdlike.sim.traffic.drivers.lane_changing import SWERVE
from ttdlike.sim.traffic.drivers.streets import FETCH_AHEAD, Fleet, Streets, fetch_ahead
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.state.transport import PATH_SLOTS, REAR, Manoeuvre

# What may happen to a vehicle in a step.
NEXT_SEGMENT, AT_KERB, AT_END = 1, 2, 4

# A vehicle moves sideways at this speed, plus a twentieth of its own.
_SIDEWAYS, _SIDEWAYS_SHARE = 800, 20
DRIVES_OFF_FROM = 10_000  # before the end of its path


class Tallies(NamedTuple):
    """Columns that traffic adds to, and what it takes to index them."""

    nuisance: Ints  # by segment
    stood: Ints
    lost: Ints  # by half a lane's number, which is a node and an entry
    passed: Ints
    hold_ups: Ints  # [node, company]
    nuisance_of_model: Ints
    line: Ints  # by vehicle
    owner: Ints  # by line


@hot_kernel
def move(
    streets: Streets, fleet: Fleet, tallies: Tallies, ids: Ints, events: Ints, is_counted: bool
) -> None:
    """`events` gets what happened to each of `ids`. Delays are counted once a second."""
    for index in range(len(ids)):
        fetch_ahead(streets, ids, index, 1)
        if index + FETCH_AHEAD < len(ids):
            _fetch_tallies(streets, tallies, ids[index + FETCH_AHEAD], is_counted)
        vehicle = ids[index]
        me, row = streets.drivers[vehicle], streets.path[vehicle, REAR]
        free = max(free_speed(me), 0)
        speed = min(free, speed_in_traffic(me, streets.drivers[me.leader]))
        stride = speed // STEPS_PER_SECOND
        fleet.speed[vehicle], fleet.along[vehicle] = speed, me.along + stride
        fleet.cleared[vehicle], fleet.dwell[vehicle] = me.cleared, max(me.dwell - 1, 0)
        fleet.waited[vehicle] = 0 if stride or me.dwell else me.waited + 1
        if me.manoeuvre or me.aside or fleet.drift[vehicle]:
            _steer(streets, fleet, vehicle, speed)
        if is_counted:
            tallies.stood[row] += fleet.waited[vehicle] > 0
            if speed < free:
                _count_lost_second(streets, tallies, vehicle, speed)

        event = AT_KERB if stride and stride == me.to_call else 0
        if me.path_ends and me.to_end - stride <= DRIVES_OFF_FROM * me.drives_off:
            event |= AT_END
        if fleet.along[vehicle] >= streets.ways[row].length:
            _enter_next_segment(streets, fleet, vehicle)
            tallies.nuisance[row] += tallies.nuisance_of_model[fleet.model[vehicle]]
            tallies.passed[streets.ways[row].lane >> 1] += ONE_VEHICLE
            event |= NEXT_SEGMENT
        events[index] = event


@inner
def _fetch_tallies(streets: Streets, tallies: Tallies, vehicle: int, is_counted: bool) -> None:
    """Prefetch the counts that a vehicle is likely to add to."""
    me, row = streets.drivers[vehicle], streets.path[vehicle, REAR]
    way = streets.ways[row]
    # Multiplying spares a branch that the processor could not predict.
    leaves = me.along + me.speed // STEPS_PER_SECOND >= way.length
    prefetch(tallies.nuisance, row * leaves)
    prefetch(tallies.passed, (way.lane >> 1) * leaves)
    if is_counted:
        prefetch(tallies.stood, row)
        prefetch(tallies.lost, way.lane >> 1)
        prefetch(tallies.hold_ups, (way.lane >> 3) * tallies.hold_ups.shape[1])


@inner
def _steer(streets: Streets, fleet: Fleet, vehicle: int, speed: int) -> None:
    me = streets.drivers[vehicle]
    passing = max(me.passing - speed // STEPS_PER_SECOND, 0)
    target = -SWERVE if me.passing > GAP else 0
    most = (_SIDEWAYS + speed // _SIDEWAYS_SHARE) // STEPS_PER_SECOND
    drift = min(max(target - me.aside, -most), most)
    fleet.aside[vehicle], fleet.drift[vehicle] = me.aside + drift, drift
    fleet.passing[vehicle] = passing
    if me.manoeuvre == Manoeuvre.ASKING:
        is_over = me.stops_asking
    else:
        is_over = not passing and me.aside + drift == 0
    fleet.manoeuvre[vehicle] = 0 if is_over else me.manoeuvre


@inner
def _enter_next_segment(streets: Streets, fleet: Fleet, vehicle: int) -> None:
    fleet.along[vehicle] -= streets.ways[streets.path[vehicle, REAR]].length
    fleet.cleared[vehicle] = max(fleet.cleared[vehicle] - 1, 0)
    for slot in range(1, PATH_SLOTS):
        streets.path[vehicle, slot - 1] = streets.path[vehicle, slot]
        fleet.aims[vehicle, slot - 1] = fleet.aims[vehicle, slot]
    streets.path[vehicle, PATH_SLOTS - 1] = 0


@inner
def _count_lost_second(streets: Streets, tallies: Tallies, vehicle: int, speed: int) -> None:
    way = streets.ways[streets.path[vehicle, REAR]]
    allowed = min(way.limit, streets.drivers[vehicle].top_speed)
    lost = max(1000 - 1000 * speed // allowed, 0)
    tallies.lost[way.lane >> 1] += lost
    if tallies.line[vehicle]:
        tallies.hold_ups[way.lane >> 3, tallies.owner[tallies.line[vehicle]]] += lost
