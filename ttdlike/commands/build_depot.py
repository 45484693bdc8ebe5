from ttdlike.commands import roadwork
from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.demolish import clear_cover
from ttdlike.content import prices
from ttdlike.geometry.edges import EDGES, Tile, is_junction, neighbour
from ttdlike.geometry.slopes import edge_level
from ttdlike.world.spans import Spans
from ttdlike.world.tiles import Cover


class BuildDepot(Command, frozen=True, tag="build_depot"):
    """A depot beside a road, which it faces and joins."""

    at: Tile
    type: str
    demolish: bool = False  # a building on the tile, at its price

    def draft(self, plan: Plan) -> None:
        road_type = plan.road_type(self.type)
        if plan.state(self.at).road.pieces:
            raise Refusal("A depot stands beside a road, not on it.", self.at)
        if self.at in plan.world.cached(Spans).over:
            raise Refusal("A depot does not fit under a bridge.", self.at)
        if self.demolish:
            clear_cover(plan, self.at)
        refusals = []
        for edge in self._sides_with_road(plan, road_type):
            try:
                self._face(Plan(plan.world, plan.company, tiles=dict(plan.tiles)), edge, road_type)
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            self._face(plan, edge, road_type)
            plan.create(plan.world.depots, x=self.at[0], y=self.at[1], owner=self.company)
            return
        raise refusals[0] if refusals else Refusal("A depot must be next to a road.", self.at)

    def _sides_with_road(self, plan: Plan, road_type: int) -> list[int]:
        """Best first: roads that its vehicles can use, then those with least traffic to cross."""
        tiles, types = plan.world.tiles, plan.world.road_types
        powered = types.powering(types[road_type].label)
        sides = [
            (road.type not in powered, is_junction(road.pieces), edge)
            for edge in EDGES
            if tiles.contains(beside := neighbour(self.at, edge))
            and (road := tiles.road_at(beside)).pieces
        ]
        return [edge for *_, edge in sorted(sides)]

    def _face(self, plan: Plan, edge: int, road_type: int) -> None:
        roadwork.join(plan, self.at, edge, road_type)
        corners = plan.world.tiles.corners(self.at)
        if edge_level(corners, edge) != max(corners):
            raise Refusal("The land rises behind the door. A depot needs a level floor.", self.at)
        plan.change(self.at, cover=Cover.DEPOT)
        roadwork.finish(plan)
        plan.cost += prices.DEPOT
