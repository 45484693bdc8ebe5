"""What a vehicle is called, and what its pack says of it in the purchase list."""

import re
import struct

from ttdlike.content.names import clean_name
from ttdlike.language import ENGLISH, translatable
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.binary.texts import FIRST_OWN_TEXT, Texts
from ttdlike.packs.grf.environment import date_of
from ttdlike.packs.grf.vehicles.cargo import PASSENGERS
from ttdlike.packs.grf.vehicles.consist import Answer, Callback, Consist
from ttdlike.packs.grf.vehicles.originals import ORIGINALS
from ttdlike.world.state.table import TEXT_BYTES

NO_TEXT = 0x400

_LONGEST_NOTES = 500
_TEXT_IN_A_REGISTER = 0x40F
# These hold the numbers and texts that a callback's text inserts.
_REGISTERS = range(0x100, 0x110)
# For one of OpenTTD's own vehicles that a pack repaints without naming it.
_CARRIERS = {
    PASSENGERS: translatable("Bus of {year}"),
    "COAL": translatable("Coal lorry of {year}"),
    "MAIL": translatable("Mail van of {year}"),
    "OIL_": translatable("Oil tanker of {year}"),
    "LVST": translatable("Cattle lorry of {year}"),
    "GOOD": translatable("Goods lorry of {year}"),
    "GRAI": translatable("Grain lorry of {year}"),
    "WOOD": translatable("Timber lorry of {year}"),
    "IORE": translatable("Ore lorry of {year}"),
    "STEL": translatable("Steel lorry of {year}"),
    "VALU": translatable("Bullion van of {year}"),
}


def name_of(consist: Consist) -> str:
    number, answer = consist.parts[0].id, consist.callback(0, Callback.NAME)

    def compose(texts: Texts) -> str:
        if name := clean_name(_text_of(texts, answer) or texts.name(Feature.ROAD_VEHICLES, number)):
            return name
        if number not in ORIGINALS:
            return texts.say(translatable("Vehicle {number}"), number=number)
        return texts.say(_CARRIERS[consist.cargo], year=date_of(consist.day).year)

    return consist.pack.texts.word(compose)


def notes_on(consist: Consist) -> str:
    answer, badges = consist.callback(0, Callback.PURCHASE_TEXT), consist.home.badges
    worn = dict.fromkeys(filter(None, map(badges.names.get, consist.badges(0))))

    def compose(texts: Texts) -> str:
        local = {} if texts.reader == ENGLISH else badges.translations
        names = ", ".join(local.get(name, name) for name in worn)
        lines = map(clean_name, (*_text_of(texts, answer).splitlines(), names))
        notes = "\n".join(filter(None, lines))
        return notes if len(notes) <= _LONGEST_NOTES else notes[: _LONGEST_NOTES - 1] + "…"

    return consist.pack.texts.word(compose)


def livery_name(consist: Consist, answer: Answer) -> str:
    def compose(texts: Texts) -> str:
        # OpenTTD shows it after the cargo's name, so packs put it in brackets.
        name = re.sub(r"\A\(([^()]*)\)\Z", r"\1", clean_name(_text_of(texts, answer)))
        return clean_name(name.encode()[:TEXT_BYTES].decode(errors="ignore"))

    return consist.pack.texts.word(compose)


def numbered_livery(consist: Consist, number: int) -> str:
    form = translatable("Livery {number}")
    return consist.pack.texts.word(lambda texts: texts.say(form, number=number))


def _text_of(texts: Texts, answer: Answer) -> str:
    """The text that a callback chose; empty if it chose none."""
    values = [answer.registers.get(register, 0) for register in _REGISTERS]
    if answer.result == _TEXT_IN_A_REGISTER:
        text_id = values.pop(0)
    elif answer.result is not None and answer.result < NO_TEXT:
        text_id = FIRST_OWN_TEXT + answer.result
    else:
        return ""
    return texts.find(text_id, struct.pack(f"<{len(values)}I", *values)) or ""
