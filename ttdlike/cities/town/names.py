"""The real names of the town and its districts."""

import math
from collections import Counter

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.cities.land.areas import covered, rings_of
from ttdlike.cities.land.grids import widened
from ttdlike.cities.osm.extract import Extract, Node
from ttdlike.cities.site import Site
from ttdlike.commands.names import fitted_name
from ttdlike.content.names import clean_name
from ttdlike.world.state.people import MAX_DISTRICTS
from ttdlike.world.state.table import pack_text

# How far from its middle a settlement is taken to reach, in tiles.
_SETTLEMENTS = {"city": 600, "town": 200, "village": 50, "hamlet": 20}
_QUARTERS = ("suburb", "quarter", "neighbourhood")
_QUARTER_TILES, _OUTSKIRTS_TILES = 60, 4
_FEWEST_ADDRESSES, _FEWEST_DISTRICT_TILES = 5, 20
_LOCAL_LEVELS = ("8", "9", "10", "11")


def settlement(extract: Extract) -> tuple[str, Node | None]:
    """The place's name, and the node at its centre if that is on the map."""
    size = extract.frame.size

    def remoteness(node: Node) -> float:
        return math.hypot(node.x - size / 2, node.y - size / 2) / _SETTLEMENTS[node.tags["place"]]

    places = sorted(_places(extract, *_SETTLEMENTS), key=remoteness)
    here = [node for node in places if 0 <= node.x < size and 0 <= node.y < size]
    if towns := [node for node in here if node.tags["place"] in ("city", "town")]:
        return towns[0].tags["name"], towns[0]
    if here and here[0] is places[0]:
        return here[0].tags["name"], here[0]
    addresses = Counter(way.tags["addr:city"] for way in extract.ways_with("addr:city"))
    addresses.update(node.tags["addr:city"] for node in extract.nodes_with("addr:city"))
    for name, count in addresses.most_common(1):
        if count >= _FEWEST_ADDRESSES:
            return name, None
    named = places or _places(extract, *_QUARTERS)
    return (named[0].tags["name"] if named else ""), None


def paint_districts(site: Site) -> None:
    """From the names of quarters or, where those are fewer, from local boundaries."""
    world = site.world
    in_town = widened(world.tiles.zone != 0, _OUTSKIRTS_TILES)
    found = []
    for names, numbers in (_nearest_quarters(site.extract), _wards(site.extract)):
        sizes = np.bincount(numbers[in_town], minlength=len(names))
        largest = np.argsort(-sizes[1:], kind="stable")[:MAX_DISTRICTS] + 1
        kept = [each for each in largest.tolist() if sizes[each] >= _FEWEST_DISTRICT_TILES]
        found.append((sorted(kept, key=names.__getitem__), names, numbers))
    kept, names, numbers = found[len(found[0][0]) * 2 <= len(found[1][0])]
    rows = np.zeros(len(names), np.uint8)
    for number in kept:
        rows[number] = world.districts.append(name=pack_text(fitted_name(names[number])))
    world.tiles.district[:] = rows[numbers] * in_town
    site.summary.count("districts", len(kept))


def _places(extract: Extract, *kinds: str) -> list[Node]:
    nodes = (node for node in extract.nodes_with("place") if node.tags["place"] in kinds)
    return [node for node in nodes if clean_name(node.tags.get("name", ""))]


def _nearest_quarters(extract: Extract) -> tuple[list[str], Ints]:
    """Names, of which the first is blank, and a position among them for each tile."""
    size, names = extract.frame.size, {"": 0}
    numbers, nearest = np.zeros((size, size), int), np.full((size, size), float(_QUARTER_TILES))
    for node in _places(extract, *_QUARTERS, "village"):
        xs, ys = (
            np.arange(max(int(at) - _QUARTER_TILES, 0), min(int(at) + _QUARTER_TILES, size))
            for at in (node.x, node.y)
        )
        around, away = np.ix_(xs, ys), np.hypot(xs[:, None] + 0.5 - node.x, ys + 0.5 - node.y)
        number = names.setdefault(node.tags["name"], len(names))
        numbers[around] = np.where(away < nearest[around], number, numbers[around])
        nearest[around] = np.minimum(away, nearest[around])
    return list(names), numbers


def _wards(extract: Extract) -> tuple[list[str], Ints]:
    """As `_nearest_quarters`. A smaller division is painted over a larger."""
    size, names = extract.frame.size, {"": 0}
    wards = [
        each
        for each in extract.relations_of("boundary")
        if each.tags.get("admin_level") in _LOCAL_LEVELS and clean_name(each.tags.get("name", ""))
    ]
    numbers, rings = np.zeros((size, size), int), rings_of(extract, wards)
    for ward in sorted(wards, key=lambda each: int(each.tags["admin_level"])):
        inside = covered((ring for ring in rings if ring.tags is ward.tags), size) > 0.5
        numbers[inside] = names.setdefault(ward.tags["name"], len(names))
    return list(names), numbers
