"""Reads the part of a file that lies around a point. The rest is passed over, and not kept."""

import math
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import osmium

from ttdlike.arrays import Floats
from ttdlike.cities.osm import driving_side
from ttdlike.cities.osm.extract import Extract, Member, Node, Relation, Tags, Way
from ttdlike.cities.osm.highways import RANKS, is_public
from ttdlike.cities.osm.source import Source, opened
from ttdlike.cities.osm.survey import survey, survey_of
from ttdlike.cities.progress import Progress, counted, part_of
from ttdlike.errors import GameError
from ttdlike.geometry.frame import METRES_PER_DEGREE, Frame
from ttdlike.geometry.scale import TILE
from ttdlike.language import tr, translatable

_NODE_KEYS = (
    "amenity", "building", "craft", "healthcare", "highway", "leisure", "office", "place",
    "public_transport", "railway", "shop", "tourism", "addr:city", "addr:country",
)  # fmt: skip
_RELATION_TYPES = "route", "multipolygon", "boundary"
_ROUTES = "bus", "trolleybus", "tram", "light_rail", "share_taxi", "minibus"
_MARGIN_METRES = 300
_PLACE_METRES = 30_000  # a town's name may stand far from its suburbs
_DOING = translatable("Reading the map")

MAX_WAYS = 1_500_000  # around the map


def read_extract(path: Path, at: tuple[float, float], size: int, progress: Progress) -> Extract:
    with opened(path) as source:
        gathered = _Gathered(source, at, size * TILE / math.sqrt(2) + _MARGIN_METRES)
        gathered.read(progress)
    streets = [(RANKS[tags["highway"]], line) for _, tags, line in gathered.ways if is_public(tags)]
    if not streets:
        lat, lon = survey(path, part_of(progress, 1, 1)).middle(size)
        raise GameError(
            tr(
                "{path}: it has no streets around {lat},{lon}. Its town is at "
                "{town_lat},{town_lon}",
                path=path,
                lat=at[0],
                lon=at[1],
                town_lat=lat,
                town_lon=lon,
            )
        )
    extract = gathered.within(survey_of(streets).frame(at, size))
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
        source, ways = self._source, self._source.likely_ways
        for node in counted(
            source.nodes(*_NODE_KEYS), ways / 4, part_of(progress, 0, 0.15), tr(_DOING)
        ):
            self._take_node(node)
        for way in counted(source.ways(), ways, part_of(progress, 0.15, 0.9), tr(_DOING)):
            self._take_way(way)
            if len(self.ways) > MAX_WAYS:
                raise GameError(
                    tr(
                        "{path}: too large: over {most:,} of its ways lie around the map. "
                        "Choose a smaller size",
                        path=source.path,
                        most=MAX_WAYS,
                    )
                )
        if not self.ways:
            return
        relations = source.relations(*_RELATION_TYPES)
        for relation in counted(relations, ways / 100, part_of(progress, 0.9, 1), tr(_DOING)):
            self._take_relation(relation)
        self._complete_areas()

    def _complete_areas(self) -> None:
        """Fetch the far sides of the lakes and woods that reach the map."""
        members = (m for r in self.relations if r.tags["type"] != "route" for m in r.members)
        if missing := {m.id for m in members if m.kind == "w" and m.id > 0} - self._way_ids:
            for way in self._source.ways(osmium.filter.IdFilter(missing)):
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
        elif side := relation.tags.get("driving_side"):
            # A country, whose border is far away.
            self.relations.append(
                Relation(relation.id, {"type": "country", "driving_side": side}, [])
            )


def _tags_of(found: Any) -> Tags:
    # Stop short of the end, which osmium signals with a slow C++ exception.
    return dict(islice(found.tags, len(found.tags)))
