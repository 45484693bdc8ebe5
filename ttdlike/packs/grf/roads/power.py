"""Lets OpenTTD's vehicles run on the game's road types, and the game's vehicles on OpenTTD's.

OpenTTD packs know nothing of our types, so their powered lists have to be joined to ours.
"""

from collections.abc import Mapping

from ttdlike.content.road_types import OUR_TRACK, WIRED_ROAD, RoadFlag, RoadType
from ttdlike.packs.grf.roads.stock import ELECTRIC_TRACK, ROAD

# The *home* types of the bundled buses, trolleybuses and trams, least demanding first.
_HOMES = (ROAD, WIRED_ROAD, OUR_TRACK)


def linked_power(types: Mapping[str, RoadType]) -> dict[str, set[str]]:
    """For each label, the types on which its vehicles have power."""
    power = {label: {label} for label in (*_HOMES, ELECTRIC_TRACK)}
    power |= {label: {label, *road.powered} for label, road in types.items()}
    theirs = {label for label, road in types.items() if road.from_openttd}
    wired = {WIRED_ROAD} | {label for label in theirs if _has_trolley_wires(types[label])}
    for label in wired:
        if label == WIRED_ROAD or is_for_trolleybuses(types[label]):
            power[label] |= wired
    _share(power, _electric_tracks(types))
    for label in theirs:
        if ELECTRIC_TRACK in power[label]:
            power[label] |= {OUR_TRACK}
    power[OUR_TRACK] |= power[ELECTRIC_TRACK]

    ours = types.keys() - theirs | set(_HOMES)
    for label in {*types, ELECTRIC_TRACK}:
        if home := next((home for home in _HOMES if home in power[label]), None):
            # A type's vehicles gain the other side's types on which their home's vehicles run: ours
            # gain OpenTTD's types, and OpenTTD's gain ours.
            power[label] |= power[home] & (theirs if label in ours else ours)
    return power


def is_for_trolleybuses(road: RoadType) -> bool:
    """Whether a type's vehicles need wires. The catenary flag may mean only lamps or fences."""
    runs_unwired = ROAD in (road.label, *road.powered)
    return road.has(RoadFlag.CATENARY) and not road.is_track and not runs_unwired


def _has_trolley_wires(road: RoadType) -> bool:
    return road.is_wired and not road.is_track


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
