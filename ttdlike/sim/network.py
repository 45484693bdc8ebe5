"""The road map as a graph of lanes."""

from typing import NamedTuple

from ttdlike.geometry.edges import EDGES_OF, STEPS, Tile, opposite
from ttdlike.geometry.lanes import Shape
from ttdlike.world.spans import Span, Spans
from ttdlike.world.tiles import Cover, Road
from ttdlike.world.world import World


class Lane(NamedTuple):
    """A way into a tile. The level keeps a bridge apart from the road beneath it."""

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


class Network:
    def __init__(self, world: World) -> None:
        self._tiles = world.tiles
        self._spans = world.cached(Spans)

    def span_of(self, lane: Lane) -> Span | None:
        return self._spans.at(lane.tile, lane.level)

    def road_tile(self, lane: Lane) -> Tile:
        """The tile that holds a lane's road word."""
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
        """Whatever the vehicle. Only a dead end has room to turn round."""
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
