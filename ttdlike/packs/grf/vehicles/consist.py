"""A consist is a vehicle with the parts that it tows. This runs their callbacks and chains.

A model has one set of figures and pictures, so every question is asked about a new, empty vehicle.
A pack may improve a model over the years; the game takes its latest figures and its earliest look.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, NamedTuple

from ttdlike.packs.graphics.chains import Leaf, Link, Run, Scope
from ttdlike.packs.grf.environment import (
    CALLBACK,
    FIRST_ARGUMENT,
    FIRST_DAY,
    LOADING_DAY,
    SECOND_ARGUMENT,
    date_of,
    environment,
    short_year,
)
from ttdlike.packs.grf.label_lists import CARGO_TABLE
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.sprites.groups import IN_PURCHASE_LIST
from ttdlike.packs.grf.sprites.switches import RANDOM_BITS
from ttdlike.packs.grf.vehicles.cargo import CARGO_CLASSES
from ttdlike.packs.grf.vehicles.properties import Prop

# The limit on the steps taken by all the callbacks of one file's vehicles during loading.
MAX_CALLBACK_STEPS = 3_000_000

_PURCHASE_SELECTOR = _UNLISTED = 0xFF
_FIRST_OWN_VARIABLE = 0x40
_COUNT_OF_ID, _TRACK_FIT, _HEADING = 0x60, 0x63, 0x9F
_STEPS_PER_QUESTION = 10


class Part(NamedTuple):
    id: int
    reversed: bool = False


class Answer(NamedTuple):
    end: Leaf | int | None
    registers: Mapping[int, int]


@dataclass
class Effort:
    """Counts the work that a file's chains have been made to do."""

    steps: int = 0


class Consist:
    def __init__(self, pack: Pack, front: int, cargo: str, effort: Effort) -> None:
        self.pack, self.cargo, self._effort = pack, cargo, effort
        self.parts = [Part(front)]
        given = self.properties(0)
        self.day: int = given.get(
            Prop.INTRODUCTION_DAY, FIRST_DAY + given.get(Prop.DAYS_SINCE_1920, 0)
        )
        self._days = {True: self.day, False: LOADING_DAY}  # by whether it is sold
        self._known: dict[tuple[int, bool], dict[int, int]] = {}

    def properties(self, part_number: int) -> Mapping[int, Any]:
        return self.pack.vehicles.get(self.parts[part_number].id, {})

    def callback(
        self, part_number: int, number: int, argument: int = 0, sold: bool = False
    ) -> int | None:
        """A part's answer, in the purchase list or once sold; None if it has none."""
        (end, _), effort = (
            self.ask(part_number, {CALLBACK: number, FIRST_ARGUMENT: argument}, sold),
            self._effort,
        )
        if effort.steps > MAX_CALLBACK_STEPS:
            cause = f"its vehicles' callbacks take more than {MAX_CALLBACK_STEPS:,} steps"
            raise self.pack.file.error(cause, len(self.pack.file.data))
        return end if isinstance(end, int) else None

    def picture(self, part_number: int, heading: int, layer: int) -> Answer:
        return self.ask(part_number, {FIRST_ARGUMENT: layer << 8, _HEADING: heading}, sold=True)

    def ask(self, part_number: int, question: Mapping[int, int], sold: bool) -> Answer:
        # In the purchase list a part has no front vehicle, so it is its own parent.
        parent = self._scope(0 if sold else part_number, question, sold)
        run = Run(self._scope(part_number, question, sold), parent)
        end = run.follow(self._chain(part_number, sold))
        self._effort.steps += _STEPS_PER_QUESTION + run.steps
        return Answer(end, run.registers)

    def _chain(self, part_number: int, sold: bool) -> Link:
        uses = self.pack.groups.of_vehicles.get(self.parts[part_number].id)
        selector = self._cargo_number() if sold else _PURCHASE_SELECTOR
        if uses is None or (sold and selector == _UNLISTED):
            return uses.default if uses else None
        return uses.by_selector.get(selector, uses.default)

    def _cargo_number(self) -> int:
        table = self.pack.label_lists.labels[CARGO_TABLE] or list(CARGO_CLASSES)
        return table.index(self.cargo) if self.cargo in table else _UNLISTED

    def _scope(self, part_number: int, question: Mapping[int, int], sold: bool) -> Scope:
        if (part_number, sold) not in self._known:
            self._known[part_number, sold] = self._listed(part_number, self._days[sold]) | (
                self._sold(part_number) if sold else {}
            )
        known = {**self._known[part_number, sold], **question}
        others = environment(self.pack, self._days[sold])

        def read(variable: int, argument: int) -> int | None:
            if variable in known:
                return known[variable]
            value = others(variable, argument)
            if value is not None or not sold or variable < _FIRST_OWN_VARIABLE:
                return value
            if variable == _COUNT_OF_ID:
                return sum(part.id == argument for part in self.parts[part_number:])
            return 0

        return read

    def _listed(self, part_number: int, day: int) -> dict[int, int]:
        """The only variables that exist in the purchase list."""
        year, vehicle_id = date_of(day).year, self.parts[part_number].id
        days = min(max(day - FIRST_DAY, 0), 0xFFFF)
        zero = (CALLBACK, FIRST_ARGUMENT, SECOND_ARGUMENT, RANDOM_BITS, 0x43, 0x46, 0x48, 0xF2)
        return dict.fromkeys(zero, 0) | {
            IN_PURCHASE_LIST: 1,
            0x47: CARGO_CLASSES[self.cargo] << 16 | self._cargo_number(),
            0x49: year,
            0x4B: day,  # of its last service
            0x92: days,
            0x93: days >> 8,
            0xC4: short_year(year),
            0xC6: vehicle_id,
            0xC7: vehicle_id >> 8,
            0xDA: 0xFFFF,  # the next vehicle: none
        }

    def _sold(self, part_number: int) -> dict[int, int]:
        """The variables that exist only once a vehicle is sold, leaving out those that are 0."""
        ids, given = [part.id for part in self.parts], self.properties(part_number)
        ahead, behind = part_number, len(ids) - 1 - part_number
        alike_ahead, alike_behind = (
            len(list(takewhile(ids[part_number].__eq__, others)))
            for others in (reversed(ids[:part_number]), ids[part_number + 1 :])
        )
        return {
            IN_PURCHASE_LIST: 0,
            0x40: ahead | behind << 8 | ahead + behind << 16,
            0x41: alike_ahead | alike_behind << 8 | alike_ahead + alike_behind + 1 << 16,
            0x42: CARGO_CLASSES[self.cargo],
            0x4A: given.get(Prop.ROAD_TYPE, _UNLISTED) | 0x300,  # on its own type, with power
            0x4D: ahead | behind << 8,
            _TRACK_FIT: 0x07,  # it has power here
            0xBA: given.get(Prop.CAPACITY, 0),
        }
