"""Action D, which works out a parameter."""

from ttdlike.packs.graphics.operators import Operator, apply, signed
from ttdlike.packs.grf.binary.actions import Feature
from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.control.context import Context, Stage
from ttdlike.packs.grf.environment import LOADING_DAY, date_of, short_year
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.settings import PARAMETER_COUNT
from ttdlike.packs.grf.sprites.recolouring import TWO_COLOUR_TABLES

_ONLY_IF_UNDEFINED = 0x80
_SPECIAL, _DATA = 0xFE, 0xFF  # in place of an operand
_OPERATORS = {
    0x00: Operator.STORE,  # which leaves the first operand as it is
    0x01: Operator.ADD,
    0x02: Operator.SUBTRACT,
    0x03: Operator.MULTIPLY,
    0x04: Operator.MULTIPLY,
    0x07: Operator.AND,
    0x08: Operator.OR,
    0x09: Operator.DIVIDE,
    0x0A: Operator.SIGNED_DIVIDE,
    0x0B: Operator.REMAINDER,
    0x0C: Operator.SIGNED_REMAINDER,
}
# These shift left, or right as given here if the count is negative.
_SHIFTS = {0x05: Operator.SHIFT_RIGHT, 0x06: Operator.SIGNED_SHIFT_RIGHT}

_GAME_SETTING, _FREE_IDS = 0x0000FFFF, 0xFF
_GAME_SETTINGS = {
    0x0B: short_year(date_of(LOADING_DAY).year),
    0x11: TWO_COLOUR_TABLES[0],
}


def assign(context: Context, pack: Pack, body: Cursor) -> None:
    target, operation, first, second = body.take(4)
    data = body.dword() if body.remaining >= 4 else 0
    if target >= PARAMETER_COUNT:
        return
    if operation & _ONLY_IF_UNDEFINED and pack.parameters.is_defined(target):
        return
    a, b = (data if each == _DATA else context.value(pack, each) for each in (first, second))
    if second == _SPECIAL:
        a = _special(context, first, data)

    operation &= ~_ONLY_IF_UNDEFINED
    if operation in _SHIFTS:
        bits = signed(b, 4)
        operator = _SHIFTS[operation] if bits < 0 else Operator.SHIFT_LEFT
        pack.parameters[target] = apply(operator, a, abs(bits), 4)
    elif operation in _OPERATORS:
        pack.parameters[target] = apply(_OPERATORS[operation], a, b, 4)


def _special(context: Context, number: int, data: int) -> int:
    """A game setting, the first of some free ids, or a parameter of another file."""
    if data == _GAME_SETTING:
        return _GAME_SETTINGS.get(number, 0)
    if data & 0xFF == _FREE_IDS:
        if data >> 8 & 0xFF != Feature.GLOBAL_TABLES or context.stage is not Stage.ACTIVATE:
            return 0
        count = data >> 16
        context.next_free_sprite += count
        return context.next_free_sprite - count
    other = context.find(data)
    if other is None or not other.enabled:
        return 0
    return other.identity.release if number == _SPECIAL else other.parameters[number]
