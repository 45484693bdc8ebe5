"""Reads a way's tags as the street that they describe."""

import re
from enum import Enum, auto
from typing import NamedTuple

from ttdlike.cities.osm.extract import Extract, Tags, Way
from ttdlike.cities.osm.highways import RANKS
from ttdlike.world.state.tiles import Cover

MAIN_RANK = RANKS["tertiary"]

_UNPAVED = {
    "unpaved", "compacted", "fine_gravel", "gravel", "pebblestone", "ground", "dirt", "earth",
    "grass", "mud", "sand",
}  # fmt: skip
_STONES = {"sett", "cobblestone", "unhewn_cobblestone", "cobblestone:flattened", "bricks"}
_YES = {"yes", "true", "1"}
_FOR_BUSES = {"yes", "designated", "official", "permissive", "only"}
_NO_THROUGH_ROADS = {"parking_aisle", "driveway", "drive-through", "alley", "emergency_access"}
_WIRE_KEYS = "trolley_wire", "trolley_wire:forward", "trolley_wire:backward"
_WIRED = {"yes", "both", "forward", "backward", "left", "right", "opposite"}
_BUS_LANE_KEY = re.compile(r"(busway|lanes:(bus|psv)|(bus|psv):lanes)(:\w+)?")
_BUS_LANE_VALUE = re.compile(r"lane$|designated|^[1-9]")


class Surface(Enum):
    PAVED = auto()
    STONES = auto()
    UNPAVED = auto()


class Street(NamedTuple):
    way: int
    name: str
    rank: int
    one_way: bool  # in the order of its points
    lanes: int  # in all; 0 if the map does not say
    surface: Surface
    span: Cover | None  # a bridge or a tunnel
    is_roundabout: bool
    is_track: bool  # a tramway, which is a way of its own even where it runs in a street
    has_rails: bool
    has_wires: bool
    has_bus_lane: bool
    bars_cars: bool
    is_optional: bool  # laid only if it reaches ground that no street does

    @property
    def is_wide(self) -> bool:
        if self.has_bus_lane or self.rank >= RANKS["trunk"]:
            return True
        if self.lanes:
            return self.rank >= MAIN_RANK and self.lanes >= 4 - self.one_way
        return self.rank >= RANKS["primary"] and not self.one_way


def streets_of(extract: Extract) -> list[tuple[Street, Way]]:
    """Each way is turned to run as its traffic does."""
    routes: dict[int, set[str]] = {}
    for relation in extract.relations_of("route"):
        for member in relation.members:
            if member.kind == "w" and not member.role.startswith("platform"):
                routes.setdefault(member.id, set()).add(relation.tags["route"])
    found = []
    for way in extract.ways_with("highway", "railway"):
        if street := _street(way, routes.get(way.id, set())):
            backwards = way.tags.get("oneway") in ("-1", "reverse")
            found.append((street, way._replace(points=way.points[::-1]) if backwards else way))
    return found


def _street(way: Way, routes: set[str]) -> Street | None:
    tags, kind = way.tags, way.tags.get("highway", "")
    rails = tags.get("railway") == "tram" and (bool(routes) or "service" not in tags)
    is_track = rails and kind not in RANKS
    if not (is_track or kind in RANKS) or tags.get("area") == "yes":
        return None
    rank, span = RANKS.get(kind, 0), _span(tags)
    admits_buses = not _FOR_BUSES.isdisjoint((tags.get("bus"), tags.get("psv")))
    is_optional = not (rank or rails or routes or admits_buses)
    access = tags.get("motorcar") or tags.get("motor_vehicle") or tags.get("vehicle")
    is_closed = (access or tags.get("access")) in ("no", "private", "psv", "bus")
    if is_optional and (tags.get("service") in _NO_THROUGH_ROADS or span == Cover.TUNNEL):
        return None
    if is_optional and is_closed and kind != "pedestrian":
        return None
    lanes = re.match(r"[0-9]{1,2}", tags.get("lanes", ""))
    return Street(
        way.id,
        "" if is_track else " ".join((tags.get("name") or tags.get("ref", "")).split()),
        rank,
        one_way=not is_track and _is_one_way(tags),
        lanes=int(lanes[0]) if lanes else 0,
        surface=_surface(tags),
        span=span,
        is_roundabout=_is_roundabout(tags),
        is_track=is_track,
        has_rails=rails,
        has_wires=is_wired(tags, unless_tagged="trolleybus" in routes),
        has_bus_lane=any(
            _BUS_LANE_KEY.fullmatch(key) and _BUS_LANE_VALUE.search(tags[key]) for key in tags
        ),
        bars_cars=is_track
        or kind in ("pedestrian", "busway", "bus_guideway")
        or (is_closed and (admits_buses or bool(routes))),
        is_optional=is_optional,
    )


def is_wired(tags: Tags, unless_tagged: bool = False) -> bool:
    wires = {tags[key] for key in _WIRE_KEYS if key in tags}
    return not wires.isdisjoint(_WIRED) if wires else unless_tagged


def _is_roundabout(tags: Tags) -> bool:
    return tags.get("junction") in ("roundabout", "circular")


def _is_one_way(tags: Tags) -> bool:
    # The game has no contraflow lanes, so a street that buses use both ways is two-way.
    if "no" in (tags.get("oneway:bus"), tags.get("oneway:psv")):
        return False
    if any(value == "opposite_lane" and key.startswith("busway") for key, value in tags.items()):
        return False
    if "oneway" in tags:
        return tags["oneway"] in (*_YES, "-1", "reverse")
    return _is_roundabout(tags) or tags["highway"] == "motorway"


def _span(tags: Tags) -> Cover | None:
    if tags.get("bridge", "no") != "no":
        return Cover.BRIDGE
    return Cover.TUNNEL if tags.get("tunnel") in _YES else None


def _surface(tags: Tags) -> Surface:
    surface = tags.get("surface")
    if surface in _STONES or tags.get("highway") == "pedestrian":
        return Surface.STONES
    return Surface.UNPAVED if surface in _UNPAVED else Surface.PAVED
