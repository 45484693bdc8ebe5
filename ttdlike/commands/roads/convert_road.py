import numpy as np
from msgspec import field

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads import road_rules, roadwork, span_middles
from ttdlike.content.models import kind_name
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr
from ttdlike.sim.roads.network import Network
from ttdlike.sim.roads.segments import lane_and_shape, segments_on
from ttdlike.sim.traffic import paths


class ConvertRoad(Command, frozen=True, tag="convert_road"):
    """Change the type of every road in a rectangle."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")
    type: str

    def draft(self, plan: Plan) -> None:
        road_type = plan.road_type(self.type)
        xs, ys = plan.area(self.start, self.end)
        roads = np.argwhere(plan.world.tiles.road[xs, ys]).tolist()
        for x, y in roads:
            convert(plan, (xs.start + x, ys.start + y), road_type)
        # A bridge or tunnel is meant only if there is no road on the ground to mean instead.
        for span in span_middles.spans_across(plan, (xs, ys)):
            if not roads:
                convert(plan, span.start, road_type)
            elif plan.state(span.start).road.type != road_type:
                plan.side_effects.append(span_middles.advice_on(span, "convert"))
        road_rules.finish(plan)
        _check_nobody_is_stranded(plan)


def convert(plan: Plan, tile: Tile, new: int) -> None:
    types, road = plan.types, plan.state(tile).road
    if road.type == new:
        return
    rival = plan.is_rival(road.owner)
    if rival and types[new].rating <= types[road.type].rating:
        raise Refusal(
            tr("Company {company} owns this road, so it may only be upgraded.", company=road.owner),
            tile,
        )
    if rival and not types.supports(new, road.type):
        why = road_rules.who_would_lose(plan, road.type, new)
        raise Refusal(
            tr("Company {company} owns this road. {why}", company=road.owner, why=why), tile
        )
    roadwork.retype(plan, tile, new, road.owner if rival else plan.company)


def _check_nobody_is_stranded(plan: Plan) -> None:
    world, vehicles = plan.world, plan.world.vehicles
    converted = segments_on(world, plan.tiles)
    ids = vehicles.in_service()
    for vehicle in ids[converted[vehicles.path[ids]].any(1)].tolist():
        model = world.models[vehicles.model.item(vehicle)]
        for row in vehicles.path[vehicle, paths.slots_in_use(world, vehicle)]:
            lane, _ = lane_and_shape(world, row)
            road = plan.state(world.cached(Network).road_tile(lane)).road
            if road.type not in world.road_types.powering(model.road_type):
                raise Refusal(
                    tr("A {kind} here would be stranded. Let it pass.", kind=kind_name(model.kind)),
                    lane.tile,
                )
