"""A consist is a vehicle with the parts that it tows. This runs their callbacks and chains.

A pack may improve a model over the years; the game takes its latest figures.
"""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from ttdlike.packs.graphics.chains import Leaf, Link, Run
from ttdlike.packs.grf.environment import CALLBACK, FIRST_ARGUMENT, SECOND_ARGUMENT
from ttdlike.packs.grf.label_lists import UNLISTED
from ttdlike.packs.grf.vehicles.formation import RECOLOUR_CALLBACK, Formation
from ttdlike.packs.grf.vehicles.properties import Prop

_PURCHASE_SELECTOR = 0xFF


class Callback(IntEnum):
    LENGTH = 0x11
    REFIT_CAPACITY = 0x15
    NEXT_PART = 0x16
    LIVERY_NAME = 0x19
    PURCHASE_TEXT = 0x23
    RECOLOUR = RECOLOUR_CALLBACK
    AMEND_PROPERTY = 0x36
    NAME = 0x161
    MAY_CARRY = 0x163


# A file must announce these callbacks, each by a bit of a property.
_ANNOUNCED_BY = {
    Callback.LENGTH: (Prop.CALLBACK_FLAGS, 0x02),
    Callback.REFIT_CAPACITY: (Prop.CALLBACK_FLAGS, 0x08),
    Callback.NEXT_PART: (Prop.CALLBACK_FLAGS, 0x10),
    Callback.LIVERY_NAME: (Prop.CALLBACK_FLAGS, 0x20),
    Callback.RECOLOUR: (Prop.CALLBACK_FLAGS, 0x40),
    Callback.NAME: (Prop.MORE_CALLBACK_FLAGS, 0x01),
    Callback.MAY_CARRY: (Prop.MORE_CALLBACK_FLAGS, 0x02),
}


class Answer(NamedTuple):
    end: Leaf | int | None
    registers: Mapping[int, int]

    @property
    def result(self) -> int | None:
        return self.end if isinstance(self.end, int) else None


class Consist(Formation):
    def announces(self, part_number: int, callback: Callback) -> bool:
        if callback not in _ANNOUNCED_BY:
            return True
        prop, bit = _ANNOUNCED_BY[callback]
        return bool(self.properties(part_number).get(prop, 0) & bit)

    def callback(
        self,
        part_number: int,
        callback: Callback,
        *arguments: int,
        sold: bool = False,
    ) -> Answer:
        """A part's answer while the file loads, in the purchase list or once sold."""
        if not self.announces(part_number, callback):
            return Answer(None, {})
        question = dict(zip((FIRST_ARGUMENT, SECOND_ARGUMENT), arguments, strict=False))
        answer = self.ask(part_number, {CALLBACK: callback, **question}, sold)
        self.pack.effort.check()
        return answer

    def ask(self, part_number: int, question: Mapping[int, int], sold: bool) -> Answer:
        registers: dict[int, int] = {}
        # In the purchase list a part has no front vehicle, so it is its own parent.
        subject, parent = (
            self.scope(each, question, sold, registers)
            for each in (part_number, 0 if sold else part_number)
        )
        run = Run(subject, parent, registers)
        end = run.follow(self._chain(part_number, sold))
        self.pack.effort.count(run.steps)
        return Answer(end, registers)

    def _chain(self, part_number: int, sold: bool) -> Link:
        uses = self.pack.groups.of_vehicles.get(self.parts[part_number].id)
        selector = self.cargo_number(self.cargo) if sold else _PURCHASE_SELECTOR
        if uses is None or (sold and selector == UNLISTED):
            return uses.default if uses else None
        return uses.by_selector.get(selector, uses.default)
