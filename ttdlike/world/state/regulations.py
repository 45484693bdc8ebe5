"""The traffic rules of a road tile: who may use it, and who goes first at a junction."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from ttdlike.arrays import Ints

USUAL_CYCLE_SECONDS, SHORTEST_CYCLE_SECONDS, LONGEST_CYCLE_SECONDS = 60, 20, 240


class Access(IntEnum):
    ALL = 0
    BUS_LANE = 1  # the kerb lanes of a four-lane road
    TRANSIT_ONLY = 2


class Control(IntEnum):
    AUTO = 0  # priority, until the town finds the junction busy
    PRIORITY = 1
    SIGNALS = 2
    TOWN_SIGNALS = 3  # what `AUTO` becomes


class Major(IntEnum):
    """The road that has priority. An edge's own axis is `1 + edge % 2`."""

    UNSET = 0
    Y = 1
    X = 2


class Regulation(NamedTuple):
    """A tile's `regulation`. All but `access` matter only while the tile is a junction."""

    access: Access = Access.ALL
    control: Control = Control.AUTO
    major: Major = Major.UNSET  # unset, the better-rated road has priority
    transit_first: bool = False
    actuated: bool = False  # a green ends when its traffic does, and stays until another is wanted
    cycle_seconds: int = USUAL_CYCLE_SECONDS

    @staticmethod
    @cache
    def unpack(word: int) -> "Regulation":
        return Regulation(
            Access(word & 3),
            Control(word >> 2 & 3),
            Major(word >> 4 & 3),
            bool(word >> 6 & 1),
            bool(word >> 7 & 1),
            word >> 8 or USUAL_CYCLE_SECONDS,
        )

    def pack(self) -> int:
        """An unregulated tile packs to 0."""
        cycle = self.cycle_seconds * (self.cycle_seconds != USUAL_CYCLE_SECONDS)
        flags = self.transit_first << 6 | self.actuated << 7
        return self.access | self.control << 2 | self.major << 4 | flags | cycle << 8

    @property
    def has_signals(self) -> bool:
        return self.control >= Control.SIGNALS


def accesses_of(words: Ints) -> Ints:
    return words & 3


def controls_of(words: Ints) -> Ints:
    return words >> 2 & 3


def are_valid(words: Ints) -> bool:
    cycle = words >> 8
    timed = (cycle == 0) | (cycle >= SHORTEST_CYCLE_SECONDS) & (cycle <= LONGEST_CYCLE_SECONDS)
    return bool((timed & (accesses_of(words) < len(Access)) & (words >> 4 & 3 < len(Major))).all())
