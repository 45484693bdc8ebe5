"""Whether a line is short of power, and where."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import Tile
from ttdlike.sim.electric.grid import VOLTS, Grid
from ttdlike.sim.electric.supply import WEAK_VOLTS, recent_sags
from ttdlike.sim.lines.calls import lap_of
from ttdlike.sim.roads.physics import Specs
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.world import World

TRIP_REMEMBERED_SECONDS = 120


class Shortage(NamedTuple):
    tile: Tile  # where a substation is wanted
    volts: int
    has_tripped: bool


def shortage_of(world: World, line: int) -> Shortage | None:
    """The weakest place on a line, if it slows its vehicles much or its supply has tripped."""
    specs, model = world.cached(Specs), world.lines.model.item(line)
    if not world.setup.power or not specs.electric[model] or specs.battery_wh[model]:
        return None
    grid, table = world.cached(Grid), world.substations
    if not len(nodes := _nodes_of(world, line)):
        return None
    sags = world.cached(recent_sags)[nodes]
    volts = max(round(VOLTS - sags.max()), 0)
    tripped = table.off_until[grid.substations] > max(world.second - TRIP_REMEMBERED_SECONDS, 0)
    on_line = np.isin(grid.resistors.section[grid.resistors.feeds], grid.resistors.section[nodes])
    if not (has_tripped := bool((tripped & on_line).any())) and volts >= WEAK_VOLTS:
        return None
    return Shortage(world.tile_at(grid.places.item(nodes[sags.argmax()])), volts, has_tripped)


def spare_amps(world: World, tiles: Iterable[Tile]) -> int:
    """What the substations that feed these tiles have left, at an ampere for a motor's kilowatt."""
    grid, specs = world.cached(Grid), world.cached(Specs)
    nodes = grid.nodes_at(np.array([*map(world.place_of, tiles)], int))
    section = grid.resistors.section
    joined = np.isin(section, section[nodes[nodes != 0]])
    spare = int(world.substations.limit[grid.substations[joined[grid.resistors.feeds]]].sum())
    for line in np.flatnonzero(world.lines.owner).tolist():
        model = world.lines.model.item(line)
        if specs.electric[model] and joined[_nodes_of(world, line)].any():
            spare -= len(world.vehicles.of_line(line)) * world.models[model].power_kw
    return spare


def is_fed_by(world: World, line: int, substation: int) -> bool:
    grid = world.cached(Grid)
    section, feed = grid.resistors.section, grid.resistors.feeds[grid.substations == substation]
    return bool(np.isin(section[feed], section[_nodes_of(world, line)]).any())


@kept_until(Edit.LINES)
def _known(_: World) -> dict[int, Ints]:
    return {}


def _nodes_of(world: World, line: int) -> Ints:
    if line not in (known := world.cached(_known)):
        places = np.array([world.place_of(hop.lane.tile) for hop in lap_of(world, line).hops], int)
        nodes = world.cached(Grid).nodes_at(places)
        known[line] = np.unique(nodes[nodes != 0])
    return known[line]
