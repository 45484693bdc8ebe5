"""The routes that the map itself has, for when there is no timetable.

A relation should list its ways and stops in order, for one direction. Real ones are often in
fragments or in no order, mix both directions, or lack their stops.
"""

import heapq
import math
import re
from collections import defaultdict
from itertools import pairwise

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.cities.osm.extract import Extract, Relation, Tags, Way
from ttdlike.cities.streets.street import is_wired
from ttdlike.cities.transit.guides import evenly_along
from ttdlike.cities.transit.routes import Frequency, RealStop, Route, Run, colour_of, goes_against
from ttdlike.content.models import Kind
from ttdlike.geometry.edges import STEPS

_Point = tuple[float, float]

_KINDS: dict[str, Kind] = {"bus": "bus", "trolleybus": "trolleybus", "tram": "tram"}
_USUAL_MINUTES = {"bus": 15, "trolleybus": 10, "tram": 10}  # between departures in the rush
_ARROW = re.compile("<?[=-]+>|[\N{LEFTWARDS ARROW}-\N{RIGHTWARDS DOUBLE ARROW}]")
_DAY_SHARE, _NIGHT_SHARE = 0.7, 0.2  # of the rush's frequency
_BREAK_TILES, _BREAKS_TOLERATED, _WIDEST_GAP_TILES = 3, 2, 25
_KERB_TILES = 2.5  # a stop further than this from a route is not on it
# Stops that a relation does not list are added, if they are this far from the others.
_MAPPED_STOP_SPACING, _INVENTED_STOP_SPACING = 11, 22
_SPARSEST_STOPS = 50  # tiles apart on average, in a relation that lacks none
_FAST_ROADS = "motorway", "trunk"
_NEARLY_ALL = 0.9  # of a route


def mapped_routes(extract: Extract) -> list[Route]:
    ways, groups = extract.ways_by_id(), defaultdict(list)
    kerbs = {kind: _stops_for(extract, kind) for kind in _KINDS.values()}
    for relation in extract.relations_of("route"):
        tags = relation.tags
        kind, title = _KINDS.get(tags.get("route", "")), _number(tags) or _name(tags)
        if kind and title and (run := _run_of(relation, extract, ways, kerbs[kind])):
            groups[kind, title].append((run, relation))
    # In some cities every route is tagged `bus`, and only the wire tells which are trolleybuses.
    wire_tells = all(kind != "trolleybus" for kind, _ in groups)
    routes = []
    for (kind, _), variants in groups.items():
        (out, chief), *others = sorted(variants, key=lambda each: -len(each[0].stops))
        tags = chief.tags
        if kind == "bus" and wire_tells and _is_under_wire(chief, ways, extract.frame.size):
            kind = "trolleybus"
        runs = [out, *(run for run, _ in others if goes_against(out, run))][:2]
        number, colour = _number(tags), colour_of(tags.get("colour", ""))
        routes.append(Route(number, _name(tags), kind, colour, runs, _frequency(tags, kind)))
    return routes


def _is_under_wire(relation: Relation, ways: dict[int, list[Way]], size: int) -> bool:
    """Whether nearly all of the route that is on the map has wire mapped over it."""
    tiles = {True: 0.0, False: 0.0}
    for kind, key, role in relation.members:
        for way in ways.get(key, []) if kind == "w" and not role.startswith("platform") else []:
            points = evenly_along(way.points)
            on_map = ((points[1:] >= 0) & (points[1:] < size)).all(1)
            tiles[is_wired(way.tags)] += np.hypot(*np.diff(points, axis=0).T)[on_map].sum()
    return tiles[True] > _NEARLY_ALL * sum(tiles.values())


def _number(tags: Tags) -> str:
    """A `name` may begin with the number that `ref` lacks, or pads with zeros."""
    first, ref = tags.get("name", "").partition(" ")[0], tags.get("ref", "")
    return first if first.isdecimal() and ref.lstrip("0") in ("", first) else ref


def _name(tags: Tags) -> str:
    """A `name` mostly repeats the number, as in "Bus 9: Here => There"."""
    name, number = tags.get("name", ""), _number(tags)
    if number and number in name:
        name = name.partition(number)[2].strip(" :-")
    ends = " - ".join(tags[end] for end in ("from", "to") if end in tags)
    return _ARROW.sub("-", name) or ends


def _frequency(tags: Tags, kind: Kind) -> Frequency:
    """An `interval` is minutes, or HH:MM with or without seconds."""
    found = re.fullmatch(r"(?:(\d\d?):)?(\d{1,3})(?::\d\d)?", tags.get("interval", "").strip())
    minutes = 60 * int(found[1] or 0) + int(found[2]) if found else 0
    rush = 60 / (minutes or _USUAL_MINUTES[kind])
    if tags.get("by_night") == "only" or tags.get("service") == "night":
        return Frequency(0, 0, rush)
    return Frequency(rush, rush * _DAY_SHARE, rush * _NIGHT_SHARE)


def _stops_for(extract: Extract, kind: Kind) -> list[RealStop]:
    key, value = ("railway", "tram_stop") if kind == "tram" else ("highway", "bus_stop")
    nodes = (node for node in extract.nodes_with(key) if node.tags[key] == value)
    return [RealStop(node.tags.get("name", ""), node.x, node.y) for node in nodes]


def _run_of(
    relation: Relation, extract: Extract, ways: dict[int, list[Way]], kerbs: list[RealStop]
) -> Run | None:
    listed, lines, streets = [], [], [np.empty((0, 2))]
    for kind, key, role in relation.members:
        if kind == "n" and (node := extract.nodes.get(key)):
            listed.append(RealStop(node.tags.get("name", ""), node.x, node.y))
        for way in ways.get(key, []) if kind == "w" else []:
            if role.startswith("platform"):
                listed.append(RealStop(way.tags.get("name", ""), *way.points.mean(0).tolist()))
            else:
                lines.append(way.points)
                if not way.tags.get("highway", "").startswith(_FAST_ROADS):
                    streets.append(evenly_along(way.points))
    if not lines:
        return Run(listed) if len(listed) > 1 else None
    in_order = _chained(lines, extract.frame.size)
    shape = evenly_along(_longest_way_through(lines) if in_order is None else in_order)
    stops = _stops_along(shape, listed, kerbs, np.concatenate(streets))
    return Run(stops, shape) if len(stops) > 1 else None


def _chained(lines: list[Floats], size: int) -> Floats | None:
    """The ways end to end, or None if they are not in order."""
    if len(lines) > 1 and _gap(lines[0][0], lines[1]) < _gap(lines[0][-1], lines[1]):
        lines = [lines[0][::-1], *lines[1:]]
    chain, breaks = [lines[0]], 0
    for line, following in pairwise([*lines[1:], lines[-1]]):
        end = chain[-1][-1]
        if len(line) > 3 and (line[0] == line[-1]).all():  # A roundabout is listed whole.
            chain.append(min(line, key=lambda point: _gap(point, following))[None])
            continue
        chain.append(line if math.dist(end, line[0]) <= math.dist(end, line[-1]) else line[::-1])
        breaks += _gap(end, line) > _BREAK_TILES and end.min() > 0 and end.max() < size
    return np.concatenate(chain) if breaks <= _BREAKS_TOLERATED else None


def _gap(point: Floats, line: Floats) -> float:
    return min(math.dist(point, line[0]), math.dist(point, line[-1]))


def _longest_way_through(lines: list[Floats]) -> Floats:
    """The way between the two furthest ends of these lines, leaping the gaps between fragments."""
    links = defaultdict[_Point, list[tuple[_Point, float]]](list)
    for line in lines:
        for a, b in pairwise(map(tuple, line.tolist())):
            links[a].append((b, math.dist(a, b)))
            links[b].append((a, math.dist(a, b)))
    points = list(links)
    every = np.array(points)
    for end in [point for point in points if len(links[point]) == 1]:
        away = np.hypot(*(every - end).T)
        for near in np.flatnonzero(away < _WIDEST_GAP_TILES).tolist():
            # Dearer than following a way, so that no corner is cut.
            links[end].append((points[near], 3 * away[near]))
            links[points[near]].append((end, 3 * away[near]))

    def furthest_from(start: _Point) -> list[_Point]:
        came_from, queue = dict[_Point, _Point](), [(0.0, start, start)]
        while queue:
            spent, point, before = heapq.heappop(queue)
            if point not in came_from:
                came_from[point] = before
                for onward, length in links[point]:
                    heapq.heappush(queue, (spent + length, onward, point))
        path = [next(reversed(came_from))]
        while path[-1] != start:
            path.append(came_from[path[-1]])
        return path

    middle = points[np.hypot(*(every - np.median(every, 0)).T).argmin()]
    return np.array(furthest_from(furthest_from(middle)[0]))


def _stops_along(
    shape: Floats, listed: list[RealStop], kerbs: list[RealStop], streets: Floats
) -> list[RealStop]:
    """The listed stops in order. If they are few, the map's others are added, then nameless ones.

    `streets` are points along those of the route's ways that are not fast roads.
    """
    found: dict[int, RealStop] = {}

    def add(stops: list[RealStop], spacing: int) -> None:
        for stop in sorted(stops, key=lambda stop: not stop.name):
            away = np.hypot(shape[:, 0] - stop.x, shape[:, 1] - stop.y)
            at = int(away.argmin())
            if away[at] < _KERB_TILES and all(abs(at - other) >= spacing for other in found):
                found[at] = stop

    add(listed, 3)
    if len(found) * _SPARSEST_STOPS < len(shape):
        beside = {(x, y) for x, y in (streets // _KERB_TILES).tolist()}
        nameless = [RealStop("", x, y) for x, y in shape[::2].tolist()]
        for stops, spacing in ((kerbs, _MAPPED_STOP_SPACING), (nameless, _INVENTED_STOP_SPACING)):
            add([each for each in stops if _is_beside(each, beside)], spacing)
    return [found[at] for at in sorted(found)]


def _is_beside(stop: RealStop, cells: set[_Point]) -> bool:
    x, y = stop.x // _KERB_TILES, stop.y // _KERB_TILES
    return any((x + dx, y + dy) in cells for dx, dy in ((0, 0), *STEPS))
