"""Finds the vehicles that could never move again, so that they can be taken off the road.

Three rules prevent most gridlock: a junction admits a vehicle only if there is room beyond it, a
driver who finds no room looks for another way, and a depot holds back vehicles that their line has
no room for. But traffic can still fill a ring of streets, and a player can cut the road ahead.
Citizens in such a jam park and go on by other means. A bus is towed out of a jam only if the jam
has no cars.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints, Records
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.sim.traffic import cars
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.events import TowReason
from ttdlike.world.state.traffic import Junction
from ttdlike.world.state.transport import PATH_SLOTS, REAR
from ttdlike.world.world import World

PATIENCE_SECONDS = 30
_RING_SECONDS = 60  # by when its drivers have tried other ways
_LONGEST_STAND_SECONDS = 300  # longer than any red
_SECONDS_BETWEEN_DETOURS = 12
# The ring needs time to start moving before the same jam is judged again.
_SECONDS_BETWEEN_TOWS = 5
_LANES_PER_GAP = 4


class Tow(NamedTuple):
    vehicle: int
    reason: TowReason
    hold_seconds: int = 0  # how long its depot waits before sending out another vehicle


def try_other_ways(world: World, ids: Ints, drivers: Records) -> None:
    """Call this once a second."""
    ids = ids[(world.vehicles.line[ids] == 0) & (world.vehicles.waited[ids] >= STEPS_PER_SECOND)]
    ids = ids[world.vehicles.waited[ids] // STEPS_PER_SECOND % _SECONDS_BETWEEN_DETOURS == 0]
    ids = ids[drivers["lacks_room"][ids] & (drivers["to_line"][ids] == 0)]
    cars.think_again(world, ids, drivers["line_slot"][ids])


def removals(world: World, ids: Ints, drivers: Records) -> tuple[Ints, list[Tow]]:
    """The cars that should park, and the companies' vehicles that should be towed."""
    vehicles, no_cars = world.vehicles, ids[:0]
    if world.second % _SECONDS_BETWEEN_TOWS:
        return no_cars, []
    if not len(ids := ids[vehicles.waited[ids] > PATIENCE_SECONDS * STEPS_PER_SECOND]):
        return no_cars, []
    stuck, is_car = drivers[ids], vehicles.line[ids] == 0
    stranded = (stuck["to_end"] == 0) & ~is_car
    dead = ~stranded & (vehicles.sag[ids] == VOLTS)
    tows = [Tow(vehicle, TowReason.NO_WAY_ON) for vehicle in ids[stranded].tolist()]
    tows += [Tow(vehicle, TowReason.DEAD_WIRE) for vehicle in ids[dead].tolist()]
    if tows:
        return no_cars, tows

    seconds = vehicles.waited[ids] // STEPS_PER_SECOND
    held_by_leader = (stuck["gap"] <= 0) | stuck["lacks_room"]
    leader = ids.searchsorted(stuck["leader"]).clip(max=len(ids) - 1)
    waits_for = np.where(held_by_leader & (ids[leader] == stuck["leader"]), leader, -1)
    jammed = _in_a_ring(np.where(seconds > _RING_SECONDS, waits_for, -1))
    jammed |= _blocks_a_junction(world, ids) & (seconds > _RING_SECONDS) & is_car
    jammed |= seconds > _LONGEST_STAND_SECONDS
    if len(parking := ids[jammed & is_car]):
        # One gap in each street is enough to get a ring moving.
        _, first = np.unique(world.segments.lane[vehicles.path[parking, REAR]], return_index=True)
        return parking[first[::_LANES_PER_GAP]], []
    if jammed.any():
        emptiest = int(ids[jammed][vehicles.load[ids[jammed]].argmin()])
        tows.append(Tow(emptiest, TowReason.JAMMED, hold_seconds=120))
    return no_cars, tows


def _blocks_a_junction(world: World, ids: Ints) -> Bools:
    """A standing vehicle keeps its claims only if it is in a junction."""
    vehicles = world.vehicles
    claimed = np.arange(PATH_SLOTS - REAR) < vehicles.cleared[ids, None]
    junctions = world.nodes.junction[world.segments.node[vehicles.path[ids, REAR:]]]
    blocks: Bools = (claimed & (junctions != 0) & (junctions != Junction.WIDE_BEND.value)).any(1)
    return blocks


def _in_a_ring(waits_for: Ints) -> Bools:
    """Which vehicles are in a cycle, given whom each one waits for (-1 for nobody)."""
    # After more hops than there are vehicles, every chain has ended or is going round a ring.
    reached = np.append(waits_for, -1)
    for _ in range(len(waits_for).bit_length()):
        reached = reached[reached]
    ring = np.zeros(len(reached), bool)
    ring[reached] = True
    return ring[:-1]
