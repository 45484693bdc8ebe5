"""The whole price of a line that is being drawn, and a site for its depot."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.substations import add_substation
from ttdlike.commands.transit.wiring import wire_tiles
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.queries.lines.drafts import Draft
from ttdlike.queries.lines.waypoints import Route
from ttdlike.sim.roads.network import Hop
from ttdlike.world.state.tiles import Cover
from ttdlike.world.world import World

_SITES_TRIED = 24
_FREE, _BUILT_ON = (Cover.GRASS, Cover.TREES, Cover.FIELD), (Cover.BUILDING,)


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
        wire = wiring.cost
        if not route.model.battery_kwh:
            add_substation(wiring, route.model, draft.loop, vehicles)
    except Refusal as refusal:
        return refusal
    if draft.needs_depot:
        sites = _sites_beside(world, draft.loop)
        options = (BuildDepot(at, route.model.road_type, demolish=True) for at in sites)
        if not (found := _first_possible(world, route.owner, options)):
            return Refusal("No place for a depot was found beside the route.")
        depot, price = found
    return Quote(vehicles * route.model.price, wire, price, wiring.cost - wire, depot)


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
    world: World, company: int, options: Iterable[BuildDepot]
) -> tuple[BuildDepot, int] | None:
    for command in options:
        try:
            command.draft(plan := Plan(world, company))
        except Refusal:
            continue
        return command, plan.cost
    return None
