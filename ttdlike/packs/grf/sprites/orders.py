"""The group types of roads, and where a set of each size keeps each picture."""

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
# The game tilts flat marks itself, so the twelve that are drawn on slopes are not needed.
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


# OpenTTD's group types, for features 12 and 13. Their sets may be of any size.
OPENTTD_GROUP_TYPES: dict[int, tuple[str, Order]] = {
    0x00: ("menu", range(12)),
    0x01: ("overlay", range(19)),
    0x02: ("road", range(19)),
    0x03: ("tunnel", range(4)),
    0x04: ("hangers", range(29)),
    0x05: ("masts", _MASTS),
    0x06: ("bridge", range(6)),
    0x08: ("depot", range(6)),
    0x0A: ("forecourt", range(4)),
    0x0B: ("one_way", _ONE_WAY_OF_18),
}
UNDERLAY, CATENARY_FRONT, CATENARY_BACK = 0x02, 0x04, 0x05
# The pictures of the underlay that stand in for a missing group.
FROM_THE_UNDERLAY: dict[int, Order] = {0x03: (1, 0, 1, 0), 0x06: (0, 1, 11, 12, 13, 14)}
