"""Actions 5 and A: what a file puts in place of OpenTTD's own sprites."""

from collections.abc import Iterable

from ttdlike.packs.grf.binary.container import GrfFile, Record
from ttdlike.packs.grf.binary.cursor import Cursor
from ttdlike.packs.grf.sprites.recolouring import (
    ONE_COLOUR_TABLES,
    Colours,
    own_colours,
    stock_colours,
)

# A file may reserve sprite numbers from here up, and fill them as if it were replacing them.
FIRST_FREE_SPRITE = 6000

_HAS_OFFSET = 0x80
_TABLE_SIZE = 256


def typed(kind: int, ordinal: int) -> int:
    """A sprite number, beyond all those of Action A, for a picture of an Action 5."""
    return kind + 1 << 20 | ordinal


class Originals:
    def __init__(self, file: GrfFile, palette: bytes) -> None:
        self._file, self._palette = file, palette
        self.replaced: dict[int, Record] = {}  # by sprite number
        self._taken: set[int] = set()
        self._colours: dict[tuple[int, bool], Colours] = {}

    def replace_by_number(self, index: int, body: Cursor) -> None:
        """The Action A that is record `index`."""
        for _ in range(body.byte()):
            count, first = body.byte(), body.word()
            self._replace(first, index + 1, count)
            index += count

    def replace_by_type(self, index: int, body: Cursor) -> None:
        """The Action 5 that is record `index`."""
        kind, count = body.byte(), body.extended_byte()
        offset = body.extended_byte() if kind & _HAS_OFFSET else 0
        self._replace(typed(kind & ~_HAS_OFFSET, offset), index + 1, count)

    def take(self, numbers: Iterable[Record | int]) -> list[Record]:
        """The pictures for these sprite numbers, if the file replaces every one of them."""
        wanted = [number for number in numbers if isinstance(number, int)]
        if not all(number in self.replaced for number in wanted):
            return []
        self._taken.update(wanted)
        return [self.replaced[number] for number in wanted]

    @property
    def has_leftovers(self) -> bool:
        """Whether it replaces any picture that nothing has taken."""
        return any(
            record.is_picture and not FIRST_FREE_SPRITE <= number < typed(0, 0)
            for number, record in self.replaced.items()
            if number not in self._taken
        )

    def colours(self, table: int = ONE_COLOUR_TABLES[0], shows_owner: bool = True) -> Colours:
        """The file's palette, through the recolour table that has this sprite number."""
        if (table, shows_owner) not in self._colours:
            self._colours[table, shows_owner] = self.colours_of(
                self.replaced.get(table), shows_owner
            ) or stock_colours(self._palette, table, shows_owner)
        return self._colours[table, shows_owner]

    def colours_of(self, record: Record | None, shows_owner: bool) -> Colours | None:
        """The file's palette, through a record; None if that is not a recolour table."""
        if record is None or record.is_picture or record.end - record.start <= _TABLE_SIZE:
            return None
        table = self._file.open(record).take(1 + _TABLE_SIZE)[1:]
        return own_colours(self._palette, table, shows_owner)

    def _replace(self, first: int, index: int, count: int) -> None:
        self.replaced.update(enumerate(self._file.records[index : index + count], first))
