"""The arithmetic of variational chains, which is that of 1, 2 or 4-byte machine words."""

from collections.abc import Callable
from enum import IntEnum


class Operator(IntEnum):
    ADD = 0x00
    SUBTRACT = 0x01
    SIGNED_MIN = 0x02
    SIGNED_MAX = 0x03
    MIN = 0x04
    MAX = 0x05
    SIGNED_DIVIDE = 0x06
    SIGNED_REMAINDER = 0x07
    DIVIDE = 0x08
    REMAINDER = 0x09
    MULTIPLY = 0x0A
    AND = 0x0B
    OR = 0x0C
    XOR = 0x0D
    STORE = 0x0E
    REPLACE = 0x0F
    STORE_FOR_GOOD = 0x10
    ROTATE_RIGHT = 0x11
    SIGNED_COMPARE = 0x12
    COMPARE = 0x13
    SHIFT_LEFT = 0x14
    SHIFT_RIGHT = 0x15
    SIGNED_SHIFT_RIGHT = 0x16


def unsigned(value: int, size: int) -> int:
    return value % (1 << 8 * size)


def signed(value: int, size: int) -> int:
    half = 1 << 8 * size - 1
    return unsigned(value + half, size) - half


def apply(operator: Operator, total: int, value: int, size: int) -> int:
    """The running total after one more term, as an unsigned number of `size` bytes."""
    wrap = 1 << 8 * size
    if operator in _SIGNED:
        return _EXACTLY[operator](signed(total, size), signed(value, size)) % wrap
    return _EXACTLY[operator](total % wrap, value % wrap) % wrap


def _quotient(a: int, b: int) -> int:
    """Divide, rounding towards zero where `//` would round down."""
    if not b:
        return a
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _remainder(a: int, b: int) -> int:
    return a - b * _quotient(a, b)


def _comparison(a: int, b: int) -> int:
    return (a >= b) + (a > b)


_SIGNED = frozenset(operator for operator in Operator if operator.name.startswith("SIGNED"))
_EXACTLY: dict[Operator, Callable[[int, int], int]] = {
    Operator.ADD: lambda a, b: a + b,
    Operator.SUBTRACT: lambda a, b: a - b,
    Operator.SIGNED_MIN: min,
    Operator.SIGNED_MAX: max,
    Operator.MIN: min,
    Operator.MAX: max,
    Operator.SIGNED_DIVIDE: _quotient,
    Operator.SIGNED_REMAINDER: _remainder,
    Operator.DIVIDE: _quotient,
    Operator.REMAINDER: _remainder,
    Operator.MULTIPLY: lambda a, b: a * b,
    Operator.AND: lambda a, b: a & b,
    Operator.OR: lambda a, b: a | b,
    Operator.XOR: lambda a, b: a ^ b,
    Operator.STORE: lambda a, _: a,
    Operator.REPLACE: lambda _, b: b,
    Operator.STORE_FOR_GOOD: lambda a, _: a,
    Operator.ROTATE_RIGHT: lambda a, b: a >> b % 32 | a << 32 - b % 32,
    Operator.SIGNED_COMPARE: _comparison,
    Operator.COMPARE: _comparison,
    Operator.SHIFT_LEFT: lambda a, b: a << b % 32,
    Operator.SHIFT_RIGHT: lambda a, b: a >> b % 32,
    Operator.SIGNED_SHIFT_RIGHT: lambda a, b: a >> b % 32,
}
