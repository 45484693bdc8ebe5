"""Hills, sea, woods and fields."""

from itertools import product

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.world.chance import roll
from ttdlike.world.state.tiles import CONIFERS, MAX_LEVEL, THICKEST_TREES, Cover
from ttdlike.world.world import World
from ttdlike.worldgen.noise import ONE, layered_noise, share_below, smooth_noise

# By setting, 0 to 3.
_LEVELS_OF_RELIEF = (0, 9, 18, 34)
_WATER_PERCENT = (0, 12, 25, 45)
_WHITE_LEVEL = (1, 8, 16, MAX_LEVEL)
_WOOD_PERCENT = 31
_FIELD_TILES = 4, 3
_CONIFER_LEVEL = 6


def shape_land(world: World, hills: int, water: int, rivers: bool) -> None:
    size, seed = world.size + 1, world.setup.seed
    land = layered_noise(size, {52: 11, 19: 6, 8: 1}, "land", seed)
    shore = share_below(land, _WATER_PERCENT[water])
    # Squaring keeps the lowlands wide and level, which is where towns want to be.
    above = np.maximum(land - shore, 0)
    height = 1 + (above + 3 * above * above // ONE) * _LEVELS_OF_RELIEF[hills] // (2 * ONE)
    if water:
        height[land < shore] = 0
    if rivers:
        height[_river_beds(size, seed)] = 0
    world.tiles.height[:] = limit_slopes(height.clip(0, MAX_LEVEL))


def shape_from_greys(world: World, greys: Ints, hills: int) -> None:
    """Only black is sea, and white is as high as the setting allows."""
    levels = 1 + (greys.astype(np.int16) - 1) * _WHITE_LEVEL[hills] // 255
    world.tiles.height[:] = limit_slopes(np.where(greys, levels, 0))


def plant(world: World) -> None:
    """Put woods and fields on the land that towns have left."""
    tiles, size, seed = world.tiles, world.size, world.setup.seed
    corners = [tiles.height[x : x + size, y : y + size] for x in (0, 1) for y in (0, 1)]
    lowest, highest = np.minimum.reduce(corners), np.maximum.reduce(corners)
    free = (lowest > 0) & (tiles.road == 0) & (tiles.cover == Cover.GRASS.value)

    # One small square of rolls, repeated, is as good as a roll for each of millions of tiles.
    patch = np.arange(251)
    whole = np.arange(size) % len(patch)
    rolls = roll(256, "speckle", seed, patch[:, None], patch).astype(np.int16)
    speckle = _spread(rolls, whole, whole)

    wood = layered_noise(size, {15: 3, 5: 1}, "woods", seed).astype(np.int16)
    depth = wood - share_below(wood, 100 - _WOOD_PERCENT) + speckle // 3 - 40
    lone = (speckle % 13 == 0) | ((tiles.zone > 0) & (speckle % 3 > 0))
    conifer = highest + speckle % 5 > _CONIFER_LEVEL
    density = np.maximum(depth // 24, speckle % 2).clip(0, THICKEST_TREES)
    _cover(world, free & ((depth > 0) | lone), Cover.TREES, conifer * np.int16(CONIFERS) | density)

    farmland = smooth_noise(size, 22, "farms", seed) > ONE * 3 // 5
    plots = np.arange(size // min(_FIELD_TILES) + 1)
    crops = roll(256, "crops", seed, plots[:, None], plots).astype(np.uint8)
    column, row = (np.arange(size) // length for length in _FIELD_TILES)
    suits = free & farmland & (depth < 0) & (tiles.zone == 0) & (highest <= _CONIFER_LEVEL)
    # A field is a whole plot or nothing.
    whole_plots = np.logical_and.reduceat(suits, np.arange(0, size, _FIELD_TILES[0]), axis=0)
    whole_plots = np.logical_and.reduceat(whole_plots, np.arange(0, size, _FIELD_TILES[1]), axis=1)
    crop = _spread(crops, column, row)
    _cover(world, _spread(whole_plots, column, row) & (crop > 50), Cover.FIELD, crop)


def _spread(small: Ints, xs: Ints, ys: Ints) -> Ints:
    """`small[x, y]` for every x and y, lying in memory as the map does."""
    return small.take(ys, 1).take(xs, 0)


def _river_beds(size: int, seed: int) -> Bools:
    """Both sides of one contour of a broad field, which winds on without branching or ending."""
    field = layered_noise(size, {150: 14, 23: 2, 9: 1}, "rivers", seed)
    side = field > share_below(field, 30)
    beds = np.zeros_like(side)
    for axis, way in product((0, 1), (1, -1)):
        beds |= side != side.take(np.arange(size) + way, axis, mode="clip")
    return beds


def _cover(world: World, where: Bools, cover: Cover, detail: Ints) -> None:
    np.copyto(world.tiles.cover, cover.value, where=where)
    np.copyto(world.tiles.detail, detail, where=where, casting="unsafe")


def limit_slopes(height: Ints) -> Ints:
    """Lower corners until none is more than one level above its neighbour."""
    limited = height.astype(np.int16)
    index = np.arange(len(height), dtype=np.int16)
    for _ in range(4):
        limited = np.minimum.accumulate(limited - index, axis=1) + index
        limited = np.ascontiguousarray(np.rot90(limited))
    return limited
