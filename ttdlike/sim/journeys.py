"""Plans journeys by public transport: where to board, change and get off."""

import heapq
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ttdlike.sim.itinerary import Hop
from ttdlike.sim.survey import loop_of
from ttdlike.world.world import World

WALK_SECONDS_PER_TILE = 7
NEAR_TILES = 6  # anyone walks this far rather than ride
CATCHMENT_TILES = 7
_STOPS_CONSIDERED = 3
_RIDE_SECONDS_PER_TILE = 3
_WAIT_SECONDS = 60


class Journey(NamedTuple):
    board: int
    last_stop: int
    tiles_to_stop: int


class _Onward(NamedTuple):
    seconds: int
    alight: int


class Planner:
    def __init__(self, world: World) -> None:
        self._size = world.size
        # [to][from]: the seconds of the quickest single ride.
        self._rides: dict[int, dict[int, int]] = defaultdict(dict)
        for line in np.unique(world.vehicles.line).tolist():
            if line and world.models[world.lines.model.item(line)].kind != "lorry":
                self._add_rides(loop_of(world, line))
        self._stops = np.array(sorted(self._rides), int)
        self._x, self._y = world.stops.x[self._stops], world.stops.y[self._stops]
        self._towards: dict[int, dict[int, _Onward]] = {}
        self._near: dict[int, list[tuple[int, int]]] = {}

    def plan(self, origin: int, goal: int, tiles_apart: int) -> Journey | None:
        """The quickest journey that saves some walking."""
        options = [
            ((to_stop + from_stop) * WALK_SECONDS_PER_TILE + onward.seconds, board, last, to_stop)
            for to_stop, board in self._stops_near(origin)
            for from_stop, last in self._stops_near(goal)
            if to_stop + from_stop < tiles_apart and (onward := self._ways_to(last).get(board))
        ]
        return Journey(*min(options)[1:]) if options else None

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
            found = zip(distance[near].tolist(), self._stops[near].tolist(), strict=True)
            self._near[place] = sorted(found)[:_STOPS_CONSIDERED]
        return self._near[place]


def commuters_served(world: World, stops: list[int]) -> int:
    """How many live near one of these stops and work near another, too far apart to walk."""
    citizens = world.citizens
    home, work = (np.stack(np.divmod(at, world.size), 1) for at in (citizens.home, citizens.work))
    served = abs(home - work).sum(1) > NEAR_TILES
    for end in (home, work):
        near = (abs(end - world.stops.tile(stop)).sum(1) <= CATCHMENT_TILES for stop in stops)
        served &= sum(near, np.zeros(len(end), int)) > 0
    return int(served.sum())
