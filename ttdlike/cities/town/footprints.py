"""Measures the real buildings: how much floor of each kind stands on each tile."""

import math
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.cities.land.areas import rings_with
from ttdlike.cities.land.drawing import are_on_map, areas_and_middles, coverage
from ttdlike.cities.land.grids import mean_around, values_at
from ttdlike.cities.land.land_use import Use
from ttdlike.cities.osm.extract import Extract, Tags
from ttdlike.language import english
from ttdlike.world.chance import roll


class Role(IntEnum):
    """What a building is for."""

    UNTOLD = 0
    HOME = auto()
    SHOP = auto()
    OFFICE = auto()
    WORKS = auto()
    SCHOOL = auto()
    COLLEGE = auto()
    HALL = auto()


class Floors(NamedTuple):
    """Areas, in tiles."""

    ground: Floats  # [x, y]
    by_role: Floats  # [role, x, y], with every storey


_HOUSES = english("house detached semidetached_house terrace bungalow cabin farm static_caravan")
_WORDS = {
    Role.HOME: english(f"{_HOUSES} residential apartments dormitory"),
    Role.SHOP: english(
        "retail supermarket mall kiosk restaurant cafe pub bar fast_food pharmacy bank "
        "marketplace fuel post_office"
    ),
    Role.OFFICE: english("office commercial hotel hospital clinic government police courthouse"),
    Role.WORKS: english("industrial warehouse factory manufacture hangar depot fire_station"),
    Role.SCHOOL: english("school kindergarten"),
    Role.COLLEGE: english("college university"),
    Role.HALL: english(
        "church cathedral chapel mosque synagogue temple place_of_worship townhall civic "
        "public library theatre cinema museum community_centre arts_centre "
        "train_station sports_hall"
    ),
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
# What a building that tells nothing is taken for. A commercial quarter has some of everything.
_ROLES_BY_USE = {
    Use.INDUSTRY: [Role.WORKS],
    Use.OFFICES: [Role.OFFICE, Role.SHOP, Role.OFFICE, Role.HOME],
    Use.SHOPS: [Role.SHOP],
    Use.SCHOOL: [Role.SCHOOL],
    Use.COLLEGE: [Role.COLLEGE],
}
_MIX = 4
_UNPEOPLED = {
    "no", "roof", "garage", "garages", "shed", "hut", "carport", "greenhouse", "service", "ruins",
    "construction", "parking", "bridge", "barn", "stable", "storage_tank", "silo", "toilets",
    "transformer_tower", "grandstand", "stadium", "houseboat",
}  # fmt: skip
_USUAL_STOREYS = dict.fromkeys(_HOUSES.split(), 2.0) | {"bungalow": 1.0, "apartments": 4.0}
_METRES_PER_STOREY, _MOST_STOREYS = 3, 60
# In tiles. A building no larger than the second stands wholly on one.
_SHED, _SMALL, _BLOCK, _TOO_LARGE_FOR_HOMES = 0.07, 0.8, 1.5, 6
_NEIGHBOURHOOD, _TALLEST_GUESS = 12, 8


def measure(extract: Extract, uses: Ints) -> Floors:
    size = len(uses)
    rings = [ring for ring in rings_with(extract, "building") if _is_peopled(ring.tags)]
    areas, middles = areas_and_middles([ring.points for ring in rings])
    roles = np.array([role_of(ring.tags) for ring in rings], int)
    by_use = np.array([np.resize(_ROLES_BY_USE.get(use, [Role.HOME]), _MIX) for use in Use])
    luck = roll(_MIX, "role", *(middles.T * 16).astype(int))
    around = values_at(uses, middles)
    around[(around == Use.UNKNOWN.value) & (abs(areas) > _TOO_LARGE_FOR_HOMES)] = Use.OFFICES
    roles = np.where(roles, roles, by_use[around, luck])
    storeys = np.array([_storeys(ring.tags) for ring in rings])
    storeys = _with_guesses(storeys, abs(areas), middles, size)
    signs = np.array([-1 if ring.is_hole else 1 for ring in rings])

    small = are_on_map(middles, size) & (abs(areas) > _SHED) & (abs(areas) <= _SMALL) & (signs > 0)
    large = (abs(areas) > _SMALL) | (signs < 0)
    floors = Floors(np.zeros((size, size)), np.zeros((len(Role), size, size)))
    x, y = middles[small].astype(int).T
    np.add.at(floors.ground, (x, y), abs(areas[small]))
    np.add.at(floors.by_role, (roles[small], x, y), abs(areas[small]) * storeys[small])
    for role in np.unique(roles[large]).tolist():
        these = np.flatnonzero(large & (roles == role))
        lines, ways = [rings[each].points for each in these], (np.sign(areas) * signs)[these]
        floors.ground[:] += coverage(lines, size, ways).clip(0, 1)
        floors.by_role[role] += coverage(lines, size, ways * storeys[these]).clip(0)
    return floors


def role_of(tags: Tags) -> Role:
    """Of a building, or of a point within one."""
    told = _ROLES.get(tags.get("amenity", "")) or _ROLES.get(tags.get("building", ""))
    if told:
        return told
    if "shop" in tags:
        return Role.SHOP
    if "office" in tags or tags.get("tourism") == "hotel":
        return Role.OFFICE
    return Role.UNTOLD


def _is_peopled(tags: Tags) -> bool:
    return tags["building"] not in _UNPEOPLED and tags.get("location") != "underground"


def _storeys(tags: Tags) -> float:
    """0 if nothing tells."""
    if "building:levels" in tags or "height" in tags:
        metres = _number(tags.get("height", "").removesuffix("m"))
        if told := _number(tags.get("building:levels", "")) or metres / _METRES_PER_STOREY:
            return min(max(told, 1), _MOST_STOREYS)
    return _USUAL_STOREYS.get(tags["building"], 0)


def _number(text: str) -> float:
    try:
        number = float(text.partition(";")[0].replace(",", "."))
    except ValueError:
        return 0
    return number if math.isfinite(number) and number > 0 else 0


def _with_guesses(storeys: Floats, areas: Floats, middles: Floats, size: int) -> Floats:
    """A small building has two storeys. Others are like their neighbours, or have three or four."""
    told = (storeys > 0) & (areas > _SMALL) & are_on_map(middles, size)
    x, y = middles[told].astype(int).T
    counts, sums = (
        mean_around(np.bincount(x * size + y, each, size**2).reshape(size, size), _NEIGHBOURHOOD)
        for each in (None, storeys[told].clip(max=_TALLEST_GUESS))
    )
    one = 1 / (2 * _NEIGHBOURHOOD + 1) ** 2
    usual = np.where(areas > _BLOCK, 4, 3)
    nearby = (values_at(sums, middles) + usual * one) / (values_at(counts, middles) + one)
    return np.where(storeys, storeys, np.where(areas > _SMALL, nearby, 2))
