"""Traffic rules outlast roadwork, except those that the road can no longer hold."""

from ttdlike.content.road_types import RoadFlag, RoadType, RoadTypes
from ttdlike.geometry.edges import is_junction
from ttdlike.language import tr
from ttdlike.world.state.regulations import Access, Regulation
from ttdlike.world.state.tiles import Road, TileState


def is_four_lane(road_type: RoadType) -> bool:
    return road_type.lanes == 2 and not road_type.has(RoadFlag.ONLY_ONE_WAY)


def has_room_for_bus_lane(types: RoadTypes, road: Road) -> bool:
    """A junction is shared with another road, so it may have a highway's type."""
    road_type = types[road.type]
    return road_type.lanes == 2 if is_junction(road.pieces) else is_four_lane(road_type)


def surviving(types: RoadTypes, state: TileState) -> Regulation:
    """As much of a tile's regulation as applies to its road."""
    road, rules = state.road, state.regulation
    if not road.pieces:
        return Regulation()
    if rules.access == Access.BUS_LANE and not has_room_for_bus_lane(types, road):
        rules = rules._replace(access=Access.ALL)
    return rules if is_junction(road.pieces) else Regulation(rules.access)


def losses(types: RoadTypes, state: TileState) -> list[str]:
    """What a player should be told is lost from a road that stays."""
    rules, kept = state.regulation, surviving(types, state)
    lost = {
        tr("Removes a bus lane"): rules.access != kept.access,
        tr("Removes traffic signals"): rules.has_signals != kept.has_signals,
    }
    return [text for text, is_lost in lost.items() if is_lost and state.road.pieces]
