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
from ttdlike.geometry.lanes import Halt, Shape, Side
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.regulations import Major
from ttdlike.world.spans import Span, Spans
from ttdlike.world.tiles import Cover, Road
from ttdlike.world.world import World


class Lane(NamedTuple):
    """A way into a tile. The level keeps a bridge apart from the road beneath it."""

    x: int
    y: int
    level: int
    entry: int
    side: Side = Side.MAIN

    @property
    def main(self) -> "Lane":
        """The main lane of the same road. Routes are searched over main lanes only."""
        return self._replace(side=Side.MAIN) if self.side else self

    @property
    def tile(self) -> Tile:
        return self.x, self.y

    def after(self, shape: Shape) -> "Lane":
        dx, dy = STEPS[shape.exit]
        level = self.level if shape.is_loop else self.level + shape.rise
        return Lane(self.x + dx, self.y + dy, level, opposite(shape.exit), shape.side_out)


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
            return [Shape(entry, opposite(entry))]
        surface = self._tiles.surface(tile)
        if surface[entry] != lane.level:
            return []
        exits = (pieces & ~(1 << entry) or pieces) & ~self._tiles.no_exit.item(tile)
        rise = surface[opposite(entry)] - surface[entry]
        return [Shape(entry, exit, rise=rise) for exit in EDGES_OF[exits]]

    def second_lane_out(self, lane: Lane, tiles_on: int = 0) -> Side:
        """The second lane that leaves this tile, or one `tiles_on` ahead; `MAIN` if none does.

        A second lane runs along a straight stretch of a two-lane road type. Vehicles can join it
        only on the first tile and must merge on the last. The last tile cannot be a stop, because
        no vehicle may wait where lanes merge.
        """
        first = neighbour(lane.tile, opposite(lane.entry), tiles_on)
        if not (side := self._second_lane_on(first, lane.entry)) or self.span_of(lane):
            return Side.MAIN
        for tile in (neighbour(first, opposite(lane.entry), step) for step in (1, 2)):
            if self._second_lane_on(tile, lane.entry) != side:
                break
            if self._tiles.cover.item(tile) != Cover.STOP:
                return side
        return Side.MAIN

    def needs_claim(self, lane: Lane) -> bool:
        """Whether paths cross or merge on this tile."""
        merges = self.second_lane_out(lane, -1) and not self.second_lane_out(lane)
        crossing = self._tiles.cover.item(self.road_tile(lane)) == Cover.RAIL
        return bool(is_junction(self.road(lane).pieces) or merges or crossing)

    def has_sides(self, lane: Lane, shape: Shape) -> bool:
        """Whether the lanes that a shape uses are there, and may be used like that."""
        before, after = self.second_lane_out(lane, -1), self.second_lane_out(lane)
        if shape.side_in:
            return (shape.side_in, shape.side_out) == (before, after)
        if shape.side_out:
            return not before and shape.side_out == after
        return not (before and shape.halt == Halt.AT_KERB)

    def _second_lane_on(self, tile: Tile, entry: int) -> Side:
        if not self._tiles.contains(tile):
            return Side.MAIN
        road = self._tiles.road_at(tile)
        road_type = self._types[road.type]
        if road_type.lanes < 2 or road.pieces != STRAIGHTS[entry % 2]:
            return Side.MAIN
        if self._tiles.cover.item(tile) not in (Cover.GRASS, Cover.STOP):
            return Side.MAIN
        return Side.PASSING if road_type.has(RoadFlag.ONLY_ONE_WAY) else Side.OUTER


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
        claims[axis] = max(ratings), len(ratings)
    return (
        Major.UNSET if claims[Major.X] == claims[Major.Y] else max(claims, key=claims.__getitem__)
    )
