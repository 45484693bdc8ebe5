"""A vehicle's call at a stop: passengers get off and on, and it stands for as long as they take."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.sim.citizens import passengers, trips
from ttdlike.sim.journeys import fares
from ttdlike.sim.journeys.boarding import takers
from ttdlike.sim.journeys.planner import planner_of
from ttdlike.sim.lines import call_log
from ttdlike.sim.lines.calls import calls_of
from ttdlike.sim.lines.itinerary import itinerary_of
from ttdlike.sim.lines.timetable import timetable_of
from ttdlike.sim.roads.network import Hop, Network
from ttdlike.sim.roads.segments import lane_and_shape
from ttdlike.sim.traffic import paths
from ttdlike.sim.transit import contract_riders, duty, fleet, goods, headways
from ttdlike.world import tallying
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.lookup import nearest_town, stops_by_tile
from ttdlike.world.state.accounts import Heading
from ttdlike.world.state.people import NEVER, Activity
from ttdlike.world.state.tallies import Tally
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

# Milliseconds: for the doors, and for each passenger. Boarding is slower, since they pay.
_DOORS, _TO_ALIGHT, _TO_BOARD, _TO_LOAD_A_CRATE = 3_000, 100, 200, 100
# A vehicle that holds more than this has more doors, in proportion.
_CAPACITY_FOR_TWO_DOORS = 80
_MILLIS_PER_TILE_OFF_CIRCUIT = 2_500
_LONGEST_WAIT_SECONDS = 36_000  # that is counted, whatever a save's clock says


def draw_up(world: World, ids: Ints) -> None:
    """These vehicles have reached kerbs. One may also have been towed away in the same step."""
    vehicles = world.vehicles
    ids = ids[vehicles.path[ids, REAR] != 0]
    vehicles.drawn_up[ids], vehicles.dwell[ids], vehicles.hold[ids] = True, _DOORS // STEP_MILLIS, 0


def call_at_stops(world: World, arrivals: Ints) -> None:
    """Serve the stops at whose kerbs these vehicles have just drawn up."""
    vehicles, timetable = world.vehicles, timetable_of(world)
    np.add.at(world.lines.stops_served, vehicles.line[arrivals], 1)
    calls = [_call_of(world, vehicle) for vehicle in arrivals.tolist()]
    travellers = _travellers_met(world, arrivals, calls)
    for vehicle, call in zip(arrivals.tolist(), calls, strict=True):
        if not call.stop:
            continue
        alighted, boarded, waited, refused, dwell = 0, 0, 0, 0, _DOORS
        if world.stops.for_goods[call.stop]:
            dwell += goods.exchange(world, vehicle, call.stop) * _TO_LOAD_A_CRATE
        elif len(travellers):
            alighted = _set_down(world, vehicle, call, travellers)
            boarded, waited, refused = _pick_up(world, vehicle, call, travellers)
            size = max(world.models[vehicles.model.item(vehicle)].capacity, _CAPACITY_FOR_TWO_DOORS)
            dwell += (alighted * _TO_ALIGHT + boarded * _TO_BOARD) * _CAPACITY_FOR_TWO_DOORS // size
        dwell, hold = dwell - dwell % STEP_MILLIS, 0
        number = timetable.calls.number_of(vehicles.line.item(vehicle), call)
        if number is None or not duty.is_on_duty(world, vehicle):
            vehicles.last_call[vehicle] = 0
        else:
            hold = headways.hold_millis(world, timetable, number, vehicle, dwell)
            call_log.note_call(world, timetable.calls, number, vehicle, dwell, hold)
            if boarded or refused:
                call_log.note_boarding(world, vehicle, boarded, waited, refused)
        vehicles.dwell[vehicle] = (dwell + hold) // STEP_MILLIS
        vehicles.hold[vehicle] = hold // STEP_MILLIS
        duty.go_home_if_done(world, vehicle)


def board_latecomers(world: World) -> None:
    """Let citizens who have just reached a stop get on a vehicle that is standing there."""
    citizens, vehicles = world.citizens, world.vehicles
    if not world.population or not len(standing := np.flatnonzero(vehicles.dwell)):
        return
    fresh = np.flatnonzero(citizens.since == world.second)
    fresh = fresh[citizens.activity[fresh] == Activity.WAITING.value]
    queued_at = np.zeros(len(world.stops), bool)
    queued_at[citizens.stop[fresh]] = True
    standing = standing[vehicles.left_at[standing] > world.millis]
    for vehicle in standing[queued_at[world.calls.stop[vehicles.last_call[standing]]]].tolist():
        if (call := _call_of(world, vehicle)).stop:
            call_log.note_boarding(world, vehicle, *_pick_up(world, vehicle, call, fresh))


def waiting_at_stops(world: World) -> Ints:
    """People at each stop, and crates at each lorry bay."""
    waiting = np.flatnonzero(world.citizens.activity == Activity.WAITING.value)
    counts = np.bincount(world.citizens.stop[waiting], minlength=len(world.stops))
    for bay in np.flatnonzero(world.stops.for_goods).tolist():
        counts[bay] = goods.crates_waiting(world, bay)
    return counts


def turn_out(world: World, vehicle: int) -> None:
    """Put everyone aboard down in the street, to find another way."""
    if world.vehicles.load[vehicle]:
        lane, _ = lane_and_shape(world, world.vehicles.path.item(vehicle, REAR))
        place = world.place_of(world.cached(Network).road_tile(lane))
        passengers.put_down(world, np.flatnonzero(world.citizens.vehicle == vehicle), place)
        world.vehicles.load[vehicle] = 0


def _call_of(world: World, vehicle: int) -> Hop:
    slot = paths.slot_at_kerb(world, vehicle)
    lane, shape = lane_and_shape(world, world.vehicles.path.item(vehicle, slot))
    stop = world.cached(stops_by_tile).get(lane.tile, 0)
    return Hop(lane, shape, world.vehicles.aims.item(vehicle, slot), stop)


def _travellers_met(world: World, arrivals: Ints, calls: list[Hop]) -> Ints:
    """Those aboard these vehicles or at their stops, so that each call need not search the town."""
    citizens = world.citizens
    if not len(ids := np.flatnonzero(citizens.activity >= Activity.WAITING.value)):
        return ids
    is_arriving, is_served = np.zeros(len(world.vehicles), bool), np.zeros(len(world.stops), bool)
    is_arriving[arrivals] = is_served[[call.stop for call in calls]] = True
    met: Ints = ids[is_arriving.take(citizens.vehicle[ids]) | is_served.take(citizens.stop[ids])]
    return met


def _set_down(world: World, vehicle: int, call: Hop, travellers: Ints) -> int:
    citizens, line = world.citizens, world.vehicles.line.item(vehicle)
    if not world.vehicles.load.item(vehicle):
        return 0
    aboard = travellers[citizens.vehicle[travellers] == vehicle]
    # Anyone whose stop has left the line gets off here too, and looks for another way.
    bound_for = citizens.alight[aboard]
    off_line = (bound_for[:, None] != world.lines.stops[line]).all(1)
    leaving = aboard[(bound_for == call.stop) | off_line]
    if not len(leaving):
        return 0
    paid = fares.pay_for_ride(world, leaving, call.stop, world.lines.owner.item(line))
    fleet.earn(world, vehicle, Heading.FARES, paid, call.lane.tile)
    contract_riders.count(world, world.lines.owner.item(line), leaving)
    world.lines.passengers[line] += len(leaving)
    world.vehicles.load[vehicle] -= len(leaving)
    call_log.count_passengers(world, world.cached(calls_of), line, call, len(leaving), 0, 0)
    passengers.get_off(world, leaving, call.stop)
    return len(leaving)


def _pick_up(world: World, vehicle: int, call: Hop, travellers: Ints) -> tuple[int, int, int]:
    """Board passengers.

    Returns how many got on, their total wait in seconds, and how many found no room.
    """
    citizens, vehicles = world.citizens, world.vehicles
    here = travellers[citizens.stop[travellers] == call.stop]
    here = here[citizens.activity[here] == Activity.WAITING.value]
    if not len(here) or call.aim < 0 or not duty.is_on_duty(world, vehicle):
        return 0, 0, 0
    line = vehicles.line.item(vehicle)
    owner, planner = world.lines.owner.item(line), planner_of(world)
    level, ahead = world.companies.fare_percent.item(owner), _stops_ahead(world, line, call)
    if not len(queue := takers(world, planner, here, level, *ahead)):
        return 0, 0, 0
    seats = world.models[vehicles.model.item(vehicle)].capacity - vehicles.load.item(vehicle)
    queue = queue[np.argsort(citizens.since[queue], kind="stable")]
    boarding, refused = queue[: max(seats, 0)], queue[max(seats, 0) :]
    waited = int((world.second - citizens.since[boarding]).clip(0, _LONGEST_WAIT_SECONDS).sum())
    citizens.vehicle[boarding] = vehicle
    trips.begin(world, boarding, Activity.RIDING, NEVER)
    world.stops.boarded[call.stop] += len(boarding)
    vehicles.load[vehicle] += len(boarding)
    town = nearest_town(world, call.lane.tile)
    tallying.count(world, town, owner, Tally.BOARDED, len(boarding), waited)
    calls = world.cached(calls_of)
    call_log.count_passengers(world, calls, line, call, 0, len(boarding), len(refused))
    if len(refused):
        citizens.left_behind[refused] = True
        passengers.plan_again(world, refused)
    return len(boarding), waited, len(refused)


def _stops_ahead(world: World, line: int, call: Hop) -> tuple[Ints, Ints]:
    """The stops that a vehicle will reach from here, and the milliseconds to each."""
    timetable = timetable_of(world)
    if (number := timetable.calls.number_of(line, call)) is None:
        ahead = itinerary_of(world, line).stops_ahead(call)
        stops, tiles = np.array(list(ahead.items()), int).reshape(-1, 2).T
        return stops, tiles * _MILLIS_PER_TILE_OFF_CIRCUIT
    later = timetable.calls.ahead_of(number)
    return timetable.calls.stop[later], timetable.riding_millis(number, later)
