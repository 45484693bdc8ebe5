"""Two kinds of time: the clock drives commuting, and the calendar drives accounts."""

from datetime import date
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from ttdlike.world.world import World

STEP_MILLIS = 500
STEPS_PER_SECOND = 1000 // STEP_MILLIS
MONTH_SECONDS = 60

# Seconds into a usual day, which starts with the morning rush. See `day_of` for a map's own.
MORNING_RUSH, DAYTIME, EVENING_RUSH, EVENING, NIGHT, DAY = 0, 480, 1320, 1800, 2160, 2400
MONTHS_IN_A_DAY = DAY // MONTH_SECONDS
_HOURS_AT = {MORNING_RUSH: 7, DAYTIME: 9, EVENING_RUSH: 16, EVENING: 19, NIGHT: 23, DAY: 31}

_DAYS_IN_YEAR_ZERO = 365


class Period(IntEnum):
    """The parts of the day that a line has a service level for."""

    RUSH = 0
    DAY = 1
    NIGHT = 2


class Day(NamedTuple):
    """The second at which each part of a day begins, and its length."""

    daytime: int
    evening_rush: int
    evening: int
    night: int
    seconds: int

    @property
    def months(self) -> int:
        return self.seconds // MONTH_SECONDS


def day_of(world: World) -> Day:
    return _stretched_day(world.setup.scale.day_stretch)


@cache
def _stretched_day(stretch: int) -> Day:
    return Day(*(stretch * each for each in (DAYTIME, EVENING_RUSH, EVENING, NIGHT, DAY)))


def in_a_usual_day(world: World, game_second: int) -> int:
    """The second of a usual day at which the clock shows the same time."""
    return game_second // world.setup.scale.day_stretch % DAY


def period_of_day(world: World) -> Period:
    now = in_a_usual_day(world, world.second)
    if now >= NIGHT:
        return Period.NIGHT
    return Period.RUSH if now < DAYTIME or EVENING_RUSH <= now < EVENING else Period.DAY


def month_number(world: World) -> int:
    """The number of whole months since the game began."""
    return world.second // MONTH_SECONDS


def today(world: World, months_ago: int = 0) -> date:
    """The first day of the current month."""
    years, month = divmod(month_number(world) - months_ago, 12)
    return date(min(world.setup.year + years, date.max.year), month + 1, 1)


def day_number(world: World, months_ago: int = 0) -> int:
    return days_to(today(world, months_ago))


def days_to(day: date) -> int:
    """A date as a GRF counts it, from the first day of year 0."""
    return day.toordinal() + _DAYS_IN_YEAR_ZERO


def new_years_day(year: int) -> int:
    """As `days_to` counts; 0 for year 0, which stands for no date."""
    return days_to(date(year, 1, 1)) if year > 0 else 0


def time_of_day(world: World) -> tuple[int, int]:
    return time_at(world, world.second)


def time_at(world: World, game_second: int) -> tuple[int, int]:
    """Hours and minutes. The clock runs slowest through the rush hours."""
    now = in_a_usual_day(world, game_second)
    start = max(second for second in _HOURS_AT if second <= now)
    end = min(second for second in _HOURS_AT if second > now)
    minutes = 60 * (_HOURS_AT[end] - _HOURS_AT[start]) * (now - start) // (end - start)
    return (_HOURS_AT[start] + minutes // 60) % 24, minutes % 60
