"""Reads the variational groups of Action 2."""

from collections.abc import Callable, Mapping

from ttdlike.packs.chains import CALL, Division, Link, Range, Switch, Term
from ttdlike.packs.grf.cursor import Cursor
from ttdlike.packs.operators import Operator
from ttdlike.packs.variables import Variable

# The size of a group's values, by its type.
VALUE_SIZES = {0x81: 1, 0x82: 1, 0x85: 2, 0x86: 2, 0x89: 4, 0x8A: 4}

_ABOUT_PARENT = (0x82, 0x86, 0x8A)
_UNAVAILABLE = -1
_TAKE_ARGUMENT = range(0x60, 0x80)
_SHIFT, _MORE_TERMS, _DIVIDE, _REMAINDER = 0x1F, 0x20, 0x40, 0x80


def read_switch(
    body: Cursor, kind: int, groups: Mapping[int, Link], read_link: Callable[[Cursor], Link]
) -> Switch:
    """Raises ValueError for an unknown operator, or a chain beyond the limits."""
    size = VALUE_SIZES[kind]
    terms = _read_terms(body, size, groups)
    if kind in _ABOUT_PARENT:
        # A tile has no parent, so nothing can be known about one.
        terms = [
            term._replace(variable=_UNAVAILABLE) if term.variable in list(Variable) else term
            for term in terms
        ]
    ranges = []
    for _ in range(body.byte()):
        link = read_link(body)
        ranges.append(Range(body.unsigned(size), body.unsigned(size), link))
    return Switch(terms, ranges, read_link(body), size)


def _read_terms(body: Cursor, size: int, groups: Mapping[int, Link]) -> list[Term]:
    terms, operator = [], Operator.ADD
    while True:
        variable = body.byte()
        argument = body.byte() if variable in _TAKE_ARGUMENT else 0
        flags, mask = body.byte(), body.unsigned(size)
        division = None
        if flags & (_DIVIDE | _REMAINDER):
            part = Operator.SIGNED_DIVIDE if flags & _DIVIDE else Operator.SIGNED_REMAINDER
            division = Division(part, body.unsigned(size), body.unsigned(size))
        called = groups.get(argument) if variable == CALL else None
        terms.append(Term(variable, flags & _SHIFT, mask, operator, argument, division, called))
        if not flags & _MORE_TERMS:
            return terms
        operator = Operator(body.byte())
