"""Building bridges and tunnels. Each comes with a tile of road at both ends."""

from msgspec import field

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads import links, road_rules, roadwork
from ttdlike.commands.roads.clearing import clear_cover
from ttdlike.content import prices
from ttdlike.geometry.edges import STRAIGHTS, Tile, edge_between, neighbour, opposite
from ttdlike.geometry.slopes import edge_level, uphill_edge
from ttdlike.language import tr, translatable
from ttdlike.world.spans import MAX_BRIDGE_LEVELS, MAX_SPAN_LENGTH, Spans
from ttdlike.world.state.regulations import Regulation
from ttdlike.world.state.tiles import SPAN_ENDS, Cover, SpanEnd

_IN_THE_WAY = {
    Cover.RAIL: translatable("The rail here is in the way."),
    Cover.STOP: translatable("The stop here is in the way."),
    Cover.DEPOT: translatable("The depot here is in the way."),
}


class BuildBridge(Command, frozen=True, tag="build_bridge"):
    """A bridge with its two heads on these tiles, as low as will clear what is between."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")
    type: str
    one_way: bool = False

    def draft(self, plan: Plan) -> None:
        run = links.straight_run(plan, self.start, self.end)
        if not 2 < len(run) <= MAX_SPAN_LENGTH:
            raise Refusal(
                tr("A bridge is 3 to {most} tiles long, with its heads.", most=MAX_SPAN_LENGTH),
                self.end,
            )
        corners, edge = plan.world.tiles.corners, edge_between(run[0], run[1])
        tops = [max(corners(head)) for head in (self.start, self.end)]
        for head, outward in ((self.start, opposite(edge)), (self.end, edge)):
            if edge_level(corners(head), outward) != max(corners(head)):
                raise Refusal(tr("A bridge cannot start on land that rises towards it."), head)
        if abs(tops[0] - tops[1]) > 1:
            raise Refusal(tr("The heads of a bridge can differ by one level at most."), self.end)
        highest = max(run[1:-1], key=lambda tile: max(corners(tile)))
        level = max(*tops, max(corners(highest)) + 1)
        if level > min(tops) + 1:
            raise Refusal(tr("The land here is too high to pass under the bridge."), highest)

        for tile in run[1:-1]:
            _make_way_for_deck(plan, tile, level)
        _lay(plan, self, run, Cover.BRIDGE, (level > tops[0], level > tops[1]))
        plan.cost += prices.BRIDGE_TILE * len(run)


class BuildTunnel(Command, frozen=True, tag="build_tunnel"):
    """A level tunnel into the slope at a tile, out to where the hill comes down again."""

    at: Tile
    type: str
    one_way: bool = False

    def draft(self, plan: Plan) -> None:
        tiles, run = plan.world.tiles, [self.at]
        plan.require_on_map(self.at)
        level, edge = min(tiles.corners(self.at)), uphill_edge(tiles.corners(self.at))
        if edge is None:
            raise Refusal(tr("A tunnel starts on a plain slope, facing into the hill."), self.at)
        while len(run) == 1 or min(tiles.corners(run[-1])) > level:
            run.append(neighbour(run[-1], edge))
            if len(run) > MAX_SPAN_LENGTH or not tiles.contains(run[-1]):
                raise Refusal(
                    tr("The hill does not come down within {most} tiles.", most=len(run) - 1),
                    self.at,
                )
        if uphill_edge(tiles.corners(run[-1])) != opposite(edge):
            raise Refusal(
                tr("The tunnel would come out here, where the slope is not plain."), run[-1]
            )
        if len(run) == 2:
            raise Refusal(tr("This ridge is too narrow for a tunnel. Level it instead."), self.at)
        for tile in run[1:-1]:
            if tile in plan.world.cached(Spans).under or plan.state(tile).cover == Cover.TUNNEL:
                raise Refusal(tr("Another tunnel is in the way."), tile)
        _lay(plan, self, run, Cover.TUNNEL)
        plan.cost += prices.TUNNEL_TILE * len(run)


def _make_way_for_deck(plan: Plan, tile: Tile, level: int) -> None:
    road, _, cover, *_ = plan.state(tile)
    if tile in plan.world.cached(Spans).over or cover in SPAN_ENDS:
        raise Refusal(tr("Another bridge or a tunnel mouth is in the way."), tile)
    is_drive_in = cover == Cover.STOP and road.pieces not in STRAIGHTS
    if is_drive_in or cover in (Cover.BUILDING, Cover.DEPOT, Cover.SUBSTATION):
        raise Refusal(tr("A bridge cannot pass over a building."), tile)
    if level - min(plan.world.tiles.corners(tile)) > MAX_BRIDGE_LEVELS:
        raise Refusal(
            tr("A bridge can be at most {most} levels high.", most=MAX_BRIDGE_LEVELS), tile
        )
    if cover == Cover.TREES:
        clear_cover(plan, tile)


def _lay(
    plan: Plan,
    command: BuildBridge | BuildTunnel,
    run: list[Tile],
    cover: Cover,
    ramps: tuple[bool, bool] = (False, False),
) -> None:
    road_type, edge = plan.road_type(command.type), edge_between(run[0], run[1])
    ends = list(zip((run[0], run[-1]), (edge, opposite(edge)), ramps, strict=True))
    for tile, inward, _ in ends:
        state, spans = plan.state(tile), plan.world.cached(Spans)
        if state.road.pieces & ~(1 << opposite(inward)):
            raise Refusal(
                tr("The road here is in the way. Only a dead end can be carried on."), tile
            )
        if state.cover in _IN_THE_WAY:
            raise Refusal(tr(_IN_THE_WAY[state.cover]), tile)
        plan.require_not_a_rivals("road", state.road.owner, tile)
        if tile in spans.over or (cover == Cover.TUNNEL and tile in spans.under):
            raise Refusal(tr("Another bridge or tunnel is in the way."), tile)

    roadwork.join(plan, neighbour(run[0], opposite(edge)), edge, road_type, command.one_way)
    roadwork.join(plan, run[-1], edge, road_type, command.one_way)
    # An end that was already a road may have kept a better type, and a span has only one.
    # It has only one access too.
    types = [plan.state(tile).road.type for tile, *_ in ends]
    shared = road_rules.shared_type(plan, run[-1], *types)
    rules = Regulation(max(plan.state(tile).regulation.access for tile, *_ in ends))
    for tile, inward, ramp in ends:
        plan.change(tile, regulation=rules)
        road = plan.state(tile).road
        road = road._replace(pieces=road.pieces | 1 << inward, owner=plan.company, type=shared)
        plan.change(tile, road=road, cover=cover, detail=SpanEnd(inward, ramp, len(run) - 1).pack())
    for tile in run:
        plan.touch(tile)
    plan.cost += 2 * (len(run) - 1) * roadwork.piece_price(plan.types[shared])
    roadwork.join(plan, run[0], edge, shared, command.one_way)
    road_rules.finish(plan)
