"""Which ways across tiles have trolley wires over them, and which of those pass a switch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints, with_room
from ttdlike.geometry.edges import STEPS, arms_towards, is_junction
from ttdlike.geometry.lanes import SHAPES
from ttdlike.sim.roads.network import Hop
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.lookup import trolley_types
from ttdlike.world.spans import Spans
from ttdlike.world.state.tiles import PIECE_MASK, TYPE_SHIFT
from ttdlike.world.world import World

_ARMS = np.array([[arms_towards(own, own & onward) for onward in range(16)] for own in range(16)])
_BRANCHES = np.array([is_junction(arms) for arms in range(16)])
_EDGES_USED = np.array([1 << shape.entry | 1 << shape.exit for shape in SHAPES])
_EDGE_BITS = 1 << np.arange(len(STEPS))


class Wiring(NamedTuple):
    place: Ints  # of the tile that holds the road: on a span, its nearer end
    wired: Bools
    switch: Bools


@kept_until(Edit.ROADS)
class Overhead:
    def __init__(self, world: World) -> None:
        self._world = world
        self._is_wired = np.isin(np.arange(len(world.road_types)), [*world.cached(trolley_types)])
        self._steps = np.array([dx * world.size + dy for dx, dy in STEPS])
        self._spans = world.cached(Spans)
        spanned = (*self._spans.over, *self._spans.under)
        self._spanned = np.array([world.place_of(tile) for tile in spanned], int)
        self._known = Wiring(np.zeros(1, int), np.zeros(1, bool), np.zeros(1, bool))
        self._room = list(self._known)  # the same columns, with room to grow

    def of_segments(self) -> Wiring:
        table, known = self._world.segments, len(self._known.place)
        if known < len(table):
            new = self._of(*(each[known:] for each in (table.x, table.y, table.level, table.shape)))
            self._room = [with_room(each, len(table)) for each in self._room]
            for column, fresh in zip(self._room, new, strict=True):
                column[known : len(table)] = fresh
            self._known = Wiring(*(column[: len(table)] for column in self._room))
        return self._known

    def of_hops(self, hops: Sequence[Hop]) -> Wiring:
        return self._of(*np.array([(*hop.lane[:3], hop.shape.number) for hop in hops]).T)

    def _of(self, x: Ints, y: Ints, level: Ints, shape: Ints) -> Wiring:
        world, roads = self._world, self._world.tiles.road.ravel()
        place = x.astype(int) * world.size + y
        spanned = np.flatnonzero(np.isin(place, self._spanned)) if len(self._spanned) else place[:0]
        for index in spanned.tolist():
            tile = x.item(index), y.item(index)
            if span := self._spans.at(tile, level.item(index)):
                place[index] = world.place_of(span.nearer_end(tile))
        beside = roads.take(place[:, None] + self._steps, mode="clip")
        onward = (self._is_wired[beside >> TYPE_SHIFT] * _EDGE_BITS).sum(1)
        road, used = roads[place], _EDGES_USED[shape]
        arms = _ARMS[road & PIECE_MASK, onward] * self._is_wired[road >> TYPE_SHIFT]
        wired = arms & used == used
        return Wiring(place, wired, wired & _BRANCHES[arms])
