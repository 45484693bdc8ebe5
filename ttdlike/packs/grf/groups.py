"""Follows one file's Actions 1, 2 and 3 from sets of pictures to the road types that show them.

A file uses its set numbers and group ids over and over, so each is looked up as it is read.
"""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass

from PIL import ImageOps

from ttdlike.packs.chains import RESULT_MASK, Leaf, Link, follow, leaves
from ttdlike.packs.grf.actions import Feature, read_set_numbers
from ttdlike.packs.grf.container import GrfFile, Record
from ttdlike.packs.grf.cursor import Cursor
from ttdlike.packs.grf.orders import GROUP_TYPES, GroupType, Mirrored
from ttdlike.packs.grf.palettes import WINDOWS, declared_palette
from ttdlike.packs.grf.pictures import BLANK, read_picture
from ttdlike.packs.grf.switches import VALUE_SIZES, read_switch
from ttdlike.packs.sheets import Cell, Offer, Sheet
from ttdlike.packs.variables import NO_ROAD, TileFacts, tile_variables

_IS_RESULT = 0x8000
_FIRST_COMPUTED_KIND = 0x80
# How many bytes come before the list of choices, by the type of a random group.
_RANDOM_HEADERS = {0x80: 2, 0x83: 2, 0x84: 3}
_LIVERY_OVERRIDE = 0x80


@dataclass(eq=False)
class _PictureSet(Leaf):
    records: list[Record]
    offset: int  # of its Action 1


class Groups:
    def __init__(self, file: GrfFile, labels: Mapping[int, str], version: int) -> None:
        self._file, self._labels, self._version = file, labels, version
        self._palette = WINDOWS
        self._sets: dict[int, _PictureSet] = {}
        self._groups: dict[int, Link] = {}
        self._used: dict[tuple[str, int], Link] = {}  # by label and group type

    def choose_palette(self, body: Cursor) -> None:
        self._palette = declared_palette(body) or self._palette

    def define_sets(self, body: Cursor) -> None:
        offset, records = body.offset - 1, self._file.records
        if body.byte() != Feature.SORTD:
            return
        numbers, size = read_set_numbers(body)
        if not size:
            # Empty sets still replace the earlier sets of those numbers.
            self._sets = {n: pictures for n, pictures in self._sets.items() if n not in numbers}
            return
        first = bisect_left(records, body.end, key=lambda record: record.start)
        for place, number in enumerate(numbers):
            start = first + place * size
            self._sets[number] = _PictureSet(records[start : start + size], offset)

    def define_group(self, body: Cursor) -> None:
        if body.byte() != Feature.SORTD:
            return
        group_id, kind = body.byte(), body.byte()
        try:
            self._groups[group_id] = self._read_group(body, kind)
        except ValueError as error:
            raise body.error(f"group {group_id:02X}: {error}") from error

    def use_groups(self, body: Cursor) -> None:
        if body.byte() != Feature.SORTD:
            return
        count = body.byte()
        if not count or count & _LIVERY_OVERRIDE:
            return  # Neither form is about road types.
        ids = [body.extended_byte() for _ in range(count)]
        if unlabelled := [local_id for local_id in ids if local_id not in self._labels]:
            raise body.error(f"road type {unlabelled[0]} has no label (property 08)")
        for _ in range(body.byte()):
            group_type = body.byte()
            if group_type not in GROUP_TYPES:
                raise body.error(f"group type {group_type:02X} is unknown", body.offset - 1)
            link = self._read_link(body)
            self._used |= {(self._labels[local_id], group_type): link for local_id in ids}

    def offers(self) -> list[Offer]:
        ids = {label: local_id for local_id, label in self._labels.items() if local_id < NO_ROAD}
        return [
            self._offer(label, GROUP_TYPES[group_type], link, ids)
            for (label, group_type), link in self._used.items()
        ]

    def _offer(self, label: str, kind: GroupType, link: Link, ids: Mapping[str, int]) -> Offer:
        sheets: dict[Link, Sheet] = {
            leaf: _SetSheet(self._file, leaf, kind, self._palette)
            for leaf in leaves(link)
            if isinstance(leaf, _PictureSet)
        }

        def choose(facts: TileFacts) -> Sheet | None:
            return sheets.get(follow(link, tile_variables(facts, ids)))

        return Offer(kind.group, (label,), choose)

    def _read_group(self, body: Cursor, kind: int) -> Link:
        if kind in VALUE_SIZES:
            return read_switch(body, kind, self._groups, self._read_link)
        if kind in _RANDOM_HEADERS:
            # Tiles have no random bits, so the first choice is the only one.
            body.skip(_RANDOM_HEADERS[kind])
            return self._read_link(body) if body.byte() else None
        if kind >= _FIRST_COMPUTED_KIND:
            raise ValueError(f"type {kind:02X} is unknown")
        # Two lists of sets, `kind` being the first one's length. Roads use just one entry.
        return self._bind(body.word(), self._sets) if kind + body.byte() else None

    def _read_link(self, body: Cursor) -> Link:
        return self._bind(body.word(), self._groups)

    def _bind(self, reference: int, named: Mapping[int, Link]) -> Link:
        if not reference & _IS_RESULT:
            return named.get(reference)
        is_one_byte = self._version < 8 and reference >> 8 == 0xFF
        return reference & (0xFF if is_one_byte else RESULT_MASK)


class _SetSheet(Sheet):
    def __init__(
        self, file: GrfFile, pictures: _PictureSet, kind: GroupType, palette: bytes
    ) -> None:
        self._file, self._records, self._palette = file, pictures.records, palette
        size = len(self._records)
        if size not in kind.orders:
            cause = f"a {kind.group} set needs {' or '.join(map(str, kind.orders))} pictures"
            raise file.open(self._records[0]).error(f"{cause}, not {size}", pictures.offset)
        self._order = kind.orders[size]
        self._decoded: dict[int, Cell] = {}
        super().__init__(kind.group, len(self._order))

    def cell(self, index: int) -> Cell:
        source = self._order[index]
        if isinstance(source, Mirrored):
            return _mirrored(self._picture(source.number))
        return BLANK if source is None else self._picture(source)

    def _picture(self, number: int) -> Cell:
        if number not in self._decoded:
            self._decoded[number] = read_picture(self._file, self._records[number], self._palette)
        return self._decoded[number]


def _mirrored(cell: Cell) -> Cell:
    image, mask, (x, y), zoom = cell
    mask = ImageOps.mirror(mask) if mask else None
    return Cell(ImageOps.mirror(image), mask, (image.width - x, y), zoom)
