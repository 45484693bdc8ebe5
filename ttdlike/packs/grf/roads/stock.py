"""The road types that OpenTTD's packs assume exist, and the defaults for their new types."""

from msgspec.structs import replace

from ttdlike.content.road_types import WIRED_ROAD, RoadFlag, RoadType, RoadTypes
from ttdlike.language import tr, translatable

ROAD, ELECTRIC_TRACK = "ROAD", "ELRL"

TRACK_FLAGS = (RoadFlag.NO_TURNING_OR_OVERTAKING | RoadFlag.NO_DRIVE_IN_STOPS).value


def new_road(label: str) -> RoadType:
    return RoadType(label, tr("Road"), from_openttd=True)


def new_track(label: str) -> RoadType:
    plain = replace(new_road(label), name=tr("Tramway"), bare_track=True, flags=TRACK_FLAGS)
    return replace(plain, cost_factor=16, upkeep_factor=24)


STOCK = {
    ROAD: replace(new_road(ROAD), flags=RoadFlag.TOWNS_BUILD.value, powered=(WIRED_ROAD,)),
    ELECTRIC_TRACK: replace(new_track(ELECTRIC_TRACK), flags=TRACK_FLAGS | RoadFlag.CATENARY.value),
    WIRED_ROAD: replace(
        new_road(WIRED_ROAD), name=translatable("Wired road"), flags=RoadFlag.CATENARY.value
    ),
}


def type_called(label: str, types: RoadTypes) -> RoadType | None:
    """A stock label names its type even where the game has none, and beats an alternate."""
    index = types.find(label)
    road = None if index is None else types[index]
    return road if road and road.label == label else STOCK.get(label, road)
