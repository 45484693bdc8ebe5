"""What a running scenario forbids the companies to build."""

from collections.abc import Mapping

from ttdlike.geometry.edges import Tile
from ttdlike.language import tr
from ttdlike.world.state.tiles import SPAN_ENDS, TileState
from ttdlike.world.world import World


def objection(world: World, tiles: Mapping[Tile, TileState], heights: Mapping[Tile, int]) -> str:
    """Why these edits are not allowed, or nothing."""
    if not (scenario := world.scenario) or scenario.outcome or not scenario.fixed_land:
        return ""
    spans = any(
        _lanes_spanning(world, world.tiles.get(tile)) != _lanes_spanning(world, new)
        for tile, new in tiles.items()
    )
    if spans or heights:
        return tr("In this scenario the land, its bridges and its tunnels stay as they are.")
    return ""


def _lanes_spanning(world: World, state: TileState) -> int:
    """Each way. A type that the plan is only now combining is taken to have one."""
    if state.cover not in SPAN_ENDS:
        return 0
    types, index = world.road_types, state.road.type
    return types[index].lanes if index < len(types) else 1
