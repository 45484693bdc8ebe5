"""Raising, lowering and levelling land. Corner [x, y] is the north corner of tile [x, y]."""

from itertools import product

from msgspec import field

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.roads.clearing import clear_cover
from ttdlike.content import prices
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.geometry.slopes import CORNER_OFFSETS
from ttdlike.language import tr, translatable
from ttdlike.world.spans import MAX_BRIDGE_LEVELS, Spans
from ttdlike.world.state.tiles import MAX_LEVEL, SPAN_ENDS, Cover, surface_of

MAX_CORNERS = 64 * 64
_WOULD_MOVE = {
    Cover.BUILDING: translatable("That would move the building here."),
    Cover.RAIL: translatable("That would move the rail here."),
    Cover.SUBSTATION: translatable("That would move the substation here."),
}


class RaiseLand(Command, frozen=True, tag="raise_land"):
    at: Tile

    def draft(self, plan: Plan) -> None:
        _reshape(plan, [self.at], _level_at(plan, self.at) + 1)


class LowerLand(Command, frozen=True, tag="lower_land"):
    at: Tile

    def draft(self, plan: Plan) -> None:
        _reshape(plan, [self.at], _level_at(plan, self.at) - 1)


class LevelLand(Command, frozen=True, tag="level_land"):
    """Bring a rectangle of corners to the level of the first."""

    start: Tile = field(name="from")
    end: Tile = field(name="to")
    level: int | None = None  # overrides the first corner's level; 0 floods the land

    def draft(self, plan: Plan) -> None:
        _level_at(plan, self.end)
        level = _level_at(plan, self.start)
        xs, ys = (
            range(min(a, b), max(a, b) + 1) for a, b in zip(self.start, self.end, strict=True)
        )
        if len(xs) * len(ys) > MAX_CORNERS:
            raise Refusal(
                tr("At most {most:,} corners can be levelled at once.", most=MAX_CORNERS), self.end
            )
        _reshape(plan, list(product(xs, ys)), level if self.level is None else self.level)


def _level_at(plan: Plan, corner: Tile) -> int:
    if not _is_corner(plan, corner):
        raise Refusal(tr("That is off the map."), corner)
    return plan.level(corner)


def _is_corner(plan: Plan, corner: Tile) -> bool:
    return min(corner) >= 0 and max(corner) <= plan.world.size


def _reshape(plan: Plan, corners: list[Tile], level: int) -> None:
    """Set corners to a level, dragging others along so that no slope is steeper than a level."""
    if not 0 <= level <= MAX_LEVEL:
        raise Refusal(tr("The land can go no further."), corners[0])
    plan.heights |= {corner: level for corner in corners if plan.level(corner) != level}
    moved = list(plan.heights)
    for corner in moved:
        for beside in (neighbour(corner, edge) for edge in EDGES):
            if (
                _is_corner(plan, beside)
                and abs(step := plan.level(corner) - plan.level(beside)) > 1
            ):
                plan.heights[beside] = plan.level(corner) - (1 if step > 0 else -1)
                moved.append(beside)

    tiles = plan.world.tiles
    for (x, y), new in plan.heights.items():
        old = tiles.height.item(x, y)
        plan.cost += abs(new - old) * (prices.SHAPE_LAND if old else prices.FILL_WATER)
    around = {(x - dx, y - dy) for x, y in plan.heights for dx, dy in CORNER_OFFSETS}
    for tile in sorted(filter(tiles.contains, around)):
        _check_tile(plan, tile)
        plan.touch(tile)


def _check_tile(plan: Plan, tile: Tile) -> None:
    """Refuse to move anything that is built. It may stay where it is on a foundation."""
    state, new, spans = plan.state(tile), plan.corners(tile), plan.world.cached(Spans)
    if state.cover in SPAN_ENDS:
        raise Refusal(tr("The end of a bridge or tunnel rests on this land."), tile)
    if state.road.pieces or state.cover in (Cover.BUILDING, Cover.RAIL, Cover.SUBSTATION):
        surface = surface_of(new, state.road.pieces, state.cover, state.detail)
        if surface != plan.world.tiles.surface(tile):
            if state.road.pieces:
                raise Refusal(tr("That would move the road here."), tile)
            raise Refusal(tr(_WOULD_MOVE[state.cover]), tile)
    elif min(new) == 0:
        clear_cover(plan, tile)
    bridge, tunnel = spans.over.get(tile), spans.under.get(tile)
    if bridge and not (max(new) < bridge.level <= min(new) + MAX_BRIDGE_LEVELS):
        raise Refusal(tr("The bridge above needs this land as it is."), tile)
    if tunnel and min(new) <= tunnel.level:
        raise Refusal(tr("That would break into the tunnel below."), tile)
