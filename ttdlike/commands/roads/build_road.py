from msgspec import field

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads import links, road_rules, roadwork
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr


class BuildRoad(Command, frozen=True, tag="build_road"):
    """Road from tile centre to tile centre: straight, or with one corner at `via`."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")
    type: str
    one_way: bool = False
    via: Tile | None = None

    def draft(self, plan: Plan) -> None:
        road_type = plan.road_type(self.type)
        corner = self.via or self.end
        run = links.straight_run(plan, self.start, corner)
        run += links.straight_run(plan, corner, self.end)[1:]
        if len(run) < 2:
            raise Refusal(tr("A road joins at least two tiles."), self.start)
        for tile, edge in links.links_along(plan, run):
            roadwork.join(plan, tile, edge, road_type, self.one_way)
        road_rules.finish(plan)
