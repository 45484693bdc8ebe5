"""Vehicles leaving and entering depots.

A depot is a turning loop under a roof. Vehicles appear and vanish at the back of the loop.
"""

from collections import Counter

import numpy as np

from ttdlike.content.prices import RECOVERY, money_text
from ttdlike.geometry.lanes import LENGTH_MM, Shape
from ttdlike.sim.electric import poles
from ttdlike.sim.lines.circuits import Circuit, circuit_of
from ttdlike.sim.lines.service import room_of, vehicles_wanted
from ttdlike.sim.lines.timetable import timetable_of
from ttdlike.sim.roads.segments import SegmentIndex, lane_and_shape
from ttdlike.sim.traffic import paths
from ttdlike.sim.transit import fleet, stops
from ttdlike.world.clock import month_number
from ttdlike.world.events import VehicleTowed
from ttdlike.world.transport import BEHIND, PARKING, REAR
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
    index, lanes = (
        world.cached(SegmentIndex),
        world.segments.lane[vehicles.path[out, REAR : REAR + 3]],
    )
    busy = set(lanes.ravel().tolist())
    traffic = Counter(lanes[vehicles.line[out] != 0, 0].tolist())
    waiting, first = np.unique(vehicles.line[parked], return_index=True)
    # Lines that share a depot take turns.
    turn = np.argsort(lines.next_from_depot[waiting], kind="stable")
    for line, vehicle in zip(waiting[turn].tolist(), parked[first[turn]].tolist(), strict=True):
        circuit = circuit_of(world, line)
        if not isinstance(circuit, Circuit):
            continue
        start = (circuit.lead_in or circuit.loop)[0]
        row, room = index.row_of(start.lane, start.shape), room_of(world, circuit, line)
        lane = world.segments.lane.item(row)
        on_its_way = sum(traffic.get(index.lane_number(each), 0) for each in room.lanes)
        if lane in busy or (running[line] and on_its_way >= room.vehicles):
            continue
        busy.add(lane)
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
    world.vehicles.set(vehicle, path=0, aims=0, along=0, speed=0, cleared=0, dwell=0, waited=0)
    world.vehicles.set(vehicle, poles=0, poles_before=0, hurried=0, speed_before=0, amps=0, sag=0)
    world.vehicles.set(vehicle, hold=0, off_duty=0, last_call=0, left_at=0)


def tow(world: World, vehicle: int, reason: str, hold_seconds: int = 0) -> None:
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
    tow(world, vehicle, f"its battery was flat, and that cost {money_text(RECOVERY)}")
