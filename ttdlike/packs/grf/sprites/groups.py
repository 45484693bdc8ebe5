"""Actions 1, 2 and 3: sets of pictures, the chains that choose among them, and their users.

A file reuses its set numbers and group ids, so each reference is resolved as soon as it is read.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ttdlike.language import english
from ttdlike.packs.graphics.chains import RESULT_MASK, Leaf, Link, Range, Switch, Term
from ttdlike.packs.grf.binary.actions import Feature, read_set_numbers
from ttdlike.packs.grf.binary.container import GrfFile, Record
from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.sprites.layouts import read_layout
from ttdlike.packs.grf.sprites.switches import RANDOM_KINDS, VALUE_SIZES, read_random, read_switch

# This variable is not in the GRF format. It lets a switch choose between a group's two lists of
# sets.
IN_PURCHASE_LIST = 0x100

_IS_RESULT = 0x8000
_FIRST_COMPUTED_KIND = 0x80
_LIVERY_OVERRIDE = 0x80


@dataclass(eq=False)
class PictureSet(Leaf):
    records: list[Record]
    offset: int  # of its Action 1


class Uses(NamedTuple):
    """An Action 3. The selector is a cargo for vehicles, and a kind of picture for roads."""

    ids: list[int]
    by_selector: dict[int, Link]
    default: Link


class Groups:
    def __init__(self, file: GrfFile, version: int) -> None:
        self._file, self._version = file, version
        self._sets: dict[int, dict[int, PictureSet]] = defaultdict(dict)  # by feature and number
        self._groups: dict[int, Link] = {}
        self.of_vehicles: dict[int, Uses] = {}
        self.of_stops: dict[int, Uses] = {}

    def define_sets(self, feature: int, index: int, body: Cursor) -> None:
        """The Action 1 that is record `index`."""
        sets, records = self._sets[feature], self._file.records
        numbers, size = read_set_numbers(body)
        if not size:
            # Empty sets still replace the earlier sets of those numbers.
            for number in sets.keys() & numbers:
                del sets[number]
            return
        for ordinal, number in enumerate(numbers):
            start = index + 1 + ordinal * size
            sets[number] = PictureSet(records[start : start + size], records[index].start)

    def define_group(self, feature: int, body: Cursor) -> None:
        group_id, kind = body.take(2)
        try:
            self._groups[group_id] = self._read_group(feature, kind, body)
        except ValueError as error:
            raise body.error(english(f"group {group_id:02X}: {error}")) from error

    def read_uses(self, body: Cursor) -> Uses:
        count = body.byte()
        if not count or count & _LIVERY_OVERRIDE:
            return Uses([], {}, None)  # a general callback, or a livery for trailers
        ids = [body.extended_byte() for _ in range(count)]
        by_selector = {body.byte(): self._group(body.word()) for _ in range(body.byte())}
        return Uses(ids, by_selector, self._group(body.word()))

    def _read_group(self, feature: int, kind: int, body: Cursor) -> Link:
        if kind in VALUE_SIZES:
            return read_switch(body, kind, self._group)
        if kind in RANDOM_KINDS:
            return read_random(body, kind, self._group)
        if kind >= _FIRST_COMPUTED_KIND:
            raise ValueError(english(f"type {kind:02X} is unknown"))
        if feature == Feature.ROAD_STOPS:
            sets = self._sets[feature]
            return read_layout(body, kind, lambda at: sets[at].records if at in sets else ())
        # A plain group has two lists of sets, for moving and for loading, each from empty to full.
        # The game draws only the empty set of each.
        words = [body.word() for _ in range(kind + body.byte())]
        if not words:
            return None
        moving, loading = (
            self._bind(words[at % len(words)], self._sets[feature]) for at in (0, kind)
        )
        if moving == loading:
            return moving
        return Switch([Term(IN_PURCHASE_LIST)], [Range(0, 0, moving)], loading)

    def _group(self, reference: int) -> Link:
        return self._bind(reference, self._groups)

    def _bind(self, reference: int, named: Mapping[int, Link]) -> Link:
        if not reference & _IS_RESULT:
            return named.get(reference)
        is_one_byte = self._version < 8 and reference >> 8 == 0xFF
        return reference & (0xFF if is_one_byte else RESULT_MASK)
