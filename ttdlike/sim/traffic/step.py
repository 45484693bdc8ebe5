"""One step of traffic: the three models in turn, and then the move."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.sim.electric import poles
from ttdlike.sim.roads.physics import Specs
from ttdlike.sim.traffic import cars
from ttdlike.sim.traffic.drivers import (
    lane_changing,
    lookahead,
    motion,
    occupancy,
    pulling_out,
    right_of_way,
    signals,
)
from ttdlike.sim.traffic.drivers.streets import Layout, Streets, fleet_of, models_of
from ttdlike.sim.traffic.level_crossings import closed_nodes
from ttdlike.sim.traffic.trails import Trails
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.state.transport import BEHIND, REAR
from ttdlike.world.world import World

_EVERY_MOVE = -1


class Step(NamedTuple):
    streets: Streets  # as the drivers saw them before they moved
    ids: Ints
    events: Ints  # for each of `ids`: see `motion`


def take_step(world: World) -> Step:
    cars.lay_paths(world)
    vehicles, nodes, step = world.vehicles, world.nodes, world.millis // STEP_MILLIS
    present = np.flatnonzero(vehicles.path[:, BEHIND] != 0)
    on_road = vehicles.path[present, REAR] != 0
    moving, at_kerb = present[on_road], present[~on_road]
    ids = moving.astype(np.uint32)
    streets, fleet, models = _streets(world), fleet_of(world), world.cached(models_of)

    signals.show(streets.junctions, nodes.shift, step)
    occupancy.take_places(streets, fleet, models, ids, world.setup.dewirement)
    pulling_out.ask_to_be_let_out(streets, fleet, models, at_kerb, world.millis)
    poles.hold_back(world, streets.drivers)
    lookahead.look_ahead(streets, ids)
    lane_changing.change_lanes(streets, ids, step)
    right_of_way.admit(streets, ids, np.empty_like(ids))
    signals.respond(streets.junctions, nodes.shift, nodes.held, step)
    pulling_out.pull_out(streets, fleet, at_kerb, world.millis)
    events = np.empty(len(ids), np.uint8)
    motion.move(streets, fleet, _tallies(world), ids, events, world.millis % 1000 == 0)

    world.cached(Trails).extend(moving[events & motion.NEXT_SEGMENT != 0])
    return Step(streets, moving, events)


def _streets(world: World) -> Streets:
    layout = world.cached(Layout)
    streets = layout.empty_streets()
    occupancy.mark_cyclists(
        streets, world.cyclists.segment, world.segments.lane, world.segments.wide
    )
    if closed := closed_nodes(world):
        streets.barred[layout.junction_of[closed]] = _EVERY_MOVE
    return streets


def _tallies(world: World) -> motion.Tallies:
    nodes = world.nodes
    return motion.Tallies(
        world.segments.nuisance,
        world.segments.delay,
        nodes.lost.ravel(),
        nodes.passed.ravel(),
        nodes.hold_ups,
        world.cached(Specs).nuisance,
        world.vehicles.line,
        world.lines.owner,
    )
