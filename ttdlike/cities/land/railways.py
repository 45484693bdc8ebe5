"""Lays railways along the real ones, for as far as the game's can follow them.

The game's have one track, no points, and no bridges or tunnels of their own.
"""

import heapq
from typing import TypeAlias

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.cities.land.areas import chains
from ttdlike.cities.land.drawing import are_on_map, points_along, tiles_under
from ttdlike.cities.land.grids import values_at, widened
from ttdlike.cities.osm.extract import Tags
from ttdlike.cities.progress import Progress
from ttdlike.cities.site import Site
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import EDGES, STRAIGHTS, Tile, neighbour, opposite
from ttdlike.geometry.lanes import Shape
from ttdlike.geometry.slopes import road_surface
from ttdlike.language import tr
from ttdlike.world.world import World
from ttdlike.worldgen.railways import lay_track

_SHORTEST_TILES = 14
_STRAY_TILES = 3  # from the real line, along either axis
_APART_TILES = 4  # a real track this near to one that is laid is part of the same line
_BEND_COST, _CROSSING_COST, _STRAY_COST = 7, 6, 0.15

_Route: TypeAlias = list[tuple[Tile, Shape]]
_Arrival: TypeAlias = tuple[Tile, int]  # at a tile, by an edge


def lay_railways(site: Site, progress: Progress) -> None:
    world = site.world
    lines = chains([way.points for way in site.extract.ways_with("railway") if _is_main(way.tags)])
    courses = sorted((points_along([line]) for line in lines), key=len, reverse=True)
    tried, lost = np.zeros((world.size, world.size), bool), 0
    for number, course in enumerate(courses):
        progress(number / len(courses), tr("Laying railways"))
        for stretch in _stretches(course, values_at(~tried, course)):
            tried |= widened(tiles_under(stretch, world.size), _APART_TILES)
            lost += not _follow(world, stretch)
    site.summary.count("railway_tiles", len(world.track) - 1)
    site.summary.leave_out(
        tr("stretches of railway"), lost, tr("streets, slopes or water are in the way")
    )


def _is_main(tags: Tags) -> bool:
    is_open_air = tags.get("tunnel", "no") == "no"
    return tags["railway"] in ("rail", "narrow_gauge") and "service" not in tags and is_open_air


def _stretches(course: Floats, wanted: Floats) -> list[Floats]:
    """The runs of wanted points that are long enough for a train."""
    edges = np.flatnonzero(np.diff(np.pad(wanted, 1))).reshape(-1, 2)
    runs = (course[start:end] for start, end in edges)
    return [run for run in runs if np.ptp(run, axis=0).sum() >= _SHORTEST_TILES]


def _follow(world: World, course: Floats) -> bool:
    """Lay track from the start, and begin again beyond each obstacle. Says whether any was laid."""
    corridor, start, trains = _corridor(world, course), 0, len(world.trains)
    while start < len(course):
        x, y = course[start].astype(int).tolist()
        route, reached = _furthest_route(world, corridor, (x, y), start)
        if len(route) >= _SHORTEST_TILES:
            lay_track(world, route)
        start = max(start + 1, reached + 2 * _STRAY_TILES)
    return len(world.trains) > trains


def _corridor(world: World, course: Floats) -> dict[Tile, tuple[float, int]]:
    """For each tile near a course: its squared distance, and the number of the nearest point."""
    steps = np.mgrid[-_STRAY_TILES : _STRAY_TILES + 1, -_STRAY_TILES : _STRAY_TILES + 1]
    near = course.astype(int)[:, None] + steps.reshape(2, -1).T
    away = ((near + 0.5 - course[:, None]) ** 2).sum(2).ravel()
    order = np.argsort(away, kind="stable")
    tiles = near.reshape(-1, 2)[order]
    on_map = are_on_map(tiles, world.size)
    order, tiles = order[on_map], tiles[on_map]
    firsts = np.unique(tiles @ (world.size, 1), return_index=True)[1]
    found = zip(
        away[order[firsts]].tolist(), (order[firsts] // near.shape[1]).tolist(), strict=True
    )
    return dict(zip(((x, y) for x, y in tiles[firsts].tolist()), found, strict=True))


def _furthest_route(
    world: World, corridor: dict[Tile, tuple[float, int]], start: Tile, first: int
) -> tuple[_Route, int]:
    """The cheapest way to the furthest point that can be reached, and that point's number."""
    came_by: dict[_Arrival, _Arrival | None] = {}
    queue: list[tuple[float, _Arrival, _Arrival | None]] = [
        (0, (start, entry), None) for entry in EDGES if _is_terminus(world, start)
    ]
    last, reached = None, first
    while queue:
        spent, (tile, entry), before = heapq.heappop(queue)
        if (tile, entry) in came_by:
            continue
        came_by[tile, entry] = before
        if corridor[tile][1] > reached and _is_terminus(world, tile):
            last, reached = (tile, entry), corridor[tile][1]
        for exit in (edge for edge in EDGES if edge != entry):
            onward, bends = (neighbour(tile, exit), opposite(exit)), exit != opposite(entry)
            away, number = corridor.get(onward[0], (0, -1))
            is_new = number >= first and onward not in came_by
            if is_new and (before or not bends) and _fits(world, tile, 1 << entry | 1 << exit):
                cost = 1 + bends * _BEND_COST + away * _STRAY_COST
                cost += _CROSSING_COST * bool(world.tiles.road[tile])
                heapq.heappush(queue, (spent + cost, onward, (tile, entry)))
    route: _Route = []
    while last:
        exit = opposite(route[-1][1].entry if route else last[1])
        route.append((last[0], Shape(last[1], exit)))
        last = came_by[last]
    # The search may cross its own route to save a bend, but track cannot cross itself.
    return route[::-1] if len(dict(route)) == len(route) else [], reached


def _is_terminus(world: World, tile: Tile) -> bool:
    tiles, corners = world.tiles, world.tiles.corners(tile)
    return not (tiles.road[tile] or tiles.cover[tile]) and min(corners) == max(corners) > 0


def _fits(world: World, tile: Tile, pieces: int) -> bool:
    tiles, corners, road = world.tiles, world.tiles.corners(tile), world.tiles.road_at(tile)
    if tiles.cover[tile] or not max(corners):
        return False
    if road.pieces:
        is_square = {road.pieces, pieces} == set(STRAIGHTS)
        if not is_square or world.road_types[road.type].has(RoadFlag.NO_LEVEL_CROSSINGS):
            return False
    return road_surface(corners, pieces | road.pieces) is not None
