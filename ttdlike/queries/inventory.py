"""Counts what the player has built."""

import numpy as np

from ttdlike.content.scenarios import Inventory
from ttdlike.world.state.regulations import Regulation, accesses_of
from ttdlike.world.state.tiles import TYPE_SHIFT, owners_of
from ttdlike.world.world import PLAYER, World


def inventory_of(world: World) -> Inventory:
    tiles = world.tiles
    is_wired = np.array([road.is_wired for road in world.road_types])
    own_roads = tiles.road[owners_of(tiles.road) == PLAYER]
    rules = tiles.regulation[tiles.regulation != 0]
    return Inventory(
        population=world.population,
        lines=int(np.count_nonzero(world.lines.owner == PLAYER)),
        stops=int(np.count_nonzero(world.stops.owner == PLAYER)),
        vehicles=int(np.count_nonzero(world.lines.owner[world.vehicles.line] == PLAYER)),
        wired_tiles=int(np.count_nonzero(is_wired[own_roads >> TYPE_SHIFT])),
        substations=int(np.count_nonzero(world.substations.owner == PLAYER)),
        priority_tiles=int(np.count_nonzero(accesses_of(rules))),
        priority_signals=sum(Regulation.unpack(word).transit_first for word in rules.tolist()),
    )
