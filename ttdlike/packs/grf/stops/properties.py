"""Action 0 for road stops."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from ttdlike.language import english
from ttdlike.packs.grf.binary.blocks import Reader, assignments, badges
from ttdlike.packs.grf.binary.cursor import Cursor

MAX_STOPS = 2_000


class StopProp(IntEnum):
    """The road stop properties that the game uses."""

    CLASS = 0x08
    SERVES = 0x09
    NAME = 0x0A
    CLASS_NAME = 0x0B
    CALLBACK_FLAGS = 0x11
    FLAGS = 0x12
    COST_FACTORS = 0x15
    BADGES = 0x16


_READERS: dict[int, Reader] = {
    StopProp.CLASS: Cursor.label,
    **dict.fromkeys((0x09, 0x0C, 0x0F, 0x11), Cursor.byte),
    **dict.fromkeys((0x0A, 0x0B, 0x0E, 0x10, 0x15), Cursor.word),
    **dict.fromkeys((0x0D, 0x12), Cursor.dword),
    **dict.fromkeys((0x13, 0x14), lambda body: body.take(body.extended_byte())),  # for bridges
    StopProp.BADGES: badges,
}


def read_stops(body: Cursor, stops: dict[int, dict[int, Any]], warn: Callable[[str], None]) -> None:
    for local_id, number, value, offset in assignments(body, _READERS, warn):
        # A design exists from when it is given a class.
        if number == StopProp.CLASS or local_id in stops:
            stops.setdefault(local_id, {})[number] = value
        if len(stops) > MAX_STOPS:
            raise body.error(english(f"there are more than {MAX_STOPS:,} road stops"), offset)
