"""What each difficulty changes. A game without one keeps the rules of the first releases."""

from typing import Literal, NamedTuple

from ttdlike.content.prices import LARGEST_LOAN, STARTING_MONEY

Difficulty = Literal["", "easy", "normal", "hard"]


class Terms(NamedTuple):
    starting_money: int
    largest_loan: int
    running_cost_percent: int
    has_power: bool  # wires need substations


TERMS: dict[Difficulty, Terms] = {
    "": Terms(STARTING_MONEY, LARGEST_LOAN, 100, False),
    "easy": Terms(150_000, LARGEST_LOAN, 80, False),
    "normal": Terms(STARTING_MONEY, LARGEST_LOAN, 100, True),
    "hard": Terms(70_000, 100_000, 125, True),
}
