"""Reads the part of a file that lies around a point. The rest is passed over, and not kept."""

import math
from pathlib import Path
from typing import Any

import numpy as np
import osmium

from ttdlike.arrays import Floats
from ttdlike.cities.osm import driving_side
from ttdlike.cities.osm.extract import Extract, Member, Node, Relation, Tags, Way
from ttdlike.cities.osm.highways import is_public
from ttdlike.cities.osm.source import Source, opened
from ttdlike.cities.osm.survey import fitted_frame, strokes_along
from ttdlike.cities.progress import Progress
from ttdlike.errors import GameError
from ttdlike.geometry.frame import METRES_PER_DEGREE, Frame
from ttdlike.geometry.scale import TILE

_NODE_KEYS = (
    "amenity", "building", "craft", "healthcare", "highway", "leisure", "office", "place",
    "public_transport", "railway", "shop", "tourism", "addr:city", "addr:country",
)  # fmt: skip
_RELATION_TYPES = "route", "multipolygon", "boundary"
_ROUTES = "bus", "trolleybus", "tram", "light_rail", "share_taxi", "minibus"
_MARGIN_METRES = 300
_PLACE_METRES = 30_000  # a town's name may stand far from its suburbs
_BYTES_PER_OBJECT = {"pbf": 50, "osm": 1200, "osm.gz": 130, "osm.bz2": 100}  # that Python sees


def read_extract(path: Path, at: tuple[float, float], size: int, progress: Progress) -> Extract:
    with opened(path) as source:
        gathered = _Gathered(source, at, size * TILE / math.sqrt(2) + _MARGIN_METRES)
        gathered.read(progress)
        gathered.complete_areas(progress)
    streets = [line for _, tags, line in gathered.ways if is_public(tags)]
    if not streets:
        raise GameError(f"{path}: it has no streets around {at[0]},{at[1]}")
    extract = gathered.within(fitted_frame(at, size, strokes_along(streets)))
    return extract._replace(left_hand=driving_side.keeps_left(extract))


class _Gathered:
    """What has been found so far, in degrees."""

    def __init__(self, source: Source, at: tuple[float, float], metres: float) -> None:
        self._source, self._metres = source, metres
        self._lat, self._lon = at
        self._narrowing = math.cos(math.radians(self._lat))
        self.nodes: dict[int, tuple[Tags, float, float]] = {}
        self.ways: list[tuple[int, Tags, Floats]] = []
        self.relations: list[Relation] = []
        self._way_ids: set[int] = set()

    def read(self, progress: Progress) -> None:
        tagged = osmium.filter.KeyFilter(*_NODE_KEYS)
        tagged.enable_for(osmium.osm.NODE)
        typed = osmium.filter.TagFilter(*(("type", kind) for kind in _RELATION_TYPES))
        typed.enable_for(osmium.osm.RELATION)
        expected = self._source.bytes / _BYTES_PER_OBJECT[self._source.format]
        takers = {"n": self._take_node, "w": self._take_way, "r": self._take_relation}
        kinds = osmium.osm.NODE | osmium.osm.WAY | osmium.osm.RELATION
        for number, found in enumerate(self._source.objects(kinds, tagged, typed)):
            if number % 4096 == 0:
                progress(1 - math.exp(-2 * number / expected), "Reading the map")
            takers[found.type_str()](found)

    def complete_areas(self, progress: Progress) -> None:
        """Fetch the far sides of the lakes and woods that reach the map."""
        members = (m for r in self.relations if r.tags["type"] != "route" for m in r.members)
        if missing := {m.id for m in members if m.kind == "w" and m.id > 0} - self._way_ids:
            progress(1, "Reading the map")
            for way in self._source.objects(osmium.osm.WAY, osmium.filter.IdFilter(missing)):
                self._keep(way, self._source.lines_of(way))

    def within(self, frame: Frame) -> Extract:
        lon, lat = np.concatenate([line for *_, line in self.ways]).T
        points = np.column_stack(frame.to_tiles(lat, lon))
        ways, start = [], 0
        for way_id, tags, line in self.ways:
            ways.append(Way(way_id, tags, points[start : (start := start + len(line))]))
        nodes = {
            node_id: Node(node_id, tags, *frame.to_tiles(lat, lon))
            for node_id, (tags, lat, lon) in self.nodes.items()
        }
        return Extract(frame, nodes, ways, self.relations)

    def _metres_to(self, location: Any) -> float:
        east = ((location.lon - self._lon + 180) % 360 - 180) * self._narrowing
        return math.hypot(location.lat - self._lat, east) * METRES_PER_DEGREE

    def _take_node(self, node: Any) -> None:
        if not (location := node.location).valid():
            return
        away = self._metres_to(location)
        if away < self._metres or (away < _PLACE_METRES and "place" in node.tags):
            self.nodes[node.id] = _tags_of(node), location.lat, location.lon

    def _take_way(self, way: Any) -> None:
        nodes = way.nodes
        try:
            away = self._metres_to(nodes[0].location) - self._metres
            # Most of a large file is dismissed here, without a look at its other nodes.
            if away > 0 and away > osmium.geom.haversine_distance(nodes):
                return
        except (osmium.InvalidLocationError, IndexError):
            away = math.inf
        lines = self._source.lines_of(way)
        if away <= 0 or any(map(self._comes_near, lines)):
            self._keep(way, lines)

    def _comes_near(self, line: Floats) -> bool:
        east = ((line[:, 0] - self._lon + 180) % 360 - 180) * self._narrowing
        reach = self._metres / METRES_PER_DEGREE
        return all(d.min() < reach and d.max() > -reach for d in (east, line[:, 1] - self._lat))

    def _keep(self, way: Any, lines: list[Floats]) -> None:
        if (way_id := way.id) not in self._way_ids:
            self._way_ids.add(way_id)
            tags = _tags_of(way)
            self.ways += [(way_id, tags, line) for line in lines]

    def _take_relation(self, relation: Any) -> None:
        if relation.tags["type"] == "route" and relation.tags.get("route") not in _ROUTES:
            return
        members = [Member(each.type, each.ref, each.role) for each in relation.members]
        near = {"n": self.nodes.keys(), "w": self._way_ids, "r": ()}
        if any(member.id in near[member.kind] for member in members):
            self.relations.append(Relation(relation.id, _tags_of(relation), members))


def _tags_of(found: Any) -> Tags:
    return dict(iter(found.tags))
