"""Passengers getting off and on, and paying."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content import prices
from ttdlike.sim.citizens import trips
from ttdlike.sim.lines.itinerary import itinerary_of
from ttdlike.sim.roads.network import Hop
from ttdlike.sim.roads.segments import lane_and_shape
from ttdlike.sim.transit import fleet, goods, headways
from ttdlike.world.accounts import Heading
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.lookup import stops_by_tile
from ttdlike.world.people import NEVER, Activity
from ttdlike.world.transport import REAR
from ttdlike.world.world import World

_DOOR_STEPS = 3 * STEPS_PER_SECOND
_PASSENGERS_A_SECOND = 10


def call_at_stops(world: World, arrivals: Ints) -> None:
    """Serve the stops at whose kerbs these vehicles have just drawn up."""
    vehicles, citizens = world.vehicles, world.citizens
    np.add.at(world.lines.stops_served, vehicles.line[arrivals], 1)
    vehicles.dwell[arrivals] = _DOOR_STEPS
    travellers = np.flatnonzero(citizens.activity >= Activity.WAITING.value)
    queues = headways.have_queues_behind(world, arrivals)
    for vehicle, has_queue in zip(arrivals.tolist(), queues.tolist(), strict=True):
        # A vehicle is shorter than a tile, so at the kerb its rear is on the stop's segment.
        lane, shape = lane_and_shape(world, vehicles.path.item(vehicle, REAR))
        if stop := world.cached(stops_by_tile).get(lane.tile):
            call = Hop(lane, shape, vehicles.aims.item(vehicle, REAR), stop)
            moved = 0
            if world.stops.for_goods[stop]:
                moved = goods.exchange(world, vehicle, stop)
            elif len(travellers):
                moved = _set_down(world, vehicle, call, travellers)
                moved += _pick_up(world, vehicle, call, travellers)
            vehicles.dwell[vehicle] += moved * STEPS_PER_SECOND // _PASSENGERS_A_SECOND
            headways.hold(world, vehicle, call, has_queue)
            fleet.retire_if_empty(world, vehicle)


def waiting_at_stops(world: World) -> Ints:
    """People at each stop, and crates at each lorry bay."""
    waiting = np.flatnonzero(world.citizens.activity == Activity.WAITING.value)
    counts = np.bincount(world.citizens.stop[waiting], minlength=len(world.stops))
    for bay in np.flatnonzero(world.stops.for_goods).tolist():
        counts[bay] = goods.crates_waiting(world, bay)
    return counts


def turn_out(world: World, vehicle: int) -> None:
    """Send everyone aboard back to where they boarded, unpaid, to wait for another vehicle."""
    if world.vehicles.load[vehicle]:
        trips.wait_for_ride(world, np.flatnonzero(world.citizens.vehicle == vehicle))
        world.vehicles.load[vehicle] = 0


def _set_down(world: World, vehicle: int, call: Hop, travellers: Ints) -> int:
    citizens, stops = world.citizens, world.stops
    line = world.vehicles.line.item(vehicle)
    aboard = travellers[citizens.vehicle[travellers] == vehicle]
    # Anyone whose stop has left the line gets off here too, and looks for another way.
    bound_for = citizens.alight[aboard]
    off_line = (bound_for[:, None] != world.lines.stops[line]).all(1)
    leaving = aboard[(bound_for == call.stop) | off_line]
    if not len(leaving):
        return 0
    boarded = citizens.stop[leaving]
    distance = abs(stops.x[boarded] - call.lane.x) + abs(stops.y[boarded] - call.lane.y)
    fares = int((prices.BASE_FARE + distance * prices.FARE_PER_TILE).sum())
    fleet.earn(world, vehicle, Heading.FARES, fares, call.lane.tile)
    world.lines.passengers[line] += len(leaving)
    world.vehicles.load[vehicle] -= len(leaving)
    trips.go_on_from_stop(world, leaving, call.stop)
    return len(leaving)


def _pick_up(world: World, vehicle: int, call: Hop, travellers: Ints) -> int:
    citizens, vehicles = world.citizens, world.vehicles
    here = travellers[citizens.stop[travellers] == call.stop]
    here = here[citizens.activity[here] == Activity.WAITING.value]
    if not len(here) or call.aim < 0 or vehicles.retiring[vehicle]:
        return 0
    served = itinerary_of(world, vehicles.line.item(vehicle)).served_after(call)
    queue = here[(citizens.alight[here][:, None] == np.array(served, int)).any(1)]
    seats = world.models[vehicles.model.item(vehicle)].capacity - vehicles.load.item(vehicle)
    boarding = queue[np.argsort(citizens.due[queue], kind="stable")][:seats]
    citizens.vehicle[boarding] = vehicle
    trips.begin(world, boarding, Activity.RIDING, NEVER)
    world.stops.boarded[call.stop] += len(boarding)
    vehicles.load[vehicle] += len(boarding)
    return len(boarding)
