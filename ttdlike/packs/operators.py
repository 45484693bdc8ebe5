"""The arithmetic of variational chains, which is that of 1, 2 or 4-byte machine words."""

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


_SIGNED = frozenset(operator for operator in Operator if operator.name.startswith("SIGNED"))


def unsigned(value: int, size: int) -> int:
    return value % (1 << 8 * size)


def signed(value: int, size: int) -> int:
    half = 1 << 8 * size - 1
    return unsigned(value + half, size) - half


def apply(operator: Operator, total: int, value: int, size: int) -> int:
    """The running total after one more term, as an unsigned number of `size` bytes."""
    read = signed if operator in _SIGNED else unsigned
    return unsigned(_exactly(operator, read(total, size), read(value, size)), size)


def _exactly(operator: Operator, total: int, value: int) -> int:
    places = value % 32
    match operator:
        case Operator.ADD:
            return total + value
        case Operator.SUBTRACT:
            return total - value
        case Operator.MIN | Operator.SIGNED_MIN:
            return min(total, value)
        case Operator.MAX | Operator.SIGNED_MAX:
            return max(total, value)
        case Operator.DIVIDE | Operator.SIGNED_DIVIDE:
            return _quotient(total, value) if value else total
        case Operator.REMAINDER | Operator.SIGNED_REMAINDER:
            return total - value * _quotient(total, value) if value else total
        case Operator.MULTIPLY:
            return total * value
        case Operator.AND:
            return total & value
        case Operator.OR:
            return total | value
        case Operator.XOR:
            return total ^ value
        case Operator.STORE | Operator.STORE_FOR_GOOD:
            return total
        case Operator.REPLACE:
            return value
        case Operator.ROTATE_RIGHT:
            return total >> places | total << 32 - places
        case Operator.COMPARE | Operator.SIGNED_COMPARE:
            return (total >= value) + (total > value)
        case Operator.SHIFT_LEFT:
            return total << places
        case Operator.SHIFT_RIGHT | Operator.SIGNED_SHIFT_RIGHT:
            return total >> places


def _quotient(dividend: int, divisor: int) -> int:
    """Rounded towards zero, where `//` would round down."""
    magnitude = abs(dividend) // abs(divisor)
    return magnitude if (dividend < 0) == (divisor < 0) else -magnitude
