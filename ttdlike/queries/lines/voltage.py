"""Whether a line is short of power, and where."""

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

_TRIP_REMEMBERED_SECONDS = 120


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
    tripped = table.off_until[grid.substations] > max(world.second - _TRIP_REMEMBERED_SECONDS, 0)
    on_line = np.isin(grid.resistors.section[grid.resistors.feeds], grid.resistors.section[nodes])
    if not (has_tripped := bool((tripped & on_line).any())) and volts >= WEAK_VOLTS:
        return None
    return Shortage(world.tile_at(grid.places.item(nodes[sags.argmax()])), volts, has_tripped)


@kept_until(Edit.LINES)
def _known(_: World) -> dict[int, Ints]:
    return {}


def _nodes_of(world: World, line: int) -> Ints:
    if line not in (known := world.cached(_known)):
        places = np.array([world.place_of(hop.lane.tile) for hop in lap_of(world, line).hops], int)
        nodes = world.cached(Grid).nodes_at(places)
        known[line] = np.unique(nodes[nodes != 0])
    return known[line]
