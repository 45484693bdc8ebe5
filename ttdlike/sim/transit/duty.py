"""Takes vehicles off duty when a line's service level falls. Depots send them out again."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.sim.lines.calls import calls_of
from ttdlike.sim.lines.circuits import Circuit, circuit_of
from ttdlike.sim.lines.service import vehicles_wanted
from ttdlike.sim.traffic import paths
from ttdlike.world.world import World


def match_service_levels(world: World) -> None:
    vehicles, ids = world.vehicles, world.vehicles.in_service()
    # A vehicle that is already on its way home cannot be called back.
    ids = ids[vehicles.aims[ids, -1] >= 0]
    on_duty = ids[vehicles.off_duty[ids] == 0]
    surplus = np.bincount(vehicles.line[on_duty], minlength=len(world.lines))
    surplus -= vehicles_wanted(world)
    for line in np.flatnonzero(surplus > 0).tolist():
        if not isinstance(circuit_of(world, line), Circuit):
            continue  # The line may have no depot to rest in.
        running = _in_running_order(world, line, on_duty[vehicles.line[on_duty] == line])
        # Choose vehicles at even intervals, so that no long gap opens.
        chosen = running[np.arange(surplus[line]) * len(running) // surplus[line]]
        vehicles.off_duty[chosen] = True
    leaving = ids[vehicles.off_duty[ids] != 0]
    for vehicle in leaving[surplus[vehicles.line[leaving]] < 0].tolist():
        if surplus[line := vehicles.line.item(vehicle)] < 0:
            vehicles.off_duty[vehicle] = False
            surplus[line] += 1


def is_on_duty(world: World, vehicle: int) -> bool:
    return not (world.vehicles.off_duty.item(vehicle) or world.vehicles.retiring.item(vehicle))


def go_home_if_done(world: World, vehicle: int) -> None:
    """A vehicle that is off duty or due for renewal first sets down its passengers.

    Crates may have nowhere to go, so they stay aboard.
    """
    if not is_on_duty(world, vehicle) and not world.vehicles.load[vehicle]:
        paths.send_home(world, vehicle)


def _in_running_order(world: World, line: int, ids: Ints) -> Ints:
    calls = world.cached(calls_of)
    along = {calls.row.item(number): number for number in calls.of_line[line]}
    passed = [along.get(row, -1) for row in world.vehicles.last_call[ids].tolist()]
    return ids[np.lexsort((-world.vehicles.left_at[ids], np.array(passed)))]
