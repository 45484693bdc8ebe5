"""Opening, changing and closing lines."""

from itertools import chain, count
from typing import Annotated

from msgspec import Meta

from ttdlike.commands import road_rules
from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.convert_road import convert
from ttdlike.content import prices
from ttdlike.content.models import AnyKind, Kind
from ttdlike.sim.survey import Problem, powered_version, survey
from ttdlike.world.availability import models_on_sale, successor, usual_model
from ttdlike.world.tables import MAX_STOPS_PER_LINE, REAR, stop_row
from ttdlike.world.tiles import NOBODY
from ttdlike.world.world import World

MAX_VEHICLES_PER_LINE = 1_000

FleetSize = Annotated[int, Meta(ge=0, le=MAX_VEHICLES_PER_LINE)]


class CreateLine(Command, frozen=True, tag="create_line"):
    """A line and its vehicles, which wait in the depot until they have a way round."""

    stops: tuple[int, ...]
    kind: Kind = "trolleybus"
    vehicles: FleetSize = 1
    model: str | None = None

    def draft(self, plan: Plan) -> None:
        stops, model = _checked_stops(plan, self.stops, self.kind), self._model(plan.world)
        line = plan.create(plan.world.lines, owner=self.company, model=model, stops=stops)
        _resize_fleet(plan, line, model, self.vehicles)

    def _model(self, world: World) -> int:
        on_sale = models_on_sale(world, self.kind)
        if not on_sale:
            raise Refusal(f"No {self.kind} is on sale.")
        if self.model is None:
            return usual_model(world, on_sale)
        for index in on_sale:
            if self.model in (world.models[index].key, world.models[index].name):
                return index
        known = ", ".join(world.models[index].key for index in on_sale)
        raise Refusal(f"No {self.kind} called {self.model!r} is on sale. There are: {known}.")


class SetVehicles(Command, frozen=True, tag="set_vehicles"):
    """Buy or sell until a line has this many."""

    line: int
    vehicles: FleetSize

    def draft(self, plan: Plan) -> None:
        _check_own_line(plan, self.line)
        _resize_fleet(plan, self.line, plan.world.lines.model.item(self.line), self.vehicles)


class SetStops(Command, frozen=True, tag="set_stops"):
    line: int
    stops: tuple[int, ...]

    def draft(self, plan: Plan) -> None:
        _check_own_line(plan, self.line)
        kind = plan.world.models[plan.world.lines.model.item(self.line)].kind
        plan.set_row(plan.world.lines, self.line, stops=_checked_stops(plan, self.stops, kind))


class ReplaceVehicles(Command, frozen=True, tag="replace_vehicles"):
    """Sell a line's vehicles and buy as many of the newest model of their sort."""

    line: int

    def draft(self, plan: Plan) -> None:
        world = plan.world
        _check_own_line(plan, self.line)
        old, fleet = world.lines.model.item(self.line), len(world.vehicles.of_line(self.line))
        if (new := successor(world, old)) == old:
            raise Refusal("There is no newer model.")
        _resize_fleet(plan, self.line, old, 0)
        _buy(plan, self.line, new, fleet)
        plan.set_row(world.lines, self.line, model=new)


class CloseLine(Command, frozen=True, tag="close_line"):
    line: int

    def draft(self, plan: Plan) -> None:
        SetVehicles(self.line, 0).draft(plan)
        plan.set_row(plan.world.lines, self.line, owner=NOBODY, stops=0)


class WireLine(Command, frozen=True, tag="wire_line"):
    """Wire whatever the line and the way from its depot lack."""

    line: int

    def draft(self, plan: Plan) -> None:
        world = plan.world
        _check_own_line(plan, self.line)
        problem = survey(world, self.line)
        if not isinstance(problem, Problem):
            return
        if not problem.lack:
            raise Refusal(problem.text)
        model = world.models[world.lines.model.item(self.line)]
        for tile in problem.tiles:
            wired = powered_version(world, model, plan.state(tile).road.type)
            assert wired is not None
            convert(plan, tile, plan.road_type(world.road_types[wired].label))
        road_rules.finish(plan)


def _check_own_line(plan: Plan, line: int) -> None:
    lines = plan.world.lines
    if not 0 < line < len(lines) or not lines.owner[line]:
        raise Refusal(f"There is no line {line}.")
    if lines.owner[line] != plan.company:
        raise Refusal(f"Line {line} belongs to company {lines.owner[line]}.")


def _checked_stops(plan: Plan, stops: tuple[int, ...], kind: AnyKind) -> list[int]:
    if len(stops) > MAX_STOPS_PER_LINE:
        raise Refusal(f"A line has at most {MAX_STOPS_PER_LINE} stops.")
    for stop in stops:
        if not 0 < stop < len(plan.world.stops) or not plan.world.stops.owner[stop]:
            raise Refusal(f"There is no stop {stop}.")
        if plan.world.stops.for_goods[stop] != (kind == "lorry"):
            users = "lorries" if plan.world.stops.for_goods[stop] else "passengers"
            raise Refusal(f"{plan.world.stops.title(stop)} is for {users} only.")
    if len(set(stops)) < 2:
        raise Refusal("A line needs at least two different stops.")
    return stop_row(list(stops))


def _resize_fleet(plan: Plan, line: int, model: int, size: int) -> None:
    vehicles, price = plan.world.vehicles, plan.world.models[model].price
    fleet = vehicles.of_line(line).tolist()
    _buy(plan, line, model, size - len(fleet))
    # Sell from the depot first, then the emptiest.
    fleet.sort(key=lambda vehicle: (vehicles.path[vehicle, REAR] != 0, vehicles.load[vehicle]))
    for vehicle in fleet[: max(0, len(fleet) - size)]:
        plan.set_row(vehicles, vehicle, line=0)
        plan.cost -= price * prices.RESALE_PERCENT // 100


def _buy(plan: Plan, line: int, model: int, number: int) -> None:
    vehicles = plan.world.vehicles
    free_rows = chain(vehicles.of_line(0)[1:].tolist(), count(len(vehicles)))
    for _ in range(number):
        plan.set_row(vehicles, next(free_rows), line=line, model=model, crates=0)
        plan.cost += plan.world.models[model].price
