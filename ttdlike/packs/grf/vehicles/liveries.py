"""A vehicle's liveries, which OpenTTD calls cargo subtypes, and its art over the years."""

from collections.abc import Hashable, Iterator
from functools import partial

from ttdlike.content.models import MOST_LIVERIES, Livery, Model, livery_key
from ttdlike.packs.graphics.sheets import Offer, Sheet
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.grf.bodies.sections import SectionSheet
from ttdlike.packs.grf.vehicles.consist import Callback, Consist
from ttdlike.packs.grf.vehicles.layers import look_of
from ttdlike.packs.grf.vehicles.views import sections_of
from ttdlike.packs.grf.vehicles.wording import NO_TEXT, livery_name, numbered_livery

_NO_TEXT_OF_OLD = 0xFF  # before version 8


class Looks:
    """A look must have the sections of the first, since a model has only one set of lengths."""

    def __init__(self, consist: Consist, has_poles: bool) -> None:
        self._consist, self._has_poles = consist, has_poles
        self.first = sections_of(consist, has_poles)
        self._sections: dict[Hashable, list[SectionSheet]] = {}
        self._numbers = self._distinct_liveries()  # by name

    @property
    def liveries(self) -> tuple[Livery, ...]:
        return tuple(map(Livery, self._numbers))

    def offers(self, model: Model) -> Iterator[Offer]:
        for section, (key, _) in enumerate(model.bodies):
            # The first livery is the plain sheet.
            names = {livery_key(key, name): n for name, n in self._numbers.items() if n}
            for name, number in {key: 0, **names}.items():
                new = self._sections_of(self._consist.as_of(number)) if number else self.first
                yield Offer(
                    "vehicle", (name,), partial(self._sheet, section, number), (new[section],)
                )

    def _sheet(self, section: int, livery: int, facts: TileFacts) -> Sheet:
        return self._sections_of(self._consist.as_of(livery, facts.built_day, facts.today))[section]

    def _sections_of(self, dressed: Consist) -> list[SectionSheet]:
        if not self._sections:
            self._sections[look_of(self._consist)] = self.first
        if (look := look_of(dressed)) not in self._sections:
            sections = sections_of(dressed, self._has_poles)
            fits = [each.length_mm for each in sections] == [each.length_mm for each in self.first]
            self._sections[look] = sections if fits else self.first
        return self._sections[look]

    def _distinct_liveries(self) -> dict[str, int]:
        """Packs also use subtypes for capacities, which look alike, and for numbers of trailers."""
        numbers: dict[str, int] = {}
        seen: set[Sheet] = set()
        for number, name in enumerate(_subtype_names(self._consist)):
            front = self._sections_of(self._consist.as_of(number))[0]
            if front not in seen:
                seen.add(front)
                is_new = name and name not in numbers
                numbers[name if is_new else numbered_livery(self._consist, number + 1)] = number
        return numbers if len(numbers) > 1 else {}


def _subtype_names(consist: Consist) -> Iterator[str]:
    end = NO_TEXT if consist.pack.identity.version >= 8 else _NO_TEXT_OF_OLD
    for number in range(MOST_LIVERIES):
        answer = consist.as_of(number).callback(0, Callback.LIVERY_NAME, sold=True)
        if answer.result in (None, end, NO_TEXT):
            return
        yield livery_name(consist, answer)
