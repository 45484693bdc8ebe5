"""Quickest routes over the lane graph.

Every move costs a tiny extra amount, fixed by its tile and shape, so that no two routes tie. The
best route from a lane is then the tail of every best route through that lane, and one search can
answer for all the lanes it passes. The answers also do not depend on the order of the questions. If
they did, a loaded game, whose cache is empty, would drive differently.

A cached answer is dropped only when a tile that its search looked at is edited.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ttdlike.content.models import Model
from ttdlike.content.road_types import RoadType
from ttdlike.geometry.edges import Tile, is_junction, tiles_apart
from ttdlike.geometry.lanes import KEEPING_RIGHT, Shape
from ttdlike.sim.roads.network import Lane, Network
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.lookup import trolley_types
from ttdlike.world.world import World

Goals: TypeAlias = frozenset[Lane]

# Costs are milliseconds, shifted up to leave room for the tie-break.
_TIE_BITS = 48
MILLIS_PER_TILE_AT_1_KMH = 72_000
_TURN_MILLIS = 1_500
_LOOP_MILLIS = 9_000
_DEPOT_MILLIS = 30_000
_TOO_SLOW_FACTOR = 5
_ON_BATTERY_PERCENT = 140


@dataclass(frozen=True)
class Profile:
    """The properties of a vehicle that decide its routes."""

    powered: frozenset[int]
    speed_kmh: int
    on_rails: bool  # a vehicle on rails can turn round only in a depot
    # Road types that the vehicle cannot use until they are converted. Routing over them finds the
    # gaps in a line.
    tolerated: frozenset[int] = frozenset()
    tolerated_percent: int = 100  # how long a tile of those counts
    on_battery: frozenset[int] = frozenset()  # types in `powered` that have no wire, so cost more


class _Link(NamedTuple):
    cost: int
    shape: Shape
    onward: Lane


@dataclass(eq=False)
class Answers:
    """The cached routes to one set of goals, and the tiles that they depend on."""

    best: dict[Lane, Shape | None] = field(default_factory=dict)
    looked_at: set[Tile] = field(default_factory=set)
    outdated: bool = False


class Router:
    """Routes for one profile."""

    def __init__(self, world: World, profile: Profile) -> None:
        self.profile = profile
        self._network = world.cached(Network)
        self._tile_millis = {
            index: millis_per_tile(world.road_types[index], profile.speed_kmh)
            * (100 if index in profile.powered else profile.tolerated_percent)
            * (_ON_BATTERY_PERCENT if index in profile.on_battery else 100)
            // 10_000
            for index in profile.powered | profile.tolerated
        }
        self._least_cost = min(self._tile_millis.values(), default=0) << _TIE_BITS
        self._links: dict[Lane, list[_Link]] = {}
        self._lanes_on: dict[Tile, list[Lane]] = defaultdict(list)
        self._answers: dict[Goals, Answers] = defaultdict(Answers)

    def forget(self, network: Network, tiles: Collection[Tile]) -> None:
        self._network = network
        for lane in (lane for tile in tiles for lane in self._lanes_on.pop(tile, ())):
            del self._links[lane]
        for goals, answers in list(self._answers.items()):
            if not answers.looked_at.isdisjoint(tiles):
                self._answers.pop(goals).outdated = True

    def answers_for(self, goals: Goals) -> Answers:
        return self._answers[goals]

    def next_shape(self, lane: Lane, goals: Goals) -> Shape | None:
        """The way across this tile that leads soonest onto a goal; None if nothing does."""
        answers = self._answers[goals]
        if lane not in answers.best:
            self._search(lane, goals, answers)
        return answers.best[lane]

    def allows(self, lane: Lane, shape: Shape) -> bool:
        """Whether the map still has this way across a tile, even if it leads nowhere now."""
        plain, road = shape.plain, self._network.road(lane)
        if is_junction(road.pieces):
            # Wires do not branch towards a road that has none.
            return any(link.shape == plain for link in self._links_from(lane))
        return road.type in self._tile_millis and plain in self._network.ways_on(lane)

    def closest_approach(self, start: Lane, goal: Tile) -> Tile:
        """Of the tiles that can be reached from `start`, the nearest to `goal`."""
        reached, frontier = {start}, [start]
        while frontier:
            fresh = {link.onward for link in self._links_from(frontier.pop())} - reached
            reached |= fresh
            frontier += fresh
        return min((tiles_apart(lane.tile, goal), lane.tile) for lane in reached)[1]

    def _search(self, start: Lane, goals: Goals, answers: Answers) -> None:
        """Search by A*, or by Dijkstra if the goals are on several tiles.

        A route has at least one move, so a start that is itself a goal must be reached again.
        """
        tiles = {goal.tile for goal in goals}
        goal_x, goal_y = min(tiles, default=start.tile)
        per_tile = self._least_cost if len(tiles) == 1 else 0
        came_by: dict[Lane, tuple[Lane, Shape]] = {}
        queue: list[tuple[int, int, Lane, Lane, Shape]] = []
        lane, spent, best = start, 0, answers.best
        while True:
            answers.looked_at.add(lane[:2])
            for cost, shape, onward in self._links_from(lane):
                if onward not in came_by:
                    left = (abs(onward.x - goal_x) + abs(onward.y - goal_y)) * per_tile
                    heapq.heappush(queue, (spent + cost + left, spent + cost, onward, lane, shape))
            while queue and queue[0][2] in came_by:
                heapq.heappop(queue)
            if not queue:
                best.update(dict.fromkeys([start, *came_by]))
                return
            _, spent, lane, previous, shape = heapq.heappop(queue)
            came_by[lane] = previous, shape
            if lane in goals:
                break
        while True:
            lane, shape = came_by[lane]
            best[lane] = shape
            if lane == start:
                return

    def _links_from(self, lane: Lane) -> list[_Link]:
        if lane not in self._links:
            network, usable = self._network, self._tile_millis
            millis = usable.get(network.road(lane).type)
            self._lanes_on[lane.tile].append(lane)
            self._links[lane] = [
                _Link(self._cost(lane, shape, millis), shape, onward)
                for shape in network.ways_on(lane)
                if millis is not None
                and not (shape.is_loop and self.profile.on_rails and not network.is_in_depot(lane))
                and network.road(onward := lane.after(shape)).type in usable
            ]
        return self._links[lane]

    def _cost(self, lane: Lane, shape: Shape, millis: int) -> int:
        if shape.is_loop:
            millis += _DEPOT_MILLIS if self._network.is_in_depot(lane) else _LOOP_MILLIS
        elif not shape.is_straight:
            millis += _TURN_MILLIS
        move = (lane.x << 12 | lane.y) << 8 | shape.number % len(KEEPING_RIGHT)
        return millis << _TIE_BITS | pow(move + 0x9E3779B9, 5, 0xFFFF_FFFB)


def millis_per_tile(road: RoadType, top_kmh: int) -> int:
    """The routing cost of a tile. It is raised if the road's minimum speed is out of reach."""
    speed = min(top_kmh, max(1, road.speed_limit // 2)) if road.speed_limit else top_kmh
    too_slow = 2 * top_kmh < road.minimum_speed
    return MILLIS_PER_TILE_AT_1_KMH // speed * (_TOO_SLOW_FACTOR if too_slow else 1)


@kept_until(Edit.EVERYTHING)
def _routers(_: World) -> dict[Profile, Router]:
    return {}


def forget_routes(world: World, tiles: Collection[Tile]) -> None:
    for router in world.cached(_routers).values():
        router.forget(world.cached(Network), tiles)


def router_for(
    world: World,
    model: Model,
    tolerated: frozenset[int] = frozenset(),
    tolerated_percent: int = 100,
) -> Router:
    types = world.road_types
    on_rails = types.named(model.road_type).is_track
    powered = types.powering(model.road_type)
    on_battery = powered - world.cached(trolley_types) if model.battery_kwh else frozenset()
    profile = Profile(powered, model.speed_kmh, on_rails, tolerated, tolerated_percent, on_battery)
    routers = world.cached(_routers)
    if profile not in routers:
        routers[profile] = Router(world, profile)
    return routers[profile]
