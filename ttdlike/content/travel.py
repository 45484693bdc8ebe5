"""Who lives in a town, and the chances by which they choose how to travel."""

from enum import IntEnum
from typing import NamedTuple


class Age(IntEnum):
    CHILD = 1
    TEEN = 2
    YOUNG = 3
    ADULT = 4
    SENIOR = 5


class Mode(IntEnum):
    """The outcome of a trip's rolls. NONE falls back on public transport."""

    CAR = 0
    ELECTRIC = 1
    TAXI = 2
    BIKE = 3
    NONE = 4


class Chances(NamedTuple):
    """Percentages, each given that the rolls before it failed."""

    car: int
    taxi: int
    bike: int
    bike_if_encouraged: int
    electric_if_car: int


CHANCES = {
    Age.CHILD: Chances(0, 0, 40, 50, 5),
    Age.TEEN: Chances(5, 2, 30, 40, 10),
    Age.YOUNG: Chances(15, 2, 20, 30, 20),
    Age.ADULT: Chances(20, 4, 10, 20, 5),
    Age.SENIOR: Chances(10, 6, 0, 10, 5),
}

POPULATION_SHARE = {Age.CHILD: 14, Age.TEEN: 10, Age.YOUNG: 18, Age.ADULT: 40, Age.SENIOR: 18}
