"""The whole price of a line that is being drawn, and sites for its depot and substation."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.substations import BuildSubstation
from ttdlike.commands.transit.wiring import wire_tiles
from ttdlike.content.prices import SUBSTATIONS
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.queries.lines.drafts import Draft
from ttdlike.queries.lines.waypoints import Route
from ttdlike.sim.electric.grid import Grid
from ttdlike.sim.roads.network import Hop
from ttdlike.sim.roads.physics import draws_current
from ttdlike.world.state.tiles import Cover
from ttdlike.world.world import World

_SITES_TRIED = 24
_AMPS_PER_VEHICLE = 130
_FREE, _BUILT_ON = (Cover.GRASS, Cover.TREES, Cover.FIELD), (Cover.BUILDING,)

Building = TypeVar("Building", bound=Command)


class Quote(NamedTuple):
    """The wire's price may change a little once the depot has made a junction in the street."""

    vehicles: int
    wire: int
    depot: int
    substation: int
    build_depot: BuildDepot | None

    @property
    def extras(self) -> int:
        return self.wire + self.depot + self.substation


def quote_for(world: World, route: Route, draft: Draft, vehicles: int) -> Quote | Refusal:
    """Price what a drafted line needs, whether or not the company can afford it."""
    wiring, depot, price = Plan(world, route.owner), None, 0
    try:
        wire_tiles(wiring, draft.unpowered, route.model.road_type)
    except Refusal as refusal:
        return refusal
    if draft.needs_depot:
        sites = _sites_beside(world, draft.loop)
        options = (BuildDepot(at, route.model.road_type, demolish=True) for at in sites)
        if not (found := _first_possible(world, route.owner, options)):
            return Refusal("No place for a depot was found beside the route.")
        depot, price = found
    power = SUBSTATIONS[_amps_for(vehicles)] * _needs_substation(world, route, draft)
    return Quote(vehicles * route.model.price, wiring.cost, price, power, depot)


def substation_for(
    world: World, company: int, loop: Sequence[Hop], vehicles: int
) -> BuildSubstation | None:
    """A substation near the middle of the way out, for a loop that already has its wire."""
    middle = len(loop) // 4
    sites = _sites_beside(world, [*loop[middle:], *loop[:middle]])
    options = (BuildSubstation(at, _amps_for(vehicles), demolish=True) for at in sites)
    return found[0] if (found := _first_possible(world, company, options)) else None


def _amps_for(vehicles: int) -> int:
    enough = [amps for amps in SUBSTATIONS if amps >= vehicles * _AMPS_PER_VEHICLE]
    return min(enough, default=max(SUBSTATIONS))


def _needs_substation(world: World, route: Route, draft: Draft) -> bool:
    model = route.model
    if not world.setup.power or model.battery_kwh or not draws_current(world.road_types, model):
        return False
    # New wire is fed by any live wire that it meets.
    tiles = [hop.lane.tile for hop in draft.loop]
    return not world.cached(Grid).is_fed(np.array(list(map(world.place_of, tiles)))).any()


def _sites_beside(world: World, loop: Sequence[Hop]) -> list[Tile]:
    """Sites beside a loop, in its order. All the free land comes before any that is built on."""
    tiles = world.tiles
    beside = dict.fromkeys(neighbour(hop.lane.tile, edge) for hop in loop for edge in EDGES)
    land = [at for at in beside if tiles.contains(at) and not tiles.road[at]]
    return [
        at
        for covers in (_FREE, _BUILT_ON)
        for at in islice((at for at in land if tiles.cover[at] in covers), _SITES_TRIED)
    ]


def _first_possible(
    world: World, company: int, options: Iterable[Building]
) -> tuple[Building, int] | None:
    for command in options:
        try:
            command.draft(plan := Plan(world, company))
        except Refusal:
            continue
        return command, plan.cost
    return None
