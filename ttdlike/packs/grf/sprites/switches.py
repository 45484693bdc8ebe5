"""Reads the variational and random groups of Action 2."""

from collections.abc import Callable
from struct import Struct

from ttdlike.packs.graphics.chains import CALL, LAST_TOTAL, Division, Link, Range, Switch, Term
from ttdlike.packs.graphics.operators import Operator
from ttdlike.packs.grf.binary.cursor import Cursor

# The size of a group's values, by its type.
VALUE_SIZES = {0x81: 1, 0x82: 1, 0x85: 2, 0x86: 2, 0x89: 4, 0x8A: 4}
RANDOM_KINDS = (0x80, 0x83, 0x84)
RANDOM_BITS = 0x5F  # the variable that holds the random bits, from bit 8 up

_ABOUT_PARENT = (0x82, 0x86, 0x8A)
_ABOUT_A_NEIGHBOUR = 0x84
_TAKE_ARGUMENT = range(0x60, 0x80)
_SHIFT, _MORE_TERMS, _DIVIDE, _REMAINDER = 0x1F, 0x20, 0x40, 0x80

# In place of a group, this makes a switch's own total its result.
_OWN_TOTAL = 0x7FFE

_CODES = {1: "B", 2: "H", 4: "I"}
_FLAGS_AND_MASK = {size: Struct(f"<B{code}") for size, code in _CODES.items()}
_RANGE = {size: Struct(f"<H2{code}") for size, code in _CODES.items()}


def read_switch(body: Cursor, kind: int, group: Callable[[int], Link]) -> Switch:
    """Raises ValueError for an unknown operator, or a chain beyond the limits."""

    def branch(reference: int) -> Link:
        return Switch([Term(LAST_TOTAL)], []) if reference == _OWN_TOTAL else group(reference)

    size = VALUE_SIZES[kind]
    terms = _read_terms(body, size, group)
    fields = (body.fields(_RANGE[size]) for _ in range(body.byte()))
    ranges = [Range(low, high, branch(reference)) for reference, low, high in fields]
    return Switch(
        terms, ranges, (branch if ranges else group)(body.word()), size, kind in _ABOUT_PARENT
    )


def read_random(body: Cursor, kind: int, group: Callable[[int], Link]) -> Switch | None:
    """A random group is a switch on the random bits."""
    body.skip(1 + (kind == _ABOUT_A_NEIGHBOUR))  # which neighbour, and when to roll again
    first_bit, count = body.take(2)
    ranges = [Range(bits, bits, group(body.word())) for bits in range(count)]
    return Switch([Term(RANDOM_BITS, 8 + first_bit, count - 1)], ranges) if count else None


def _read_terms(body: Cursor, size: int, group: Callable[[int], Link]) -> list[Term]:
    terms, operator = [], Operator.ADD
    while True:
        variable = body.byte()
        argument = body.byte() if variable in _TAKE_ARGUMENT else 0
        flags, mask = body.fields(_FLAGS_AND_MASK[size])
        division = None
        if flags & (_DIVIDE | _REMAINDER):
            part = Operator.SIGNED_DIVIDE if flags & _DIVIDE else Operator.SIGNED_REMAINDER
            division = Division(part, body.unsigned(size), body.unsigned(size))
        called = group(argument) if variable == CALL else None
        terms.append(Term(variable, flags & _SHIFT, mask, operator, argument, division, called))
        if not flags & _MORE_TERMS:
            return terms
        operator = Operator(body.byte())
