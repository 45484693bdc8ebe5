"""Feature 08: the tables by which a file's own numbers stand for labels."""

from collections.abc import Callable

from ttdlike.packs.grf.binary.blocks import Reader, assignments
from ttdlike.packs.grf.binary.cursor import Cursor

CARGO_TABLE, RAIL_TABLE, ROAD_TABLE, TRAM_TABLE = 0x09, 0x12, 0x16, 0x17
UNLISTED = 0xFF

_PRICE_SCALE, _BADGE_TABLE = 0x08, 0x18
# A file with no table of types has OpenTTD's own numbers for them.
_STOCK_NUMBERS = {RAIL_TABLE: {0: "RAIL"}, ROAD_TABLE: {0: "ROAD"}, TRAM_TABLE: {1: "ELRL"}}
_UNSCALED, _MOST_DOUBLINGS = 8, 16


def _skip_named_cases(body: Cursor) -> None:
    while body.byte():
        body.string()


_READERS: dict[int, Reader] = {
    **dict.fromkeys((_PRICE_SCALE, 0x15), Cursor.byte),
    **dict.fromkeys((0x0A, 0x0C, 0x0F), Cursor.word),
    **dict.fromkeys((0x0B, 0x0D, 0x0E), Cursor.dword),
    **dict.fromkeys((CARGO_TABLE, RAIL_TABLE, ROAD_TABLE, TRAM_TABLE), Cursor.label),
    **dict.fromkeys((0x13, 0x14), _skip_named_cases),
    0x10: lambda body: body.skip(384),
    0x11: lambda body: body.skip(8),
    _BADGE_TABLE: Cursor.string,
}


class LabelLists:
    def __init__(self) -> None:
        self.labels: dict[int, list[str]] = {table: [] for table in (CARGO_TABLE, *_STOCK_NUMBERS)}
        self.badges: list[bytes] = []
        self._doublings: dict[int, int] = {}

    def read(self, body: Cursor, warn: Callable[[str], None]) -> None:
        for local_id, number, value, _ in assignments(body, _READERS, warn):
            if number in self.labels:
                self.labels[number][local_id:] = [value]
            elif number == _BADGE_TABLE:
                self.badges[local_id:] = [value]
            elif number == _PRICE_SCALE:
                self._doublings[local_id] = min(value - _UNSCALED, _MOST_DOUBLINGS)

    def label_at(self, table: int, entry: int) -> str:
        """The label of a road, tram or rail type; empty if the table has no such entry."""
        return self._entries(table).get(entry, "")

    def entry_of(self, table: int, label: str) -> int:
        return next((at for at, each in self._entries(table).items() if each == label), UNLISTED)

    def _entries(self, table: int) -> dict[int, str]:
        return dict(enumerate(self.labels[table][:UNLISTED])) or _STOCK_NUMBERS[table]

    def price_scale(self, price: int) -> float:
        return 2.0 ** self._doublings.get(price, 0)
