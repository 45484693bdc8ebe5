"""Keeps a line's vehicles from running in a bunch, by holding each briefly behind the last."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.sim.lines.circuits import Circuit, circuit_of
from ttdlike.sim.lines.itinerary import itinerary_of
from ttdlike.sim.roads.network import Hop
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.transport import BEHIND, REAR
from ttdlike.world.world import World

# Less than a vehicle really takes, so that one which is on time is never held.
_SECONDS_PER_TILE = 2.5
# A vehicle at a stop blocks its lane, so the gap opens a little at each.
_LONGEST_HOLD = 12


@kept_until(Edit.LINES)
def _fleet_sizes(world: World) -> list[int]:
    return [int(size) for size in np.bincount(world.vehicles.line)]


def hold(world: World, vehicle: int, call: Hop, has_queue: bool) -> None:
    """Lengthen a call if the line's last vehicle has only just left this kerb."""
    vehicles, lines = world.vehicles, world.lines
    line = vehicles.line.item(vehicle)
    stops, circuit = itinerary_of(world, line).stops, circuit_of(world, line)
    if call.stop not in stops or not isinstance(circuit, Circuit):
        return
    kerb = line, 2 * stops.index(call.stop) + call.lane.entry // 2
    headway = int(len(circuit.loop) * _SECONDS_PER_TILE) // world.cached(_fleet_sizes)[line]
    early = lines.last_departure.item(kerb) + headway - world.second
    if lines.last_departure[kerb] and early > 0 and not has_queue:
        held = min(early, _LONGEST_HOLD) * STEPS_PER_SECOND
        vehicles.dwell[vehicle] = max(vehicles.dwell.item(vehicle), held)
    lines.last_departure[kerb] = world.second + vehicles.dwell[vehicle] // STEPS_PER_SECOND


def have_queues_behind(world: World, ids: Ints) -> Bools:
    lane, path = world.segments.lane, world.vehicles.path
    behind = lane[path[ids, BEHIND]]
    wanted = np.zeros(len(lane), bool)
    wanted[behind] = True
    taken = lane.take(path[:, REAR])
    queued: Bools = (taken[wanted.take(taken)] == behind[:, None]).sum(1) > 1
    return queued
