"""Building substations, and choosing their sizes and sites."""

from collections.abc import Sequence

import numpy as np

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads.clearing import clear_cover
from ttdlike.content import prices
from ttdlike.content.models import Model
from ttdlike.geometry.edges import EDGES, EDGES_OF, Tile, neighbour, tiles_apart
from ttdlike.language import tr
from ttdlike.sim.electric.grid import Grid, electrified_among, electrified_types
from ttdlike.sim.roads.network import Hop
from ttdlike.sim.roads.physics import draws_current
from ttdlike.world.spans import Spans
from ttdlike.world.state.tiles import Cover
from ttdlike.world.world import MAX_SUBSTATIONS, World

# Vehicles seldom pull away together, so each needs only this much for a kilowatt of its motor.
_AMPS_PER_KW = 1
# A site is worth this much less for each tile that it lies from where it is wanted.
_DOLLARS_PER_TILE, _FURTHEST_TILES = 250, 12
_CLEARABLE = Cover.GRASS, Cover.TREES, Cover.FIELD, Cover.BUILDING


class BuildSubstation(Command, frozen=True, tag="build_substation"):
    """Build a substation beside the wire that it will feed, or resize one's own substation."""

    at: Tile
    amps: int = min(prices.SUBSTATIONS)
    demolish: bool = False  # whether to pay to clear a building from the tile

    def draft(self, plan: Plan) -> None:
        world, state = plan.world, plan.state(self.at)
        if self.amps not in prices.SUBSTATIONS:
            sizes = ", ".join(map(str, prices.SUBSTATIONS))
            raise Refusal(tr("A substation's amps must be one of: {sizes}.", sizes=sizes))
        if self.amps > (most := max(sizes_allowed(world))):
            raise Refusal(
                tr("The supply here allows substations of {most:,} A at most.", most=most)
            )
        is_new = state.cover != Cover.SUBSTATION
        if is_new and (world.substations.owner != 0).sum() >= MAX_SUBSTATIONS:
            raise Refusal(tr("A map has at most {most} substations.", most=MAX_SUBSTATIONS))
        if state.road.pieces or (edge := _side_with_wire(plan, self.at)) is None:
            raise Refusal(tr("A substation stands beside a road with wires."), self.at)
        if state.cover == Cover.RAIL or self.at in world.cached(Spans).over:
            raise Refusal(tr("A railway or a bridge is in the way."), self.at)
        if world.tiles.is_water(self.at):
            raise Refusal(tr("A substation cannot stand in water."), self.at)
        if state.cover == Cover.BUILDING and not self.demolish:
            raise Refusal(tr("A building is in the way. Demolish it first."), self.at)
        clear_cover(plan, self.at)
        plan.change(self.at, cover=Cover.SUBSTATION, detail=edge)
        x, y = self.at
        plan.create(world.substations, x=x, y=y, owner=self.company, limit=self.amps)
        plan.cost += prices.SUBSTATIONS[self.amps]


def sizes_allowed(world: World) -> list[int]:
    scenario = world.scenario
    most = scenario.largest_substation if scenario and not scenario.outcome else 0
    return [amps for amps in prices.SUBSTATIONS if amps <= most] or list(prices.SUBSTATIONS)


def amps_for(world: World, model: Model, vehicles: int) -> int:
    """The smallest size that would carry these vehicles, or else the largest allowed."""
    sizes, needed = sizes_allowed(world), vehicles * model.power_kw * _AMPS_PER_KW
    return min((amps for amps in sizes if amps >= needed), default=sizes[-1])


def add_substation(plan: Plan, model: Model, loop: Sequence[Hop], vehicles: int) -> None:
    """Add a substation in the middle of a loop, if it needs one once `plan` has wired it."""
    world = plan.world
    if not world.setup.power or not draws_current(world.road_types, model):
        return
    electrified = electrified_among(world, plan.types)
    route = [at for hop in loop if plan.state(at := hop.lane.tile).road.type in electrified]
    met = tiles_met(plan)
    if not route or world.cached(Grid).is_fed(np.array([*map(world.place_of, route + met)])).any():
        return
    amps = amps_for(world, model, vehicles)
    if not (substation := substation_near(plan, route, middle_of(route), amps)):
        raise Refusal(tr("No place for a substation was found. Build one beside the wire."))
    substation.draft(plan)


def tiles_met(plan: Plan) -> list[Tile]:
    """Where a plan's roads lead. New wire is fed by any live wire that it meets."""
    return [
        neighbour(at, edge) for at, new in plan.tiles.items() for edge in EDGES_OF[new.road.pieces]
    ]


def trial_of(plan: Plan, command: BuildSubstation, route: Sequence[Tile]) -> Plan | None:
    """The plan's tiles with this substation added, if it can be built and would feed the route."""
    trial = Plan(plan.world, plan.company, tiles=dict(plan.tiles), more_types=plan.more_types)
    try:
        command.draft(trial)
    except Refusal:
        return None
    return trial if neighbour(command.at, trial.state(command.at).detail) in route else None


def substation_near(
    plan: Plan, route: Sequence[Tile], wanted_at: Tile, amps: int
) -> BuildSubstation | None:
    """The best site that would feed this route once `plan` is carried out: near, and cheap."""
    world, priced = plan.world, []
    near = [tile for tile in route if tiles_apart(tile, wanted_at) <= _FURTHEST_TILES]
    for at in dict.fromkeys(neighbour(tile, edge) for tile in near for edge in EDGES):
        if not world.tiles.contains(at) or plan.state(at).cover not in _CLEARABLE:
            continue
        command = BuildSubstation(at, amps, demolish=True, company=plan.company)
        if trial := trial_of(plan, command, route):
            priced.append((trial.cost + _DOLLARS_PER_TILE * tiles_apart(at, wanted_at), command))
    return min(priced, key=lambda each: each[0])[1] if priced else None


def middle_of(route: Sequence[Tile]) -> Tile:
    """The tile of a route from which the furthest of its others is nearest."""
    xs, ys = zip(*route, strict=True)
    corners = [(x, y) for x in (min(xs), max(xs)) for y in (min(ys), max(ys))]
    return min(route, key=lambda tile: max(tiles_apart(tile, corner) for corner in corners))


def _side_with_wire(plan: Plan, tile: Tile) -> int | None:
    electrified = plan.world.cached(electrified_types)
    if plan.more_types:
        electrified = electrified_among(plan.world, plan.more_types)
    for edge in EDGES:
        if plan.world.tiles.contains(beside := neighbour(tile, edge)):
            road = plan.state(beside).road
            if road.pieces and road.type in electrified:
                return edge
    return None
