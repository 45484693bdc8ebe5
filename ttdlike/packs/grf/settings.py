"""A file's parameters, and the settings through which a player fills them in."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ttdlike.language import tr
from ttdlike.packs.grf.notes import Notes, number_named
from ttdlike.packs.grf.reports import Parameter

PARAMETER_COUNT = 0x80

_ON_OR_OFF = 1


class Setting(NamedTuple):
    """A field of bits in one parameter."""

    shown: Parameter
    number: int  # of the parameter
    first_bit: int
    bits: int
    has_default: bool


class Parameters:
    def __init__(self, settings: Sequence[Setting], chosen: Mapping[int, int]) -> None:
        """Fill in the defaults, and then the player's choices.

        Old files describe no settings, so a key that matches none is taken as a parameter's number.
        """
        self._values: list[int] = []
        if any(setting.has_default for setting in settings):
            for setting in settings:
                self._fill(setting, setting.shown.default)
        by_key = {setting.shown.key: setting for setting in settings}
        for key, value in chosen.items():
            if found := by_key.get(key):
                self._fill(found, min(max(value, found.shown.least), found.shown.most))
            elif 0 <= key < PARAMETER_COUNT:
                self[key] = value

    def is_defined(self, number: int) -> bool:
        return number < len(self._values)

    def __getitem__(self, number: int) -> int:
        return self._values[number] if number < len(self._values) else 0

    def __setitem__(self, number: int, value: int) -> None:
        """Writing a parameter defines all those below it."""
        self._values += [0] * (number + 1 - len(self._values))
        self._values[number] = value & 0xFFFFFFFF

    def _fill(self, setting: Setting, value: int) -> None:
        mask = (1 << setting.bits) - 1 << setting.first_bit
        self[setting.number] = self[setting.number] & ~mask | value << setting.first_bit & mask


def read_settings(notes: Notes) -> list[Setting]:
    found = (_setting(number_named(name), each) for name, each in notes.branches.items())
    return [setting for setting in found if setting.number < PARAMETER_COUNT]


def _setting(key: int, notes: Notes) -> Setting:
    given = notes.values.get("MASK", b"")[:3]
    number, first_bit, bits = (*given, *(key, 0, 32)[len(given) :])
    least, most = 0, (1 << min(bits, 32)) - 1
    if len(limits := notes.values.get("LIMI", b"")) == 8:
        least, most = sorted(int.from_bytes(half, "little") for half in (limits[:4], limits[4:]))
    values = notes.branch("VALU")
    names = {number_named(name): values.text(name) for name in values.texts}
    if notes.number("TYPE") == _ON_OR_OFF:
        least, most, names = 0, 1, {0: tr("Off"), 1: tr("On")}
    name = notes.text("NAME") or tr("Parameter {number}", number=key)
    shown = Parameter(key, name, notes.text("DESC"), notes.number("DFLT"), least, most, names)
    return Setting(shown, number, first_bit, bits, "DFLT" in notes.values)
