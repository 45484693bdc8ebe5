"""Works out what the traffic rules of a tile, and of the junctions beside it, put on show there."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.road_types import RoadFlag, RoadType
from ttdlike.geometry.edges import (
    ALONG_X,
    ALONG_Y,
    EDGES_OF,
    STEPS,
    Tile,
    is_junction,
    neighbour,
    opposite,
)
from ttdlike.geometry.scale import KERB, TILE, WIDE_KERB
from ttdlike.render.raster.reshape import Position
from ttdlike.sim.roads.network import major_road
from ttdlike.world.state.regulations import Access, Control, Major, controls_of
from ttdlike.world.state.tiles import TileState
from ttdlike.world.world import World

# Metres. A post stands just outside its junction, clear of a bus that cuts the corner.
_KERB_TO_POST, _EDGE_TO_POST = 0.8, 0.6
_MINOR_ARMS = {Major.UNSET: 0, Major.X: ALONG_Y, Major.Y: ALONG_X}


class Markings(NamedTuple):
    """All but `access` are sets of edges, as piece bits."""

    access: Access = Access.ALL
    reserved_arms: int = 0  # of a junction: those along which its `access` continues
    signals: int = 0
    give_way_signs: int = 0
    wide_arms: int = 0  # those with a post that have four lanes
    # A junction's lines are painted on the tiles that lead to it.
    stop_lines: int = 0
    give_way_lines: int = 0


def has_four_lanes(road: RoadType) -> bool:
    """A one-way type's second lane is where oncoming traffic would be, so it is no wider."""
    return road.lanes > 1 and not road.has(RoadFlag.ONLY_ONE_WAY)


def may_be_marked(world: World, x: Ints, y: Ints) -> Bools:
    words, last = world.tiles.regulation, world.size - 1
    marked: Bools = words[x, y] != 0
    for dx, dy in STEPS:
        marked |= controls_of(words[np.clip(x + dx, 0, last), np.clip(y + dy, 0, last)]) != 0
    marked &= world.tiles.road[x, y] != 0
    return marked


def markings_of(world: World, tile: Tile, state: TileState) -> Markings:
    """The markings that a tile would have in a given state, among its present neighbours."""
    access = state.regulation.access
    signals, signs = _posts(world, tile, state)
    reserved = wide = stop_lines = give_way_lines = 0
    for edge in EDGES_OF[state.road.pieces]:
        if not world.tiles.contains(beside := neighbour(tile, edge)):
            continue
        other, bit = world.tiles.get(beside), 1 << edge
        if access and is_junction(state.road.pieces) and other.regulation.access == access:
            reserved |= bit
        if (signals | signs) & bit and has_four_lanes(world.road_types[other.road.type]):
            wide |= bit
        # A span's far edge leads to its deck or bore, and not to the tile beside it.
        if not (state.span_end and state.span_end.edge == edge):
            stops, yields = (arms >> opposite(edge) & 1 for arms in _posts(world, beside, other))
            stop_lines |= stops << edge
            give_way_lines |= yields << edge
    return Markings(access, reserved, signals, signs, wide, stop_lines, give_way_lines)


def post_at(edge: int, markings: Markings, left_hand: bool) -> Position:
    """The foot of the post for traffic that enters by an edge, from the tile's north corner."""
    kerb = WIDE_KERB if markings.wide_arms >> edge & 1 else KERB
    return beside_arm(
        edge, TILE / 2 + _EDGE_TO_POST, (kerb + _KERB_TO_POST) * (1 if left_hand else -1)
    )


def beside_arm(edge: int, out: float, right: float) -> Position:
    """The point that is `out` from a tile's centre towards an edge, and `right` of that way."""
    dx, dy = STEPS[edge]
    return TILE / 2 + out * dx + right * dy, TILE / 2 + out * dy - right * dx, 0.0


def _posts(world: World, tile: Tile, state: TileState) -> tuple[int, int]:
    """The arms that have a signal, and those that have a give-way sign."""
    rules, pieces = state.regulation, state.road.pieces
    if rules.control == Control.AUTO or not is_junction(pieces):
        return 0, 0
    entries = sum(
        1 << edge
        for edge in EDGES_OF[pieces]
        if not world.tiles.no_exit.item(neighbour(tile, edge)) >> opposite(edge) & 1
    )
    if rules.has_signals:
        return entries, 0
    # Arms that are only planned have no rating yet.
    is_built = world.tiles.road_at(tile).pieces == pieces
    major = rules.major or (major_road(world, tile) if is_built else Major.UNSET)
    return 0, entries & _MINOR_ARMS[major]
