"""Variational chains: the decision trees by which every kind of pack chooses its pictures.

A `Switch` works out a number from variables, and the range that the number falls in says where to
go next. A switch can lead only to switches made before it, so a chain has no cycles, and its
greatest depth and cost are known before it runs.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ttdlike.language import english
from ttdlike.packs.graphics.operators import Operator, apply, signed, unsigned

MAX_DEPTH = 200
MAX_STEPS = 10_000

# Variables that belong to the chain rather than to its subject.
ALL_ONES, LAST_TOTAL, INDIRECT, REGISTER, CALL = 0x1A, 0x1C, 0x7B, 0x7D, 0x7E

RESULT_MASK = 0x7FFF
_NO_RESULT = 0xFFFF


class Leaf:
    """Something for a chain to choose."""


# Where a branch leads. An int is a computed result, which is returned to whatever called the chain.
Link: TypeAlias = "Switch | Leaf | int | None"
# A function from a variable and its argument to the variable's value, or None if it is unavailable.
Scope: TypeAlias = Callable[[int, int], int | None]


class Division(NamedTuple):
    operator: Operator  # signed divide or remainder
    addend: int
    divisor: int


class Term(NamedTuple):
    variable: int
    shift: int = 0
    mask: int = 0xFFFFFFFF
    operator: Operator = Operator.ADD
    argument: int = 0
    division: Division | None = None
    called: Link = None


class Range(NamedTuple):
    low: int
    high: int
    link: Link


class Switch:
    """One decision in a chain. With no ranges, it returns its total as a result.

    Making one raises ValueError if the chain would be too deep or take too many steps.
    """

    def __init__(
        self,
        terms: Sequence[Term],
        ranges: Sequence[Range],
        default: Link = None,
        size: int = 4,
        about_parent: bool = False,
    ) -> None:
        self.terms, self.ranges, self.default, self.size = terms, ranges, default, size
        self.about_parent = about_parent
        self.branches = [*(each.link for each in ranges), default]
        onward = [link for link in self.branches if isinstance(link, Switch)]
        called = [term.called for term in terms if isinstance(term.called, Switch)]
        self.depth: int = 1 + max((each.depth for each in onward + called), default=0)
        self.steps: int = len(terms) + sum(each.steps for each in called)
        self.steps += max((each.steps for each in onward), default=0)
        if self.depth > MAX_DEPTH:
            raise ValueError(english(f"a chain is more than {MAX_DEPTH} groups deep"))
        if self.steps > MAX_STEPS:
            raise ValueError(english(f"a chain may work out more than {MAX_STEPS:,} terms"))


def follow(link: Link, variables: Mapping[int, int]) -> Leaf | int | None:
    """Where a chain ends, given variables that take no argument."""
    return Run(lambda variable, _: variables.get(variable)).follow(link)


def leaves(start: Link) -> set[Leaf]:
    """All that a chain might choose."""
    seen, waiting = {start}, [start]
    while waiting:
        if isinstance(link := waiting.pop(), Switch):
            waiting += set(link.branches) - seen
            seen.update(link.branches)
    return {link for link in seen if isinstance(link, Leaf)}


class Run:
    """One evaluation of a chain, with the registers that its switches share."""

    def __init__(
        self, subject: Scope, parent: Scope | None = None, registers: dict[int, int] | None = None
    ) -> None:
        """A scope that reads registers must share the dictionary."""
        self._subject, self._parent = subject, parent or subject
        self._last_total = 0
        self.registers = {} if registers is None else registers
        self.steps = 0

    def follow(self, link: Link) -> Leaf | int | None:
        while isinstance(link, Switch):
            link = self._branch(link)
        return link

    def _branch(self, switch: Switch) -> Link:
        scope, total = self._parent if switch.about_parent else self._subject, 0
        self.steps += len(switch.terms) + len(switch.ranges)
        for term in switch.terms:
            value = self._value(term, scope, total, switch.size)
            if value is None:
                return switch.branches[0]
            if term.operator is Operator.STORE:
                self.registers[value] = unsigned(signed(total, switch.size), 4)
            total = apply(term.operator, total, value, switch.size)
        self._last_total = total
        for low, high, link in switch.ranges:
            if low <= total <= high:
                return link
        return switch.default if switch.ranges else total & RESULT_MASK

    def _value(self, term: Term, scope: Scope, total: int, size: int) -> int | None:
        """The value of a term; None if its variable is unavailable."""
        value: int | None
        if term.variable == CALL:
            result = self.follow(term.called)
            value = result if isinstance(result, int) else _NO_RESULT
        elif term.variable == INDIRECT:
            value = self._read(scope, term.argument, total)
        else:
            value = self._read(scope, term.variable, term.argument)
        if value is None:
            return None
        value = value >> term.shift & term.mask
        if term.division:
            operator, addend, divisor = term.division
            return apply(operator, value + addend, divisor, size)
        return value

    def _read(self, scope: Scope, variable: int, argument: int) -> int | None:
        if variable == ALL_ONES:
            return 0xFFFFFFFF
        if variable == LAST_TOTAL:
            return self._last_total
        if variable == REGISTER:
            return self.registers.get(argument, 0)
        return scope(variable, argument)
