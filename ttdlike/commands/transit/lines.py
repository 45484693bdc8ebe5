"""Opening, changing and closing lines."""

from itertools import chain, count
from typing import Annotated

import numpy as np
from msgspec import Meta

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.content.models import AnyKind, Kind, kind_name
from ttdlike.content.names import clean_name
from ttdlike.language import tr
from ttdlike.sim.transit.fleet import resale_value, wear
from ttdlike.world.availability import is_discontinued, models_to_order, successor, usual_model
from ttdlike.world.clock import month_number
from ttdlike.world.state.accounts import Heading
from ttdlike.world.state.tiles import NOBODY
from ttdlike.world.state.transport import MAX_STOPS_PER_LINE, REAR, RoutePoint, stop_row
from ttdlike.world.world import MAX_LINES, World

MAX_VEHICLES_PER_LINE = 1_000
_MODELS_SUGGESTED = 12

FleetSize = Annotated[int, Meta(ge=0, le=MAX_VEHICLES_PER_LINE)]


class CreateLine(Command, frozen=True, tag="create_line"):
    """Open a line and buy its vehicles, which wait in the depot until they have a way round."""

    stops: tuple[RoutePoint, ...]
    kind: Kind = "trolleybus"
    vehicles: FleetSize = 1
    model: str | None = None

    def draft(self, plan: Plan) -> None:
        world, stops = plan.world, _checked_stops(plan, self.stops, self.kind)
        model = model_called(world, self.kind, self.model)
        if len(world.lines) > MAX_LINES:
            raise Refusal(
                tr("A game has at most {most:,} lines, closed ones included.", most=MAX_LINES)
            )
        line = plan.create(world.lines, owner=self.company, model=model, stops=stops)
        plan.set_row(world.lines, line, opened=month_number(world), autoreplace=True)
        plan.set_row(world.lines, line, even_spacing=True, service=100)
        _resize_fleet(plan, line, model, self.vehicles)


class SetVehicles(Command, frozen=True, tag="set_vehicles"):
    """Buy or sell until a line has this many. A model that is off sale gives way to a newer."""

    line: int
    vehicles: FleetSize

    def draft(self, plan: Plan) -> None:
        check_own_line(plan, self.line)
        world, model = plan.world, plan.world.lines.model.item(self.line)
        if self.vehicles > len(world.vehicles.of_line(self.line)) and is_discontinued(world, model):
            old, model = world.models[model], successor(world, model)
            plan.set_row(world.lines, self.line, model=model)
            new = world.models[model]
            plan.side_effects.append(
                tr(
                    "The {old} is off sale, so this buys the {new}.",
                    old=tr(old.name),
                    new=tr(new.name),
                )
            )
        _resize_fleet(plan, self.line, model, self.vehicles)


class SetStops(Command, frozen=True, tag="set_stops"):
    line: int
    stops: tuple[RoutePoint, ...]

    def draft(self, plan: Plan) -> None:
        check_own_line(plan, self.line)
        kind = plan.world.models[plan.world.lines.model.item(self.line)].kind
        plan.set_row(plan.world.lines, self.line, stops=_checked_stops(plan, self.stops, kind))


class ReplaceVehicles(Command, frozen=True, tag="replace_vehicles"):
    """Sell a line's vehicles and buy as many: of a model, or else of the newest of their sort."""

    line: int
    model: str | None = None

    def draft(self, plan: Plan) -> None:
        world = plan.world
        check_own_line(plan, self.line)
        old = world.lines.model.item(self.line)
        if self.model is not None:
            new = model_called(world, world.models[old].kind, self.model)
        elif (new := successor(world, old)) == old:
            raise Refusal(tr("There is no newer model."))
        exchange_fleet(plan, self.line, new)


class SetAutoreplace(Command, frozen=True, tag="set_autoreplace"):
    """Whether a line's worn-out vehicles are exchanged for the newest of their sort."""

    line: int
    on: bool = True

    def draft(self, plan: Plan) -> None:
        check_own_line(plan, self.line)
        plan.set_row(plan.world.lines, self.line, autoreplace=self.on)


class CloseLine(Command, frozen=True, tag="close_line"):
    line: int

    def draft(self, plan: Plan) -> None:
        SetVehicles(self.line, 0).draft(plan)
        plan.set_row(plan.world.lines, self.line, owner=NOBODY, stops=0)


def check_own_line(plan: Plan, line: int) -> None:
    lines = plan.world.lines
    if not 0 < line < len(lines) or not lines.owner[line]:
        raise Refusal(tr("There is no line {line}.", line=line))
    if lines.owner[line] != plan.company:
        raise Refusal(
            tr("Line {line} belongs to company {company}.", line=line, company=lines.owner[line])
        )


def model_called(world: World, kind: AnyKind, name: str | None) -> int:
    if world.scenario and not world.scenario.allows(kind):
        raise Refusal(tr("This town wants no {kind} lines.", kind=kind_name(kind)))
    on_sale = models_to_order(world, kind)
    if not on_sale:
        raise Refusal(tr("No {kind} is on sale.", kind=kind_name(kind)))
    if name is None:
        return usual_model(world, on_sale)
    for index in on_sale:
        if clean_name(name) in (world.models[index].key, world.models[index].name):
            return index
    known = ", ".join(world.models[index].key for index in on_sale[-_MODELS_SUGGESTED:])
    raise Refusal(
        tr(
            "No {kind} called {name!r} is on sale. The newest are: {known}.",
            kind=kind_name(kind),
            name=name,
            known=known,
        )
    )


def exchange_fleet(plan: Plan, line: int, model: int) -> None:
    _resize_fleet(plan, line, model, 0)
    _buy(plan, line, model, len(plan.world.vehicles.of_line(line)))
    plan.set_row(plan.world.lines, line, model=model)


def _checked_stops(plan: Plan, points: tuple[RoutePoint, ...], kind: AnyKind) -> list[int]:
    if len(points) > MAX_STOPS_PER_LINE:
        raise Refusal(tr("A line has at most {most} stops and waypoints.", most=MAX_STOPS_PER_LINE))
    stops = [point for point in points if isinstance(point, int)]
    for tile in (point for point in points if not isinstance(point, int)):
        if not plan.state(tile).road.pieces:
            raise Refusal(tr("A waypoint goes on a road."), tile)
    for stop in stops:
        if not 0 < stop < len(plan.world.stops) or not plan.world.stops.owner[stop]:
            raise Refusal(tr("There is no stop {stop}.", stop=stop))
        if plan.world.stops.for_goods[stop] != (kind == "lorry"):
            if kind == "lorry":
                raise Refusal(
                    tr("{stop} is for passengers only.", stop=plan.world.stops.title(stop))
                )
            raise Refusal(tr("{stop} is for lorries only.", stop=plan.world.stops.title(stop)))
    if len(set(stops)) < 2:
        raise Refusal(tr("A line needs at least two different stops."))
    return stop_row(points)


def _resize_fleet(plan: Plan, line: int, model: int, size: int) -> None:
    vehicles, plan.heading = plan.world.vehicles, Heading.VEHICLES
    fleet = vehicles.of_line(line)
    _buy(plan, line, model, size - len(fleet))
    # Sell the worn-out first, then from the depot, then the emptiest, then the oldest.
    is_sound, is_out = wear(plan.world, fleet) < 100, vehicles.path[fleet, REAR] != 0
    order = np.lexsort((vehicles.bought[fleet], vehicles.load[fleet], is_out, is_sound))
    sold = fleet[order[: max(0, len(fleet) - size)]]
    for vehicle in sold.tolist():
        plan.set_row(vehicles, vehicle, line=0)
    plan.cost -= int(resale_value(plan.world, sold).sum())


def _buy(plan: Plan, line: int, model: int, number: int) -> None:
    world, vehicles = plan.world, plan.world.vehicles
    free_rows = chain(vehicles.free_rows().tolist(), count(len(vehicles)))
    new = {"bought": month_number(world), "crates": 0, "profit": 0, "retiring": 0}
    for _ in range(number):
        plan.set_row(vehicles, next(free_rows), line=line, model=model, **new)
        plan.cost += world.models[model].price
