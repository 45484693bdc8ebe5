"""What a vehicle is called, and what its pack says of it in the purchase list."""

import struct

from ttdlike.content.names import clean_name
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.binary.texts import FIRST_OWN_TEXT
from ttdlike.packs.grf.environment import date_of
from ttdlike.packs.grf.vehicles.cargo import PASSENGERS
from ttdlike.packs.grf.vehicles.consist import Answer, Callback, Consist
from ttdlike.packs.grf.vehicles.originals import ORIGINALS

NO_TEXT = 0x400

_LONGEST_NOTES = 500
_TEXT_IN_A_REGISTER = 0x40F
# These hold the numbers and texts that a callback's text inserts.
_REGISTERS = range(0x100, 0x110)
# For one of OpenTTD's own vehicles that a pack repaints without naming it.
_CARRIERS = {
    PASSENGERS: "Bus", "COAL": "Coal lorry", "MAIL": "Mail van", "OIL_": "Oil tanker",
    "LVST": "Cattle lorry", "GOOD": "Goods lorry", "GRAI": "Grain lorry", "WOOD": "Timber lorry",
    "IORE": "Ore lorry", "STEL": "Steel lorry", "VALU": "Bullion van",
}  # fmt: skip


def name_of(consist: Consist) -> str:
    number = consist.parts[0].id
    called = text_of(consist, consist.callback(0, Callback.NAME))
    if name := clean_name(called or consist.pack.texts.name(Feature.ROAD_VEHICLES, number)):
        return name
    if number not in ORIGINALS:
        return f"Vehicle {number}"
    return f"{_CARRIERS[consist.cargo]} of {date_of(consist.day).year}"


def notes_on(consist: Consist) -> str:
    text = text_of(consist, consist.callback(0, Callback.PURCHASE_TEXT))
    names = filter(None, map(consist.home.badges.names.get, consist.badges(0)))
    lines = map(clean_name, (*text.splitlines(), ", ".join(dict.fromkeys(names))))
    notes = "\n".join(filter(None, lines))
    return notes if len(notes) <= _LONGEST_NOTES else notes[: _LONGEST_NOTES - 1] + "…"


def text_of(consist: Consist, answer: Answer) -> str:
    """The text that a callback chose; empty if it chose none."""
    values = [answer.registers.get(register, 0) for register in _REGISTERS]
    if answer.result == _TEXT_IN_A_REGISTER:
        text_id = values.pop(0)
    elif answer.result is not None and answer.result < NO_TEXT:
        text_id = FIRST_OWN_TEXT + answer.result
    else:
        return ""
    return consist.pack.texts.find(text_id, struct.pack(f"<{len(values)}I", *values)) or ""
