"""The road map as a graph of lanes."""

from typing import NamedTuple

from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry.edges import (
    EDGES_OF,
    STEPS,
    STRAIGHTS,
    Tile,
    is_junction,
    neighbour,
    opposite,
)
from ttdlike.geometry.lanes import Halt, Shape, Side, Turn
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.spans import Span, Spans
from ttdlike.world.state.regulations import Major
from ttdlike.world.state.tiles import Cover, Road
from ttdlike.world.world import World

_CALL_FROM_THE_KERB_LANE = Side.OUTER, Halt.IN_LANE, Turn.STRAIGHT


class Lane(NamedTuple):
    """A way into a tile, in either lane. The level keeps a bridge apart from the road below."""

    x: int
    y: int
    level: int
    entry: int

    @property
    def tile(self) -> Tile:
        return self.x, self.y

    def after(self, shape: Shape) -> "Lane":
        dx, dy = STEPS[shape.exit]
        level = self.level if shape.is_loop else self.level + shape.rise
        return Lane(self.x + dx, self.y + dy, level, opposite(shape.exit))


class Hop(NamedTuple):
    """A line's way across one tile."""

    lane: Lane
    shape: Shape
    aim: int  # the vehicle's aim after this hop: see `Vehicles.aims`
    stop: int = 0  # the stop at which the vehicle calls on this tile, if any


@kept_until(Edit.ROADS)
class Network:
    def __init__(self, world: World) -> None:
        self._tiles = world.tiles
        self._types = world.road_types
        self._spans = world.cached(Spans)
        self._left = world.setup.left_hand

    def span_of(self, lane: Lane) -> Span | None:
        return self._spans.at(lane.tile, lane.level)

    def road_tile(self, lane: Lane) -> Tile:
        """The tile that stores a lane's road. On a bridge or in a tunnel, that is an end tile."""
        span = self.span_of(lane)
        return span.start if span else lane.tile

    def road(self, lane: Lane) -> Road:
        tile = self.road_tile(lane)
        return self._tiles.road_at(tile) if self._tiles.contains(tile) else Road()

    def is_in_depot(self, lane: Lane) -> bool:
        return bool(self._tiles.cover.item(self.road_tile(lane)) == Cover.DEPOT)

    def lanes_into(self, tile: Tile) -> frozenset[Lane]:
        surface, entries = self._tiles.surface(tile), EDGES_OF[self._tiles.road_at(tile).pieces]
        return frozenset(Lane(*tile, surface[entry], entry) for entry in entries)

    def ways_on(self, lane: Lane) -> list[Shape]:
        """The ways across a tile from a lane, for any vehicle. Only a dead end allows a U-turn."""
        tile, entry, pieces = lane.tile, lane.entry, self.road(lane).pieces
        if not pieces >> entry & 1:
            return []
        if self.span_of(lane):
            return [Shape(entry, opposite(entry), keeps_left=self._left)]
        surface = self._tiles.surface(tile)
        if surface[entry] != lane.level:
            return []
        exits = (pieces & ~(1 << entry) or pieces) & ~self._tiles.no_exit.item(tile)
        rise = surface[opposite(entry)] - surface[entry]
        return [Shape(entry, exit, rise=rise, keeps_left=self._left) for exit in EDGES_OF[exits]]

    def needs_claim(self, lane: Lane) -> bool:
        """Whether paths cross on this tile."""
        crossing = self._tiles.cover.item(self.road_tile(lane)) == Cover.RAIL
        return bool(is_junction(self.road(lane).pieces) or crossing)

    def second_lane(self, lane: Lane) -> Side:
        """The lane that a road has beside its main one; `MAIN` if it has none."""
        road = self.road(lane)
        road_type = self._types[road.type]
        if road_type.lanes < 2 or road.pieces.bit_count() < 2:
            return Side.MAIN
        return Side.PASSING if road_type.has(RoadFlag.ONLY_ONE_WAY) else Side.OUTER

    def beside(self, lane: Lane, shape: Shape) -> Shape | None:
        """The same way across a tile in the second lane, if that lane allows it.

        At a junction a kerb lane leads into any other kerb lane, or round the near corner into a
        street. A passing lane leads only straight on, and nothing calls at a stop from it.
        """
        side = side_out = self.second_lane(lane)
        if not side or shape.is_loop or (shape.rise and not shape.is_straight):
            return None
        if shape.halt and (side, shape.halt, shape.turn) != _CALL_FROM_THE_KERB_LANE:
            return None
        if is_junction(self.road(lane).pieces):
            goes_on = self.second_lane(lane.after(shape)) == side
            if (side, shape.turn) == (Side.OUTER, Turn.NEAR_SIDE):
                side_out = side if goes_on else Side.MAIN
            elif not goes_on or (side == Side.PASSING and not shape.is_straight):
                return None
        return shape._replace(side_in=side, side_out=side_out)

    def calling(self, lane: Lane, shape: Shape, on_rails: bool) -> Shape:
        """The same way across a stop's tile, with a call."""
        in_lane = on_rails or not shape.is_straight or self.second_lane(lane)
        return shape._replace(halt=Halt.IN_LANE if in_lane else Halt.AT_KERB)


def major_road(world: World, tile: Tile) -> Major:
    """The road with priority at a junction. Unset at a crossroads of equal roads."""
    tiles = world.tiles
    if chosen := tiles.regulation_at(tile).major:
        return chosen
    pieces, claims = tiles.road_at(tile).pieces, {}
    for axis, straight in zip((Major.Y, Major.X), STRAIGHTS, strict=True):
        arms = (tiles.road_at(neighbour(tile, edge)) for edge in EDGES_OF[pieces & straight])
        ratings = [world.road_types[arm.type].rating for arm in arms]
        # Between equal roads, one that goes through has priority over one that ends.
        claims[axis] = max(ratings, default=0), len(ratings)
    return (
        Major.UNSET if claims[Major.X] == claims[Major.Y] else max(claims, key=claims.__getitem__)
    )
