"""What a running scenario forbids the companies to build."""

from collections.abc import Mapping

from ttdlike.geometry.edges import Tile
from ttdlike.world.state.tiles import SPAN_ENDS, TileState
from ttdlike.world.world import World


def objection(world: World, tiles: Mapping[Tile, TileState], heights: Mapping[Tile, int]) -> str:
    """Why these edits are not allowed, or nothing."""
    if not (scenario := world.scenario) or scenario.outcome or not scenario.fixed_land:
        return ""
    spans = any(
        (new.cover in SPAN_ENDS) != (world.tiles.cover[tile] in SPAN_ENDS)
        for tile, new in tiles.items()
    )
    if spans or heights:
        return "In this scenario the land, its bridges and its tunnels stay as they are."
    return ""
