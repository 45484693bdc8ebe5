"""Building substations."""

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads.clearing import clear_cover
from ttdlike.content import prices
from ttdlike.geometry.edges import Tile
from ttdlike.sim.electric.grid import feeder_edge
from ttdlike.world.spans import Spans
from ttdlike.world.state.tiles import Cover
from ttdlike.world.world import MAX_SUBSTATIONS


class BuildSubstation(Command, frozen=True, tag="build_substation"):
    """Build a substation beside the wire that it will feed, or resize one's own substation."""

    at: Tile
    amps: int = min(prices.SUBSTATIONS)
    demolish: bool = False  # whether to pay to clear a building from the tile

    def draft(self, plan: Plan) -> None:
        world, state = plan.world, plan.state(self.at)
        if self.amps not in prices.SUBSTATIONS:
            sizes = ", ".join(map(str, prices.SUBSTATIONS))
            raise Refusal(f"A substation's amps must be one of: {sizes}.")
        is_new = state.cover != Cover.SUBSTATION
        if is_new and (world.substations.owner != 0).sum() >= MAX_SUBSTATIONS:
            raise Refusal(f"A map has at most {MAX_SUBSTATIONS} substations.")
        if state.road.pieces or (edge := feeder_edge(world, self.at)) is None:
            raise Refusal("A substation stands beside a road with wires.", self.at)
        if state.cover == Cover.RAIL or self.at in world.cached(Spans).over:
            raise Refusal("A railway or a bridge is in the way.", self.at)
        if world.tiles.is_water(self.at):
            raise Refusal("A substation cannot stand in water.", self.at)
        if state.cover == Cover.BUILDING and not self.demolish:
            raise Refusal("A building is in the way. Demolish it first.", self.at)
        clear_cover(plan, self.at)
        plan.change(self.at, cover=Cover.SUBSTATION, detail=edge)
        x, y = self.at
        plan.create(world.substations, x=x, y=y, owner=self.company, limit=self.amps)
        plan.cost += prices.SUBSTATIONS[self.amps]
