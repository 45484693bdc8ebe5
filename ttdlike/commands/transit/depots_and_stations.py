"""Depots and drive-in stops: turning loops beside a road, which they face and join."""

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads import road_rules, roadwork
from ttdlike.commands.roads.clearing import clear_cover
from ttdlike.commands.transit.build_stop import create_stop
from ttdlike.content import prices
from ttdlike.content.shelters import STANDARD_SHELTER
from ttdlike.geometry.edges import EDGES, Tile, is_junction, neighbour
from ttdlike.geometry.slopes import edge_level
from ttdlike.language import tr, translatable
from ttdlike.world.clock import today
from ttdlike.world.spans import Spans
from ttdlike.world.state.tiles import Cover, Premises

_ON_A_ROAD = {
    Cover.DEPOT: translatable("A depot stands beside a road, not on it."),
    Cover.STOP: translatable("A station stands beside a road, not on it."),
}
_UNDER_A_BRIDGE = {
    Cover.DEPOT: translatable("A depot does not fit under a bridge."),
    Cover.STOP: translatable("A station does not fit under a bridge."),
}
_WITHOUT_A_ROAD = {
    Cover.DEPOT: translatable("A depot must be next to a road."),
    Cover.STOP: translatable("A station must be next to a road."),
}


class _BuildLoop(Command, frozen=True):
    at: Tile
    type: str
    demolish: bool = False  # whether to pay to clear a building from the tile

    def lay_loop(self, plan: Plan, cover: Cover, for_goods: bool = False) -> None:
        road_type = plan.road_type(self.type)
        if plan.state(self.at).road.pieces:
            raise Refusal(tr(_ON_A_ROAD[cover]), self.at)
        if self.at in plan.world.cached(Spans).over:
            raise Refusal(tr(_UNDER_A_BRIDGE[cover]), self.at)
        if plan.state(self.at).cover == Cover.RAIL:
            raise Refusal(tr("The railway is in the way."), self.at)
        if self.demolish:
            clear_cover(plan, self.at)
        detail = Premises(for_goods, today(plan.world).year).pack()
        refusals = []
        for edge in self._sides_with_road(plan, road_type):
            trial = Plan(plan.world, plan.company, plan.cost, tiles=dict(plan.tiles))
            try:
                self._face(trial, edge, road_type, cover, detail)
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            plan.tiles, plan.cost, plan.more_types = trial.tiles, trial.cost, trial.more_types
            return
        raise refusals[0] if refusals else Refusal(tr(_WITHOUT_A_ROAD[cover]), self.at)

    def _sides_with_road(self, plan: Plan, road_type: int) -> list[int]:
        """The sides with a road, best first: roads that its vehicles can use, and no junction."""
        tiles, types = plan.world.tiles, plan.types
        powered = types.powering(types[road_type].label)
        sides = [
            (road.type not in powered, is_junction(road.pieces), edge)
            for edge in EDGES
            if tiles.contains(beside := neighbour(self.at, edge))
            and (road := tiles.road_at(beside)).pieces
        ]
        return [edge for *_, edge in sorted(sides)]

    def _face(self, plan: Plan, edge: int, road_type: int, cover: Cover, detail: int) -> None:
        roadwork.join(plan, self.at, edge, road_type)
        corners = plan.world.tiles.corners(self.at)
        if edge_level(corners, edge) != max(corners):
            raise Refusal(
                tr("The land rises behind the entrance. It needs a level floor."), self.at
            )
        plan.change(self.at, cover=cover, detail=detail)
        road_rules.finish(plan)


class BuildDepot(_BuildLoop, frozen=True, tag="build_depot"):
    def draft(self, plan: Plan) -> None:
        self.lay_loop(plan, Cover.DEPOT)
        plan.create(plan.world.depots, x=self.at[0], y=self.at[1], owner=self.company)
        plan.cost += prices.DEPOT


class BuildStation(_BuildLoop, frozen=True, tag="build_station"):
    """A drive-in stop, where vehicles call without blocking the street, and turn round."""

    goods: bool = False
    shelter: str = STANDARD_SHELTER.key

    def draft(self, plan: Plan) -> None:
        self.lay_loop(plan, Cover.STOP, self.goods)
        create_stop(plan, self.at, self.goods, self.shelter)
        plan.cost += prices.STATION
