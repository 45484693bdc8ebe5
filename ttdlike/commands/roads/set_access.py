from typing import Literal, TypeAlias

from msgspec import field

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.regulation_upkeep import has_room_for_bus_lane, is_four_lane
from ttdlike.commands.roads import links, road_rules, span_middles
from ttdlike.commands.roads.convert_road import convert
from ttdlike.content import prices
from ttdlike.geometry.edges import EDGES_OF, STRAIGHTS, Tile, is_junction
from ttdlike.language import mid_sentence, tr
from ttdlike.world.availability import listed_types
from ttdlike.world.state.regulations import Access
from ttdlike.world.state.tiles import Cover, TileState

AccessName: TypeAlias = Literal["all", "bus_lane", "transit_only"]

TILE_PRICES = {
    Access.ALL: prices.LIFT_ACCESS_TILE,
    Access.BUS_LANE: prices.BUS_LANE_TILE,
    Access.TRANSIT_ONLY: prices.TRANSIT_ONLY_TILE,
}


class SetAccess(Command, frozen=True, tag="set_access"):
    """Choose who may use a straight stretch of road, or one tile of any shape."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")
    access: AccessName
    widen: bool = False  # whether to pay to convert road that is too narrow for a bus lane

    def draft(self, plan: Plan) -> None:
        access, street = Access[self.access.upper()], self._street(plan)
        if self.widen and access == Access.BUS_LANE:
            _widen(plan, street)
        refusals = {tile: why for tile in street if (why := _refusal(plan, tile, access))}
        for tile, refusal in refusals.items():
            # A junction may be the cross street's, so one that cannot be marked is passed over.
            if not is_junction(plan.state(tile).road.pieces) or len(refusals) == len(street):
                raise refusal
        for tile in street:
            if tile not in refusals and not self._is_kept_for_cross_street(plan, tile, access):
                _mark(plan, tile, access)

    def _street(self, plan: Plan) -> list[Tile]:
        """The tiles that store the stretch's road. A span has only its two ends."""
        run, tiles = links.straight_run(plan, self.start, self.end), [self.start]
        if not plan.state(self.start).road.pieces:
            raise _no_road(plan, self.start)
        for tile, edge in links.links_along(plan, run):
            onward = links.across(plan, tile, edge)
            if not plan.state(onward).road.pieces:
                raise _no_road(plan, onward)
            if not plan.state(tile).road.pieces >> edge & 1:
                raise Refusal(tr("The road does not run straight on from here."), tile)
            tiles.append(onward)
        if not (street := [tile for tile in tiles if not _is_forecourt(plan.state(tile))]):
            raise Refusal(tr("A depot or a drive-in stop is not a street."), self.start)
        return street

    def _is_kept_for_cross_street(self, plan: Plan, tile: Tile, access: Access) -> bool:
        """A junction holds one access, and keeps a stricter one that the street across it has."""
        state = plan.state(tile)
        if self.start == self.end or not is_junction(state.road.pieces):
            return False
        crossing = state.road.pieces & STRAIGHTS[self.start[0] == self.end[0]]
        arms = (plan.state(links.across(plan, tile, edge)) for edge in EDGES_OF[crossing])
        held = state.regulation.access
        return held > access and any(arm.regulation.access == held for arm in arms)


def _no_road(plan: Plan, tile: Tile) -> Refusal:
    area = plan.area(tile, tile)
    return Refusal(span_middles.with_advice(tr("There is no road here."), plan, area, "mark"), tile)


def _is_forecourt(state: TileState) -> bool:
    return state.cover in (Cover.DEPOT, Cover.STOP) and state.road.pieces not in STRAIGHTS


def _refusal(plan: Plan, tile: Tile, access: Access) -> Refusal | None:
    road = plan.state(tile).road
    if plan.is_rival(road.owner):
        return Refusal(tr("This road belongs to company {company}.", company=road.owner), tile)
    if access != Access.BUS_LANE or has_room_for_bus_lane(plan.types, road):
        return None
    reason = tr("A bus lane needs a road with two lanes each way.")
    if (wider := _wider_type(plan, road.type)) is None:
        advice = tr("{road} cannot be widened.", road=plan.types[road.type].title)
    else:
        advice = tr("Convert this to {road} first.", road=mid_sentence(plan.types[wider].title))
    return Refusal(f"{reason} {advice}", tile)


def _wider_type(plan: Plan, old: int) -> int | None:
    """The cheapest four-lane type that carries all that `old` does. A highway has none."""
    types = plan.types
    fitting = [
        index
        for index in listed_types(plan.world)
        if is_four_lane(types[index]) and types[old].lanes < 2 and types.supports(index, old)
    ]
    return min(fitting, key=lambda index: types[index].cost_factor, default=None)


def _widen(plan: Plan, street: list[Tile]) -> None:
    for tile in street:
        road = plan.state(tile).road
        if not plan.is_rival(road.owner) and (wider := _wider_type(plan, road.type)) is not None:
            convert(plan, tile, wider)
    road_rules.finish(plan)
    plan.side_effects += [tr("Widens the street to four lanes")] * bool(plan.tiles)


def _mark(plan: Plan, tile: Tile, access: Access) -> None:
    """At the end of a bridge or tunnel, mark the whole span."""
    state = plan.state(tile)
    if state.regulation.access == access:
        return
    plan.change(tile, regulation=state.regulation._replace(access=access))
    plan.cost += TILE_PRICES[access]
    if end := state.span_end:
        plan.change(end.other_end(tile), regulation=plan.state(tile).regulation)
        for inner in end.inner_tiles(tile):
            plan.touch(inner)
        plan.cost += TILE_PRICES[access] * end.distance
