from itertools import product

from msgspec import field

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads import road_removal
from ttdlike.content import prices
from ttdlike.content.buildings import BUILDINGS
from ttdlike.geometry.edges import EDGES_OF, STRAIGHTS, Tile
from ttdlike.world.lookup import depots_by_tile, substations_by_tile
from ttdlike.world.tiles import NOBODY, SPAN_ENDS, Cover, building_kind
from ttdlike.world.transport import Depots, Substations

MAX_TILES = 128 * 128


class Demolish(Command, frozen=True, tag="demolish"):
    """Clear a rectangle. On a single tile, a stop goes first and its road stays."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")

    def draft(self, plan: Plan) -> None:
        xs, ys = plan.area(self.start, self.end)
        if (xs.stop - xs.start) * (ys.stop - ys.start) > MAX_TILES:
            raise Refusal(f"At most {MAX_TILES:,} tiles can be cleared at once.", self.end)
        first = plan.state(self.start)
        if self.start == self.end and first.cover == Cover.STOP and first.road.pieces in STRAIGHTS:
            road_removal.remove_stop(plan, self.start)
            return
        tiles = list(product(range(xs.start, xs.stop), range(ys.start, ys.stop)))
        # Depots first, since they hold on to the roads at their doors.
        for tile in tiles:
            clear_cover(plan, tile)
        for tile in tiles:
            road_removal.clear_road(plan, tile)
        road_removal.restore_junctions(plan)
        if not plan.tiles:
            rail = first.cover == Cover.RAIL
            raise Refusal(
                "The railway is not yours." if rail else "There is nothing to demolish.", self.start
            )


def clear_cover(plan: Plan, tile: Tile) -> None:
    state = plan.state(tile)
    if state.cover in (Cover.GRASS, Cover.STOP, Cover.RAIL, *SPAN_ENDS):
        return
    plan.change(tile, cover=Cover.GRASS, detail=0)
    if state.cover == Cover.BUILDING:
        building = BUILDINGS[building_kind(state.detail)]
        plan.cost += building.demolition_cost
        plan.side_effects.append(f"Demolishes: {building.title.lower()}")
    elif state.cover == Cover.DEPOT:
        _pull_down(plan, tile, plan.world.depots, plan.world.cached(depots_by_tile)[tile])
        road_removal.part(plan, tile, *EDGES_OF[state.road.pieces])
    elif state.cover == Cover.SUBSTATION:
        _pull_down(plan, tile, plan.world.substations, plan.world.cached(substations_by_tile)[tile])
        plan.side_effects.append("Demolishes: substation")
    else:
        plan.cost += prices.CLEAR_TILE


def _pull_down(plan: Plan, tile: Tile, table: Depots | Substations, row: int) -> None:
    noun = plan.world.tiles.get(tile).cover.name.lower()
    plan.require_not_a_rivals(noun, table.owner.item(row), tile)
    plan.set_row(table, row, owner=NOBODY)
    plan.cost += prices.DEMOLISH
