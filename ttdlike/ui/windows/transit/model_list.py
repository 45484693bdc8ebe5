"""The rows of the list of models: searched, sorted, and with variants folded together."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from ttdlike.content.models import Model
from ttdlike.language import tr, tr_as, translatable


class Order(NamedTuple):
    heading: str
    key: Callable[[Model], Any]
    highest_first: bool  # at the first click


ORDERS = {
    "name": Order(translatable("Model"), lambda model: _plain(tr(model.name)), False),
    "year": Order(translatable("Year"), attrgetter("year"), True),
    "capacity": Order(translatable("Carries"), attrgetter("capacity"), True),
    "speed": Order(translatable("km/h"), attrgetter("speed_kmh"), True),
    "power": Order(translatable("kW"), attrgetter("power_kw"), True),
    "price": Order(translatable("Price"), attrgetter("price"), False),
    "cost": Order(translatable("A month"), attrgetter("monthly_cost"), False),
}


class Entry(NamedTuple):
    model: Model
    family: str
    variants: int = 0  # how many fold under it
    is_variant: bool = False


@dataclass
class ModelList:
    order: str = "year"
    is_reversed: bool = False
    unfolded: set[str] = field(default_factory=set)  # families

    def sort_by(self, order: str) -> None:
        self.order, self.is_reversed = order, order == self.order and not self.is_reversed

    def toggle(self, family: str) -> None:
        self.unfolded ^= {family}

    def entries(self, models: Sequence[Model], search: str) -> list[Entry]:
        """A family is headed by its parent or, if that is not listed, by its first variant."""
        _, key, highest_first = ORDERS[self.order]
        sort = partial(sorted, reverse=highest_first != self.is_reversed)
        words, family_of = _plain(search).split(), _families(models)
        found = [model for model in models if all(word in _keywords(model) for word in words)]
        families: dict[str, list[Model]] = {}
        for model in sort(found, key=key):
            families.setdefault(family_of[model.key], []).append(model)
        folded = [sorted(each, key=lambda m: bool(m.variant_of)) for each in families.values()]
        entries = []
        for head, *variants in sort(folded, key=lambda each: key(each[0])):
            family = family_of[head.key]
            entries.append(Entry(head, family, len(variants)))
            if family in self.unfolded:
                entries += [Entry(model, family, is_variant=True) for model in variants]
        return entries


def _families(models: Sequence[Model]) -> dict[str, str]:
    """Packs from before OpenTTD had variants list each livery under the same name and year."""
    first: dict[tuple[str, int], str] = {}
    roots = {m.key: first.setdefault((m.name, m.year), m.key) for m in models if not m.variant_of}
    return roots | {m.key: roots.get(m.variant_of, m.variant_of) for m in models if m.variant_of}


def _keywords(model: Model) -> str:
    shape = tr_as("search word", "articulated") if model.sections else tr_as("search word", "rigid")
    battery = tr_as("search word", "battery") * bool(model.battery_kwh)
    return _plain(" ".join([tr(model.name), str(model.year), shape, battery, tr(model.notes)]))


def _plain(text: str) -> str:
    """Without case or accents, so that "skoda" finds a Škoda."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
