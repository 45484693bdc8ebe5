"""Spans, which are bridges and tunnels.

A span's road is stored in its two end tiles, which face each other. The tiles between store nothing
about it, so they are free for a road under the bridge or over the tunnel.
"""

from functools import partial
from typing import NamedTuple

from ttdlike.geometry.edges import EDGES, SE, SW, Tile, neighbour, tiles_apart
from ttdlike.geometry.slopes import Corners
from ttdlike.geometry.wires import LOW_THROUGHOUT
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.tiles import Cover, SpanEnd, TileState, surface_of
from ttdlike.world.world import World

MAX_SPAN_LENGTH = 256
MAX_BRIDGE_LEVELS = 6


class Span(NamedTuple):
    cover: Cover
    start: Tile
    end: SpanEnd  # as seen from `start`
    level: int

    @classmethod
    def from_end(cls, tile: Tile, state: TileState, corners: Corners) -> "Span":
        end = SpanEnd.unpack(state.detail)
        surface = surface_of(corners, state.road.pieces, state.cover, state.detail)
        assert surface is not None
        return cls(state.cover, tile, end, surface[end.edge])

    def nearer_end(self, tile: Tile) -> Tile:
        return min(self.start, self.end.other_end(self.start), key=partial(tiles_apart, tile))

    @property
    def inner_tiles(self) -> list[Tile]:
        return self.end.inner_tiles(self.start)


@kept_until(Edit.ROADS)
class Spans:
    """The spans that pass over or under each tile: at most one of each."""

    def __init__(self, world: World) -> None:
        self._tiles = tiles = world.tiles
        self.over: dict[Tile, Span] = {}
        self.under: dict[Tile, Span] = {}
        self._through: dict[tuple[int, int, int], Span] = {}
        for start in tiles.span_ends():
            span = Span.from_end(start, tiles.get(start), tiles.corners(start))
            if span.end.edge in (SW, SE):
                for tile in span.inner_tiles:
                    (self.over if span.cover == Cover.BRIDGE else self.under)[tile] = span
                    self._through[*tile, span.level] = span

    def at(self, tile: Tile, level: int) -> Span | None:
        """The span that a road on this tile at this level is on; None on the ground."""
        return self._through.get((*tile, level))

    def low_wires(self, tile: Tile, span: Span | None = None) -> int:
        """Where wires must dip, on a tile's ground or on a span across it. See `wires.supports`."""
        levels = (span.level,) * 4 if span else self._tiles.surface(tile)
        if self._is_low(tile, levels[0]):
            return LOW_THROUGHOUT
        return sum(self._is_low(neighbour(tile, edge), levels[edge]) << edge for edge in EDGES)

    def _is_low(self, tile: Tile, level: int) -> bool:
        if span := self.at(tile, level):
            return span.cover == Cover.TUNNEL
        bridge = self.over.get(tile)
        return bridge is not None and bridge.level == max(self._tiles.corners(tile)) + 1
