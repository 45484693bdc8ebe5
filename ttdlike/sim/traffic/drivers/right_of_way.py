"""Right of way: decides which vehicles may enter a junction.

Level crossings count as junctions. So do the bends of wide roads, but only to keep others from
turning beside a long vehicle: a queue may stand in one.

A vehicle claims its way across before its nose arrives, and
holds each part of the claim until its tail has passed. Where there is nowhere to wait between
junctions, they are claimed together as one chain, under the signals of the first:

    slot        1      2      3      4      5
    segment    road   road   JUNC   JUNC   road
                [=bus=>       ^line         ^beyond

A claim is granted when all of these are true:
- Any signal shows green.
- There is room for the whole vehicle beyond, so it will not stop in the junction.
- Its path crosses no path that is claimed.
- Its path crosses that of no vehicle of a higher *rank* which is about to arrive.

Traffic on the major road, or with a green, outranks the rest, and within each, traffic that turns
across another lane ranks lower. Above them all is a vehicle that has run out of patience at the
line. That gives a side road its turn, and those turning across traffic their own phase. Where
signals put public transport first, it has that rank from the start.

When such a vehicle is waiting for room in a lane, the room goes to whoever has waited longest.
Otherwise cars would take each gap as it opened, and a bus would wait for ever.
"""

from typing import Any

from ttdlike.arrays import Ints
from ttdlike.geometry.lanes import Turn
from ttdlike.kernels import hot_kernel, inner
from ttdlike.sim.traffic.drivers.car_following import braking_distance
from ttdlike.sim.traffic.drivers.lookahead import look
from ttdlike.sim.traffic.drivers.occupancy import (
    OWN_LANE,
    hold_junctions,
    leader_of,
    moves_barred_by,
    moves_needed_by,
    sure_run,
)
from ttdlike.sim.traffic.drivers.streets import (
    FAR,
    LONGEST_IN_ONE_LANE,
    RANKS,
    SLOTS_MOSTLY_READ,
    STOP_LINE,
    Streets,
    fetch_ahead,
    lane_at,
    mark_lane,
)
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.state.traffic import Junction
from ttdlike.world.state.transport import PATH_SLOTS, REAR

_ASK_EARLY = 6_000  # before it would have to brake for the line
_GIVE_WAY_FROM = 12_000  # on a minor road, a driver can see nothing until this near
_CRITICAL_GAP_MILLIS = 4_500  # others wait for a vehicle that will be at the line this soon
_TRANSIT_DETECTED, _DOORS_CLOSING_STEPS = 120_000, 3 * STEPS_PER_SECOND

_OVERDUE = RANKS - 1
# In seconds: for a bus or anyone turning with a queue behind, between equals, and on a minor road.
_PATIENCE_TO_TURN, _PATIENCE, _PATIENCE_ON_A_MINOR_ROAD = 4, 10, 20
_PATIENCE_FOR_ROOM, _PATIENCE_FOR_ROOM_AT_RED = 15, 60
# When vehicles compete for room, the wait of one going straight on counts four times. If room were
# shared evenly at each junction, little would be left for those far back in a queue. The head
# start has a limit, or a side road would wait four cycles of the signals beyond.
_STRAIGHT_ON_TIMES, _LONGEST_HEAD_START = 4, 60 * STEPS_PER_SECOND


@hot_kernel
def admit(streets: Streets, ids: Ints, near: Ints) -> None:
    """Grant this step's claims. `near` is working space, as long as `ids`."""
    count = 0
    for index in range(len(ids)):
        fetch_ahead(streets, ids, index, SLOTS_MOSTLY_READ)
        if _approach(streets, ids[index]):
            near[count] = ids[index]
            count += 1
    for index in range(count):
        _announce(streets, near[index])
    for index in range(count):
        _claim(streets, near[index])


@inner
def _approach(streets: Streets, vehicle: int) -> bool:
    """Make a vehicle known to the junction ahead. Returns whether it has a green and room."""
    me = streets.drivers[vehicle]
    noticed = max(braking_distance(me) + 2 * _ASK_EARLY, me.speed * _CRITICAL_GAP_MILLIS // 1000)
    if me.to_line > max(noticed, _TRANSIT_DETECTED * me.is_transit):
        return False
    if me.dwell > _DOORS_CLOSING_STEPS or me.to_call < me.to_line or not me.flat_out:
        return False
    way = streets.ways[streets.path[vehicle, me.line_slot]]
    junction, axis = streets.junctions[way.junction], _axis(way)
    junction.wanted_by_transit |= axis * me.is_transit
    if me.dwell or me.to_line > noticed:
        return False
    if not _can_reach_the_line(streets, vehicle):
        junction.wanted_by_any |= axis * (streets.drivers[me.leader].speed > 0)
        return False
    me.lacks_room = not _has_room(streets, vehicle)
    junction.wanted_by_any |= axis * (not me.lacks_room)
    has_green = junction.kind != Junction.SIGNALS or junction.green == axis
    patience = _PATIENCE_FOR_ROOM if has_green else _PATIENCE_FOR_ROOM_AT_RED
    if me.to_line == 0 and me.waited > patience * STEPS_PER_SECOND and me.way_out:
        lane = mark_lane(streets, me.way_out)
        lane.awaited = max(lane.awaited, _right_to_room(me, way))
    return bool(has_green and not me.lacks_room)


@inner
def _can_reach_the_line(streets: Streets, vehicle: int) -> bool:
    me = streets.drivers[vehicle]
    if me.to_lane_end <= me.to_line:
        return False
    across = me.to_line + STOP_LINE
    if me.gap + me.length > across:
        return True
    return bool(sure_run(streets, me.leader, me.gap, across + 1) > across)


@inner
def _has_room(streets: Streets, vehicle: int) -> bool:
    """Find the end of the chain, and whether the vehicle is sure to get its tail that far."""
    me = streets.drivers[vehicle]
    first = streets.ways[streets.path[vehicle, me.line_slot]]
    if first.is_bend:
        me.beyond_slot, me.way_out = me.line_slot + 1, 0
        # A queue would block the bus lane beside it.
        through = me.to_line + STOP_LINE + first.length + me.length
        keeps_clear = streets.ways[first.beside].is_bus_lane
        return bool(not keeps_clear or sure_run(streets, me.leader, me.gap, through) >= through)
    start, through, next_line = -me.along, 0, 0
    for slot in range(REAR, PATH_SLOTS):
        row = streets.path[vehicle, slot]
        if not row:
            through, next_line = min(through, start - me.length), FAR
            break
        way = streets.ways[row]
        if way.junction and slot >= me.line_slot:
            if through and start - through >= me.length + STOP_LINE:
                break
            me.beyond_slot = slot + 1
            if not way.is_bend:
                through = start + way.length
        start += way.length
        next_line = start - me.length - STOP_LINE
    in_sight = me.beyond_slot < PATH_SLOTS
    me.way_out = streets.ways[streets.path[vehicle, me.beyond_slot]].lane if in_sight else 0
    booked = lane_at(streets, me.way_out).booked
    if next_line < through:
        # A chain longer than the path can only be claimed piece by piece. The vehicle waits to do
        # that until its path shows as much of the chain as it ever will.
        if me.to_line > _ASK_EARLY and not me.cleared:
            return False
        through, booked = next_line, 0

    if sure_run(streets, me.leader, me.gap, through) < through:
        return False
    leader, gap = leader_of(streets, vehicle, me.beyond_slot, OWN_LANE)
    run = min(sure_run(streets, leader, gap, through + booked), next_line, me.to_lane_end)
    return bool(run >= through + booked)


@inner
def _announce(streets: Streets, vehicle: int) -> None:
    """Bar the moves that cross this vehicle's to everyone of a lower rank."""
    me = streets.drivers[vehicle]
    first = streets.ways[streets.path[vehicle, me.line_slot]]
    # A vehicle that is already in a junction must be let out of it.
    me.may_go = _right_to_room(me, first) >= lane_at(streets, me.way_out).awaited or me.cleared > 0
    if me.may_go:
        for slot in range(me.line_slot, me.beyond_slot):
            way = streets.ways[streets.path[vehicle, slot]]
            if way.junction:
                moves = moves_barred_by(streets, vehicle, way, 0)
                for lower in range(_rank(streets, me, way)):
                    streets.barred[way.junction, lower] |= moves


@inner
def _claim(streets: Streets, vehicle: int) -> None:
    me = streets.drivers[vehicle]
    first = streets.ways[streets.path[vehicle, me.line_slot]]
    if not me.may_go or me.to_line > braking_distance(me) + _ASK_EARLY:
        return
    if me.to_line > _GIVE_WAY_FROM and _is_minor(streets, first):
        return
    for slot in range(me.line_slot, me.beyond_slot):
        way = streets.ways[streets.path[vehicle, slot]]
        barred = streets.barred[way.junction, _rank(streets, me, way)]
        if way.junction and barred & moves_needed_by(streets, vehicle, way):
            return
    me.cleared = me.beyond_slot - REAR
    hold_junctions(streets, vehicle, me.line_slot)
    look(streets, vehicle)


@inner
def _rank(streets: Streets, me: Any, way: Any) -> int:
    junction = streets.junctions[way.junction]
    favoured = junction.green if junction.kind == Junction.SIGNALS else junction.major
    is_major = favoured == _axis(way)
    crosses_kerb_lane = way.turn == Turn.NEAR_SIDE and way.beside != 0 and not way.offset
    turns_across = way.turn == Turn.FAR_SIDE or crosses_kerb_lane
    if me.is_transit and junction.transit_first:
        return _OVERDUE
    if me.is_transit or (is_major and turns_across):
        patience = _PATIENCE_TO_TURN
    else:
        patience = _PATIENCE_ON_A_MINOR_ROAD if _is_minor(streets, way) else _PATIENCE
    if me.to_line == 0 and me.waited > patience * STEPS_PER_SECOND:
        return _OVERDUE
    if way.is_bend:
        return int(me.length > LONGEST_IN_ONE_LANE)
    return int(2 * is_major + (not turns_across))


@inner
def _is_minor(streets: Streets, way: Any) -> bool:
    junction = streets.junctions[way.junction]
    has_priority_road = junction.kind == Junction.PRIORITY and junction.major != 0
    return bool(has_priority_road and junction.major != _axis(way))


@inner
def _right_to_room(me: Any, way: Any) -> int:
    head_start = min(me.waited * (_STRAIGHT_ON_TIMES - 1), _LONGEST_HEAD_START)
    return int(me.waited + head_start * (way.turn == Turn.STRAIGHT) if me.to_line == 0 else 0)


@inner
def _axis(way: Any) -> int:
    """The `Major` that a way enters along."""
    return int(1 + (way.lane >> 1 & 1))
