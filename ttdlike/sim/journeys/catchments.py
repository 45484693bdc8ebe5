"""Keeps the walks from every stop, and finds them again where the map has been edited."""

from collections.abc import Collection

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import STEPS, Tile
from ttdlike.sim.journeys.walks import Catchments, Ground, walk_from_stops
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.tiles import Cover, SpanEnd
from ttdlike.world.world import World

_OPEN_GROUND = np.array([cover in (Cover.GRASS, Cover.TREES) for cover in Cover])


@kept_until(Edit.ROADS)
def ground_of(world: World) -> Ground:
    tiles, heads = world.tiles, world.tiles.span_ends()
    ends = [SpanEnd.unpack(tiles.detail.item(tile)) for tile in heads]
    places = np.array(list(map(world.place_of, heads)), np.int64)
    steps = np.array([np.multiply(STEPS[end.edge], end.distance) for end in ends], np.int64)
    columns = tiles.road, tiles.cover, tiles.height, tiles.zone
    return Ground(*columns, _OPEN_GROUND, places, steps.reshape(-1, 2))


@kept_until(Edit.EVERYTHING)
class StopWalks:
    def __init__(self, world: World) -> None:
        self._world, self._reach = world, world.setup.scale.longest_walk
        side = 2 * self._reach + 1
        self._tiles = np.zeros((0, side, side), np.uint8)
        self._known = np.zeros(0, bool)
        self.edits = 0  # counts the edits that have come near a stop

    def of(self, stops: Ints) -> Catchments:
        world, table = self._world, self._world.stops
        if (more := len(table) - len(self._known)) > 0:
            self._tiles = np.pad(self._tiles, ((0, more), (0, 0), (0, 0)))
            self._known = np.pad(self._known, (0, more))
        stops = stops[np.argsort(table.x[stops], kind="stable")].astype(np.int64)
        x, y = table.x[stops].astype(np.int64), table.y[stops].astype(np.int64)
        stale = ~self._known[stops]
        places = x[stale] * world.size + y[stale]
        walk_from_stops(world.cached(ground_of), stops[stale], places, self._tiles)
        self._known[stops] = True
        return Catchments(stops, x, y, self._tiles)

    def forget(self, edited: Collection[Tile]) -> None:
        if not (edited and len(known := np.flatnonzero(self._known))):
            return
        # Find the stops within a walk of the rectangle round the edit.
        tiles, table = np.array(list(edited)), self._world.stops
        at = np.stack([table.x[known], table.y[known]], 1)
        near = known[abs(at - at.clip(tiles.min(0), tiles.max(0))).sum(1) <= self._reach]
        self._known[near] = False
        self.edits += bool(len(near))
