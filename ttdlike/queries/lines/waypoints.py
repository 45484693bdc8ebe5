"""The route points that a line would have after an edit: a detour, or a stop added or removed.

A line's way back is not usually in its list: vehicles make for the first stop, and call at the
others in passing. So a detour on the way back needs its own waypoint, and the stops on
either side of it listed again, lest the way to or from the waypoint miss them.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise, starmap
from typing import NamedTuple

from ttdlike.content.models import Model
from ttdlike.geometry.edges import Tile, tiles_apart
from ttdlike.sim.lines.circuits import itinerary_if_wired, loop_without_depot
from ttdlike.sim.lines.itinerary import Itinerary, tile_of_point
from ttdlike.sim.roads.network import Hop, Lane
from ttdlike.sim.roads.routing import router_for
from ttdlike.world.state.transport import RoutePoint
from ttdlike.world.world import World

_ORDERS_TRIED = 6


class Route(NamedTuple):
    """A line's route points, or those of one that is being drawn, and whose vehicles run it."""

    owner: int
    model: Model
    points: tuple[RoutePoint, ...]

    def through(self, points: Iterable[RoutePoint]) -> "Route":
        """A point that would follow itself is listed once."""
        return self._replace(points=tuple(point for point, _ in groupby(points)))

    def as_built(self, world: World) -> Itinerary:
        return Itinerary(world, self.owner, self.points, self.model, router_for(world, self.model))

    def if_wired(self, world: World, thrifty: bool = False) -> Itinerary:
        return itinerary_if_wired(world, self.owner, self.points, self.model, thrifty)


def route_of(world: World, line: int) -> Route:
    lines = world.lines
    model = world.models[lines.model.item(line)]
    return Route(lines.owner.item(line), model, tuple(lines.route_points(line)))


def nearest_on(loop: Sequence[Hop], tile: Tile) -> Tile | None:
    """The nearest tile of a loop that a detour could start from, which is any without a stop."""
    tiles = (hop.lane.tile for hop in loop if not hop.stop)
    return min(tiles, key=lambda each: tiles_apart(each, tile), default=None)


def with_detour(world: World, route: Route, loop: Sequence[Hop], grabbed: Tile, to: Tile) -> Route:
    """The route with a detour: wherever its loop passed `grabbed`, it goes by `to` instead."""
    legs, points = _legs(loop), list[RoutePoint]()
    # A waypoint whose road has gone is not among the points that the loop's aims count.
    visited = route.if_wired(world).points
    for position, point in enumerate(visited):
        points.append(point)
        leg = legs.get((position + 1) % len(visited), [])[1:]
        passed = [hop.stop or to for hop in leg if hop.stop or hop.lane.tile == grabbed]
        points += [each for at, each in enumerate(passed) if to in passed[max(at - 1, 0) : at + 2]]
    return route.through(points)


def out_and_back(points: Sequence[RoutePoint]) -> tuple[RoutePoint, ...]:
    """The points, with those before the last stop listed again for the way back."""
    last_stop = max(at for at, point in enumerate(points) if isinstance(point, int))
    return *points[: last_stop + 1], *reversed(points[1:last_stop])


def with_waypoint_moved(route: Route, waypoint: Tile, to: Tile) -> Route:
    return route.through(to if point == waypoint else point for point in route.points)


def without(world: World, route: Route, gone: RoutePoint) -> Route:
    """The route without any listing of a point.

    Removing a waypoint also removes the stops that were listed a second time only for its sake.
    """
    points, optional = list[RoutePoint](), list[int]()
    for position, point in enumerate(route.points):
        if point != gone:
            beside = gone in route.points[max(position - 1, 0) : position + 2]
            repeated = isinstance(point, int) and point in points
            optional += [len(points)] * (beside and repeated and not isinstance(gone, int))
            points.append(point)
    return _pruned(world, route, points, optional)


def with_stop(world: World, route: Route, stop: RoutePoint) -> Route:
    """The route with a stop added where it adds least distance.

    Another position is used if the line would then miss calls that it makes now.
    """
    if stop in (points := route.points):
        return route

    def length(order: Sequence[RoutePoint]) -> int:
        tiles = (tile_of_point(world, point) for point in order)
        return sum(starmap(tiles_apart, pairwise(tiles)))

    orders = [(*points[:at], stop, *points[at:]) for at in range(len(points), -1, -1)]
    # A tie goes to the end of the list, unless that end is already the way back.
    if points and points[-1] in points[:-1]:
        orders.reverse()
    calls, tried = _kerbs_called_at(world, route), dict[Route, int]()
    for order in sorted(orders, key=length)[:_ORDERS_TRIED]:
        longer = route.through(order)
        tried[longer] = len(calls - _kerbs_called_at(world, longer))
        if not tried[longer]:
            break
    return min(tried, key=tried.__getitem__)


def _kerbs_called_at(world: World, route: Route) -> set[Lane]:
    return {hop.lane for hop in loop_without_depot(route.if_wired(world)) if hop.stop}


def _legs(loop: Sequence[Hop]) -> dict[int, list[Hop]]:
    """Split a loop into legs, keyed by the position of the route point that each leads to.

    A leg starts on the point before.
    """
    start = next((at for at, hop in enumerate(loop) if hop.aim != loop[at - 1].aim), 0)
    hops = [*loop[start:], *loop[:start]]
    return {aim: list(leg) for aim, leg in groupby(hops, lambda hop: hop.aim)}


def _pruned(world: World, route: Route, points: list[RoutePoint], optional: list[int]) -> Route:
    """Leave out each of the points at these positions that makes no difference to the way."""

    def lanes(kept: list[RoutePoint]) -> set[object]:
        return {hop.lane for hop in loop_without_depot(route.through(kept).if_wired(world))}

    wanted = lanes(points) if optional else set()
    for position in reversed(optional):
        if lanes(fewer := points[:position] + points[position + 1 :]) == wanted:
            points = fewer
    return route.through(points)
