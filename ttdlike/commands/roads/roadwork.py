"""The steps that commands share for laying road."""

from ttdlike.commands.command import Plan, Refusal
from ttdlike.commands.roads.fitting import fitted_type
from ttdlike.commands.roads.links import across
from ttdlike.commands.roads.road_rules import shared_type
from ttdlike.content import prices
from ttdlike.content.combining import is_slower
from ttdlike.content.road_types import RoadType
from ttdlike.geometry.edges import (
    STRAIGHTS,
    Tile,
    opposite,
)
from ttdlike.geometry.slopes import edge_level, road_surface
from ttdlike.language import tr, translatable
from ttdlike.world.lookup import building_at
from ttdlike.world.state.regulations import Access
from ttdlike.world.state.tiles import Cover, Road

_IN_THE_WAY = {
    Cover.BRIDGE: translatable("A bridge is in the way."),
    Cover.TUNNEL: translatable("A tunnel is in the way."),
    Cover.DEPOT: translatable("A depot is in the way."),
    Cover.SUBSTATION: translatable("A substation is in the way."),
}


def join(plan: Plan, tile: Tile, edge: int, road_type: int, one_way: bool = False) -> None:
    """Link a tile's centre to that of the tile across an edge."""
    onward = across(plan, tile, edge)
    here, there = plan.state(tile), plan.state(onward)
    if across(plan, onward, opposite(edge)) != tile:
        raise Refusal(tr(_IN_THE_WAY[there.cover]), onward)
    _add_piece(plan, tile, edge, road_type)
    _add_piece(plan, onward, opposite(edge), road_type)

    ahead = here.no_exit & ~(1 << edge)
    back = there.no_exit & ~(1 << opposite(edge)) | one_way << opposite(edge)
    redirected = here.road.pieces >> edge & 1 and (ahead, back) != (here.no_exit, there.no_exit)
    if redirected and (plan.is_rival(here.road.owner) or plan.is_rival(there.road.owner)):
        raise Refusal(tr("Only its owner may change which way this road runs."), tile)
    if one_way and any(
        s.cover in (Cover.DEPOT, Cover.STOP) and s.road.pieces not in STRAIGHTS
        for s in (here, there)
    ):
        raise Refusal(tr("Vehicles must be able to enter and leave a depot or station."), onward)
    plan.change(tile, no_exit=ahead)
    plan.change(onward, no_exit=back)


def retype(plan: Plan, tile: Tile, road_type: int, owner: int) -> None:
    """Change the type of a tile's road. At the end of a bridge or tunnel, change the whole span."""
    state = plan.state(tile)
    road, pieces = Road(state.road.pieces, owner, road_type), state.road.pieces.bit_count()
    plan.change(tile, road=road)
    if end := state.span_end:
        plan.change(end.other_end(tile), road=road)
        for inner in end.inner_tiles(tile):
            plan.touch(inner)
        pieces *= end.distance + 1
    new = plan.types[road_type]
    plan.cost += pieces * piece_price(new)
    warning = tr("Lowers a speed limit to {speed:g} km/h", speed=new.speed_limit / 2)
    if is_slower(new, plan.types[state.road.type]) and warning not in plan.side_effects:
        plan.side_effects.append(warning)


def piece_price(road_type: RoadType) -> int:
    return prices.ROAD_PIECE * road_type.cost_factor


def _add_piece(plan: Plan, tile: Tile, edge: int, built: int) -> None:
    old = plan.state(tile).road
    road_type = shared_type(plan, tile, old.type, built) if old.pieces else built
    # Building along a road adds wire or track to it. A pack's own road is laid as it is chosen.
    along = old.pieces >> edge & 1 and not plan.types[built].from_openttd
    # A side road is fitted likewise where it would narrow a junction that has a bus lane.
    if road_type == built and (along or plan.state(tile).regulation.access == Access.BUS_LANE):
        road_type = fitted_type(plan, tile, old.type, built)
    if old.pieces and road_type != old.type:
        retype(plan, tile, road_type, old.owner)
    if (pieces := old.pieces | 1 << edge) != old.pieces:
        _make_way(plan, tile, pieces, edge)
        plan.cost += piece_price(plan.types[road_type])
    plan.change(tile, road=Road(pieces, old.owner or plan.company, road_type))


def _make_way(plan: Plan, tile: Tile, pieces: int, edge: int) -> None:
    state, corners = plan.state(tile), plan.world.tiles.corners(tile)
    if edge_level(corners, edge) == 0:
        raise Refusal(tr("Roads cannot run into water."), tile)
    if state.cover == Cover.BUILDING:
        building = tr(building_at(plan.world, tile).title)
        raise Refusal(tr("{building} in the way. Demolish it first.", building=building), tile)
    if state.cover in _IN_THE_WAY:
        raise Refusal(tr(_IN_THE_WAY[state.cover]), tile)
    if state.cover == Cover.STOP:
        raise Refusal(tr("A stop is in the way. Demolish it first."), tile)
    if state.cover == Cover.RAIL:
        if state.detail not in STRAIGHTS or pieces & state.detail:
            raise Refusal(
                tr("A road can cross the railway only where it is straight, at a right angle."),
                tile,
            )
        if road_surface(corners, pieces | state.detail) is None:
            raise Refusal(tr("A level crossing needs level ground."), tile)
    if road_surface(corners, pieces) is None:
        raise Refusal(tr("A road cannot bend or branch on this slope."), tile)
    if state.cover in (Cover.TREES, Cover.FIELD):
        plan.change(tile, cover=Cover.GRASS, detail=0)
        plan.cost += prices.CLEAR_TILE
