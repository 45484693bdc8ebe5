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


class Way(IntEnum):
    """How a trip is really made. The first four are those of `Mode`."""

    CAR = 0
    ELECTRIC = 1
    TAXI = 2
    BIKE = 3
    TRANSIT = 4
    WALK = 5
    ABANDONED = 6


class Chances(NamedTuple):
    """Percentages, each given that the rolls before it failed."""

    car: int
    taxi: int
    bike: int
    bike_if_encouraged: int
    electric_if_car: int


# Every world starts with a copy, which a scenario may change.
CHANCES = {
    Age.CHILD: Chances(0, 0, 40, 50, 5),
    Age.TEEN: Chances(5, 2, 30, 40, 10),
    Age.YOUNG: Chances(15, 2, 20, 30, 20),
    Age.ADULT: Chances(20, 4, 10, 20, 5),
    Age.SENIOR: Chances(10, 6, 0, 10, 5),
}

# How much of the way from a map's sure walk to its longest anyone of an age will go, in percent.
STAMINA = {Age.CHILD: 72, Age.TEEN: 100, Age.YOUNG: 100, Age.ADULT: 100, Age.SENIOR: 58}
SHORT_WALK_TILES = 4  # a home this near a stop is sought after

_CHILD, _TEEN, _YOUNG, _ADULT, _SENIOR = Age

# The ages of those who live together, and how many of every 105 households are like that.
HOUSEHOLDS = {
    (_YOUNG,): 14,
    (_YOUNG, _YOUNG): 9,
    (_YOUNG, _YOUNG, _CHILD): 4,
    (_ADULT,): 9,
    (_ADULT, _CHILD): 3,
    (_ADULT, _TEEN): 2,
    (_ADULT, _ADULT): 12,
    (_ADULT, _ADULT, _CHILD): 7,
    (_ADULT, _ADULT, _TEEN): 5,
    (_ADULT, _ADULT, _CHILD, _CHILD): 6,
    (_ADULT, _ADULT, _TEEN, _CHILD): 6,
    (_ADULT, _ADULT, _TEEN, _TEEN): 3,
    (_SENIOR,): 12,
    (_SENIOR, _SENIOR): 13,
}
