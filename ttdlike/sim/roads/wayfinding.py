"""Routes for citizens' own vehicles.

Each trip gets a search of its own, over the junctions that offer a choice of way. Every citizen
misjudges the length of every street a little differently, which spreads traffic over a town's grid.
Drivers also hear where the queues are, and avoid them.

A route is stored as its turns alone: two bits each, with the first turn in the lowest bits and a 1
above the last. So it fits in one column, and nothing has to be rebuilt when the map is edited. When
the turns run out, or no longer fit the map, a new search starts from where the vehicle is.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ttdlike.content.models import Model
from ttdlike.geometry.edges import STRAIGHTS, Tile
from ttdlike.geometry.lanes import Shape
from ttdlike.sim.roads.lane_choice import LaneChooser
from ttdlike.sim.roads.network import Lane, Network
from ttdlike.sim.roads.routing import MILLIS_PER_TILE_AT_1_KMH, millis_per_tile
from ttdlike.sim.roads.segments import SegmentIndex, lane_and_shape
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.tiles import Cover
from ttdlike.world.transport import REAR
from ttdlike.world.world import World

NO_TURNS = 1
_MOST_TURNS = 30
_TURN_MILLIS = 2_000
# Overrating the distance left keeps a search narrow, at the price of a slightly longer route.
_HASTE_PERCENT = 150
# A search gives up after this many junctions, plus some for each tile of distance to the goal.
_SEARCH_LIMIT, _SEARCH_LIMIT_PER_TILE = 200, 12
_USUAL_KMH = 60
BULLETIN_SECONDS = 10
_SECONDS_PER_QUEUER = 5

_CAR = Model("", "", "car", "ROAD", 0, 1, 80, 1, 100, 1, 1)
_BICYCLE = Model("", "", "car", "ROAD", 0, 1, 18, 1, 100, 1, 1)

# A building's street is the nearest within two tiles.
_DRIVEWAYS = sorted(
    ((dx, dy) for dx in range(-2, 3) for dy in range(-2, 3)), key=lambda d: abs(d[0]) + abs(d[1])
)


class CarRoute(NamedTuple):
    start: Lane
    turns: int
    millis: int  # that the driver expects it to take, with its queues


class _Branch(NamedTuple):
    """A stretch of road from one choice of way to the next."""

    exit: int
    millis: int
    tiles: frozenset[Tile]  # the tiles passed at ground level
    lanes: frozenset[Lane]
    end: Lane | None
    street_hash: int


class _Next(NamedTuple):
    """What lies at the end of a segment."""

    tile: Tile | None  # the segment's tile; None on a bridge or in a tunnel
    lane: Lane
    rows: dict[int, int]  # the next segment for each exit; 0 until someone takes it


@kept_until(Edit.EVERYTHING)
class Wayfinders:
    def __init__(self, world: World) -> None:
        self.car = Wayfinder(world, _CAR, is_motor=True)
        self.bicycle = Wayfinder(world, _BICYCLE, is_motor=False)

    def forget(self, tiles: Collection[Tile], rows: Collection[int]) -> None:
        self.car.forget(tiles, rows)
        self.bicycle.forget(tiles, rows)


def report_queues(world: World) -> None:
    vehicles, segments = world.vehicles, world.segments
    standing = segments.lane[vehicles.path[vehicles.waited > 0, REAR]]
    seen = np.bincount(standing, minlength=len(segments)) * _SECONDS_PER_QUEUER
    segments.queue[:] = (2 * segments.queue + seen) // 3
    world.cached(Wayfinders).car.hear_of_queues()


class Wayfinder:
    def __init__(self, world: World, model: Model, is_motor: bool) -> None:
        self._world, self._model, self._is_motor = world, model, is_motor
        self._lane_chooser = LaneChooser(world, model, ())
        self._queues: dict[Lane, int] = {}
        self._delays: dict[frozenset[Lane], int] = {}  # `_queues` summed over a branch's lanes
        self._branches: dict[Lane, list[_Branch]] = {}
        self._branching_over: dict[Tile, set[Lane]] = defaultdict(set)
        self._next: dict[int, _Next] = {}
        self._doorsteps: dict[int, Tile | None] = {}
        self.forget((), ())
        if is_motor:
            self.hear_of_queues()

    def hear_of_queues(self) -> None:
        queue, self._queues = self._world.segments.queue, defaultdict(int)
        self._delays.clear()
        for row in np.flatnonzero(queue).tolist():
            self._queues[lane_and_shape(self._world, row)[0].main] += queue.item(row) * 1000

    def forget(self, tiles: Collection[Tile], rows: Collection[int]) -> None:
        """Drop what was learnt about these tiles and their segments."""
        types = self._world.road_types
        self._network = self._world.cached(Network)
        self._millis = {
            index: millis_per_tile(types[index], self._model.speed_kmh)
            for index in types.powering(self._model.road_type)
        }
        for place in {
            self._world.place_of((x + dx, y + dy)) for x, y in tiles for dx, dy in _DRIVEWAYS
        }:
            self._doorsteps.pop(place, None)
        for tile in tiles:
            for lane in self._branching_over.pop(tile, ()):
                self._branches.pop(lane, None)
        for row in rows:
            self._next.pop(row, None)

    def doorstep(self, place: int) -> Tile | None:
        """The street tile on which trips to and from this place start and end."""
        if place not in self._doorsteps:
            x, y = self._world.tile_at(place)
            around = ((x + dx, y + dy) for dx, dy in _DRIVEWAYS)
            self._doorsteps[place] = next(filter(self._can_park_on, around), None)
        return self._doorsteps[place]

    def route(self, origin: int, goal: int, citizen: int) -> CarRoute | None:
        start, end = self.doorstep(origin), self.doorstep(goal)
        if start is None or end is None:
            return None
        return self._search(self._network.lanes_into(start), end, citizen)

    def first_row(self, route: CarRoute) -> int:
        return self._row(route.start, self._ways(route.start)[0])

    def onward(self, row: int, turns: int, citizen: int) -> tuple[int, int]:
        """The segment after `row`, or 0 where the trip ends, and the turns that are left."""
        tile, lane, rows = self._next.get(row) or self._look_past(row)
        goal = self.doorstep(self._world.citizens.goal.item(citizen))
        if tile == goal or goal is None or not rows:
            return 0, NO_TURNS
        is_choice = len(rows) > 1
        # Search again if the turns have run out or do not fit. Do so at a dead end too, which is a
        # sign that the road has been cut since the trip began.
        if (turns <= NO_TURNS or turns & 3 not in rows) if is_choice else lane.entry in rows:
            if (route := self._search([lane.main], goal, citizen)) is None:
                return 0, NO_TURNS
            turns = route.turns
        exit, turns = (turns & 3, turns >> 2) if is_choice else (min(rows), turns)
        if not rows[exit]:
            rows[exit] = self._row(lane, next(s for s in self._ways(lane.main) if s.exit == exit))
        return rows[exit], turns

    def follow(self, route: CarRoute, goal: int) -> Iterator[tuple[Lane, Shape]]:
        """Walk a newly found route tile by tile, as far as its turns go."""
        (lane, turns, _), end = route, self.doorstep(goal)
        while len(ways := self._ways(lane)) == 1 or (ways and turns > NO_TURNS):
            if len(ways) > 1:
                ways, turns = [way for way in ways if way.exit == turns & 3], turns >> 2
            yield lane, ways[0]
            if lane.tile == end and not self._network.span_of(lane):
                return
            lane = lane.after(ways[0])

    def _search(self, starts: Iterable[Lane], goal: Tile, citizen: int) -> CarRoute | None:
        (goal_x, goal_y), driver_hash, delays = goal, citizen * 40_503 | 1, self._delays
        per_tile = (
            MILLIS_PER_TILE_AT_1_KMH
            // min(self._model.speed_kmh, _USUAL_KMH)
            * _HASTE_PERCENT
            // 100
        )
        queue = [(0, 0, lane, lane, 0, 0) for lane in sorted(starts)]
        distance = abs(queue[0][2].x - goal_x) + abs(queue[0][2].y - goal_y)
        limit, seen = _SEARCH_LIMIT + _SEARCH_LIMIT_PER_TILE * distance, set[Lane]()
        while queue and len(seen) < limit:
            _, spent, lane, start, turns, count = heapq.heappop(queue)
            if lane in seen:
                continue
            seen.add(lane)
            branches = self._branches.get(lane) or self._explore(lane)
            is_turn = len(branches) > 1 and count < _MOST_TURNS
            for exit, millis, tiles, lanes, end, street_hash in branches:
                taken = turns | exit << 2 * count if is_turn else turns
                if goal in tiles:
                    return CarRoute(start, taken | 1 << 2 * (count + is_turn), spent + millis // 2)
                if end and end not in seen:
                    cost = spent + (millis * (112 + (street_hash * driver_hash >> 9 & 63)) >> 7)
                    if (delay := delays.get(lanes)) is None:
                        delay = delays[lanes] = sum(self._queues.get(each, 0) for each in lanes)
                    cost += delay
                    left = (abs(end.x - goal_x) + abs(end.y - goal_y)) * per_tile
                    heapq.heappush(queue, (cost + left, cost, end, start, taken, count + is_turn))
        return None

    def _explore(self, start: Lane) -> list[_Branch]:
        branches = self._branches[start] = []
        self._branching_over[start.tile].add(start)
        for first in self._ways(start):
            lane, ways, millis, passed = start, [first], 0, dict[Lane, None]()
            while len(ways) == 1 and lane not in passed:
                passed[lane] = None
                millis += self._millis[self._network.road(lane).type]
                millis += 0 if ways[0].is_straight else _TURN_MILLIS
                ways = self._ways(lane := lane.after(ways[0]))
                self._branching_over[lane.tile].add(start)
            tiles = frozenset(each.tile for each in passed if not self._network.span_of(each))
            street_hash = pow((start.x << 12 | start.y) << 2 | first.exit, 3, 65_521) | 1
            end = lane if ways[1:] else None
            branches.append(_Branch(first.exit, millis, tiles, frozenset(passed), end, street_hash))
        return branches

    def _look_past(self, row: int) -> _Next:
        lane, shape = lane_and_shape(self._world, row)
        onward = lane.after(shape)
        rows = dict.fromkeys((way.exit for way in self._ways(onward.main)), 0)
        self._next[row] = _Next(None if self._network.span_of(lane) else lane.tile, onward, rows)
        return self._next[row]

    def _row(self, lane: Lane, shape: Shape) -> int:
        if self._is_motor:
            shape = self._lane_chooser.steer(lane, shape, calling=False)
        return self._world.cached(SegmentIndex).row_of(lane, shape)

    def _ways(self, lane: Lane) -> list[Shape]:
        if not self._is_public(lane):
            return []
        return [way for way in self._network.ways_on(lane) if self._is_public(lane.after(way))]

    def _is_public(self, lane: Lane) -> bool:
        """Whether this kind of vehicle may use a lane. Depots and drive-in stops are private."""
        road = self._network.road(lane)
        if not road.pieces or road.type not in self._millis:
            return False
        return road.pieces.bit_count() > 1 or self._world.tiles.cover.item(lane.tile) == Cover.GRASS

    def _can_park_on(self, tile: Tile) -> bool:
        tiles = self._world.tiles
        if not tiles.contains(tile) or not tiles.road.item(tile):
            return False
        on_the_ground = tiles.cover.item(tile) == Cover.GRASS or (
            tiles.cover.item(tile) == Cover.STOP and tiles.road_at(tile).pieces in STRAIGHTS
        )
        lanes = self._network.lanes_into(tile)
        usable = on_the_ground and self._is_public(min(lanes))
        return usable and not any(map(self._network.needs_claim, lanes))
