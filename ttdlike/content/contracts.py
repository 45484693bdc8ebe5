"""The needs that a council offers contracts for, and how each is worded."""

from enum import IntEnum
from typing import Literal, NamedTuple

MOST_HELD = 3  # by one company at once
PENALTY_PERCENT = 25  # of the reward, for a contract that is failed
FUMES_MONTHS = 12  # over which fumes are averaged
LEAST_SERVICE_PERCENT = 70  # so that fumes cannot be cut by leaving the vehicles in the depot


class Need(IntEnum):
    SCHOOL = 0
    WORKS = 1
    ESTATE = 2
    NIGHT = 3
    MATCH = 4
    JAM = 5
    FUMES = 6


class Stage(IntEnum):
    LAPSED = 0  # nobody took it
    OFFERED = 1
    ACCEPTED = 2
    MET = 3
    FAILED = 4


class Brief(NamedTuple):
    title: str
    measure: Literal["riders", "speed", "fumes"]
    radius: int  # tiles each way from its place; -1 for the whole town
    text: str  # `found` is what the council measured


BRIEFS = {
    Need.SCHOOL: Brief(
        "The school run",
        "riders",
        0,
        "{found:,} pupils of the school {where} have had to give up their journeys. "
        "Carry {amount:,} riders to or from it.",
    ),
    Need.WORKS: Brief(
        "A way to work",
        "riders",
        0,
        "{found:,} people who work {where} have had to give up their journeys. "
        "Carry {amount:,} riders to or from their workplace.",
    ),
    Need.ESTATE: Brief(
        "An estate cut off",
        "riders",
        4,
        "{found:,} people who live {where} have had to give up their journeys. "
        "Carry {amount:,} riders to or from those streets.",
    ),
    Need.NIGHT: Brief(
        "A night service",
        "riders",
        -1,
        "Last night {found:,} people in {town} could not get home. "
        "Carry {amount:,} riders between 23:00 and 07:00.",
    ),
    Need.MATCH: Brief(
        "Match day",
        "riders",
        0,
        "A crowd of about {found:,} is coming to the stadium {where}. "
        "Carry {amount:,} riders to or from it.",
    ),
    Need.JAM: Brief(
        "A jammed street",
        "speed",
        3,
        "The rush crawls at {found} km/h {where}. Keep your vehicles moving there at "
        "{amount} km/h, stops aside, through a whole rush hour.",
    ),
    Need.FUMES: Brief(
        "Cleaner air",
        "fumes",
        -1,
        "Your diesel fumes in {town} stand at {found:,}. Bring them down to {amount:,} "
        "over a year, and keep the service running.",
    ),
}
