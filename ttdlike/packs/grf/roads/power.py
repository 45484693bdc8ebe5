"""Joins the powered lists of OpenTTD's types to those of ours, of which they know nothing."""

from collections.abc import Mapping

from ttdlike.content.road_types import OUR_TRACK, WIRED_ROAD, RoadFlag, RoadType
from ttdlike.packs.grf.roads.stock import ELECTRIC_TRACK, ROAD

# The types that the bundled buses, trolleybuses and trams belong to, from the least demanding.
_HOMES = (ROAD, WIRED_ROAD, OUR_TRACK)


def linked_power(types: Mapping[str, RoadType]) -> dict[str, set[str]]:
    """For each label, the types on which its vehicles have power."""
    power = {label: {label} for label in (*_HOMES, ELECTRIC_TRACK)}
    power |= {label: {label, *road.powered} for label, road in types.items()}
    theirs = {label for label, road in types.items() if road.from_openttd}
    _share(power, _trolley_roads(types, theirs))
    _share(power, _electric_tracks(types))
    for label in theirs:
        if ELECTRIC_TRACK in power[label]:
            power[label] |= {OUR_TRACK}
    power[OUR_TRACK] |= power[ELECTRIC_TRACK]

    ours = types.keys() - theirs | set(_HOMES)
    for label in {*types, ELECTRIC_TRACK}:
        if home := next((home for home in _HOMES if home in power[label]), None):
            # Our vehicles go wherever their home's do. Theirs gain only our types.
            power[label] |= power[home] & (theirs if label in ours else ours)
    return power


def is_for_trolleybuses(road: RoadType) -> bool:
    """Catenary alone proves nothing, since packs also use it for lamps and fences."""
    runs_unwired = ROAD in (road.label, *road.powered)
    return road.has(RoadFlag.CATENARY) and not road.is_track and not runs_unwired


def _trolley_roads(types: Mapping[str, RoadType], theirs: set[str]) -> set[str]:
    return {WIRED_ROAD} | {
        road.label for road in map(types.__getitem__, theirs) if is_for_trolleybuses(road)
    }


def _electric_tracks(types: Mapping[str, RoadType]) -> set[str]:
    tracks = [road for road in types.values() if road.bare_track]
    unwired = {road.label for road in tracks if not road.has(RoadFlag.CATENARY)}
    needing_wire = {
        road.label for road in tracks if unwired.isdisjoint((road.label, *road.powered))
    }
    return {ELECTRIC_TRACK, OUR_TRACK} | needing_wire


def _share(power: dict[str, set[str]], family: set[str]) -> None:
    """Let the vehicles of each of these types run on all of them."""
    for label in family:
        power[label] |= family
