from itertools import product

from msgspec import field

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads import road_removal, span_middles
from ttdlike.commands.roads.clearing import clear_cover
from ttdlike.geometry.edges import STRAIGHTS, Tile
from ttdlike.language import tr
from ttdlike.world.state.tiles import Cover

MAX_TILES = 128 * 128


class Demolish(Command, frozen=True, tag="demolish"):
    """Clear a rectangle. On a single tile, a stop goes first and its road stays."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")

    def draft(self, plan: Plan) -> None:
        xs, ys = plan.area(self.start, self.end)
        if (xs.stop - xs.start) * (ys.stop - ys.start) > MAX_TILES:
            raise Refusal(
                tr("At most {most:,} tiles can be cleared at once.", most=MAX_TILES), self.end
            )
        first = plan.state(self.start)
        if self.start == self.end and first.cover == Cover.STOP and first.road.pieces in STRAIGHTS:
            road_removal.remove_stop(plan, self.start)
            return
        tiles = list(product(range(xs.start, xs.stop), range(ys.start, ys.stop)))
        # Clear what stands on the tiles first, because a depot's road cannot go before the depot.
        for tile in tiles:
            clear_cover(plan, tile)
        for tile in tiles:
            road_removal.clear_road(plan, tile)
        road_removal.restore_junctions(plan)
        if not plan.tiles:
            rail = first.cover == Cover.RAIL
            reason = (
                tr("The railway is not yours.") if rail else tr("There is nothing to demolish.")
            )
            raise Refusal(span_middles.with_advice(reason, plan, (xs, ys), "demolish"), self.start)
