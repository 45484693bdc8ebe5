"""Clearing away what stands on a tile, to make room for something else."""

from ttdlike.commands.command import Plan
from ttdlike.commands.roads import road_removal
from ttdlike.content import prices
from ttdlike.geometry.edges import EDGES_OF, Tile
from ttdlike.language import mid_sentence, tr
from ttdlike.world.lookup import building_at, depots_by_tile, substations_by_tile
from ttdlike.world.state.tiles import NOBODY, SPAN_ENDS, Cover
from ttdlike.world.state.transport import Depots, Substations


def clear_cover(plan: Plan, tile: Tile) -> None:
    state = plan.state(tile)
    if state.cover in (Cover.GRASS, Cover.STOP, Cover.RAIL, *SPAN_ENDS):
        return
    plan.change(tile, cover=Cover.GRASS, detail=0)
    if state.cover == Cover.BUILDING:
        building = building_at(plan.world, tile)
        plan.cost += building.demolition_cost
        _note_loss(plan, tr(building.title))
    elif state.cover == Cover.DEPOT:
        _pull_down(plan, tile, plan.world.depots, plan.world.cached(depots_by_tile)[tile])
        road_removal.remove_link(plan, tile, *EDGES_OF[state.road.pieces])
    elif state.cover == Cover.SUBSTATION:
        _pull_down(plan, tile, plan.world.substations, plan.world.cached(substations_by_tile)[tile])
        _note_loss(plan, tr("Substation"))
    else:
        plan.cost += prices.CLEAR_TILE


def _note_loss(plan: Plan, title: str) -> None:
    plan.demolished.append(building := mid_sentence(title))
    plan.side_effects.append(tr("Demolishes: {building}", building=building))


def _pull_down(plan: Plan, tile: Tile, table: Depots | Substations, row: int) -> None:
    noun = plan.world.tiles.get(tile).cover.name.lower()
    plan.require_not_a_rivals(noun, table.owner.item(row), tile)
    plan.set_row(table, row, owner=NOBODY)
    plan.cost += prices.DEMOLISH
