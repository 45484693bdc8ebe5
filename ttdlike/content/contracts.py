"""The needs that a council offers contracts for."""

from enum import IntEnum
from typing import Literal, NamedTuple

from ttdlike.language import translatable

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


BRIEFS = {
    Need.SCHOOL: Brief(translatable("The school run"), "riders", 0),
    Need.WORKS: Brief(translatable("A way to work"), "riders", 0),
    Need.ESTATE: Brief(translatable("An estate cut off"), "riders", 4),
    Need.NIGHT: Brief(translatable("A night service"), "riders", -1),
    Need.MATCH: Brief(translatable("Match day"), "riders", 0),
    Need.JAM: Brief(translatable("A jammed street"), "speed", 3),
    Need.FUMES: Brief(translatable("Cleaner air"), "fumes", -1),
}
