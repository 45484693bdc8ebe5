"""Who is in which lane, and who holds which junction.

A vehicle counts as being in the lane of its *rear* bumper. So a follower keeps clear until the
whole of its leader has left their shared lane, even if the two part ways at a junction.

Each lane has a list of *places*, from the hindmost forwards. Vehicle v has place 2v in its own
lane. While it sweeps across from the next lane, or asks to be let into it, it has 2v + 1 there.
"""

from typing import Any

from ttdlike.arrays import Ints, Records
from ttdlike.geometry.conflicts import FIRST_TURNING_BIT, STAGES
from ttdlike.geometry.lanes import Halt, Turn
from ttdlike.kernels import hot_kernel, inner
from ttdlike.sim.roads.physics import GAP
from ttdlike.sim.traffic.drivers.car_following import braking_distance, flat_out
from ttdlike.sim.traffic.drivers.streets import (
    FAR,
    LONGEST_IN_ONE_LANE,
    RANKS,
    Fleet,
    Streets,
    fetch_ahead,
    lane_at,
    mark_lane,
)
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.state.traffic import LANES_PER_NODE
from ttdlike.world.state.transport import PATH_SLOTS, REAR, Manoeuvre, PoleState

OWN_LANE, NEXT_LANE = 0, 1
_CLEAR_OF_THE_OLD_LANE = 700  # mm short of the middle of the new one
_LONGEST_IN_A_BAY = 13_000  # a longer bus leaves its tail in the lane
_QUEUE_SEEN = 16  # vehicles
_CUT_IN_MILLIS = 200  # the least headway that a driver leaves whoever is behind in the new lane


@hot_kernel
def take_places(
    streets: Streets, fleet: Fleet, models: Records, ids: Ints, may_hurry: bool
) -> None:
    for index in range(len(ids)):
        fetch_ahead(streets, ids, index, 2)
        vehicle = ids[index]
        me, way = streets.drivers[vehicle], streets.ways[streets.path[vehicle, REAR]]
        model = models[fleet.model[vehicle]]
        read_driver(streets, fleet, models, vehicle)
        hurried = may_hurry and fleet.hurried[vehicle] != 0
        me.eases_off = model.eases_off and fleet.poles[vehicle] == PoleState.ON_WIRE and not hurried
        in_the_middle = me.along == (way.length - me.length) >> 1
        me.in_bay = way.halt == Halt.AT_KERB and in_the_middle and me.length <= _LONGEST_IN_A_BAY
        if me.along + me.length // 2 >= way.length:
            under_middle = streets.ways[streets.path[vehicle, REAR + 1]]
        else:
            under_middle = way
        me.flat_out = flat_out(model, me.speed, fleet.load[vehicle], under_middle)

        enter(streets, way.lane, 2 * vehicle)
        if me.manoeuvre == Manoeuvre.ASKING or straddles(streets, vehicle):
            enter(streets, way.lane ^ 1, 2 * vehicle + 1)
        elif way.beside or way.offset:
            mark_lane(streets, way.lane ^ 1)  # to see who is coming up it
        # Someone who has been brought to a stand short of a junction lets others use it.
        is_standing = me.waited > STEPS_PER_SECOND or me.dwell > 0
        if me.cleared and is_standing and not is_in_a_junction(streets, vehicle):
            me.cleared = 0
        hold_junctions(streets, vehicle, REAR)


@hot_kernel
def mark_cyclists(streets: Streets, ridden: Ints, lane_of_row: Ints, is_wide: Ints) -> None:
    for row in ridden:
        # A wide road has room for a cyclist and a car side by side.
        if row and not is_wide[row]:
            mark_lane(streets, lane_of_row[row]).has_cyclist = True


@inner
def read_driver(streets: Streets, fleet: Fleet, models: Records, vehicle: int) -> None:
    me, model = streets.drivers[vehicle], models[fleet.model[vehicle]]
    me.along, me.speed = fleet.along[vehicle], fleet.speed[vehicle]
    me.cleared, me.dwell = fleet.cleared[vehicle], fleet.dwell[vehicle]
    me.manoeuvre, me.aside = fleet.manoeuvre[vehicle], fleet.aside[vehicle]
    me.waited, me.passing = fleet.waited[vehicle], fleet.passing[vehicle]
    me.length, me.top_speed, me.braking = model.length, model.top_speed, model.braking
    me.reach, me.is_car, me.is_transit = model.reach, model.is_car, model.is_transit
    me.drives_off = fleet.flow[vehicle] != 0
    me.in_bay = me.is_overtaken = me.stops_asking = me.lacks_room = me.may_go = False
    me.room = me.gap = 0


@inner
def enter(streets: Streets, lane: int, place: int) -> None:
    along = streets.drivers[place >> 1].along
    before, after = 0, lane_at(streets, lane).hindmost
    while after and streets.drivers[after >> 1].along < along:
        before, after = after, streets.ahead[after]
    streets.ahead[place] = after
    if before:
        streets.ahead[before] = place
    else:
        mark_lane(streets, lane).hindmost = place


@inner
def straddles(streets: Streets, vehicle: int) -> bool:
    me = streets.drivers[vehicle]
    return bool(me.manoeuvre == Manoeuvre.SWEEPING and abs(me.aside) > _CLEAR_OF_THE_OLD_LANE)


@inner
def is_in_a_junction(streets: Streets, vehicle: int) -> bool:
    to_nose = streets.drivers[vehicle].along + streets.drivers[vehicle].length
    for slot in range(REAR, PATH_SLOTS):
        way = streets.ways[streets.path[vehicle, slot]]
        if to_nose <= 0 or way.junction:
            return bool(to_nose > 0)
        to_nose -= way.length
    return False


@inner
def hold_junctions(streets: Streets, vehicle: int, first_slot: int) -> None:
    """Bar the moves that cross a vehicle's claims, and book its room beyond them."""
    me = streets.drivers[vehicle]
    for slot in range(first_slot, REAR + me.cleared):
        way = streets.ways[streets.path[vehicle, slot]]
        if not way.junction:
            continue
        stage = min(me.along * STAGES // way.length, STAGES - 1) if slot == REAR else 0
        crossing = moves_barred_by(streets, vehicle, way, stage)
        if way.beside and straddles(streets, vehicle):
            crossing |= streets.conflicts[streets.ways[way.beside].move, stage]
        for rank in range(RANKS):
            streets.barred[way.junction, rank] |= crossing
        if slot + 1 < PATH_SLOTS and streets.path[vehicle, slot + 1]:
            beyond = streets.ways[streets.path[vehicle, slot + 1]]
            if not beyond.junction:
                mark_lane(streets, beyond.lane).booked += me.length + GAP


@inner
def moves_barred_by(streets: Streets, vehicle: int, way: Any, stage: int) -> int:
    """Two cars may turn side by side, but a long vehicle needs both lanes to itself."""
    barred = streets.conflicts[way.move, stage]
    if way.beside and way.turn != Turn.STRAIGHT:
        barred |= 1 << FIRST_TURNING_BIT + way.lane % LANES_PER_NODE
        if streets.drivers[vehicle].length > LONGEST_IN_ONE_LANE:
            barred |= 1 << streets.ways[way.beside].move
    return int(barred)


@inner
def moves_needed_by(streets: Streets, vehicle: int, way: Any) -> int:
    needed = 1 << way.move
    is_long = streets.drivers[vehicle].length > LONGEST_IN_ONE_LANE
    if is_long and way.beside and way.turn != Turn.STRAIGHT:
        needed |= 1 << FIRST_TURNING_BIT + (way.lane ^ 1) % LANES_PER_NODE
    return int(needed)


@inner
def leader_of(streets: Streets, vehicle: int, first_slot: int, which_lane: int) -> tuple[int, int]:
    """The nearest vehicle ahead from a slot of the path on, and the gap to it; or 0 and `FAR`."""
    me = streets.drivers[vehicle]
    leader, nearest, start = 0, FAR, -me.along
    # The path may end its run in the second lane, but the next lane stays the same one.
    next_lane = streets.ways[streets.path[vehicle, REAR]].lane & 1 ^ 1
    for slot in range(REAR, PATH_SLOTS):
        row = streets.path[vehicle, slot]
        if not row or start >= nearest:
            break
        way = streets.ways[row]
        lane = way.lane & ~1 | next_lane if which_lane == NEXT_LANE else way.lane
        place = lane_at(streets, lane).hindmost if slot >= first_slot else 0
        while place:
            other = place >> 1
            rear = start + streets.drivers[other].along
            is_ahead = rear > 0 or (rear == 0 and other > vehicle)
            if is_ahead and other != vehicle and _is_in_the_way(streets, vehicle, place, rear):
                if rear < nearest:
                    leader, nearest = other, rear
                break
            place = streets.ahead[place]
        start += way.length
    return leader, (nearest - me.length - GAP if leader else FAR)


@inner
def _is_in_the_way(streets: Streets, vehicle: int, place: int, rear: int) -> bool:
    me, other = streets.drivers[vehicle], streets.drivers[place >> 1]
    if place & 1 and other.manoeuvre == Manoeuvre.ASKING:
        # A driver lets another in if that takes only ordinary braking.
        gap = rear - me.length - GAP
        slowing = braking_distance(me) - braking_distance(other)
        return bool(gap >= max(slowing, 0))
    if other.in_bay and rear < me.passing:
        other.is_overtaken = True
        return False
    return True


@inner
def sure_run(streets: Streets, leader: int, gap: int, wanted: int) -> int:
    """How far someone behind this leader is certain to get, as the queue ahead closes up.

    The answer is exact only up to `wanted`.
    """
    run, bound = gap, FAR
    for _ in range(_QUEUE_SEEN):
        if not leader or run >= min(wanted, bound):
            break
        other = streets.drivers[leader]
        bound = min(bound, run + other.room)
        run, leader = run + max(other.gap, 0), other.leader
    return min(run, bound)


@inner
def is_clear_behind(streets: Streets, vehicle: int, lane: int) -> bool:
    """Whether everyone coming up a lane could slow down for this vehicle, if it joined here."""
    me, state = streets.drivers[vehicle], lane_at(streets, lane)
    stops_at = me.along + braking_distance(me)
    if state.reached > me.along or state.needed > stops_at:
        return False
    place = state.hindmost
    while place and streets.drivers[place >> 1].along <= me.along:
        other = streets.drivers[place >> 1]
        only_asks = place & 1 and other.manoeuvre == Manoeuvre.ASKING
        if place >> 1 != vehicle and not only_asks:
            nose = other.along + reach_of(streets, place >> 1)
            if nose > me.along or nose + braking_distance(other) > stops_at:
                return False
        place = streets.ahead[place]
    return True


@inner
def reach_of(streets: Streets, vehicle: int) -> int:
    """The road that a vehicle must have clear of anyone who joins its lane, from its rear on."""
    me = streets.drivers[vehicle]
    return int(me.length + GAP + me.speed * _CUT_IN_MILLIS // 1000)
