"""Towns put up signals where two of their busy streets cross and one is kept waiting."""

import numpy as np

from ttdlike.commands.command import Plan
from ttdlike.geometry.edges import EDGES_OF, Tile, is_junction, neighbour
from ttdlike.sim.roads.segments import SegmentIndex
from ttdlike.world.state.regulations import Control, controls_of
from ttdlike.world.state.tiles import TOWN
from ttdlike.world.state.traffic import Junction
from ttdlike.world.world import World

# Vehicles an hour, both ways together, on the busier road and on the other.
_BUSY, _BUSY_SIDE_ROAD = 600, 300
_LONG_WAIT_MILLIS = 8_000  # on the last tile before the junction
_MOST_AT_ONCE = 8


def take_turn(world: World) -> set[Tile]:
    nodes, plan = world.nodes, Plan(world, TOWN)
    left_to_towns = controls_of(nodes.regulation) == Control.AUTO.value
    ids = np.flatnonzero((nodes.junction == Junction.PRIORITY.value) & left_to_towns)
    ids = ids[world.tiles.zone[nodes.x[ids], nodes.y[ids]] != 0]
    side_road, main_road = np.sort(nodes.flow[ids, :2] + nodes.flow[ids, 2:], 1).T
    busy = (main_road >= _BUSY) & (side_road >= _BUSY_SIDE_ROAD)
    for node in ids[busy][np.argsort(-side_road[busy], kind="stable")].tolist():
        tile = nodes.x.item(node), nodes.y.item(node)
        if len(plan.tiles) < _MOST_AT_ONCE and _needs_signals(world, tile):
            rules = world.tiles.regulation_at(tile)
            plan.change(
                tile, regulation=rules._replace(control=Control.TOWN_SIGNALS, actuated=True)
            )
    if plan.tiles:
        plan.apply()
    return set(plan.tiles)


def _needs_signals(world: World, tile: Tile) -> bool:
    tiles, index, waits = world.tiles, world.cached(SegmentIndex), []
    for edge in EDGES_OF[tiles.road_at(tile).pieces]:
        before = neighbour(tile, edge)
        # There would be nowhere to wait at the red.
        if is_junction(tiles.road_at(before).pieces):
            return False
        node = index.node_number((*before, min(tiles.surface(before))))
        waits.append(world.nodes.delay[node].max())
    return bool(max(waits) >= _LONG_WAIT_MILLIS)
