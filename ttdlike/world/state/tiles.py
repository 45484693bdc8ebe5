"""The map: columns indexed [x, y]."""

from datetime import MAXYEAR
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import Tile, neighbour
from ttdlike.geometry.slopes import Corners, incline, levelled, road_surface
from ttdlike.world.state.regulations import Regulation
from ttdlike.world.state.table import Columns, column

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

Detail = TypeVar("Detail", int, Ints)


class Road(NamedTuple):
    """A tile's road word: bits 0-3 pieces, 4-8 owner, 9-15 type. No pieces, no road."""

    pieces: int = 0
    owner: int = NOBODY
    type: int = 0

    @staticmethod
    @cache
    def unpack(word: int) -> "Road":
        return Road(word & PIECE_MASK, word >> _OWNER_SHIFT & _OWNER_MASK, word >> TYPE_SHIFT)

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
    TREES = 1  # detail: a density up to THICKEST_TREES, plus CONIFERS if they are conifers
    FIELD = 2  # detail: crop
    BUILDING = 3  # detail: date << 7 | kind << 2 | the edge it faces
    STOP = 4  # detail: Premises. Drive-in if its road is a dead end
    DEPOT = 5  # detail: Premises
    RAIL = 6  # detail: the track's pieces. With a road too, a level crossing
    BRIDGE = 7  # detail: a SpanEnd
    TUNNEL = 8  # detail: a SpanEnd
    SUBSTATION = 9  # detail: the edge it faces


SPAN_ENDS = (Cover.BRIDGE, Cover.TUNNEL)
THICKEST_TREES, CONIFERS = 0b011, 0b100
LAST_BUILDING_DATE = 511


def building_detail(kind: int, facing: int, date: int = 0) -> int:
    return date << 7 | kind << 2 | facing


def building_kind(detail: Detail) -> Detail:
    """A position in `BUILDINGS`."""
    return detail >> 2 & 0x1F


def building_date(detail: Detail) -> Detail:
    """The year of the game in which it was built, from 1; 0 if it was there at the start."""
    return detail >> 7


def building_facing(detail: int) -> int:
    return detail & 3


class Premises(NamedTuple):
    """The `detail` of a stop or a depot."""

    for_goods: bool
    year_built: int

    @classmethod
    def unpack(cls, detail: int) -> "Premises":
        return cls(bool(detail & 1), min(max(detail >> 1, 1), MAXYEAR))

    def pack(self) -> int:
        return self.year_built << 1 | self.for_goods


class SpanEnd(NamedTuple):
    """A bridge head or tunnel mouth."""

    edge: int  # towards the other end
    ramp: bool  # whether it climbs a level to the deck
    distance: int  # to the other end

    @classmethod
    def unpack(cls, detail: int) -> "SpanEnd":
        return cls(detail & 3, bool(detail >> 2 & 1), detail >> 3)

    def pack(self) -> int:
        return self.edge | self.ramp << 2 | self.distance << 3

    def other_end(self, tile: Tile) -> Tile:
        return neighbour(tile, self.edge, self.distance)

    def inner_tiles(self, tile: Tile) -> list[Tile]:
        return [neighbour(tile, self.edge, steps) for steps in range(1, self.distance)]


@lru_cache(1 << 12)
def surface_of(corners: Corners, pieces: int, cover: int, detail: int) -> Corners | None:
    """The corner heights of a tile's surface: the land, a foundation, a ramp or a cutting.

    None if the land does not allow such a road.
    """
    if cover == Cover.RAIL:
        return road_surface(corners, detail & PIECE_MASK | pieces)
    if cover == Cover.TUNNEL:
        return (min(corners),) * 4
    if cover == Cover.BRIDGE and (end := SpanEnd.unpack(detail)).ramp:
        return incline(max(corners), end.edge)
    if cover in (Cover.BRIDGE, Cover.BUILDING, Cover.SUBSTATION):
        return levelled(corners)
    return road_surface(corners, pieces) if pieces else corners


class TileState(NamedTuple):
    """All that a command may change about one tile."""

    road: Road = Road()
    no_exit: int = 0
    cover: Cover = Cover.GRASS
    detail: int = 0
    zone: int = 0
    regulation: Regulation = Regulation()

    @property
    def span_end(self) -> SpanEnd | None:
        return SpanEnd.unpack(self.detail) if self.cover in SPAN_ENDS else None


class Tiles(Columns):
    """The map's columns.

    Every road piece is met by a piece of the next tile, or of the far end of a span. So a road is a
    set of links between tile centres, and a tile with one piece is a dead end.
    """

    height = column(np.uint8, below=MAX_LEVEL + 1)  # at corners; 0 is the sea
    road = column(np.uint16)
    no_exit = column(np.uint8, below=16)  # the pieces by which one-way traffic may not leave
    cover = column(np.uint8, below=len(Cover))
    detail = column(np.uint16)
    zone = column(np.uint8, below=MAX_ZONE + 1)  # 0 in the country, 4 in a town's centre
    district = column(np.uint8, below="districts")
    regulation = column(np.uint16)  # a packed `Regulation`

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

    def span_ends(self) -> list[Tile]:
        places = np.flatnonzero(self.cover.ravel() >= min(SPAN_ENDS).value)
        ends = places[self.cover.ravel()[places] <= max(SPAN_ENDS).value]
        return [divmod(place, self.size) for place in ends.tolist()]

    def corners(self, tile: Tile) -> Corners:
        x, y = tile
        level = self.height.item
        return level(x, y), level(x + 1, y), level(x + 1, y + 1), level(x, y + 1)

    def is_water(self, tile: Tile) -> bool:
        return max(self.corners(tile)) == 0

    def road_at(self, tile: Tile) -> Road:
        return Road.unpack(self.road.item(tile))

    def surface(self, tile: Tile) -> Corners:
        pieces, cover = self.road.item(tile) & PIECE_MASK, self.cover.item(tile)
        surface = surface_of(self.corners(tile), pieces, cover, self.detail.item(tile))
        assert surface is not None
        return surface

    def regulation_at(self, tile: Tile) -> Regulation:
        return Regulation.unpack(self.regulation.item(tile))

    def get(self, tile: Tile) -> TileState:
        road, no_exit = self.road_at(tile), self.no_exit.item(tile)
        cover, detail = Cover(self.cover.item(tile)), self.detail.item(tile)
        return TileState(
            road, no_exit, cover, detail, self.zone.item(tile), self.regulation_at(tile)
        )

    def put(self, tile: Tile, state: TileState) -> None:
        self.road[tile], self.regulation[tile] = state.road.pack(), state.regulation.pack()
        self.no_exit[tile], self.cover[tile], self.detail[tile], self.zone[tile] = state[1:5]


def tile_text(tile: Tile) -> str:
    return f"[{tile[0]}, {tile[1]}]"
