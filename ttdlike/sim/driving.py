"""One step on the roads: vehicles move, then deal with the stops, wires and depots they reach."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.sim.citizens import motoring
from ttdlike.sim.electric import batteries, poles
from ttdlike.sim.roads.physics import (
    Specs,
)
from ttdlike.sim.traffic import car_following, gridlock, junctions, paths
from ttdlike.sim.traffic.lookahead import Lookahead
from ttdlike.sim.transit import depots, stops
from ttdlike.world.people import Setback
from ttdlike.world.transport import REAR
from ttdlike.world.world import World


def drive(world: World) -> None:
    vehicles = world.vehicles
    ids = vehicles.on_road()
    if not len(ids):
        return
    lookahead = Lookahead(world, ids)
    junctions.admit(world, lookahead)

    stride = car_following.move(world, lookahead)

    onward = ids[stride >= lookahead.start[1]]
    if len(onward):
        paths.shift(world, onward)
        _pass_under_wires(world, onward)
    arrivals = ids[(stride > 0) & (stride == lookahead.to_call)]
    if len(arrivals := arrivals[vehicles.path[arrivals, REAR] != 0]):
        stops.call_at_stops(world, arrivals)
        poles.tend_at_stops(world, arrivals)
    if world.millis % 1000 == 0:
        held_up = ids[vehicles.waited[ids] > 0]
        np.add.at(world.segments.delay, vehicles.path[held_up, REAR], 1)
        _clear_gridlock(world, lookahead)
        at_the_end = (lookahead.to_end == stride) & (vehicles.driver[ids] != 0)
        motoring.leave(world, ids[at_the_end], Setback.NO_PATH)
        depots.take_in(world)


def _pass_under_wires(world: World, ids: Ints) -> None:
    if world.setup.dewirement:
        poles.risk_switches(world, ids)
    if len(ids := ids[world.cached(Specs).battery_wh[world.vehicles.model[ids]] > 0]):
        for flat in batteries.leave_tiles(world, ids).tolist():
            depots.recover(world, flat)


def _clear_gridlock(world: World, lookahead: Lookahead) -> None:
    cars, tows = gridlock.removals(world, lookahead)
    motoring.leave(world, cars, Setback.JAM)
    for tow in tows:
        depots.tow(world, *tow)
