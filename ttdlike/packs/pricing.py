"""Fits an OpenTTD pack's money to this game's: one factor for prices, one for running costs.

Each is chosen so that the pack's middling model costs as much for each place in it as the game's
own model of that kind and time. Within the pack, what is dear stays dear.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from ttdlike.content.models import LARGEST_AMOUNT, MODELS, Model
from ttdlike.language import number, tr


class PriceFactors(NamedTuple):
    price: Fraction = Fraction(1)
    running_cost: Fraction = Fraction(1)

    def applied_to(self, model: Model) -> Model:
        return replace(
            model,
            price=_scaled(model.price, self.price),
            monthly_cost=_scaled(model.monthly_cost, self.running_cost),
        )

    def __str__(self) -> str:
        times = "\N{MULTIPLICATION SIGN}"
        price, running_cost = (times + number(float(f"{float(each):.2g}"), "g") for each in self)
        return tr(
            "Fitted to this game: prices {price}, running costs {running_cost}",
            price=price,
            running_cost=running_cost,
        )


def price_factors(models: Sequence[Model]) -> PriceFactors:
    # A capacity of 1 stands for none.
    carriers = [model for model in models if model.capacity > 1 and not model.withdrawn]
    # The game is about passengers, so lorries count only in a pack that has nothing else.
    judged = [model for model in carriers if model.kind != "lorry"] or carriers
    return PriceFactors(
        _factor(judged, attrgetter("price")), _factor(judged, attrgetter("monthly_cost"))
    )


def _factor(models: Sequence[Model], amount: Callable[[Model], int]) -> Fraction:
    ratios = [
        Fraction(amount(ours) * theirs.capacity, ours.capacity * amount(theirs))
        for theirs, ours in zip(models, map(_counterpart, models), strict=True)
        if amount(theirs)
    ]
    return median(ratios) if ratios else Fraction(1)


def _counterpart(model: Model) -> Model:
    ours = (each for each in MODELS if each.kind == model.kind and not each.battery_kwh)
    return min(ours, key=lambda each: abs(each.year - model.year))


def _scaled(amount: int, factor: Fraction) -> int:
    """What is free stays free, and nothing else becomes so."""
    return min(max(round(amount * factor), 1), LARGEST_AMOUNT) if amount else 0
