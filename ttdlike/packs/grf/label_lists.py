"""Feature 08: the tables by which a file's own numbers stand for labels."""

from collections.abc import Callable

from ttdlike.packs.grf.binary.blocks import Reader, assignments
from ttdlike.packs.grf.binary.cursor import Cursor

CARGO_TABLE, ROAD_TABLE, TRAM_TABLE = 0x09, 0x16, 0x17

_PRICE_SCALE = 0x08
_UNSCALED, _MOST_DOUBLINGS = 8, 16


def _skip_named_cases(body: Cursor) -> None:
    while body.byte():
        body.string()


_READERS: dict[int, Reader] = {
    **dict.fromkeys((_PRICE_SCALE, 0x15), Cursor.byte),
    **dict.fromkeys((0x0A, 0x0C, 0x0F), Cursor.word),
    **dict.fromkeys((0x0B, 0x0D, 0x0E), Cursor.dword),
    **dict.fromkeys((CARGO_TABLE, 0x12, ROAD_TABLE, TRAM_TABLE), Cursor.label),
    **dict.fromkeys((0x13, 0x14), _skip_named_cases),
    0x10: lambda body: body.skip(384),
    0x11: lambda body: body.skip(8),
    0x18: Cursor.string,
}


class LabelLists:
    def __init__(self) -> None:
        self.labels: dict[int, list[str]] = {CARGO_TABLE: [], ROAD_TABLE: [], TRAM_TABLE: []}
        self._doublings: dict[int, int] = {}

    def read(self, body: Cursor, warn: Callable[[str], None]) -> None:
        for local_id, number, value, _ in assignments(body, _READERS, warn):
            if number in self.labels:
                self.labels[number][local_id:] = [value]
            elif number == _PRICE_SCALE:
                self._doublings[local_id] = min(value - _UNSCALED, _MOST_DOUBLINGS)

    def price_scale(self, price: int) -> float:
        return 2.0 ** self._doublings.get(price, 0)
