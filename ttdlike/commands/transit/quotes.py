"""The whole price of a line that is being drawn, and sites for its depot and substation."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ttdlike.commands import consent
from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.substations import (
    BuildSubstation,
    amps_for,
    middle_of,
    substation_near,
    tiles_met,
    trial_of,
)
from ttdlike.commands.transit.wiring import wire_tiles
from ttdlike.content.models import Model
from ttdlike.geometry.edges import EDGES, Tile, neighbour, tiles_apart
from ttdlike.language import tr
from ttdlike.queries.lines.drafts import Draft
from ttdlike.queries.lines.voltage import spare_amps
from ttdlike.queries.lines.waypoints import Route
from ttdlike.sim.roads.network import Hop
from ttdlike.sim.roads.physics import draws_current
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
    build_substation: BuildSubstation | None
    side_effects: list[str]
    demolished: list[str]

    @property
    def extras(self) -> int:
        return self.wire + self.depot + self.substation


def quote_for(world: World, route: Route, draft: Draft, vehicles: int) -> Quote | Refusal:
    """Price what a drafted line needs, whether or not the company can afford it."""
    # Each part is priced alone. The whole gathers their tiles, so that no two take one site.
    whole, depot, depot_price = Plan(world, route.owner), None, 0
    try:
        wire_tiles(whole, draft.unpowered, route.model.road_type)
        wire, whole.cost = whole.cost, 0
        if draft.needs_depot:
            sites = _sites_beside(world, draft.loop)
            options = (BuildDepot(at, route.model.road_type, demolish=True) for at in sites)
            depot, plan = _first_possible(world, route.owner, options)
            whole.tiles[depot.at], depot_price = plan.state(depot.at), plan.cost
            whole.side_effects += plan.side_effects
            whole.demolished += plan.demolished
        substation = _add_power(whole, route.model, draft.loop, vehicles)
    except Refusal as refusal:
        return refusal
    if objection := consent.objection(world, route.owner, whole.tiles):
        return Refusal(*objection)
    fleet = vehicles * route.model.price
    notes = whole.side_effects, whole.demolished
    return Quote(fleet, wire, depot_price, whole.cost, depot, substation, *notes)


def permitted_substation(
    plan: Plan, route: Sequence[Tile], wanted_at: Tile, amps: int
) -> BuildSubstation | None:
    """The best site; but the nearest free one, if any, where the council would refuse that."""
    best = substation_near(plan, route, wanted_at, amps)
    if not best or _is_permitted(plan, best, route):
        return best
    beside = dict.fromkeys(neighbour(tile, edge) for tile in route for edge in EDGES)
    free = [at for at in beside if plan.world.tiles.contains(at) and plan.state(at).cover in _FREE]
    free.sort(key=lambda at: tiles_apart(at, wanted_at))
    options = (BuildSubstation(at, amps, company=plan.company) for at in free)
    return next((each for each in options if _is_permitted(plan, each, route)), best)


def _is_permitted(plan: Plan, command: BuildSubstation, route: Sequence[Tile]) -> bool:
    trial = trial_of(plan, command, route)
    return trial is not None and not consent.objection(plan.world, plan.company, trial.tiles)


def _add_power(
    plan: Plan, model: Model, loop: Sequence[Hop], vehicles: int
) -> BuildSubstation | None:
    """Add a substation, unless those that would feed the loop can carry these vehicles too."""
    world, route = plan.world, [hop.lane.tile for hop in loop]
    if not world.setup.power or model.battery_kwh or not draws_current(world.road_types, model):
        return None
    if spare_amps(world, route + tiles_met(plan)) >= vehicles * model.power_kw:
        return None
    amps = amps_for(world, model, vehicles)
    if not (substation := permitted_substation(plan, route, middle_of(route), amps)):
        raise Refusal(tr("No place for a substation was found. Build one beside the wire."))
    substation.draft(plan)
    return substation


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
) -> tuple[BuildDepot, Plan]:
    for command in options:
        try:
            command.draft(plan := Plan(world, company))
        except Refusal:
            continue
        return command, plan
    raise Refusal(tr("No place for a depot was found beside the route."))
