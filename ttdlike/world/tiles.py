"""The map: columns indexed [x, y]."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.slopes import Corners, levelled, road_surface
from ttdlike.world.table import Columns, column

MIN_SIZE, MAX_SIZE = 64, 4096
MAX_LEVEL = 31
MAX_ZONE = 4

# Owners 1 to 15 are companies.
NOBODY = 0
MAX_COMPANY = 15
TOWN = 16

PIECE_MASK = 0xF
_OWNER_SHIFT, _OWNER_MASK = 4, 0x1F
TYPE_SHIFT = 9


class Road(NamedTuple):
    """A tile's road word: bits 0-3 pieces, 4-8 owner, 9-15 type. No pieces, no road."""

    pieces: int = 0
    owner: int = NOBODY
    type: int = 0

    @classmethod
    def unpack(cls, word: int) -> "Road":
        return cls(word & PIECE_MASK, word >> _OWNER_SHIFT & _OWNER_MASK, word >> TYPE_SHIFT)

    def pack(self) -> int:
        assert 0 <= self.pieces <= PIECE_MASK and 0 <= self.owner <= TOWN and 0 <= self.type < 128
        if not self.pieces:
            return 0
        return self.pieces | self.owner << _OWNER_SHIFT | self.type << TYPE_SHIFT


def owners_of(words: Ints) -> Ints:
    return words >> _OWNER_SHIFT & _OWNER_MASK


class Cover(IntEnum):
    """What stands on a tile, and so what its `detail` means."""

    GRASS = 0
    TREES = 1  # detail: species << 2 | density
    FIELD = 2  # detail: crop
    BUILDING = 3  # detail: kind << 2 | the edge it faces
    STOP = 4
    DEPOT = 5


class TileState(NamedTuple):
    """All that a command may change about one tile."""

    road: Road = Road()
    no_exit: int = 0
    cover: Cover = Cover.GRASS
    detail: int = 0


class Tiles(Columns):
    """Every road piece is met by a piece of the next tile, so a road is a set of links
    between tile centres, and a tile with one piece is a dead end."""

    height = column(np.uint8, below=MAX_LEVEL + 1)  # at corners; 0 is the sea
    road = column(np.uint16)
    no_exit = column(np.uint8, below=16)  # the pieces by which one-way traffic may not leave
    cover = column(np.uint8, below=len(Cover))
    detail = column(np.uint16)
    zone = column(np.uint8, below=MAX_ZONE + 1)  # 0 in the country, 4 in a town's centre
    cycling = column(np.uint8, below=2)

    def __init__(self, size: int) -> None:
        self.size = size
        self.adopt(
            {
                name: np.zeros((size + (name == "height"),) * 2, spec.dtype)
                for name, spec in self.declared().items()
            }
        )

    def __len__(self) -> int:
        return self.size * self.size

    def contains(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.size and 0 <= tile[1] < self.size

    def corners(self, tile: Tile) -> Corners:
        x, y = tile
        level = self.height.item
        return level(x, y), level(x + 1, y), level(x + 1, y + 1), level(x, y + 1)

    def is_water(self, tile: Tile) -> bool:
        return max(self.corners(tile)) == 0

    def road_at(self, tile: Tile) -> Road:
        return Road.unpack(self.road.item(tile))

    def surface(self, tile: Tile) -> Corners:
        """The corners of what is walked on: the land, or the foundation laid over it."""
        corners = self.corners(tile)
        if pieces := self.road.item(tile) & PIECE_MASK:
            surface = road_surface(corners, pieces)
            assert surface is not None
            return surface
        return levelled(corners) if self.cover.item(tile) == Cover.BUILDING else corners

    def get(self, tile: Tile) -> TileState:
        cover = Cover(self.cover.item(tile))
        return TileState(self.road_at(tile), self.no_exit.item(tile), cover, self.detail.item(tile))

    def put(self, tile: Tile, state: TileState) -> None:
        self.road[tile] = state.road.pack()
        self.no_exit[tile], self.cover[tile], self.detail[tile] = state[1:]


def tile_text(tile: Tile) -> str:
    return f"[{tile[0]}, {tile[1]}]"
