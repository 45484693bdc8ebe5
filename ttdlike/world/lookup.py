"""Finding things by place. The plain dictionaries are for `World.cached`."""

import numpy as np

from ttdlike.geometry.edges import Tile
from ttdlike.world.world import World


def stops_by_tile(world: World) -> dict[Tile, int]:
    return {world.stops.tile(stop): stop for stop in np.flatnonzero(world.stops.owner).tolist()}


def depots_by_tile(world: World) -> dict[Tile, int]:
    depots = np.flatnonzero(world.depots.owner).tolist()
    return {world.depots.tile(depot): depot for depot in depots}


def nearest_town(world: World, tile: Tile) -> int:
    """0 on a map without towns."""
    distance = abs(world.towns.x[1:] - tile[0]) + abs(world.towns.y[1:] - tile[1])
    return int(distance.argmin()) + 1 if len(distance) else 0


def starting_view(world: World) -> Tile:
    """The first town, or else the middle of what is built, or else of the map."""
    if len(world.towns) > 1:
        return world.towns.tile(1)
    roads = np.argwhere(world.tiles.road)
    x, y = roads.mean(0) if len(roads) else (world.size // 2, world.size // 2)
    return int(x), int(y)
