"""The road map as a graph of lanes."""

from typing import NamedTuple

from ttdlike.geometry.edges import EDGES_OF, STEPS, Tile, opposite
from ttdlike.geometry.lanes import Shape
from ttdlike.geometry.slopes import edge_level
from ttdlike.world.tiles import PIECE_MASK, TYPE_SHIFT, Tiles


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


class Move(NamedTuple):
    shape: Shape
    onward: Lane
    onward_type: int


def lane_into_dead_end(tiles: Tiles, tile: Tile) -> Lane:
    (entry,) = EDGES_OF[tiles.road_at(tile).pieces]
    return Lane(*tile, edge_level(tiles.corners(tile), entry), entry)


def moves_from(tiles: Tiles, lane: Lane) -> list[Move]:
    """The ways on from a lane, whatever the vehicle. Only a dead end has room to turn round."""
    tile, entry = lane.tile, lane.entry
    pieces = tiles.road.item(tile) & PIECE_MASK
    if not pieces >> entry & 1:
        return []
    exits = (pieces & ~(1 << entry) or pieces) & ~tiles.no_exit.item(tile)
    surface = tiles.surface(tile)
    rise = surface[opposite(entry)] - surface[entry]
    moves = []
    for exit in EDGES_OF[exits]:
        shape = Shape(entry, exit, rise=rise)
        onward = lane.after(shape)
        moves.append(Move(shape, onward, tiles.road.item(onward.tile) >> TYPE_SHIFT))
    return moves
