"""The kinds of building in a town. A tile stores a position in `BUILDINGS`, so only append."""

from enum import Enum, auto
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from ttdlike.language import translatable

MAX_DESIGNS = 4_000


class Purpose(Enum):
    HOME = auto()
    WORK = auto()
    SCHOOL = auto()  # for children
    COLLEGE = auto()  # for teens
    ERRAND = auto()


class Building(NamedTuple):
    key: str  # names its sprite sheets
    title: str
    room: dict[Purpose, int]  # how many people it holds; for errands, only a weight
    appeal: int  # percent, before its surroundings count
    demolition_cost: int


_HOME, _WORK, _SCHOOL, _COLLEGE, _ERRAND = Purpose

BUILDINGS = (
    Building("cottage", translatable("Cottage"), {_HOME: 6}, 110, 900),
    Building("house", translatable("House"), {_HOME: 8}, 115, 1_400),
    Building("terrace", translatable("Terrace"), {_HOME: 14}, 100, 2_400),
    Building("flats", translatable("Block of flats"), {_HOME: 26}, 90, 4_000),
    Building("tower", translatable("Tower block"), {_HOME: 46}, 75, 7_000),
    Building("shop", translatable("Shop"), {_HOME: 6, _WORK: 14, _ERRAND: 12}, 100, 3_000),
    Building("office", translatable("Office"), {_WORK: 90, _ERRAND: 2}, 115, 6_000),
    Building("school", translatable("Elementary school"), {_SCHOOL: 200, _WORK: 12}, 100, 8_000),
    Building("works", translatable("Works"), {_WORK: 70}, 85, 5_000),
    Building("hall", translatable("Public hall"), {_WORK: 8, _ERRAND: 20}, 120, 12_000),
    Building("park", translatable("Park"), {_ERRAND: 6}, 120, 600),
    Building("college", translatable("Secondary school"), {_COLLEGE: 240, _WORK: 20}, 100, 10_000),
    # One of a stadium's four tiles. Its facing tells which.
    Building("stadium", translatable("Stadium"), {}, 100, 15_000),
)

BUILDING_INDEX = {building.key: index for index, building in enumerate(BUILDINGS)}

# A building with no room, such as a stadium, is one part of something larger.
PLACEABLE = tuple(kind.key for kind in BUILDINGS if kind.room)

_Room = Annotated[int, Meta(ge=0, le=2_000)] | None
_Zone = Annotated[int, Meta(ge=0, le=4)]


class BuildingDesign(Struct, frozen=True, omit_defaults=True):
    """A building that a pack adds. It stands on plots of the kind that it is like.

    It has that kind's figures where it gives none. A save keeps its own copy of these.
    """

    key: str
    name: str
    like: str
    year: int = 0  # the first in which it is built
    last_year: int = 0  # 0 if it always will be
    zones: tuple[_Zone, _Zone] = (0, 4)
    share: Annotated[int, Meta(ge=0, le=100)] = 25  # percent of the plots that would suit it
    homes: _Room = None  # people, not households
    jobs: _Room = None
    pupils: _Room = None
    errands: _Room = None
    appeal: Annotated[int, Meta(ge=1, le=300)] | None = None
    demolition_cost: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None
    withdrawn: bool = False  # its pack has left the game

    @property
    def building(self) -> Building:
        like = BUILDINGS[BUILDING_INDEX[self.like]]
        school = _COLLEGE if _COLLEGE in like.room else _SCHOOL
        own = {_HOME: self.homes, _WORK: self.jobs, school: self.pupils, _ERRAND: self.errands}
        room = like.room | {purpose: count for purpose, count in own.items() if count is not None}
        cost = self.demolition_cost or like.demolition_cost
        return Building(self.key, self.name, room, self.appeal or like.appeal, cost)


# The chance of each kind of building, by zone. What is left of 100 stays open ground.
_MIX = {
    1: {"cottage": 44, "house": 28, "works": 5, "shop": 2},
    2: {"cottage": 16, "house": 48, "terrace": 18, "shop": 5, "works": 3, "park": 3},
    3: {"house": 14, "terrace": 42, "flats": 20, "shop": 13, "office": 5, "park": 4},
    4: {"terrace": 18, "flats": 20, "tower": 5, "shop": 38, "office": 12, "park": 7},
}


def kind_for_zone(zone: int, luck: int) -> str | None:
    """The kind of building for a zone, given a roll from 0 to 99; None for open ground."""
    for kind, chance in _MIX[zone].items():
        if (luck := luck - chance) < 0:
            return kind
    return None
