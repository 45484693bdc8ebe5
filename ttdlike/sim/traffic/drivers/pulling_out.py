"""Cars joining the traffic. One waits beside the road, with only its BEHIND slot filled."""

from ttdlike.arrays import Ints, Records
from ttdlike.kernels import hot_kernel, inner
from ttdlike.sim.roads.physics import GAP
from ttdlike.sim.traffic.drivers.occupancy import enter, is_clear_behind, read_driver
from ttdlike.sim.traffic.drivers.streets import Fleet, Streets, lane_at, mark_lane
from ttdlike.world.state.transport import BEHIND, REAR, Manoeuvre

_ASKS_AFTER_MILLIS = 6_000


@hot_kernel
def ask_to_be_let_out(
    streets: Streets, fleet: Fleet, models: Records, waiting: Ints, millis: int
) -> None:
    for car in waiting:
        read_driver(streets, fleet, models, car)
        me, way = streets.drivers[car], streets.ways[streets.path[car, BEHIND]]
        me.along, me.leader = max((way.length - me.length) // 2, 0), 0
        # So that it will see who is coming.
        mark_lane(streets, way.lane)
        mark_lane(streets, streets.ways[way.beside].lane)
        if millis - fleet.left_at[car] > _ASKS_AFTER_MILLIS:
            me.manoeuvre = Manoeuvre.ASKING
            enter(streets, way.lane, 2 * car + 1)


@hot_kernel
def pull_out(streets: Streets, fleet: Fleet, waiting: Ints, millis: int) -> None:
    for car in waiting:
        row = streets.path[car, BEHIND]
        main = streets.ways[row]
        # The traffic lets one car out, and the next has to wait its own turn.
        if lane_at(streets, main.lane).pulled_into:
            fleet.left_at[car] = millis
        second = streets.ways[main.beside]
        takes_kerb_lane = main.may_change and second.offset > 0 and not second.is_bus_lane
        if takes_kerb_lane and _has_gap(streets, car, second.lane):
            row = main.beside
        elif not _has_gap(streets, car, main.lane):
            continue
        mark_lane(streets, main.lane).pulled_into = True
        enter(streets, streets.ways[row].lane, 2 * car)
        streets.path[car, BEHIND] = streets.path[car, REAR] = row
        fleet.along[car], fleet.left_at[car] = streets.drivers[car].along, millis


@inner
def _has_gap(streets: Streets, car: int, lane: int) -> bool:
    me, state = streets.drivers[car], lane_at(streets, lane)
    if state.booked or not is_clear_behind(streets, car, lane):
        return False
    # Room that a vehicle has long been waiting for at the junction behind is not for the taking.
    if state.awaited and me.manoeuvre != Manoeuvre.ASKING:
        return False
    place = state.hindmost
    while place:
        other = streets.drivers[place >> 1]
        if place & 1 and other.manoeuvre == Manoeuvre.ASKING:
            # A gap that was opened for someone in the next lane is theirs.
            if streets.path[place >> 1, REAR]:
                return False
        elif me.along <= other.along < me.along + me.length + GAP:
            return False
        place = streets.ahead[place]
    return True
