"""Finds the round of the game's streets that follows a real route most closely.

This is map matching. The search goes from each point of a guide to the next, and keeps every way
that is nearly as good as the best, so a later point can still decide between them.
"""

import heapq
import math
from typing import NamedTuple, TypeAlias

import numpy as np

from ttdlike.arrays import Bools
from ttdlike.cities.transit.guides import GuidePoint, past_its_ends
from ttdlike.cities.transit.works import Works
from ttdlike.content.models import Model
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import EDGES, EDGES_OF, Tile, neighbour, opposite, tiles_apart
from ttdlike.sim.lines.circuits import powered_version
from ttdlike.world.spans import Spans
from ttdlike.world.state.tiles import Cover
from ttdlike.world.world import World

# A tile, and the edge towards which a vehicle is heading as it enters.
_State: TypeAlias = tuple[Tile, int]

# Costs, in tiles of ordinary road.
_TURN, _WRONG_WAY, _NEW_WIRE, _NEW_TRACK = 1.5, 4, 0.4, 1
_DEAD_END, _NEW_LOOP, _THROUGH_A_DEPOT, _NEW_TRAM_LOOP = 4, 18, 30, 45
_NEARLY_AS_GOOD = 10
_GRID_ERROR_TILES = 1.5  # a street may lie this far from the real one at no cost
_STOP_WEIGHT = 2.5  # missing a stop is this much worse than missing a point of the shape
_NEAR_TILES, _LONGEST_TRAP = 4, 50


class Round(NamedTuple):
    tiles: list[Tile]  # the first follows the last. A bridge or tunnel is just its two ends
    reached: list[int]  # for each point of the guide, a position in `tiles`


class _Trail(NamedTuple):
    """How a state was reached."""

    state: _State
    before: "_Trail | None"
    passed: int  # how many points of the guide were behind it


class Matcher:
    """For one model, on the streets as they are now. It must be told of later changes."""

    def __init__(self, works: Works, model: Model) -> None:
        self._works, self._world, types = works, works.world, works.world.road_types
        self._model, self._on_rails = model, types.named(model.road_type).is_track
        self._moves: dict[_State, list[tuple[float, _State]]] = {}
        self._costs: dict[int, float | None] = {}
        self._network = self._largest_network()
        self._places = np.array(self._network)
        self.near_a_street = _surroundings(self._world, self._network)

    def forget(self, tiles: set[Tile]) -> None:
        for tile in tiles:
            for near in (tile, *(neighbour(tile, edge) for edge in EDGES)):
                for heading in EDGES:
                    self._moves.pop((near, heading), None)

    def round_along(self, guide: list[GuidePoint]) -> Round | None:
        # A ring has no start, so one is found by following a little of it.
        first, guide = len(guide) // 4, past_its_ends(guide)
        points = guide[first:] + guide[:first]
        if not (seeds := self._states_near(points[-1])):
            return None
        trial = self._follow(seeds, points[:4])
        start = [each for each in _unwound(trial) if each.passed == 0][-1].state
        if not (last := self._back_to(start, self._follow([start], points[1:]), len(points))):
            return None
        trails = _unwound(last)[:-1]
        passed = [trail.passed for trail in trails]
        reached = np.searchsorted(passed, np.arange(len(points))) - 1
        return Round([t.state[0] for t in trails], np.roll(reached.clip(0), first).tolist())

    def _states_near(self, point: GuidePoint) -> list[_State]:
        """Both ways along the nearest link that leads to a trap in neither."""
        for number in abs(self._places - point[:2]).sum(1).argsort().tolist():
            tile = self._network[number]
            for edge in EDGES_OF[self._world.tiles.road_at(tile).pieces]:
                there, back = (self._works.across(tile, edge), edge), (tile, opposite(edge))
                if self._cost_of(there[0]) and not (self._is_trap(there) or self._is_trap(back)):
                    return [there, back]
        return []

    def _follow(self, starts: list[_State], points: list[GuidePoint]) -> _Trail:
        frontier = [(0.0, _Trail(state, None, 0)) for state in starts]
        for passed, point in enumerate(points):
            frontier = self._towards(frontier, point, passed) or frontier
        return min(frontier, key=lambda each: each[0])[1]

    def _towards(
        self, frontier: list[tuple[float, _Trail]], point: GuidePoint, passed: int
    ) -> list[tuple[float, _Trail]]:
        x, y = centre = point.x - 0.5, point.y - 0.5
        weight = _STOP_WEIGHT if point.stop else 1
        queue = [(cost, n, cost, *trail) for n, (cost, trail) in enumerate(frontier)]
        heapq.heapify(queue)
        found, limit, count = dict[_State, tuple[float, _Trail]](), math.inf, len(queue)
        while queue and queue[0][0] < limit:
            _, _, spent, state, before, behind = heapq.heappop(queue)
            if state in found:
                continue
            miss = max(0, math.dist(state[0], centre) - _GRID_ERROR_TILES)
            found[state] = score, trail = (
                spent + weight * miss * miss,
                _Trail(state, before, behind),
            )
            if score < limit and self._is_trap(state):
                found[state] = math.inf, trail
                continue
            limit = min(limit, score + _NEARLY_AS_GOOD)
            for cost, onward in self._moves_from(state):
                if onward not in found:
                    left = max(0, abs(onward[0][0] - x) + abs(onward[0][1] - y) - _NEAR_TILES)
                    cost, count = cost + spent, count + 1
                    heapq.heappush(queue, (cost + left, count, cost, onward, trail, passed))
        return [each for each in found.values() if each[0] < limit]

    def _back_to(self, goal: _State, start: _Trail, passed: int) -> _Trail | None:
        queue, seen, count = [(0.0, 0, 0.0, start)], set(), 0
        while queue:
            *_, spent, trail = heapq.heappop(queue)
            if trail.state == goal and trail.before:
                return trail
            if trail.state not in seen:
                seen.add(trail.state)
                for cost, state in self._moves_from(trail.state):
                    least, entry = tiles_apart(state[0], goal[0]), _Trail(state, trail, passed)
                    heapq.heappush(
                        queue, (spent + cost + least, count := count + 1, spent + cost, entry)
                    )
        return None

    def _is_trap(self, state: _State) -> bool:
        """Whether the only way on is to a dead end with no room to turn."""
        for _ in range(_LONGEST_TRAP):
            if len(moves := self._moves_from(state)) != 1:
                return not moves
            state = moves[0][1]
        return False

    def _moves_from(self, state: _State) -> list[tuple[float, _State]]:
        if state not in self._moves:
            self._moves[state] = self._find_moves(*state)
        return self._moves[state]

    def _find_moves(self, tile: Tile, heading: int) -> list[tuple[float, _State]]:
        tiles, moves = self._world.tiles, []
        for edge in EDGES_OF[tiles.road_at(tile).pieces]:
            onward = self._works.across(tile, edge)
            extra = (
                self._turning_round(tile)
                if edge == opposite(heading)
                else _TURN * (edge != heading)
            )
            if extra is not None and (each := self._cost_of(onward)):
                each += _WRONG_WAY * (tiles.no_exit.item(tile) >> edge & 1)
                moves.append((extra + each * tiles_apart(tile, onward), (onward, edge)))
        return moves

    def _turning_round(self, tile: Tile) -> float | None:
        tiles = self._world.tiles
        if tiles.cover[tile] == Cover.DEPOT:
            return _THROUGH_A_DEPOT
        if tiles.road_at(tile).pieces.bit_count() == 1 and not self._on_rails:
            return _DEAD_END
        if self._works.room_beside(tile):
            return _NEW_TRAM_LOOP if self._on_rails else _NEW_LOOP
        return None

    def _cost_of(self, tile: Tile) -> float | None:
        """Of driving on a tile; None if the model never could."""
        world, label = self._world, self._model.road_type
        if (index := world.tiles.road_at(tile).type) not in self._costs:
            if world.road_types[index].has(RoadFlag.ONLY_ONE_WAY):
                self._costs[index] = None
            elif index in world.road_types.powering(label):
                self._costs[index] = 1
            else:
                fitting = 1 + (_NEW_TRACK if self._on_rails else _NEW_WIRE)
                can_fit = powered_version(world, label, index) is not None
                self._costs[index] = fitting if can_fit else None
        return self._costs[index]

    def _largest_network(self) -> list[Tile]:
        tiles, largest = self._world.tiles, list[Tile]()
        roads = [(x, y) for x, y in np.argwhere(tiles.road).tolist()]
        unseen = set(filter(self._cost_of, roads))
        for seed in filter(unseen.__contains__, roads):
            unseen.remove(seed)
            for tile in (network := [seed]):
                for edge in EDGES_OF[tiles.road_at(tile).pieces]:
                    if (onward := self._works.across(tile, edge)) in unseen:
                        unseen.remove(onward)
                        network.append(onward)
            largest = max(largest, network, key=len)
        return largest


def _surroundings(world: World, network: list[Tile]) -> Bools:
    spans, near = world.cached(Spans), np.zeros((world.size,) * 2, bool)
    for x, y in (*network, *spans.over, *spans.under):
        near[
            max(0, x - _NEAR_TILES) : x + _NEAR_TILES + 1,
            max(0, y - _NEAR_TILES) : y + _NEAR_TILES + 1,
        ] = True
    return near


def _unwound(last: _Trail) -> list[_Trail]:
    trails = [last]
    while before := trails[-1].before:
        trails.append(before)
    return trails[::-1]
