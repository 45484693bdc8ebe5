"""The steps that road commands share: joining tiles, parting them, and checking the result."""

from itertools import pairwise

import numpy as np

from ttdlike.commands.command import Plan, Refusal
from ttdlike.content import prices
from ttdlike.content.buildings import BUILDINGS
from ttdlike.content.road_types import RoadFlag, RoadType
from ttdlike.geometry.edges import (
    EDGES_OF,
    STRAIGHTS,
    Tile,
    edge_between,
    is_junction,
    neighbour,
    opposite,
)
from ttdlike.geometry.slopes import edge_level, road_surface
from ttdlike.world.availability import buildable_types
from ttdlike.world.lookup import stops_by_tile
from ttdlike.world.tables import MAX_STOPS_PER_LINE
from ttdlike.world.tiles import NOBODY, SPAN_ENDS, Cover, Road, building_kind


def straight_run(plan: Plan, start: Tile, end: Tile) -> list[Tile]:
    xs, ys = plan.area(start, end)
    if start[0] != end[0] and start[1] != end[1]:
        raise Refusal("Roads run straight along x or y, not diagonally.", end)
    run = [(x, y) for x in range(xs.start, xs.stop) for y in range(ys.start, ys.stop)]
    return run if run[0] == start else run[::-1]


def across(plan: Plan, tile: Tile, edge: int) -> Tile:
    """The tile that a link across an edge leads to: the next, or the far end of a span."""
    end = plan.state(tile).span_end
    return end.other_end(tile) if end and end.edge == edge else neighbour(tile, edge)


def links_along(plan: Plan, run: list[Tile]) -> list[tuple[Tile, int]]:
    """(tile, edge) for each link of a run, which takes any bridge or tunnel that it comes to."""
    links, spanned = [], set()
    for tile, onward in pairwise(run):
        if tile not in spanned:
            links.append((tile, edge := edge_between(tile, onward)))
            if (end := plan.state(tile).span_end) and end.edge == edge:
                spanned.update(end.inner_tiles(tile))
    return links


def join(plan: Plan, tile: Tile, edge: int, road_type: int, one_way: bool = False) -> None:
    """Link a tile's centre to that of the tile across an edge."""
    onward = across(plan, tile, edge)
    here, there = plan.state(tile), plan.state(onward)
    if across(plan, onward, opposite(edge)) != tile:
        raise Refusal(f"A {there.cover.name.lower()} is in the way.", onward)
    _add_piece(plan, tile, edge, road_type)
    _add_piece(plan, onward, opposite(edge), road_type)

    ahead = here.no_exit & ~(1 << edge)
    back = there.no_exit & ~(1 << opposite(edge)) | one_way << opposite(edge)
    redirected = here.road.pieces >> edge & 1 and (ahead, back) != (here.no_exit, there.no_exit)
    if redirected and (plan.is_rival(here.road.owner) or plan.is_rival(there.road.owner)):
        raise Refusal("Only its owner may change which way this road runs.", tile)
    if one_way and any(
        s.cover in (Cover.DEPOT, Cover.STOP) and s.road.pieces not in STRAIGHTS
        for s in (here, there)
    ):
        raise Refusal("Vehicles must be able to enter and leave a depot or station.", onward)
    plan.change(tile, no_exit=ahead)
    plan.change(onward, no_exit=back)


def part(plan: Plan, tile: Tile, edge: int) -> None:
    """Remove the link across an edge, and any stop, bridge or tunnel that depends on it."""
    ends = ((tile, edge), (across(plan, tile, edge), opposite(edge)))
    if not plan.state(tile).road.pieces >> edge & 1:
        return
    for end, side in ends:
        if (span := plan.state(end).span_end) and span.edge != side:
            part(plan, end, span.edge)
    rivals = [plan.is_rival(plan.state(end).road.owner) for end, _ in ends]
    for (end, side), rival in zip(ends, rivals, strict=True):
        state = plan.state(end)
        pieces = state.road.pieces & ~(1 << side)
        if all(rivals) or (rival and not pieces):
            raise Refusal(f"This road belongs to company {state.road.owner}.", end)
        if state.cover == Cover.DEPOT:
            raise Refusal("A depot needs this road. Demolish the depot first.", end)
        if state.cover == Cover.STOP:
            remove_stop(plan, end)
        if span := state.span_end:
            for inner in span.inner_tiles(end):
                plan.touch(inner)
            plan.change(end, cover=Cover.GRASS, detail=0)
            plan.side_effects += [f"Removes the {state.cover.name.lower()}"] * (end == tile)
        road = state.road._replace(pieces=pieces) if pieces else Road()
        plan.change(end, road=road, no_exit=state.no_exit & pieces)
        plan.cost += prices.REMOVE_PIECE
    for end, side in ends:
        # Half a level crossing would be a turning loop on the rails.
        if plan.state(end).cover == Cover.RAIL:
            part(plan, end, opposite(side))


def clear_road(plan: Plan, tile: Tile) -> None:
    """Remove a tile's road, but for any way into a depot next to it."""
    edges = EDGES_OF[plan.state(tile).road.pieces]
    public = [edge for edge in edges if plan.state(across(plan, tile, edge)).cover != Cover.DEPOT]
    if plan.is_rival(owner := plan.state(tile).road.owner):
        raise Refusal(f"This road belongs to company {owner}.", tile)
    for edge in public or edges:
        part(plan, tile, edge)


def remove_stop(plan: Plan, tile: Tile) -> None:
    world = plan.world
    stop = world.cached(stops_by_tile)[tile]
    if plan.is_rival(owner := world.stops.owner.item(stop)):
        raise Refusal(f"This stop belongs to company {owner}.", tile)
    plan.change(tile, cover=Cover.GRASS, detail=0)
    plan.set_row(world.stops, stop, owner=NOBODY)
    plan.side_effects.append(f"Removes stop: {world.stops.title(stop)}")
    plan.cost += prices.DEMOLISH
    gone = {edit.row for edit in plan.rows if edit.table is world.stops}
    for line in np.flatnonzero((world.lines.stops == stop).any(1)).tolist():
        kept = [other for other in world.lines.stop_list(line) if other not in gone]
        plan.set_row(world.lines, line, stops=padded(kept))


def padded(stops: list[int]) -> list[int]:
    return stops + [0] * (MAX_STOPS_PER_LINE - len(stops))


def piece_price(road_type: RoadType) -> int:
    return prices.ROAD_PIECE * road_type.cost_factor


def finish(plan: Plan) -> None:
    """Once all its pieces are laid, check a plan's roads and add the price of foundations."""
    tiles = plan.world.tiles
    for tile, state in plan.tiles.items():
        if state == tiles.get(tile) or not state.road.pieces:
            continue
        if fault := _broken_rule(plan, tile):
            raise Refusal(f"{plan.world.road_types[state.road.type].title} {fault}.", tile)
        land = tiles.corners(tile)
        if tiles.surface(tile) == land != road_surface(land, state.road.pieces):
            plan.cost += prices.FOUNDATION


def restore_junctions(plan: Plan) -> None:
    """Give a tile that is no longer a junction its street's type, if its own now breaks a rule."""
    for tile, state in list(plan.tiles.items()):
        for edge in EDGES_OF[state.road.pieces]:
            if _broken_rule(plan, tile) and not state.span_end:
                beside = plan.state(across(plan, tile, edge)).road
                plan.change(tile, road=state.road._replace(type=beside.type))


def _broken_rule(plan: Plan, tile: Tile) -> str:
    state = plan.state(tile)
    road_type = plan.world.road_types[state.road.type]
    through = state.road.pieces in STRAIGHTS
    if state.cover == Cover.STOP and through and road_type.has(RoadFlag.NO_DRIVE_THROUGH_STOPS):
        return "cannot have a stop"
    if state.cover == Cover.STOP and not through and road_type.has(RoadFlag.NO_DRIVE_IN_STOPS):
        return "cannot have a drive-in stop"
    if state.cover == Cover.RAIL and road_type.has(RoadFlag.NO_LEVEL_CROSSINGS):
        return "cannot have a level crossing. Build a bridge"
    if state.cover == Cover.RAIL and not through:
        return "cannot end on the railway"
    if is_junction(state.road.pieces):
        return ""  # it is shared with a road that has rules of its own
    one_way = state.no_exit or any(
        plan.state(across(plan, tile, edge)).no_exit >> opposite(edge) & 1
        for edge in EDGES_OF[state.road.pieces]
    )
    if one_way:
        return "cannot be one-way" if road_type.has(RoadFlag.NEVER_ONE_WAY) else ""
    return "must be one-way" if road_type.has(RoadFlag.ONLY_ONE_WAY) else ""


def who_would_lose(plan: Plan, old: int, new: int) -> str:
    """Why `new` cannot stand in for `old`, and a type that could for both."""
    world, types = plan.world, plan.world.road_types
    names = dict.fromkeys(road.news_text or road.title for road in types.losers(old, new))
    text = f"No {' or '.join(names)} could use {types[new].title.lower()}."
    rating = max(types[old].rating, types[new].rating)
    both = [
        index
        for index in buildable_types(world)
        if types[index].rating >= rating
        and types.supports(index, old)
        and types.supports(index, new)
    ]
    if both:
        cheapest = min(both, key=lambda index: types[index].cost_factor)
        text += f" {types[cheapest].title} would serve both."
    return text


def shared_type(plan: Plan, tile: Tile, existing: int, built: int) -> int:
    """The type of a tile that two roads share."""
    winner, loser = plan.world.road_types.at_junction(existing, built)
    if not plan.world.road_types.supports(winner, loser):
        raise Refusal(who_would_lose(plan, loser, winner), tile)
    return winner


def retype(plan: Plan, tile: Tile, road_type: int, owner: int) -> None:
    """Lay a tile's road afresh. At the end of a bridge or tunnel, that is the whole of it."""
    state = plan.state(tile)
    road, pieces = Road(state.road.pieces, owner, road_type), state.road.pieces.bit_count()
    plan.change(tile, road=road)
    if end := state.span_end:
        plan.change(end.other_end(tile), road=road)
        for inner in end.inner_tiles(tile):
            plan.touch(inner)
        pieces *= end.distance + 1
    plan.cost += pieces * piece_price(plan.world.road_types[road_type])


def _add_piece(plan: Plan, tile: Tile, edge: int, built: int) -> None:
    old = plan.state(tile).road
    road_type = shared_type(plan, tile, old.type, built) if old.pieces else built
    if old.pieces and road_type != old.type:
        retype(plan, tile, road_type, old.owner)
    if (pieces := old.pieces | 1 << edge) != old.pieces:
        _make_way(plan, tile, pieces, edge)
        plan.cost += piece_price(plan.world.road_types[road_type])
    plan.change(tile, road=Road(pieces, old.owner or plan.company, road_type))


def _make_way(plan: Plan, tile: Tile, pieces: int, edge: int) -> None:
    state, corners = plan.state(tile), plan.world.tiles.corners(tile)
    if edge_level(corners, edge) == 0:
        raise Refusal("Roads cannot run into water.", tile)
    if state.cover == Cover.BUILDING:
        title = BUILDINGS[building_kind(state.detail)].title
        raise Refusal(f"{title} in the way. Demolish it first.", tile)
    if state.cover in (Cover.DEPOT, *SPAN_ENDS):
        raise Refusal(f"A {state.cover.name.lower()} is in the way.", tile)
    if state.cover == Cover.STOP:
        raise Refusal("A stop is in the way. Demolish it first.", tile)
    if state.cover == Cover.RAIL:
        if state.detail not in STRAIGHTS or pieces & state.detail:
            raise Refusal(
                "A road can cross the railway only where it is straight, at a right angle.", tile
            )
        if road_surface(corners, pieces | state.detail) is None:
            raise Refusal("A level crossing needs level ground.", tile)
    if road_surface(corners, pieces) is None:
        raise Refusal("A road cannot bend or branch on this slope.", tile)
    if state.cover in (Cover.TREES, Cover.FIELD):
        plan.change(tile, cover=Cover.GRASS, detail=0)
        plan.cost += prices.CLEAR_TILE
