"""What each driver sees ahead: the leader, the speed limits, and where the vehicle must stand."""

import math
from typing import Any

from ttdlike.arrays import Ints
from ttdlike.geometry.lanes import Turn
from ttdlike.kernels import hot_kernel, inner
from ttdlike.sim.electric.poles import SWITCH_SPEED
from ttdlike.sim.roads.physics import GAP, kmh_to_speed
from ttdlike.sim.traffic.drivers.car_following import braking_distance
from ttdlike.sim.traffic.drivers.occupancy import (
    NEXT_LANE,
    OWN_LANE,
    leader_of,
    reach_of,
    straddles,
)
from ttdlike.sim.traffic.drivers.streets import (
    FAR,
    LONGEST_IN_ONE_LANE,
    SLOTS_MOSTLY_READ,
    STOP_LINE,
    Streets,
    fetch_ahead,
    lane_at,
    mark_lane,
)
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.state.transport import PATH_SLOTS, REAR

_PASSING_A_CYCLIST = kmh_to_speed(30)
_CLOSEST_WHILE_SWEEPING = 500


@hot_kernel
def look_ahead(streets: Streets, ids: Ints) -> None:
    for index in range(len(ids)):
        fetch_ahead(streets, ids, index, SLOTS_MOSTLY_READ)
        look(streets, ids[index])


@inner
def look(streets: Streets, vehicle: int) -> None:
    me, way = streets.drivers[vehicle], streets.ways[streets.path[vehicle, REAR]]
    me.to_lane_end, me.lane_ends = FAR, False
    if way.offset:
        me.to_lane_end, me.lane_ends = second_lane_run(streets, vehicle, True)
    _read_the_road(streets, vehicle)
    me.room = 0 if me.dwell else min(me.to_line, me.to_call, me.to_lane_end)
    if not (me.drives_off and me.path_ends):
        me.room = min(me.room, me.to_end)

    me.leader, me.gap = leader_of(streets, vehicle, REAR, OWN_LANE)
    if straddles(streets, vehicle):
        leader, gap = leader_of(streets, vehicle, REAR, NEXT_LANE)
        gap += GAP - _CLOSEST_WHILE_SWEEPING
        if gap < me.gap:
            me.leader, me.gap = leader, gap
    me.may_leave_lane = way.may_change or way.offset != 0 or streets.drivers[me.leader].in_bay


@inner
def _read_the_road(streets: Streets, vehicle: int) -> None:
    """Go along the path as far as the first junction that the vehicle has not claimed."""
    me = streets.drivers[vehicle]
    me.to_line = me.to_call = me.to_end = FAR
    me.path_ends = False
    reach, stopping = reach_of(streets, vehicle), braking_distance(me)
    squared_speed, start = me.top_speed * me.top_speed, -me.along
    for slot in range(REAR, PATH_SLOTS):
        row = streets.path[vehicle, slot]
        if not row:
            me.path_ends = True
            break
        way = streets.ways[row]
        if way.junction and slot >= REAR + me.cleared:
            me.to_line, me.line_slot = max(start - me.length - STOP_LINE, 0), slot
            break
        to_kerb = start + ((way.length - me.length) >> 1)
        if way.halt and 0 < to_kerb < me.to_call:
            me.to_call = to_kerb
        if start < reach + stopping + GAP:
            lane, limit = lane_at(streets, way.lane), way.limit
            if lane.has_cyclist:
                limit = min(limit, _PASSING_A_CYCLIST)
            if way.has_switch and me.eases_off:
                limit = min(limit, SWITCH_SPEED)
            to_slow_down_in = max(start - me.length - me.speed // (2 * STEPS_PER_SECOND), 0)
            squared_speed = min(squared_speed, limit * limit + 2 * me.braking * to_slow_down_in)
            if slot > REAR:
                _show_coming(streets, way.lane, reach - start, stopping)
                if straddles(streets, vehicle):
                    _show_coming(streets, way.lane ^ 1, reach - start, stopping)
        start += way.length
    if me.to_line == FAR:
        me.to_end = max(start - me.length, 0)
    me.road_speed = math.sqrt(squared_speed)


@inner
def _show_coming(streets: Streets, lane: int, reached: int, stopping: int) -> None:
    """Whoever might join a lane has marked it, so the others need not be told."""
    if streets.lane_index[lane]:
        state = mark_lane(streets, lane)
        state.reached = max(state.reached, reached)
        state.needed = max(state.needed, reached + stopping)


@inner
def second_lane_run(streets: Streets, vehicle: int, takes_it: bool) -> tuple[int, bool]:
    """How far a vehicle could go in the second lane, and whether the lane is seen to end.

    It goes only as far as the last straight on which it could return to the main lane. The main
    lane leads everywhere, so nobody ever has to leave it, and two vehicles can never block each
    other by both having to change.
    """
    me = streets.drivers[vehicle]
    start, straight, last_chance, offset, ends = -me.along, 0, 0, 0, False
    for slot in range(REAR, PATH_SLOTS):
        if not streets.path[vehicle, slot]:
            return FAR, False
        row = _in_second_lane(streets, vehicle, slot)
        way = streets.ways[row]
        if not row or (offset and way.offset != offset):
            ends = True
            break
        if takes_it:
            streets.path[vehicle, slot] = row
        if not way.stays_in_second:
            return FAR, False
        start, offset = start + way.length, way.offset
        straight = straight + way.length if way.may_change else 0
        if straight >= me.length + STOP_LINE:
            last_chance = start
    return max(last_chance - me.length - STOP_LINE, 0), ends


@inner
def _in_second_lane(streets: Streets, vehicle: int, slot: int) -> int:
    """A slot's segment in the second lane; 0 if there is none that this vehicle may use."""
    me, row = streets.drivers[vehicle], streets.path[vehicle, slot]
    if streets.ways[row].offset:
        return int(row)
    row = streets.ways[row].beside
    way = streets.ways[row]
    if abs(way.offset) > me.reach:
        return 0
    # Only to stay in a bus lane does a vehicle turn across traffic from the kerb, or a long one
    # squeeze round a tight corner.
    is_awkward = way.is_tight and me.length > LONGEST_IN_ONE_LANE
    if is_awkward or turn_at_a_junction(way) == Turn.FAR_SIDE:
        before = streets.ways[streets.path[vehicle, slot - 1]]
        if me.is_car or not before.is_bus_lane:
            return 0
    if way.is_bus_lane and me.is_car:
        if slot + 1 == PATH_SLOTS:
            return 0
        after = streets.path[vehicle, slot + 1]
        if after and turn_at_a_junction(streets.ways[after]) != Turn.NEAR_SIDE:
            return 0
    return int(row)


@inner
def turn_at_a_junction(way: Any) -> int:
    """Going round a bend counts as straight on."""
    return int(way.turn * (way.junction != 0 and not way.is_bend))
