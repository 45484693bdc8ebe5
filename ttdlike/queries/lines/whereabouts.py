"""Where a line's vehicles and waiting riders are now, and why any vehicles are in the depot."""

from typing import NamedTuple

import numpy as np

from ttdlike.sim.lines.calls import calls_of, lap_of
from ttdlike.sim.lines.circuits import circuit_of
from ttdlike.sim.lines.problems import Problem
from ttdlike.sim.lines.service import room_on, vehicles_wanted
from ttdlike.sim.roads.network import Lane
from ttdlike.sim.roads.segments import lane_and_shape
from ttdlike.sim.transit.goods import crates_waiting
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.people import Activity
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World


class InDepot(NamedTuple):
    """A line's vehicles that are off the road, by what keeps them there."""

    shut_in: int = 0  # the line cannot run
    resting: int = 0  # the service level does not call for them
    without_room: int = 0
    due_out: int = 0
    next_in_seconds: int = 0


@kept_until(Edit.LINES)
def _positions(_: World) -> dict[int, dict[tuple[Lane, int], int]]:
    return {}


def tiles_along(world: World, line: int) -> dict[int, float]:
    """How many tiles each vehicle on the line's circuit is beyond the lap's first call."""
    known, vehicles = world.cached(_positions), world.vehicles
    if line not in known:
        hops = lap_of(world, line).hops
        known[line] = {(hop.lane, hop.aim): index for index, hop in enumerate(hops)}
    found, fleet = {}, vehicles.of_line(line)
    for vehicle in fleet[vehicles.path[fleet, REAR] != 0].tolist():
        row = vehicles.path.item(vehicle, REAR)
        key = lane_and_shape(world, row)[0], vehicles.aims.item(vehicle, REAR)
        if (index := known[line].get(key)) is not None:
            found[vehicle] = index + vehicles.along.item(vehicle) / world.segments.length.item(row)
    return found


def queues_of(world: World, line: int) -> list[int]:
    """The queue at each call: the crates, or the people whose stop this call reaches soonest."""
    calls, citizens = lap_of(world, line).calls, world.citizens
    stops = [call.hop.stop for call in calls]
    if world.stops.for_goods[stops].any():
        return [crates_waiting(world, bay) for bay in stops]
    every = world.cached(calls_of)
    numbers = every.of_line.get(line, range(0))
    waiting = np.flatnonzero(citizens.activity == Activity.WAITING.value)
    waiting = waiting[np.isin(citizens.stop[waiting], stops)]
    rides = [
        ((later - number) % len(numbers), number - numbers.start, every.stop.item(later))
        for number in numbers
        for later in every.ahead_of(number).tolist()
    ]
    soonest = {(stops[at], goal): at for _, at, goal in sorted(rides, reverse=True)}
    queues = [0] * len(calls)
    for ride in zip(
        citizens.stop[waiting].tolist(), citizens.alight[waiting].tolist(), strict=True
    ):
        if ride in soonest:
            queues[soonest[ride]] += 1
    return queues


def in_depot(world: World, line: int) -> InDepot:
    vehicles, fleet = world.vehicles, world.vehicles.of_line(line)
    out = fleet[vehicles.path[fleet, REAR] != 0]
    parked = len(fleet) - len(out)
    if isinstance(circuit := circuit_of(world, line), Problem):
        return InDepot(shut_in=parked)
    on_duty = int((vehicles.off_duty[out] == 0).sum())
    wanted = min(max(vehicles_wanted(world).item(line) - on_duty, 0), parked)
    seconds = world.lines.next_from_depot.item(line) - world.second
    due = min(wanted, max(room_on(world, circuit, line) - len(out), 0))
    return InDepot(0, parked - wanted, wanted - due, due, max(seconds, 0) if due else 0)
