"""The steps that commands share for taking roads and stops away."""

import numpy as np

from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.roads.links import across
from ttdlike.commands.roads.road_rules import broken_rule
from ttdlike.content import prices
from ttdlike.geometry.edges import (
    EDGES_OF,
    Tile,
    opposite,
)
from ttdlike.language import tr, translatable
from ttdlike.world.lookup import stops_by_tile
from ttdlike.world.state.tiles import NOBODY, Cover, Road
from ttdlike.world.state.transport import stop_row

_REMOVES = {
    Cover.BRIDGE: translatable("Removes the bridge"),
    Cover.TUNNEL: translatable("Removes the tunnel"),
}


def remove_link(plan: Plan, tile: Tile, edge: int) -> None:
    """Remove the link across an edge, and any stop, bridge or tunnel that depends on it."""
    ends = ((tile, edge), (across(plan, tile, edge), opposite(edge)))
    if not plan.state(tile).road.pieces >> edge & 1:
        return
    for end, side in ends:
        if (span := plan.state(end).span_end) and span.edge != side:
            remove_link(plan, end, span.edge)
    between_rivals = all(plan.is_rival(plan.state(end).road.owner) for end, _ in ends)
    for end, side in ends:
        state = plan.state(end)
        pieces = state.road.pieces & ~(1 << side)
        if between_rivals or not pieces:
            plan.require_not_a_rivals("road", state.road.owner, end)
        if state.cover == Cover.DEPOT:
            raise Refusal(tr("A depot needs this road. Demolish the depot first."), end)
        if state.cover == Cover.STOP:
            remove_stop(plan, end)
        if span := state.span_end:
            for inner in span.inner_tiles(end):
                plan.touch(inner)
            plan.change(end, cover=Cover.GRASS, detail=0)
            plan.side_effects += [tr(_REMOVES[state.cover])] * (end == tile)
        road = state.road._replace(pieces=pieces) if pieces else Road()
        plan.change(end, road=road, no_exit=state.no_exit & pieces)
        plan.cost += prices.REMOVE_PIECE
    for end, side in ends:
        # Half a level crossing would be a turning loop on the rails.
        if plan.state(end).cover == Cover.RAIL:
            remove_link(plan, end, opposite(side))


def clear_road(plan: Plan, tile: Tile) -> None:
    """Remove a tile's road, except for a link into a depot next to it."""
    edges = EDGES_OF[plan.state(tile).road.pieces]
    public = [edge for edge in edges if plan.state(across(plan, tile, edge)).cover != Cover.DEPOT]
    plan.require_not_a_rivals("road", plan.state(tile).road.owner, tile)
    for edge in public or edges:
        remove_link(plan, tile, edge)


def remove_stop(plan: Plan, tile: Tile) -> None:
    world = plan.world
    stop = world.cached(stops_by_tile)[tile]
    plan.require_not_a_rivals("stop", world.stops.owner.item(stop), tile)
    plan.change(tile, cover=Cover.GRASS, detail=0)
    plan.set_row(world.stops, stop, owner=NOBODY)
    plan.side_effects.append(tr("Removes stop: {stop}", stop=world.stops.title(stop)))
    plan.cost += prices.DEMOLISH
    gone = {edit.row for edit in plan.rows if edit.table is world.stops}
    for line in np.flatnonzero((world.lines.stops == stop).any(1)).tolist():
        kept = [other for other in world.lines.route_points(line) if other not in gone]
        plan.set_row(world.lines, line, stops=stop_row(kept))


def restore_junctions(plan: Plan) -> None:
    """Give a former junction the type of the road beside it, if its own now breaks a rule."""
    for tile, state in list(plan.tiles.items()):
        for edge in EDGES_OF[state.road.pieces]:
            if broken_rule(plan, tile) and not state.span_end:
                beside = plan.state(across(plan, tile, edge)).road
                plan.change(tile, road=state.road._replace(type=beside.type))
