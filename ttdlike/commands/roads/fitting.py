"""Adding wire or track to a road without making the road any worse."""

from ttdlike.commands.command import Plan
from ttdlike.commands.roads.road_rules import require_room_for
from ttdlike.content.combining import is_worse, with_fitted
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import Tile
from ttdlike.world.availability import listed_types


def fitted_type(plan: Plan, tile: Tile, old: int, new: int) -> int:
    """The type for a road of type `old` that is given the wire or track of `new`.

    It is `new` itself if that loses nothing. Failing that it is a listed type that loses nothing,
    such as the wired avenue, and otherwise one that is made for the purpose.
    """
    types = plan.types
    road, fitting = types[old], types[new]
    adds_power = fitting.is_wired and not types.supports(old, new)
    if not adds_power or fitting.layers or not is_worse(fitting, road):
        return new
    ready_made = [
        index
        for index in listed_types(plan.world)
        if not is_worse(each := types[index], road)
        and (each.lanes, each.is_track) == (max(road.lanes, fitting.lanes), fitting.is_track)
        and each.has(RoadFlag.ONLY_ONE_WAY) == road.has(RoadFlag.ONLY_ONE_WAY)
        and types.supports(index, old)
        and types.supports(index, new)
    ]
    if ready_made:
        return min(ready_made, key=lambda index: types[index].cost_factor)
    plan.more_types, made = with_fitted(types, old, new)
    require_room_for(made, tile)
    return made
