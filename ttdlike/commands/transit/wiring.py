"""Wiring a whole line at once, and turning a diesel line into a trolleybus line."""

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads import road_rules
from ttdlike.commands.roads.convert_road import convert
from ttdlike.commands.roads.fitting import fitted_type
from ttdlike.commands.transit.lines import check_own_line, exchange_fleet, model_called
from ttdlike.content.models import Model
from ttdlike.content.road_types import WIRED_ROAD
from ttdlike.queries.line_health import wire_for_charging
from ttdlike.sim.lines.circuits import Problem, circuit_for, powered_version
from ttdlike.world.lookup import model_of


class WireLine(Command, frozen=True, tag="wire_line"):
    """Wire whatever the line and the way to its depot lack. Batteries get as much as they need."""

    line: int

    def draft(self, plan: Plan) -> None:
        check_own_line(plan, self.line)
        _wire(plan, self.line, model_of(plan.world, self.line))


class ElectrifyLine(Command, frozen=True, tag="electrify_line"):
    """Wire a diesel line, and exchange its buses for trolleybuses."""

    line: int
    model: str | None = None

    def draft(self, plan: Plan) -> None:
        check_own_line(plan, self.line)
        if (kind := model_of(plan.world, self.line).kind) != "bus":
            raise Refusal(f"Line {self.line} runs a {kind}, not a diesel bus.")
        new = model_called(plan.world, "trolleybus", self.model)
        _wire(plan, self.line, plan.world.models[new])
        plan.spent_on_building = plan.cost
        exchange_fleet(plan, self.line, new)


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
    for tile in tiles:
        old = world.tiles.road_at(tile).type
        if (new := powered_version(world, label, old)) is not None:
            is_bare = world.road_types[new].bare_track
            choose = road_rules.shared_type if is_bare else fitted_type
            convert(plan, tile, choose(plan, tile, old, new))
    road_rules.finish(plan)
