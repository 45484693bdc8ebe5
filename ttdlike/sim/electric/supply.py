"""Once a second: what vehicles draw, the voltage that each gets, and which substations trip.

A vehicle is a current source, as a motor under its controller is. The solution is rounded to
whole volts and amperes, because the state holds only integers.
"""

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.language import tr
from ttdlike.sim.electric.grid import VOLTS, Grid
from ttdlike.sim.electric.resistor_network import LoadFlow, ResistorNetwork
from ttdlike.sim.roads.physics import CLIMB, Specs
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.events import News
from ttdlike.world.state.transport import REAR, PoleState
from ttdlike.world.world import World

# Outside this range a controller cuts its current. A braking vehicle's resistors take the rest.
LOWEST_VOLTS, HIGHEST_VOLTS = 300, 720
FULL_POWER_VOLTS = 540
WEAK_VOLTS = 420  # where the wire dips below this, the player is told to build a substation
TRIP_SECONDS = 20
# Strain is the percentage over the limit, added up each second. Twice the limit trips in three.
_TRIPPING_STRAIN = 300
_TRIPS_BETWEEN_NEWS = 5
_DRIVE_PERCENT, _REGENERATION_PERCENT = 85, 60
_AUXILIARY_AMPS, _CHARGING_AMPS = 8, 80
_CUTS_TRIED = 6
_VOLTS_REGAINED_A_SECOND = 15
_VOLTS_FORGOTTEN_A_SECOND = 1.5


def energise(world: World) -> None:
    vehicles, specs, grid = world.vehicles, world.cached(Specs), world.cached(Grid)
    ids = vehicles.in_service()
    ids = ids[specs.electric[vehicles.model[ids]]]
    connected = vehicles.poles[ids] == PoleState.ON_WIRE.value
    nodes = grid.nodes_of_segments()[vehicles.path[ids, REAR]]
    on = world.substations.off_until[grid.substations] <= world.second
    live = grid.fed if on.all() else grid.resistors.live(on)
    wanted = _wanted(world, ids) * connected * live[nodes]
    amps, flow = share_out(grid.resistors, nodes, wanted, on)
    sag = np.where(live[nodes], flow.sag[nodes], VOLTS)
    if world.setup.difficulty:
        sag = np.maximum(sag, _held_down(vehicles.sag[ids], wanted, amps))
    vehicles.amps[ids] = amps.round()
    vehicles.sag[ids] = sag.round().clip(VOLTS - HIGHEST_VOLTS, VOLTS) * connected
    vehicles.speed_before[ids] = vehicles.speed[ids]
    _watch_for_overloads(world, grid.substations, flow.supplied.round().astype(int))
    worst = world.cached(recent_sags)
    worst -= _VOLTS_FORGOTTEN_A_SECOND
    np.maximum(worst, flow.sag, out=worst)


def share_out(
    resistors: ResistorNetwork, nodes: Ints, wanted: Ints, on: Bools
) -> tuple[Floats, LoadFlow]:
    """The currents that vehicles at these nodes really get, and the flow that results."""
    which, amps = resistors.section.take(nodes), wanted.astype(float)
    for cuts_left in reversed(range(_CUTS_TRIED)):
        # Rectifiers take nothing back, so braking can only feed other vehicles.
        drawn, returned = (np.bincount(which, np.maximum(way * amps, 0)) for way in (1, -1))
        if (returned > drawn).any():
            usable = drawn / np.maximum(returned, drawn + 1e-9)
            amps = np.where(amps < 0, amps * usable[which], amps)
        loads = np.bincount(nodes, amps, len(resistors.section)).astype(float, copy=False)
        volts = (VOLTS - (flow := resistors.solve(loads, on)).sag[nodes]).round()
        cut = np.where(amps > 0, volts < LOWEST_VOLTS, (amps < 0) & (volts > HIGHEST_VOLTS))
        if not (cuts_left and cut.any()):
            break
        amps[cut] /= 2
    return amps, flow


@kept_until(Edit.ROADS)
def recent_sags(world: World) -> Floats:
    """The largest recent voltage drop at each node. Only the voltage view reads it."""
    return np.zeros(len(world.cached(Grid).places))


def _held_down(before: Ints, wanted: Ints, amps: Floats) -> Floats:
    """The least sag at each motor, which can do no more work than its current pays for.

    Acceleration goes with the volts above `LOWEST_VOLTS`. A controller that has had to cut its
    current gives up as large a share of those, and wins them back slowly.
    """
    spare = np.minimum(VOLTS - LOWEST_VOLTS - before, FULL_POWER_VOLTS - LOWEST_VOLTS).clip(0)
    was_weak, is_cut = before > VOLTS - FULL_POWER_VOLTS, (wanted > 0) & (amps < wanted)
    kept = np.where(is_cut, spare * amps / np.maximum(wanted, 1), spare + _VOLTS_REGAINED_A_SECOND)
    sag: Floats = np.where(was_weak | is_cut, VOLTS - LOWEST_VOLTS - kept, VOLTS - HIGHEST_VOLTS)
    return sag


def _wanted(world: World, ids: Ints) -> Ints:
    """The amperes that each vehicle asks for, from the work that it did in the last second."""
    vehicles, specs, model = world.vehicles, world.cached(Specs), world.vehicles.model[ids]
    rise = CLIMB[world.segments.shape[vehicles.path[ids, REAR]]]
    watts = specs.work_done(
        model, vehicles.speed_before[ids], vehicles.speed[ids], vehicles.load[ids], rise
    )
    watts = np.where(watts > 0, watts * 100 // _DRIVE_PERCENT, watts * _REGENERATION_PERCENT // 100)
    charging = vehicles.charge[ids] < specs.battery_wh[model]
    amps: Ints = watts // VOLTS + _AUXILIARY_AMPS + charging * _CHARGING_AMPS
    return amps


def _watch_for_overloads(world: World, ids: Ints, amps: Ints) -> None:
    table = world.substations
    excess = 100 * amps // np.maximum(table.limit[ids], 1) - 100
    table.amps[:] = 0
    table.set(ids, amps=amps.clip(0), strain=(table.strain[ids] + excess).clip(0))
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
