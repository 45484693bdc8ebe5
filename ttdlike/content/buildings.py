"""The kinds of building in a town. A tile stores a position in `BUILDINGS`, so only append."""

from enum import Enum, auto
from typing import NamedTuple


class Purpose(Enum):
    HOME = auto()
    WORK = auto()
    SCHOOL = auto()
    ERRAND = auto()


class Building(NamedTuple):
    key: str  # names its sprite sheets
    title: str
    # How strongly it draws citizens for each purpose. For HOME, the number of residents.
    attractiveness: dict[Purpose, int]
    demolition_cost: int


BUILDINGS = (
    Building("cottage", "Cottage", {Purpose.HOME: 3}, 900),
    Building("house", "House", {Purpose.HOME: 5}, 1_400),
    Building("terrace", "Terrace", {Purpose.HOME: 9}, 2_400),
    Building("flats", "Block of flats", {Purpose.HOME: 16}, 4_000),
    Building("tower", "Tower block", {Purpose.HOME: 30}, 7_000),
    Building("shop", "Shop", {Purpose.HOME: 4, Purpose.WORK: 8, Purpose.ERRAND: 12}, 3_000),
    Building("office", "Office", {Purpose.WORK: 36, Purpose.ERRAND: 2}, 6_000),
    Building("school", "School", {Purpose.SCHOOL: 100, Purpose.WORK: 10}, 8_000),
    Building("works", "Works", {Purpose.WORK: 40}, 5_000),
    Building("hall", "Public hall", {Purpose.WORK: 6, Purpose.ERRAND: 20}, 12_000),
    Building("park", "Park", {Purpose.ERRAND: 6}, 600),
)
BUILDING_INDEX = {building.key: index for index, building in enumerate(BUILDINGS)}

# The chance of each kind of building, by zone. What is left of 100 stays open ground.
_MIX = {
    1: {"cottage": 44, "house": 28, "works": 5, "shop": 2},
    2: {"cottage": 16, "house": 48, "terrace": 18, "shop": 5, "works": 3, "park": 3},
    3: {"house": 14, "terrace": 42, "flats": 20, "shop": 13, "office": 5, "park": 4},
    4: {"terrace": 18, "flats": 20, "tower": 5, "shop": 38, "office": 12, "park": 7},
}


def kind_by_luck(zone: int, luck: int) -> str | None:
    """What goes up in a zone, for `luck` from 0 to 99."""
    for kind, chance in _MIX[zone].items():
        if (luck := luck - chance) < 0:
            return kind
    return None
