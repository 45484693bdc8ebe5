"""Lays railways between the outskirts of neighbouring towns."""

import heapq
from itertools import count

import numpy as np

from ttdlike.geometry.edges import EDGES, Tile, neighbour, opposite, tiles_apart
from ttdlike.geometry.lanes import Shape
from ttdlike.geometry.railways import TRAIN_MM, track_length
from ttdlike.geometry.slopes import road_surface
from ttdlike.world.state.tiles import Cover
from ttdlike.world.world import World

_FURTHEST_TILES, _SHORTEST_TILES = 160, 12
_MOST_TILES_SEARCHED = 8_000
_BEND_COST, _SLOPE_COST = 12, 2
_BUFFER_MM = 3_000


def lay_railways(world: World) -> None:
    """Join pairs of nearby towns. Each town gets one railway at most."""
    towns, unserved = world.towns, list(range(1, len(world.towns)))
    while len(unserved) > 1:
        one = towns.tile(unserved.pop(0))
        for other in sorted(unserved, key=lambda town: tiles_apart(one, towns.tile(town)))[:3]:
            if route := _route_between(world, one, towns.tile(other)):
                lay_track(world, route)
                unserved.remove(other)
                break


def lay_track(world: World, route: list[tuple[Tile, Shape]]) -> None:
    """Lay a railway and put a train on it. The first and last shapes are straight and level."""
    track, tiles, train = world.track, world.tiles, len(world.trains)
    first = at = int(track.start[-1] + track_length(track.shape[-1:])[0])
    for number, (tile, shape) in enumerate(route):
        pieces = (number > 0) << shape.entry | (number < len(route) - 1) << shape.exit
        tiles.cover[tile], tiles.detail[tile] = Cover.RAIL, pieces
        surface = tiles.surface(tile)
        rise = surface[opposite(shape.entry)] - surface[shape.entry]
        laid = shape._replace(rise=rise).number
        track.append(
            x=tile[0], y=tile[1], level=surface[shape.entry], shape=laid, start=at, train=train
        )
        at += int(track_length(np.array(laid)))
    world.trains.append(
        first=first + _BUFFER_MM, along=first + _BUFFER_MM, last=at - _BUFFER_MM - TRAIN_MM
    )


def _route_between(world: World, one: Tile, other: Tile) -> list[tuple[Tile, Shape]]:
    start, end = _outskirts(world, one, other), _outskirts(world, other, one)
    if start and end and _SHORTEST_TILES <= tiles_apart(start, end) <= _FURTHEST_TILES:
        return _search_route(world, start, end)
    return []


def _is_free(world: World, tile: Tile) -> bool:
    tiles = world.tiles
    if not tiles.contains(tile):
        return False
    return (
        not (tiles.zone[tile] or tiles.cover[tile] or tiles.road[tile])
        and min(tiles.corners(tile)) > 0
    )


def _outskirts(world: World, centre: Tile, towards: Tile) -> Tile | None:
    """The first level, free tile on the way out of a town."""
    steps = tiles_apart(centre, towards)
    for step in range(steps // 2):
        x, y = (a + (b - a) * step // steps for a, b in zip(centre, towards, strict=True))
        if _is_free(world, (x, y)) and len(set(world.tiles.corners((x, y)))) == 1:
            return x, y
    return None


def _search_route(world: World, start: Tile, end: Tile) -> list[tuple[Tile, Shape]]:
    """A route with few bends, by the rules that roads follow on slopes; empty if there is none."""
    came_by: dict[tuple[Tile, int], tuple[Tile, Shape] | None] = {}
    order = count()
    queue: list[tuple[int, int, int, Tile, int, tuple[Tile, Shape] | None]] = [
        (0, next(order), 0, start, entry, None) for entry in EDGES
    ]
    while queue and len(came_by) < _MOST_TILES_SEARCHED:
        _, _, spent, tile, entry, before = heapq.heappop(queue)
        if (tile, entry) in came_by:
            continue
        came_by[tile, entry] = before
        if tile == end:
            route = [(tile, Shape(entry, opposite(entry)))]
            while step := came_by[route[-1][0], route[-1][1].entry]:
                route.append(step)
            # The search may cross its own route to save a bend, but track cannot cross itself.
            return route[::-1] if len(dict(route)) == len(route) else []
        corners = world.tiles.corners(tile)
        for shape in (Shape(entry, exit) for exit in EDGES if exit != entry):
            surface, onward = (
                road_surface(corners, 1 << entry | 1 << shape.exit),
                neighbour(tile, shape.exit),
            )
            if surface and (shape.is_straight or before) and _is_free(world, onward):
                cost = (
                    spent
                    + 1
                    + _BEND_COST * (not shape.is_straight)
                    + _SLOPE_COST * (len(set(corners)) > 1)
                )
                estimate = cost + 2 * tiles_apart(onward, end)
                heapq.heappush(
                    queue,
                    (estimate, next(order), cost, onward, opposite(shape.exit), (tile, shape)),
                )
    return []
