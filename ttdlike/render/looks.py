"""Reduces tiles to their looks: tiles with equal looks are drawn with the same sprites."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import EDGES, STEPS, Tile
from ttdlike.geometry.slopes import CORNER_OFFSETS, Corners
from ttdlike.world.chance import roll
from ttdlike.world.tiles import PIECE_MASK, TYPE_SHIFT, Cover, TileState
from ttdlike.world.world import World

_VARIANTS = 60


class Look(NamedTuple):
    road: int
    no_exit: int
    cover: int
    detail: int
    zone: int
    variant: int
    # For a road, the pieces that overhead continues along. For a field, its hedged edges.
    edges: int
    # Corner heights above the lowest.
    north: int
    west: int
    south: int
    east: int

    @property
    def corners(self) -> Corners:
        return self.north, self.west, self.south, self.east


def trolley_types(world: World) -> frozenset[int]:
    """The road types that carry twin contact wires."""
    labels = {model.road_type for model in world.models if model.poles}
    return frozenset().union(*map(world.road_types.powering, labels))


def looks_at(world: World, x: Ints, y: Ints) -> tuple[list[tuple[int, ...]], Ints]:
    """Each tile's `Look` as a plain tuple, which is quicker to make, and its lowest level."""
    tiles = world.tiles
    road, cover, detail = tiles.road[x, y], tiles.cover[x, y], tiles.detail[x, y]
    corners = np.stack([tiles.height[x + dx, y + dy] for dx, dy in CORNER_OFFSETS])
    base = corners.min(0)
    varies = (cover == Cover.TREES.value) | (cover == Cover.BUILDING.value)
    variant = roll(_VARIANTS, "variant", x, y) * varies

    # 2 for trolley wires and 1 for other overhead: wires only branch towards their own kind.
    trolley = world.cached(trolley_types)
    overhead = np.array(
        [2 if i in trolley else t.has(RoadFlag.CATENARY) for i, t in enumerate(world.road_types)]
    )
    edges = np.zeros(len(x), int)
    for edge in EDGES:
        beside = (
            (x + STEPS[edge][0]).clip(0, tiles.size - 1),
            (y + STEPS[edge][1]).clip(0, tiles.size - 1),
        )
        wired = overhead[tiles.road[beside] >> TYPE_SHIFT] >= overhead[road >> TYPE_SHIFT]
        fenced = (tiles.cover[beside] != cover) | (tiles.detail[beside] != detail)
        marked: Bools = np.where(
            cover == Cover.FIELD.value, fenced, wired & (road >> edge & 1 == 1)
        )
        edges |= marked << edge

    columns = (road, tiles.no_exit[x, y], cover, detail, tiles.zone[x, y], variant, edges)
    looks = zip(*(column.tolist() for column in (*columns, *(corners - base))), strict=True)
    return list(looks), base


def planned_look(world: World, tile: Tile, state: TileState) -> Look:
    """How a tile would look in a state that it does not have yet."""
    corners = world.tiles.corners(tile)
    word, zone = state.road.pack(), world.tiles.zone.item(tile)
    north, west, south, east = (corner - min(corners) for corner in corners)
    return Look(word, *state[1:], zone, 0, word & PIECE_MASK, north, west, south, east)
