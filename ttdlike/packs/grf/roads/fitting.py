"""Fits OpenTTD's road types in with the game's own: their power, ratings and use by towns."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from ttdlike.content.road_types import OUR_TRACK, WIRED_ROAD, RoadFlag, RoadType
from ttdlike.packs.grf.roads.power import linked_power
from ttdlike.packs.grf.roads.stock import ELECTRIC_TRACK, ROAD

# A rating rises with the speed limit. Tarmac's speed gets tarmac's rating, and no limit at all gets
# a highway's.
_TARMAC_RATING, _TARMAC_KMH, _TOP_RATING = 0x80, 60, 0xA0
_FOR_WIRES = 8


def fitted(types: Mapping[str, RoadType], unrated: Collection[str]) -> dict[str, RoadType]:
    if not any(road.from_openttd for road in types.values()):
        return dict(types)
    power, fit = linked_power(types), {}
    for label, road in types.items():
        gained = (other for other in types if other in power[label] and other != label)
        kept = (other for other in road.powered if other in types)
        road = replace(
            road,
            powered=tuple(dict.fromkeys((*kept, *gained))),
            requires=tuple(in_play(other, types) for other in road.requires),
        )
        if label in unrated:
            road = replace(road, rating=_rating(road) + _FOR_WIRES * (label in power[WIRED_ROAD]))
        if road.from_openttd and label not in power[ROAD]:
            # A town's cars must be able to use its streets.
            road = replace(road, flags=road.flags & ~RoadFlag.TOWNS_BUILD.value)
        fit[label] = road
    return fit


def in_play(label: str, types: Collection[str]) -> str:
    """The label to use: our tram track stands in for OpenTTD's, unless a pack defines that."""
    stands_in = label == ELECTRIC_TRACK and label not in types and OUR_TRACK in types
    return OUR_TRACK if stands_in else label


def _rating(road: RoadType) -> int:
    if not road.speed_limit:
        return _TOP_RATING
    return min(_TARMAC_RATING + (road.speed_limit // 2 - _TARMAC_KMH) // 2, _TOP_RATING - 1)
