"""Lists a line's stops, with the waypoints that keep its vehicles to a given round."""

from itertools import pairwise

from ttdlike.content.models import Model
from ttdlike.geometry.edges import EDGES_OF, Tile, neighbour, tiles_apart
from ttdlike.sim.roads.network import Lane, Network
from ttdlike.sim.roads.routing import router_for
from ttdlike.world.state.transport import MAX_STOPS_PER_LINE, RoutePoint
from ttdlike.world.world import World

_MOST_CALLS_LISTED = 48  # which leaves room for waypoints


def route_points(
    world: World, way: list[Tile], stops: dict[Tile, int], model: Model
) -> list[RoutePoint]:
    """Every call in order, from the first of `stops`."""
    served = [position for position, tile in enumerate(way) if tile in stops]
    # At a terminus that is passed twice, the line begins with the call on the way back.
    first = next(
        here
        for here, onward in pairwise([*served, served[0]])
        if way[here] == next(iter(stops)) != way[onward]
    )
    way = way[first:] + way[: first + 1]
    calls = [position for position, tile in enumerate(way) if tile in stops]
    # Vehicles call at any of their stops that they pass, so a long line lists fewer going back.
    again = [position for position in calls[:-1] if way.index(way[position]) != position]
    spared = _evenly(again, len(calls) - _MOST_CALLS_LISTED)
    driver, points, at = _Driver(world, way, model), list[RoutePoint](), 0
    for goal in (position for position in calls if position not in spared):
        while (at := driver.furthest(at, goal)) < goal:
            points.append(way[at])
        points.append(stops[way[goal]])
    points.pop()
    # A very long line gives up some waypoints and then some stops, evenly.
    for sort in (tuple, int):
        found = [n for n, point in enumerate(points) if isinstance(point, sort)]
        dropped = _evenly(found, len(points) - MAX_STOPS_PER_LINE)
        points = [point for n, point in enumerate(points) if n not in dropped]
    return points


def _evenly(items: list[int], count: int) -> set[int]:
    count = min(count, len(items))
    return {items[(2 * number + 1) * len(items) // (2 * count)] for number in range(count)}


class _Driver:
    def __init__(self, world: World, way: list[Tile], model: Model) -> None:
        self._world, self._way = world, way
        self._network, self._router = world.cached(Network), router_for(world, model)

    def furthest(self, start: int, goal: int) -> int:
        """The last position up to `goal` for which a vehicle would head without leaving the way."""
        if self._keeps_to_it(start, goal):
            return goal
        good, bad = start + 1, goal
        while bad - good > 1:
            if self._keeps_to_it(start, middle := (good + bad) // 2):
                good = middle
            else:
                bad = middle
        return good

    def _keeps_to_it(self, start: int, end: int) -> bool:
        goals, lane = self._network.lanes_into(self._way[end]), self._lane_at(start)
        for position in range(start + 1, end + 1):
            for _ in range(tiles_apart(lane.tile, self._way[position])):
                if lane in goals or not (shape := self._router.next_shape(lane, goals)):
                    return False
                lane = lane.after(shape)
            if lane.tile != self._way[position]:
                return False
        return True

    def _lane_at(self, position: int) -> Lane:
        tile, before = self._way[position], self._way[position - 1 if position else -2]
        entries = EDGES_OF[self._world.tiles.road_at(tile).pieces]
        entry = min(entries, key=lambda edge: tiles_apart(neighbour(tile, edge), before))
        return Lane(*tile, self._world.tiles.surface(tile)[entry], entry)
