"""Once a second: what vehicles draw, the voltage that each gets, and which substations trip."""

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.language import tr
from ttdlike.sim.electric import motors
from ttdlike.sim.electric.grid import Grid
from ttdlike.sim.electric.resistor_network import LoadFlow, ResistorNetwork
from ttdlike.sim.roads.physics import CLIMB
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.events import News
from ttdlike.world.world import World

WEAK_VOLTS = 420  # where the wire dips below this, the player is told to build a substation
TRIP_SECONDS = 20
# Strain is the percentage over the limit, added up each second. Twice the limit trips in three.
_TRIPPING_STRAIN = 300
_TRIPS_BETWEEN_NEWS = 5
_CUTS_TRIED = 6
_VOLTS_FORGOTTEN_A_SECOND = 1.5


def energise(world: World) -> None:
    fleet, grid = motors.motors_of(world), world.cached(Grid)
    on = world.substations.off_until[grid.substations] <= world.second
    live = grid.fed if on.all() else grid.resistors.live(on)
    wires = motors.Wires(grid.nodes_of_segments(), world.segments.shape, CLIMB, live)
    demand = np.empty((3, len(world.vehicles)), np.int64)
    count = motors.ask(fleet, world.cached(motors.ratings_of), wires, demand)
    _, nodes, wanted = demand[:, :count]
    amps, flow = share_out(grid.resistors, nodes, wanted, on)
    motors.deliver(fleet, demand, amps, flow.sag, live, bool(world.setup.difficulty))
    _watch_for_overloads(world, grid.substations, np.rint(flow.supplied).astype(int))
    worst = world.cached(recent_sags)
    worst -= _VOLTS_FORGOTTEN_A_SECOND
    np.maximum(worst, flow.sag, out=worst)


def share_out(
    resistors: ResistorNetwork, nodes: Ints, wanted: Ints, on: Bools
) -> tuple[Floats, LoadFlow]:
    """The currents that vehicles at these nodes really get, and the flow that results."""
    amps = wanted.astype(float)
    for cuts_left in reversed(range(_CUTS_TRIED)):
        totals, loads = np.zeros((resistors.section_count, 2)), np.zeros(len(resistors.section))
        motors.load_nodes(resistors.section, nodes, amps, totals, loads)
        flow = resistors.solve(loads, on)
        if not (cuts_left and motors.cut_currents(flow.sag, nodes, amps)):
            break
    return amps, flow


@kept_until(Edit.ROADS)
def recent_sags(world: World) -> Floats:
    """The largest recent voltage drop at each node. Only the voltage view reads it."""
    return np.zeros(len(world.cached(Grid).places))


def _watch_for_overloads(world: World, ids: Ints, amps: Ints) -> None:
    table = world.substations
    table.amps[:] = 0
    table.amps[ids] = np.maximum(amps, 0)
    if not np.count_nonzero(table.strain | (table.amps > table.limit)):
        return
    excess = 100 * amps // np.maximum(table.limit[ids], 1) - 100
    table.strain[ids] = np.maximum(table.strain[ids] + excess, 0)
    for tripped in ids[table.strain[ids] >= _TRIPPING_STRAIN].tolist():
        if table.trips[tripped] % _TRIPS_BETWEEN_NEWS == 0:
            text = tr(
                "A substation has tripped: {amps:,} A is over its limit of {limit:,} A. "
                "Build another to share the load.",
                amps=table.amps[tripped],
                limit=table.limit[tripped],
            )
            world.report(News(text, table.owner.item(tripped), table.tile(tripped), True))
        table.set(tripped, strain=0, off_until=world.second + TRIP_SECONDS)
        table.trips[tripped] += 1
