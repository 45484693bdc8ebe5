"""The variables that do not depend on a tile or a vehicle. The game answers as OpenTTD 15.0."""

import calendar
from datetime import date
from functools import cache

from ttdlike.packs.graphics.chains import Scope
from ttdlike.packs.graphics.variables import Variable, traffic_side
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.sprites.palettes import WINDOWS
from ttdlike.world.clock import days_to

FIRST_YEAR = 1920  # from which the oldest variables and properties count
FIRST_DAY = days_to(date(FIRST_YEAR, 1, 1))
# Packs are loaded before there is a game, and must load the same way whatever its date. So they are
# always told that it is this day.
LOADING_DAY = days_to(date(2050, 1, 1))

CALLBACK, FIRST_ARGUMENT, SECOND_ARGUMENT = 0x0C, 0x10, 0x18

_LAST_SHORT_YEAR = 170
_USES_WINDOWS_PALETTE, _PARAMETER = 0x0D, 0x7F
_CONSTANTS = {
    0x03: 0,  # a temperate climate
    0x0B: 0x02610566,  # the version of TTDPatch that OpenTTD claims to match
    0x12: 1,  # in a game
    0x1A: 0xFFFFFFFF,
    0x1D: 1,  # the host is OpenTTD
    0x20: 0xFF,  # no snow line
    0x21: 0x1F086D64,  # OpenTTD 15.0
    0x22: 3,  # difficulty
    **dict.fromkeys((0x09, 0x0A, 0x0E, 0x11, 0x1B, 0x1E), 0),  # clocks and display options
}


def environment(pack: Pack, day: int = LOADING_DAY) -> Scope:
    known = _on_day(day)

    def read(variable: int, argument: int) -> int | None:
        if variable == _PARAMETER:
            return pack.parameters[argument]
        if variable == _USES_WINDOWS_PALETTE:
            return int(pack.identity.palette is WINDOWS)
        if variable == Variable.TRAFFIC_SIDE:
            return traffic_side(pack.left_hand)
        return known.get(variable)

    return read


def date_of(day: int) -> date:
    ordinal = day - days_to(date.min) + 1
    return date.fromordinal(min(max(ordinal, 1), date.max.toordinal()))


def short_year(year: int) -> int:
    return min(max(year - FIRST_YEAR, 0), _LAST_SHORT_YEAR)


@cache
def _on_day(day: int) -> dict[int, int]:
    today = date_of(day)
    within_year = today.month - 1 | today.day - 1 << 8 | calendar.isleap(today.year) << 15
    return _CONSTANTS | {
        0x00: max(day - FIRST_DAY, 0),
        0x01: short_year(today.year),
        0x02: within_year | today.timetuple().tm_yday - 1 << 16,
        0x23: day,
        0x24: today.year,
    }
