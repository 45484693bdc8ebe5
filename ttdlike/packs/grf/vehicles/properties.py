"""Action 0 for road vehicles."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any

from ttdlike.language import english
from ttdlike.packs.grf.binary.blocks import Reader, assignments, badges
from ttdlike.packs.grf.binary.cursor import Cursor

MAX_VEHICLES = 10_000


class Prop(IntEnum):
    """The road vehicle properties that the game uses."""

    DAYS_SINCE_1920 = 0x00
    VEHICLE_LIFE = 0x03
    MODEL_LIFE = 0x04
    ROAD_TYPE = 0x05
    CLIMATES = 0x06
    HALF_KMH = 0x08
    RUNNING_COST = 0x09
    COST_BASE = 0x0A
    CAPACITY = 0x0F
    CARGO = 0x10
    PRICE = 0x11
    TENS_OF_HP = 0x13
    QUARTER_TONNES = 0x14
    DOUBLE_KMH = 0x15
    REFIT_TOGGLES = 0x16
    CALLBACK_FLAGS = 0x17
    YEARS_RETIRED_EARLY = 0x1B
    FLAGS = 0x1C
    CLASSES_ALLOWED = 0x1D
    CLASSES_BARRED = 0x1E
    INTRODUCTION_DAY = 0x1F
    EIGHTHS_SHORTER = 0x23
    CARGOS_ALLOWED = 0x24
    CARGOS_BARRED = 0x25
    VARIANT_OF = 0x26
    MORE_CALLBACK_FLAGS = 0x28
    CLASSES_REQUIRED = 0x29
    BADGES = 0x2A
    ORIGINAL_CARGO = 0x100  # not in the format: the label of an original vehicle's cargo


TEMPERATE = 0x01  # a bit of Prop.CLIMATES
# Bits of Prop.FLAGS.
IS_TRAM, TWO_COLOURS, LAYERED = 0x01, 0x02, 0x80

_BYTES = (*range(0x02, 0x0A), *range(0x0E, 0x16), *range(0x17, 0x1D), 0x21, 0x23, 0x28)
_READERS: dict[int, Reader] = {
    **dict.fromkeys(_BYTES, Cursor.byte),
    **dict.fromkeys((0x00, 0x1D, 0x1E, 0x22, 0x26, 0x29), Cursor.word),
    **dict.fromkeys((0x0A, 0x16, 0x1F, 0x27), Cursor.dword),
    **dict.fromkeys((0x24, 0x25), lambda body: body.take(body.byte())),
    0x20: Cursor.extended_byte,
    0x2A: badges,
}


def read_vehicles(
    body: Cursor, vehicles: dict[int, dict[int, Any]], warn: Callable[[str], None]
) -> None:
    for local_id, number, value, offset in assignments(body, _READERS, warn):
        vehicles.setdefault(local_id, {})[number] = value
        if len(vehicles) > MAX_VEHICLES:
            raise body.error(english(f"there are more than {MAX_VEHICLES:,} vehicles"), offset)
