"""Plans journeys by public transport: where to board, change and get off."""

import heapq
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import tiles_apart
from ttdlike.sim.lines.circuits import loop_of
from ttdlike.sim.roads.network import Hop
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.world import World

WALK_SECONDS_PER_TILE = 7
NEAR_TILES = 6  # anyone walks this far rather than ride
CATCHMENT_TILES = 7
SHORT_WALK_TILES = 4
_STOPS_CONSIDERED = 3
_RIDE_SECONDS_PER_TILE = 3
_WAIT_SECONDS = 60


class Journey(NamedTuple):
    board: int
    last_stop: int
    tiles_to_stop: int
    tiles_from_stop: int


class _Onward(NamedTuple):
    seconds: int
    alight: int


@kept_until(Edit.LINES)
class Planner:
    def __init__(self, world: World) -> None:
        self._size = world.size
        # [to][from]: the seconds of the quickest single ride.
        self._rides: dict[int, dict[int, int]] = defaultdict(dict)
        # By stop: equal where changes of line lead from one to the other, and 0 where none calls.
        self.networks = np.zeros(len(world.stops), int)
        for line in np.unique(world.vehicles.line).tolist():
            if line and world.models[world.lines.model.item(line)].kind != "lorry":
                self._add_rides(loop := loop_of(world, line))
                stops = [hop.stop for hop in loop if hop.stop]
                self.networks[
                    np.isin(self.networks, self.networks[stops]) & (self.networks != 0)
                ] = line
                self.networks[stops] = line
        self.stops = np.array(sorted(self._rides), int)  # those that a line serves
        self._x, self._y = world.stops.x[self.stops], world.stops.y[self.stops]
        self._towards: dict[int, dict[int, _Onward]] = {}
        self._near: dict[int, list[tuple[int, int]]] = {}

    def plan(self, origin: int, goal: int) -> Journey | None:
        """The quickest journey that saves some walking."""
        apart = tiles_apart(divmod(origin, self._size), divmod(goal, self._size))
        options = [
            (walk * WALK_SECONDS_PER_TILE + onward.seconds, board, last, to_stop, from_stop)
            for to_stop, board in self._stops_near(origin)
            for from_stop, last in self._stops_near(goal)
            if (walk := to_stop + from_stop) < apart and (onward := self._ways_to(last).get(board))
        ]
        return Journey(*min(options)[1:]) if options else None

    def nearest_stops(self, places: Ints) -> tuple[Ints, Ints]:
        """The walk to the nearest served stop, and that stop. With none near, too far, and 0."""
        x, y = np.divmod(places, self._size)
        count = len(self.networks)
        best = np.full(len(places), (CATCHMENT_TILES + 1) * count)
        for stop, stop_x, stop_y in zip(self.stops.tolist(), self._x, self._y, strict=True):
            np.minimum(best, (abs(x - stop_x) + abs(y - stop_y)) * count + stop, out=best)
        return best // count, best % count

    def percent_still_driving(self, origin: int, goal: int) -> int:
        """What is left of the chance of the car, where citizens respond to service."""
        if (journey := self.plan(origin, goal)) is None:
            return 100
        direct = self.next_alight(journey.board, journey.last_stop) == journey.last_stop
        handy = max(journey.tiles_to_stop, journey.tiles_from_stop) <= SHORT_WALK_TILES
        return 50 if direct and handy else 75

    def next_alight(self, stop: int, last_stop: int) -> int:
        """Where to ride to from `stop`; 0 if no line helps."""
        onward = self._ways_to(last_stop).get(stop)
        return onward.alight if onward else 0

    def _add_rides(self, loop: list[Hop]) -> None:
        calls = [(tile, hop.stop) for tile, hop in enumerate(loop) if hop.stop]
        for start, board in calls:
            for end, alight in calls:
                if alight != board:
                    seconds = (end - start) % len(loop) * _RIDE_SECONDS_PER_TILE
                    rides = self._rides[alight]
                    rides[board] = min(seconds, rides.get(board, seconds))

    def _ways_to(self, last_stop: int) -> dict[int, _Onward]:
        if last_stop not in self._towards:
            ways: dict[int, _Onward] = {}
            queue = [(0, last_stop, 0)]
            while queue:
                seconds, stop, alight = heapq.heappop(queue)
                if stop in ways:
                    continue
                ways[stop] = _Onward(seconds, alight)
                for board, ride in self._rides[stop].items():
                    if board not in ways:
                        heapq.heappush(queue, (seconds + ride + _WAIT_SECONDS, board, stop))
            del ways[last_stop]
            self._towards[last_stop] = ways
        return self._towards[last_stop]

    def _stops_near(self, place: int) -> list[tuple[int, int]]:
        """(tiles away, stop) for the nearest served stops within walking distance."""
        if place not in self._near:
            x, y = divmod(place, self._size)
            distance = abs(self._x - x) + abs(self._y - y)
            near = distance <= CATCHMENT_TILES
            found = zip(distance[near].tolist(), self.stops[near].tolist(), strict=True)
            self._near[place] = sorted(found)[:_STOPS_CONSIDERED]
        return self._near[place]
