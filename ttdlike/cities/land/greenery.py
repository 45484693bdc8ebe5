"""Plants the woods, parks, gardens and fields, on the land that the town has left."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.cities.land.grids import beside, corners_of, widened
from ttdlike.cities.land.land_use import Use
from ttdlike.cities.summary import Summary
from ttdlike.language import tr
from ttdlike.world.chance import roll
from ttdlike.world.spans import Spans
from ttdlike.world.state.tiles import CONIFERS, THICKEST_TREES, Cover
from ttdlike.world.world import World
from ttdlike.worldgen import terrain

# The percentage of tiles that have trees, and how thick those grow at the least.
_TREES = {
    Use.UNKNOWN: (35, 0),
    Use.HOMES: (60, 0),
    Use.INDUSTRY: (8, 0),
    Use.OFFICES: (25, 0),
    Use.SHOPS: (10, 0),
    Use.SCHOOL: (30, 0),
    Use.COLLEGE: (30, 0),
    Use.OPEN: (6, 0),
    Use.PARK: (55, 0),
    Use.SCRUB: (80, 0),
    Use.WOOD: (100, 2),
    Use.CONIFERS: (100, 2),
}
_YARD_PERCENT, _CONIFER_PERCENT = 80, 15
_FIELD_TILES = 7, 5
_WORTH_TELLING = 0.1
_MAPPED_TILES = 4  # from a street or a building


def open_ground(world: World) -> Bools:
    """The dry tiles that have nothing on them or over them."""
    tiles = world.tiles
    free: Bools = (tiles.road == 0) & (tiles.cover == Cover.GRASS.value)
    for tile in world.cached(Spans).over:
        free[tile] = False
    free &= corners_of(tiles.height).min(0) > 0
    return free


def plant(world: World, uses: Ints, summary: Summary) -> None:
    """Where the map tells nothing, the countryside is that of a generated map."""
    tiles, seed, free = world.tiles, world.setup.seed, open_ground(world)
    built = (tiles.road != 0) | (tiles.cover != Cover.GRASS.value)
    mapped = widened(built, _MAPPED_TILES) | widened(uses > Use.HOMES.value, 1)
    if (invented := np.mean(free & ~mapped)) >= _WORTH_TELLING:
        summary.notes.append(
            tr(
                "The file shows nothing on {share:.0%} of the map, which is countryside.",
                share=invented,
            )
        )
    kept = tiles.cover[mapped], tiles.detail[mapped]
    terrain.plant(world)
    tiles.cover[mapped], tiles.detail[mapped] = kept

    x, y = np.mgrid[: world.size, : world.size]
    percent, least = np.array([_TREES.get(use, (0, 0)) for use in Use]).T[:, uses]
    percent[beside(tiles.cover == Cover.BUILDING.value).sum(0) >= 3] = _YARD_PERCENT
    luck, evergreen, thickness = roll(100, "trees", seed, x, y, np.arange(3)[:, None, None])
    conifers = (uses == Use.CONIFERS.value) | (evergreen < _CONIFER_PERCENT)
    trees = free & mapped & (luck < percent)
    tiles.cover[trees] = Cover.TREES
    tiles.detail[trees] = (conifers * CONIFERS | (least + thickness % 2) & THICKEST_TREES)[trees]

    fields = free & (uses == Use.FARMS.value)
    plots = x[fields] // _FIELD_TILES[0], y[fields] // _FIELD_TILES[1]
    tiles.cover[fields], tiles.detail[fields] = Cover.FIELD, roll(256, "crops", seed, *plots)
