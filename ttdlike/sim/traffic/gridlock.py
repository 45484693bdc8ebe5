"""The last resort for vehicles that could never move again: off the road they go.

Junctions only admit those with room beyond, and depots hold back what a line has no room for.
But traffic can still fill a ring of streets, and a player can cut the road ahead. Citizens in
such a jam park and go on by other means; only if there are none is a bus towed to its depot.
"""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.sim.citizens import motoring
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.sim.traffic.lookahead import Outlook
from ttdlike.sim.transit import depots
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.people import Setback
from ttdlike.world.transport import REAR
from ttdlike.world.world import World

PATIENCE_SECONDS = 30
# The ring needs time to start moving before the same jam is judged again.
_SECONDS_BETWEEN_TOWS = 5
_LANES_PER_GAP = 4


def clear(world: World, outlook: Outlook) -> None:
    stuck = world.vehicles.waited[outlook.ids] > PATIENCE_SECONDS * STEPS_PER_SECOND
    if world.second % _SECONDS_BETWEEN_TOWS or not stuck.any():
        return
    stranded = stuck & (outlook.to_end == 0) & (world.vehicles.line[outlook.ids] != 0)
    for vehicle in outlook.ids[stranded].tolist():
        depots.tow(world, vehicle, "it had no way on")
    dead = stuck & ~stranded & (world.vehicles.sag[outlook.ids] == VOLTS)
    for vehicle in outlook.ids[dead].tolist():
        depots.tow(world, vehicle, "its wire was dead")
    if (stranded | dead).any():
        return

    nose_in = (outlook.junction & (outlook.start < outlook.length)).any(0)
    jammed = outlook.ids[_in_a_ring(np.where(stuck, outlook.leader, -1)) | (stuck & nose_in)]
    if len(cars := jammed[world.vehicles.driver[jammed] != 0]):
        # One gap in each street is enough to get a ring moving.
        _, first = np.unique(
            world.segments.lane[world.vehicles.path[cars, REAR]], return_index=True
        )
        motoring.leave(world, cars[first[::_LANES_PER_GAP]], Setback.JAM)
    elif len(jammed):
        vehicle = int(jammed[world.vehicles.load[jammed].argmin()])
        depots.tow(world, vehicle, "the streets were jammed", hold_seconds=120)


def _in_a_ring(waits_for: Ints) -> Bools:
    """Who waits, by way of others, for itself. -1 waits for nobody."""
    # After more hops than there are vehicles, every chain has ended or is going round a ring.
    reached = np.append(waits_for, -1)
    for _ in range(len(waits_for).bit_length()):
        reached = reached[reached]
    ring = np.zeros(len(reached), bool)
    ring[reached] = True
    return ring[:-1]
