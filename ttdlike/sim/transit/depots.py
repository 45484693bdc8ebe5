"""Vehicles leaving and entering depots.

A depot is a turning loop under a roof. Vehicles appear and vanish at the back of the loop.
"""

import numpy as np

from ttdlike.arrays import with_room
from ttdlike.content.prices import RECOVERY
from ttdlike.geometry.lanes import LENGTH_MM, Shape
from ttdlike.sim.electric import poles
from ttdlike.sim.lines.circuits import Circuit, circuit_of
from ttdlike.sim.lines.service import room_of, vehicles_wanted
from ttdlike.sim.lines.timetable import timetable_of
from ttdlike.sim.roads.segments import SegmentIndex, lane_and_shape
from ttdlike.sim.traffic import paths
from ttdlike.sim.transit import fleet, stops
from ttdlike.sim.transit.headways import lines_queueing_to_be_held
from ttdlike.world.clock import month_number
from ttdlike.world.events import TowReason, VehicleTowed
from ttdlike.world.state.transport import BEHIND, PARKING, REAR
from ttdlike.world.world import World

_LOOP_MM = int(LENGTH_MM[Shape(0, 0).number])
# A line that keeps even spacing sends its vehicles out a headway apart, within these limits.
_LEAST_SECONDS_APART, _MOST_SECONDS_APART = 12, 24


def send_out(world: World) -> None:
    vehicles, lines = world.vehicles, world.lines
    out = vehicles.path[:, REAR] != 0
    parked = np.flatnonzero(
        ~out & (vehicles.line != 0) & (lines.next_from_depot[vehicles.line] <= world.second)
    )
    if not len(parked):
        return
    running = np.bincount(vehicles.line[out], minlength=len(lines))
    on_duty = np.bincount(vehicles.line[out & (vehicles.off_duty == 0)], minlength=len(lines))
    if not len(parked := parked[(on_duty < vehicles_wanted(world))[vehicles.line[parked]]]):
        return
    # Another vehicle would only join the queue.
    if not len(parked := parked[~np.isin(vehicles.line[parked], lines_queueing_to_be_held(world))]):
        return
    # A depot's loop has one lane. On the rest of a circuit, both lanes of a road count as one.
    index = world.cached(SegmentIndex)
    lanes = world.segments.lane[vehicles.path[out & (vehicles.line != 0), REAR : REAR + 4]] >> 1
    busy = np.bincount(lanes.ravel(), minlength=4 * len(world.nodes))
    traffic = np.bincount(lanes[:, 0], minlength=len(busy))
    waiting, first = np.unique(vehicles.line[parked], return_index=True)
    # Lines that share a depot take turns.
    turn = np.argsort(lines.next_from_depot[waiting], kind="stable")
    for line, vehicle in zip(waiting[turn].tolist(), parked[first[turn]].tolist(), strict=True):
        circuit = circuit_of(world, line)
        if not isinstance(circuit, Circuit):
            continue
        start = (circuit.lead_in or circuit.loop)[0]
        row, room = index.row_of(start.lane, start.shape), room_of(world, circuit, line)
        busy, traffic = (with_room(each, 4 * len(world.nodes)) for each in (busy, traffic))
        if busy[lane := world.segments.lane.item(row) >> 1]:
            continue
        ways = [4 * index.node_of(hop.lane, hop.shape) + hop.lane.entry for hop in room.hops]
        if running[line] and traffic[ways].sum() >= room.vehicles:
            continue
        if not running[line]:
            index.add_in_order(circuit.lead_in + circuit.loop)
        busy[lane] += 1
        traffic[lane] += 1
        if vehicles.retiring[vehicle]:
            fleet.renew(world, vehicle)
        vehicles.path[vehicle, [BEHIND, REAR]] = row
        vehicles.aims[vehicle, [BEHIND, REAR]] = start.aim
        vehicles.along[vehicle] = _bay(world, vehicle)
        paths.fill(world, vehicle, REAR + 1)
        if kwh := world.models[vehicles.model.item(vehicle)].battery_kwh:
            vehicles.charge[vehicle] = kwh * 1000
            poles.lower_where_wire_ends(world, np.array([vehicle]))
            vehicles.poles_before[vehicle] = vehicles.poles[vehicle]
        lines.next_from_depot[line] = world.second + _seconds_to_next(world, line)


def _seconds_to_next(world: World, line: int) -> int:
    headway = timetable_of(world).headway(line) // 1000 * world.lines.even_spacing.item(line)
    return int(min(max(headway, _LEAST_SECONDS_APART), _MOST_SECONDS_APART))


def take_in(world: World) -> None:
    vehicles = world.vehicles
    for vehicle in np.flatnonzero(vehicles.aims[:, REAR] == PARKING).tolist():
        if vehicles.along[vehicle] >= _bay(world, vehicle):
            park(world, vehicle)


def _bay(world: World, vehicle: int) -> int:
    """Where a vehicle's rear is when it stands at the back of the depot's loop."""
    return (_LOOP_MM - world.models[int(world.vehicles.model[vehicle])].length_mm) // 2


def park(world: World, vehicle: int) -> None:
    stops.turn_out(world, vehicle)
    world.vehicles.clear_motion(vehicle)
    world.vehicles.set(vehicle, poles=0, poles_before=0, hurried=0, speed_before=0, amps=0, sag=0)
    world.vehicles.set(vehicle, aims=0, dwell=0, hold=0, off_duty=0, last_call=0)


def tow(world: World, vehicle: int, reason: TowReason, hold_seconds: int = 0) -> None:
    """Take a vehicle off the road. It stays in its line, and leaves the depot again when it can."""
    line = world.vehicles.line.item(vehicle)
    lane, _ = lane_and_shape(world, world.vehicles.path.item(vehicle, REAR))
    world.report(VehicleTowed(lane.tile, line, reason))
    held_until = max(world.lines.next_from_depot.item(line), world.second + hold_seconds)
    world.lines.next_from_depot[line] = held_until
    park(world, vehicle)


def recover(world: World, vehicle: int) -> None:
    """Tow a vehicle whose battery is flat, and send its line the bill."""
    fleet.charge_for(world, np.array([vehicle]), np.array([RECOVERY]), month_number(world))
    tow(world, vehicle, TowReason.FLAT_BATTERY)
