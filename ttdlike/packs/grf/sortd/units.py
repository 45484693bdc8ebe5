"""The units that people write in a source, and how they become those of a block.

A conversion refuses a value by raising ValueError, whose message the author sees.
"""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from ttdlike.content.road_types import RoadFlag
from ttdlike.world.clock import days_to

BOTH_ONE_WAY_FLAGS = (RoadFlag.NEVER_ONE_WAY | RoadFlag.ONLY_ONE_WAY).value

_FLAGS = {name.lower(): flag.value for name, flag in RoadFlag.__members__.items()}


class Unit(NamedTuple):
    key: str  # in the source
    annotation: object  # what msgspec lets through to `convert`
    convert: Callable[[Any], int]


def speed(key: str, max_kmh: float) -> Unit:
    annotation = Annotated[float, Meta(ge=0, le=max_kmh, multiple_of=0.5)]
    return Unit(key, annotation, lambda kmh: round(kmh * 2))


def percent(key: str) -> Unit:
    annotation = Annotated[float, Meta(ge=0, le=0xFF * 100 / 128)]
    return Unit(key, annotation, lambda share: round(share * 128 / 100))


def flag_names(key: str) -> Unit:
    return Unit(key, list[str], _flag_bits)


def iso_date(key: str) -> Unit:
    # msgspec has no union of a date and a string.
    return Unit(key, Any, _day)


def _flag_bits(names: list[str]) -> int:
    bits = 0
    for name in names:
        if name not in _FLAGS:
            raise ValueError(f"{name!r} is not one of {', '.join(_FLAGS)}")
        bits |= _FLAGS[name]
    if bits & BOTH_ONE_WAY_FLAGS == BOTH_ONE_WAY_FLAGS:
        raise ValueError("never_one_way contradicts only_one_way")
    return bits


def _day(value: object) -> int:
    if value == "always":
        return 0
    try:
        return days_to(msgspec.convert(value, date))
    except msgspec.ValidationError as error:
        raise ValueError(f'{value} is neither a date such as 1950-01-31 nor "always"') from error
