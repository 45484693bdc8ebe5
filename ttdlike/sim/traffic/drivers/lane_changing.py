"""Lane changing: why a driver wants the other lane, and whether there is a gap in it.

The reasons, strongest first:
1. The second lane ends, or does not lead where the vehicle is going.
2. The vehicle has business at the kerb: a call, a near-side turn, or a bus lane.
3. The other lane is moving better.
4. Neither lane is held up, so it keeps to the kerb side.

For the first reason, and for a call, a driver who finds no gap asks for one, and those behind hold
back. A change takes effect on the path at once; the vehicle then sweeps across, and counts as being
in both lanes until it is clear of the old one.

On a street with one lane each way, the only change is the swerve round a bus in its bay.
"""

from ttdlike.arrays import Ints
from ttdlike.geometry.lanes import Turn
from ttdlike.kernels import hot_kernel, inner
from ttdlike.sim.roads.physics import GAP
from ttdlike.sim.traffic.drivers.car_following import safe_speed
from ttdlike.sim.traffic.drivers.lookahead import look, second_lane_run, turn_at_a_junction
from ttdlike.sim.traffic.drivers.occupancy import (
    NEXT_LANE,
    enter,
    hold_junctions,
    is_clear_behind,
    leader_of,
    sure_run,
)
from ttdlike.sim.traffic.drivers.streets import LONGEST_IN_ONE_LANE, RANKS, Streets, lane_at
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.state.traffic import LANES_PER_NODE
from ttdlike.world.state.transport import PATH_SLOTS, REAR, Manoeuvre

_STAY, _WISH, _NEED = 0, 1, 2
# How far ahead a driver plans, and how near the end of a lane asks to be let out of it.
_PLANNING, _URGENT, _URGENT_SECONDS = 100_000, 25_000, 3
# A lane is judged by how far one would get in it in this time.
_OUTLOOK_SECONDS, _WORTH_CHANGING = 5, 12_000
_STRANDED_STEPS = 5 * STEPS_PER_SECOND

SWERVE = 1_300  # towards the middle of the street, round a bus
_SWERVE_FROM, _CLEAR_AHEAD = 25_000, 30_000
_SWERVE_BACK = 10_000
_WORTH_PASSING_STEPS = 2 * STEPS_PER_SECOND


@hot_kernel
def change_lanes(streets: Streets, ids: Ints, step: int) -> None:
    for vehicle in ids:
        me = streets.drivers[vehicle]
        if not (me.may_leave_lane or me.manoeuvre):
            continue
        # A driver thinks about lanes once a second, unless already waiting for a gap.
        if me.manoeuvre == Manoeuvre.NONE and (vehicle + step) % STEPS_PER_SECOND:
            continue
        if me.manoeuvre > Manoeuvre.ASKING:
            continue
        reason, changes = _STAY, False
        if me.reach and not me.dwell and _may_change_here(streets, vehicle):
            leader, gap = leader_of(streets, vehicle, REAR, NEXT_LANE)
            reason, run = _reason_to_change(streets, vehicle, leader, gap)
            changes = reason != _STAY and _has_gap(streets, vehicle, leader, gap, run)
        if changes:
            _change(streets, vehicle)
        elif reason == _NEED:
            _ask(streets, vehicle)
        elif me.manoeuvre == Manoeuvre.ASKING:
            me.stops_asking = True
        elif streets.drivers[me.leader].in_bay:
            changes = _pass_the_bus(streets, vehicle)
        if changes:
            look(streets, vehicle)


@inner
def _may_change_here(streets: Streets, vehicle: int) -> bool:
    me = streets.drivers[vehicle]
    # An edit to the road can leave a vehicle past its last chance.
    if me.to_lane_end == 0 and me.waited > _STRANDED_STEPS:
        return True
    to_nose = me.along + me.length
    for slot in range(REAR, PATH_SLOTS):
        way = streets.ways[streets.path[vehicle, slot]]
        if to_nose <= 0 or not way.may_change:
            break
        to_nose -= way.length
    return bool(to_nose <= 0)


@inner
def _reason_to_change(streets: Streets, vehicle: int, leader: int, gap: int) -> tuple[int, int]:
    """How much a driver wants the other lane, and how far the vehicle could go in it."""
    me, way = streets.drivers[vehicle], streets.ways[streets.path[vehicle, REAR]]
    in_second = way.offset != 0
    if in_second:
        second, run, ends = way, me.to_lane_end, me.lane_ends
    else:
        second = streets.ways[way.beside]
        run, ends = second_lane_run(streets, vehicle, False)
    onward = _PLANNING * 10 if in_second else run
    is_kerb_lane = second.offset > 0
    is_ours = second.is_bus_lane and not me.is_car

    if is_kerb_lane and me.to_call <= min(run, _PLANNING):
        return (_STAY if in_second else _NEED), onward
    urgent = max(_URGENT, _URGENT_SECONDS * me.speed)
    if run < urgent:
        return (_NEED if in_second else _STAY), onward
    if ends and run < (2 * urgent if is_ours else _PLANNING):
        return (_WISH if in_second and not is_ours else _STAY), onward
    at_the_line = streets.ways[streets.path[vehicle, me.line_slot]]
    turns_off = me.to_line < _PLANNING and turn_at_a_junction(at_the_line) == Turn.NEAR_SIDE
    if is_kerb_lane and turns_off:
        return (_STAY if in_second else _WISH), onward

    free = _OUTLOOK_SECONDS * min(me.top_speed, way.limit)
    here = _outlook(streets, vehicle, me.leader, me.gap, free)
    there = _outlook(streets, vehicle, leader, gap, free)
    towards_the_kerb = in_second != is_kerb_lane
    if is_ours and not towards_the_kerb and not streets.drivers[me.leader].dwell:
        return _STAY, onward
    is_better = there > here + _WORTH_CHANGING
    keeps_in = towards_the_kerb and (there >= free or (is_ours and there >= here))
    return (_WISH if is_better or keeps_in else _STAY), onward


@inner
def _outlook(streets: Streets, vehicle: int, leader: int, gap: int, free: int) -> int:
    if not leader or gap > streets.drivers[vehicle].to_line + GAP:
        return free
    return int(min(gap + (_OUTLOOK_SECONDS - 1) * streets.drivers[leader].speed, free))


@inner
def _has_gap(streets: Streets, vehicle: int, leader: int, gap: int, run: int) -> bool:
    me, way = streets.drivers[vehicle], streets.ways[streets.path[vehicle, REAR]]
    if gap < 0 or me.speed > safe_speed(me, streets.drivers[leader], gap) + me.braking // 4:
        return False
    if not is_clear_behind(streets, vehicle, way.lane ^ 1):
        return False
    # Those who are crossing the junction behind were promised room in that lane.
    booked = lane_at(streets, way.lane ^ 1).booked
    if booked and sure_run(streets, leader, gap, booked) + me.along < booked:
        return False
    # Its own claims go with it, so they must hold good in the other lane.
    start, through = -me.along, 0
    for slot in range(REAR, REAR + me.cleared):
        claimed = streets.ways[streets.path[vehicle, slot]]
        start += claimed.length
        if claimed.junction:
            barred = streets.barred[claimed.junction, RANKS - 1]
            if claimed.turn != Turn.STRAIGHT or not claimed.beside:
                return False
            if barred >> streets.ways[claimed.beside].move & 1:
                return False
            way_out = streets.ways[streets.path[vehicle, min(slot + 1, PATH_SLOTS - 1)]]
            through = start + lane_at(streets, way_out.lane ^ 1).booked
    return min(sure_run(streets, leader, gap, through), run) >= through


@inner
def _ask(streets: Streets, vehicle: int) -> None:
    me = streets.drivers[vehicle]
    if me.manoeuvre == Manoeuvre.NONE:
        me.manoeuvre = Manoeuvre.ASKING
        enter(streets, streets.ways[streets.path[vehicle, REAR]].lane ^ 1, 2 * vehicle + 1)


@inner
def _change(streets: Streets, vehicle: int) -> None:
    me, old = streets.drivers[vehicle], streets.ways[streets.path[vehicle, REAR]]
    _ask(streets, vehicle)
    if old.offset:
        for slot in range(REAR, PATH_SLOTS):
            way = streets.ways[streets.path[vehicle, slot]]
            if way.offset:
                streets.path[vehicle, slot] = way.beside
    else:
        second_lane_run(streets, vehicle, True)
    new = streets.ways[streets.path[vehicle, REAR]]
    me.along = me.along * new.length // old.length
    me.manoeuvre, me.aside = Manoeuvre.SWEEPING, old.offset - new.offset
    hold_junctions(streets, vehicle, REAR)


@inner
def _pass_the_bus(streets: Streets, vehicle: int) -> bool:
    me = streets.drivers[vehicle]
    bus = streets.drivers[me.leader]
    past = me.gap + GAP + me.length + bus.length + GAP
    if me.reach < SWERVE or me.gap > _SWERVE_FROM or bus.dwell < _WORTH_PASSING_STEPS:
        return False
    room_needed = me.length + GAP
    beyond_the_bus = sure_run(streets, bus.leader, bus.gap, room_needed)
    if me.room < past or beyond_the_bus < room_needed:
        return False
    start = -me.along
    for slot in range(REAR, PATH_SLOTS):
        row = streets.path[vehicle, slot]
        if not row or start > past + _CLEAR_AHEAD:
            break
        way = streets.ways[row]
        if start < past and (way.junction or way.turn == Turn.LOOP):
            return False
        # Round a bend, two long vehicles need the whole street to get by each other.
        is_long = me.length > LONGEST_IN_ONE_LANE
        if is_long and way.turn != Turn.STRAIGHT and start < past + me.length + _SWERVE_BACK:
            return False
        start += way.length
        oncoming = lane_at(streets, way.lane - way.lane % LANES_PER_NODE + 2 * way.exit).hindmost
        if start > me.length and oncoming and not streets.drivers[oncoming >> 1].in_bay:
            return False
    me.manoeuvre, me.passing = Manoeuvre.PASSING, past
    return True
