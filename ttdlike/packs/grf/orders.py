"""SORTD's group types, and where a set of each size keeps the pictures that the game asks for."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias


class Mirrored(NamedTuple):
    number: int


# For each picture in the game's order, its number in the set; None if the set has none.
Order: TypeAlias = Sequence[int | Mirrored | None]


class GroupType(NamedTuple):
    group: str
    orders: dict[int, Order]  # by the size of the set


_ROAD_OF_17: Order = (*range(11), *range(13, 17), 11, 12, Mirrored(12), Mirrored(11))
# The game tilts flat marks, so the twelve that are drawn on slopes are not needed.
_ONE_WAY_OF_18: Order = (1, 4, 0, 3) * 2
_NO_FOUR = (None,) * 4
_MASTS: Order = (*range(19), *_NO_FOUR, *range(23, 29))  # Tunnel mouths have none.
_STOP_OF_26: Order = (0, 1, *_NO_FOUR, *range(2, 14), *_NO_FOUR, *range(14, 26))

GROUP_TYPES = {
    0x00: GroupType("menu", {12: range(12)}),
    0x01: GroupType("one_way", {8: range(8), 18: _ONE_WAY_OF_18}),
    0x02: GroupType("road", {17: _ROAD_OF_17, 19: range(19)}),
    0x03: GroupType("tunnel", {4: range(4)}),
    0x04: GroupType("hangers", {29: range(29)}),
    0x05: GroupType("masts", {29: _MASTS}),
    0x06: GroupType("bridge", dict.fromkeys((6, 10, 11), range(6))),
    0x07: GroupType("crossing", {2: range(2)}),
    0x08: GroupType("depot", {6: range(6)}),
    0x09: GroupType("furniture", {4: range(4)}),
    0x0A: GroupType("portal", {4: range(4)}),
    0x0B: GroupType("stop", {26: _STOP_OF_26, 34: range(34)}),
}
