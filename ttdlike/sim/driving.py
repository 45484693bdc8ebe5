"""One step on the roads: vehicles move, then deal with the stops, wires and depots they reach."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.sim.citizens import cycling, motoring
from ttdlike.sim.electric import batteries, poles
from ttdlike.sim.roads.physics import Specs
from ttdlike.sim.traffic import flows, gridlock
from ttdlike.sim.traffic.drivers.motion import AT_END, AT_KERB, NEXT_SEGMENT
from ttdlike.sim.traffic.step import take_step
from ttdlike.sim.transit import depots, stops
from ttdlike.world.state.people import Setback
from ttdlike.world.state.transport import BEHIND
from ttdlike.world.world import World


def drive(world: World) -> None:
    vehicles = world.vehicles
    if not (world.population or vehicles.path[:, BEHIND].any()):
        return
    streets, ids, events = take_step(world)
    cycling.ride(world, streets)
    if len(onward := ids[events & NEXT_SEGMENT != 0]):
        _pass_under_wires(world, onward)
    stops.draw_up(world, ids[events & AT_KERB != 0])
    at_the_end = ids[events & AT_END != 0]
    if len(driving_off := at_the_end[vehicles.flow[at_the_end] != 0]):
        flows.finish(world, driving_off)
    if world.millis % 1000 == 0:
        motoring.leave(world, at_the_end[vehicles.driver[at_the_end] != 0], Setback.NO_PATH)
        gridlock.try_other_ways(world, ids, streets.drivers)
        cars, tows = gridlock.removals(world, ids, streets.drivers)
        motoring.leave(world, cars, Setback.JAM)
        for tow in tows:
            depots.tow(world, *tow)
        depots.take_in(world)


def open_doors(world: World) -> None:
    """Serve the stops that were reached in the last step."""
    vehicles = world.vehicles
    if len(ids := np.flatnonzero(vehicles.drawn_up)):
        vehicles.drawn_up[ids] = False
        stops.call_at_stops(world, ids)
        poles.tend_at_stops(world, ids)


def _pass_under_wires(world: World, ids: Ints) -> None:
    if world.setup.dewirement:
        poles.risk_switches(world, ids)
    if len(ids := ids[world.cached(Specs).battery_wh[world.vehicles.model[ids]] > 0]):
        for flat in batteries.leave_tiles(world, ids).tolist():
            depots.recover(world, flat)
