"""Finds the vehicles that could never move again, so that they can be taken off the road.

Two rules prevent most gridlock: a junction admits a vehicle only if there is room beyond it, and a
depot holds back vehicles that their line has no room for. But traffic can still fill a ring of
streets, and a player can cut the road ahead. Citizens in such a jam park and go on by other means.
A bus is towed out of a jam only if the jam has no cars.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.sim.traffic.lookahead import Lookahead
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.transport import REAR
from ttdlike.world.world import World

PATIENCE_SECONDS = 30
# The ring needs time to start moving before the same jam is judged again.
_SECONDS_BETWEEN_TOWS = 5
_LANES_PER_GAP = 4


class Tow(NamedTuple):
    vehicle: int
    reason: str
    hold_seconds: int = 0  # how long its depot waits before sending out another vehicle


def removals(world: World, lookahead: Lookahead) -> tuple[Ints, list[Tow]]:
    """The cars that should park, and the companies' vehicles that should be towed."""
    stuck = world.vehicles.waited[lookahead.ids] > PATIENCE_SECONDS * STEPS_PER_SECOND
    no_cars = lookahead.ids[:0]
    if world.second % _SECONDS_BETWEEN_TOWS or not stuck.any():
        return no_cars, []
    stranded = stuck & (lookahead.to_end == 0) & (world.vehicles.line[lookahead.ids] != 0)
    dead = stuck & ~stranded & (world.vehicles.sag[lookahead.ids] == VOLTS)
    tows = [Tow(vehicle, "it had no way on") for vehicle in lookahead.ids[stranded].tolist()]
    tows += [Tow(vehicle, "its wire was dead") for vehicle in lookahead.ids[dead].tolist()]
    if tows:
        return no_cars, tows

    nose_in = (lookahead.junction & (lookahead.start < lookahead.length)).any(0)
    jammed = lookahead.ids[_in_a_ring(np.where(stuck, lookahead.leader, -1)) | (stuck & nose_in)]
    if len(cars := jammed[world.vehicles.driver[jammed] != 0]):
        # One gap in each street is enough to get a ring moving.
        _, first = np.unique(
            world.segments.lane[world.vehicles.path[cars, REAR]], return_index=True
        )
        return cars[first[::_LANES_PER_GAP]], []
    if len(jammed):
        emptiest = int(jammed[world.vehicles.load[jammed].argmin()])
        tows.append(Tow(emptiest, "the streets were jammed", hold_seconds=120))
    return no_cars, tows


def _in_a_ring(waits_for: Ints) -> Bools:
    """Which vehicles are in a cycle, given whom each one waits for (-1 for nobody)."""
    # After more hops than there are vehicles, every chain has ended or is going round a ring.
    reached = np.append(waits_for, -1)
    for _ in range(len(waits_for).bit_length()):
        reached = reached[reached]
    ring = np.zeros(len(reached), bool)
    ring[reached] = True
    return ring[:-1]
