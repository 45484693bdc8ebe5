"""The rules that a road must satisfy, and the messages that explain a refusal."""

from functools import reduce

from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.regulation_upkeep import is_four_lane, surviving
from ttdlike.commands.roads.links import across
from ttdlike.content import prices
from ttdlike.content.combining import shared_layers, with_combined
from ttdlike.content.road_types import MAX_ROAD_TYPES, RoadFlag
from ttdlike.geometry.edges import (
    EDGES_OF,
    STRAIGHTS,
    Tile,
    is_junction,
    opposite,
)
from ttdlike.geometry.slopes import road_surface
from ttdlike.language import mid_sentence, tr, translatable
from ttdlike.world.availability import listed_types
from ttdlike.world.state.tiles import TOWN, Cover


def finish(plan: Plan) -> None:
    """Once all its pieces are laid, check a plan's roads and add the price of foundations."""
    tiles = plan.world.tiles
    for tile, state in plan.tiles.items():
        if state == tiles.get(tile) or not state.road.pieces:
            continue
        if fault := broken_rule(plan, tile):
            raise Refusal(tr(fault, road=plan.types[state.road.type].title), tile)
        if plan.company == TOWN and surviving(plan.types, state) != state.regulation:
            raise Refusal(tr("A town may not build over a bus lane."), tile)
        district = tiles.district.item(tile)
        if plan.types[state.road.type].is_wired and plan.world.districts.no_wires[district]:
            name = plan.world.districts.title(district)
            raise Refusal(
                tr("No wire may hang in {name}. Battery trolleybuses can cross it.", name=name),
                tile,
            )
        land = tiles.corners(tile)
        if tiles.surface(tile) == land != road_surface(land, state.road.pieces):
            plan.cost += prices.FOUNDATION


def broken_rule(plan: Plan, tile: Tile) -> str:
    """A text to translate, with a blank for the road type; empty if no rule is broken."""
    state = plan.state(tile)
    road_type = plan.types[state.road.type]
    through = state.road.pieces in STRAIGHTS
    if state.cover == Cover.STOP and through and road_type.has(RoadFlag.NO_DRIVE_THROUGH_STOPS):
        return translatable("{road} cannot have a stop.")
    if state.cover == Cover.STOP and not through and road_type.has(RoadFlag.NO_DRIVE_IN_STOPS):
        return translatable("{road} cannot have a drive-in stop.")
    if state.cover == Cover.RAIL and road_type.has(RoadFlag.NO_LEVEL_CROSSINGS):
        return translatable("{road} cannot have a level crossing. Build a bridge.")
    if state.cover == Cover.RAIL and not through:
        return translatable("{road} cannot end on the railway.")
    if is_junction(state.road.pieces):
        return ""  # a junction is shared with another road, so one-way rules do not apply
    one_way = state.no_exit or any(
        plan.state(across(plan, tile, edge)).no_exit >> opposite(edge) & 1
        for edge in EDGES_OF[state.road.pieces]
    )
    if one_way:
        return (
            translatable("{road} cannot be one-way.")
            if road_type.has(RoadFlag.NEVER_ONE_WAY)
            else ""
        )
    return translatable("{road} must be one-way.") if road_type.has(RoadFlag.ONLY_ONE_WAY) else ""


def shared_type(plan: Plan, tile: Tile, existing: int, built: int) -> int:
    """The type of a tile that two roads share."""
    match shared_layers(plan.types, existing, built):
        case [only]:
            return _as_wide_as_both(plan, only, built if only == existing else existing)
        case [road, track]:
            plan.more_types, both = with_combined(plan.types, road, track)
            require_room_for(both, tile)
            return both
    winner, loser = plan.types.at_junction(existing, built)
    raise Refusal(who_would_lose(plan, loser, winner), tile)


def _as_wide_as_both(plan: Plan, winner: int, loser: int) -> int:
    """A wired street would otherwise pinch the avenue that it crosses to one lane each way."""
    types = plan.types
    if not is_four_lane(types[loser]) or types[winner].lanes > 1:
        return winner
    wider = [
        index
        for index in listed_types(plan.world)
        if is_four_lane(types[index])
        and types[index].rating >= types[winner].rating
        and types.supports(index, winner)
        and types.supports(index, loser)
    ]
    return min(wider, key=lambda index: types[index].cost_factor, default=winner)


def require_room_for(road_type: int, tile: Tile) -> None:
    if road_type >= MAX_ROAD_TYPES:
        raise Refusal(
            tr("A game has at most {most} road types and mixes.", most=MAX_ROAD_TYPES), tile
        )


def who_would_lose(plan: Plan, old: int, new: int) -> str:
    """Say which vehicles could not use `new` in place of `old`, and suggest a type for both."""
    world, types = plan.world, plan.types
    names = dict.fromkeys(tr(road.news_text) or road.title for road in types.losers(old, new))
    users = (
        reduce(lambda one, other: tr("{one} or {other}", one=one, other=other), names)
        if names
        else ""
    )
    text = tr("No {users} could use {road}.", users=users, road=mid_sentence(types[new].title))
    rating = max(types[old].rating, types[new].rating)
    both = [
        index
        for index in listed_types(world)
        if types[index].rating >= rating
        and types.supports(index, old)
        and types.supports(index, new)
    ]
    if both:
        cheapest = min(both, key=lambda index: types[index].cost_factor)
        text += " " + tr("{road} would serve both.", road=types[cheapest].title)
    return text
