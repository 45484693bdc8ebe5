from msgspec import field

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads import links, road_removal, span_middles
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr


class RemoveRoad(Command, frozen=True, tag="remove_road"):
    """Remove a straight road from centre to centre, sparing roads across it; or clear one tile."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")

    def draft(self, plan: Plan) -> None:
        run = links.straight_run(plan, self.start, self.end)
        if len(run) == 1:
            road_removal.clear_road(plan, self.start)
        for tile, edge in links.links_along(plan, run):
            road_removal.remove_link(plan, tile, edge)
        road_removal.restore_junctions(plan)
        if not plan.tiles:
            area, reason = plan.area(self.start, self.end), tr("There is no road to remove.")
            raise Refusal(span_middles.with_advice(reason, plan, area, "remove"), self.start)
