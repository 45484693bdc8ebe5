"""Wiring a whole line at once, and turning a diesel or tram line into a trolleybus line."""

from collections.abc import Iterable

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads import road_rules
from ttdlike.commands.roads.convert_road import convert
from ttdlike.commands.roads.fitting import fitted_type
from ttdlike.commands.transit.lines import SetStops, check_own_line, exchange_fleet, model_called
from ttdlike.commands.transit.substations import add_substation
from ttdlike.content.models import Model, kind_name
from ttdlike.content.road_types import WIRED_ROAD
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr
from ttdlike.queries.lines.drafts import draft_of
from ttdlike.queries.lines.health import wire_for_charging
from ttdlike.queries.lines.waypoints import route_of
from ttdlike.sim.lines.circuits import (
    Circuit,
    circuit_for,
    itinerary_if_wired,
    loop_without_depot,
    powered_version,
    unpowered_tiles,
)
from ttdlike.sim.lines.problems import Problem
from ttdlike.world.lookup import model_of
from ttdlike.world.state.transport import RoutePoint


class WireLine(Command, frozen=True, tag="wire_line"):
    """Wire whatever the line and the way to its depot lack. Batteries get as much as they need."""

    line: int
    substation: bool = False  # whether to build one too, if none would feed the wire

    def draft(self, plan: Plan) -> None:
        check_own_line(plan, self.line)
        _wire(plan, self.line, model_of(plan.world, self.line))
        if self.substation:
            _feed(plan, self.line, model_of(plan.world, self.line))


class RerouteLine(Command, frozen=True, tag="reroute_line"):
    """Set a line's stops and waypoints, and lay the wire or track that their route lacks."""

    line: int
    stops: tuple[RoutePoint, ...]

    def draft(self, plan: Plan) -> None:
        SetStops(self.line, self.stops).draft(plan)
        world, model = plan.world, model_of(plan.world, self.line)
        itinerary = itinerary_if_wired(world, plan.company, self.stops, model)
        if not (loop := loop_without_depot(itinerary)):
            raise Refusal(tr("No road leads round that way."))
        wire_tiles(plan, unpowered_tiles(world, itinerary, Circuit([], loop)), model.road_type)


class ElectrifyLine(Command, frozen=True, tag="electrify_line"):
    """Wire a diesel line, and exchange its buses for trolleybuses."""

    line: int
    model: str | None = None
    substation: bool = False  # as for `WireLine`

    def draft(self, plan: Plan) -> None:
        check_own_line(plan, self.line)
        if (kind := model_of(plan.world, self.line).kind) != "bus":
            raise Refusal(
                tr(
                    "Line {line} runs a {kind}, not a diesel bus.",
                    line=self.line,
                    kind=kind_name(kind),
                )
            )
        _bring_in_trolleybuses(plan, self.line, self.model, self.substation)


class ReplaceTrams(Command, frozen=True, tag="replace_trams"):
    """Hang trolley wire over a tram line and its depot, and exchange its trams for trolleybuses.

    The track stays, since other trams may need it.
    """

    line: int
    model: str | None = None
    substation: bool = False  # as for `WireLine`

    def draft(self, plan: Plan) -> None:
        check_own_line(plan, self.line)
        if (kind := model_of(plan.world, self.line).kind) != "tram":
            raise Refusal(
                tr("Line {line} runs a {kind}, not a tram.", line=self.line, kind=kind_name(kind))
            )
        _bring_in_trolleybuses(plan, self.line, self.model, self.substation)


def _bring_in_trolleybuses(plan: Plan, line: int, model: str | None, substation: bool) -> None:
    new = model_called(plan.world, "trolleybus", model)
    _wire(plan, line, plan.world.models[new])
    if substation:
        _feed(plan, line, plan.world.models[new])
    plan.spent_on_building = plan.cost
    exchange_fleet(plan, line, new)


def _wire(plan: Plan, line: int, model: Model) -> None:
    world, found, label = plan.world, circuit_for(plan.world, line, model), model.road_type
    if isinstance(found, Problem):
        if not found.lack:
            raise Refusal(found.text)
        tiles = found.tiles
    elif model.battery_kwh:
        tiles, label = wire_for_charging(world, model, found), WIRED_ROAD
    else:
        return
    wire_tiles(plan, tiles, label)


def _feed(plan: Plan, line: int, model: Model) -> None:
    world = plan.world
    if world.setup.power:
        loop = draft_of(world, route_of(world, line)._replace(model=model)).loop
        add_substation(plan, model, loop, len(world.vehicles.of_line(line)))


def wire_tiles(plan: Plan, tiles: Iterable[Tile], label: str) -> None:
    """Give each tile the wire or track that powers vehicles of this road type."""
    world = plan.world
    for tile in tiles:
        old = world.tiles.road_at(tile).type
        if (new := powered_version(world, label, old)) is not None:
            is_bare = world.road_types[new].bare_track
            choose = road_rules.shared_type if is_bare else fitted_type
            convert(plan, tile, choose(plan, tile, old, new))
    road_rules.finish(plan)
