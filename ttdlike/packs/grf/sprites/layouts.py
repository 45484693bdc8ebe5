"""The Action 2 of a road stop: a tile's ground, and the pictures that stand on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntFlag
from typing import NamedTuple

from ttdlike.packs.graphics.chains import Leaf
from ttdlike.packs.graphics.operators import signed
from ttdlike.packs.grf.binary.container import Record
from ttdlike.packs.grf.binary.cursor import Cursor

_HAS_FLAGS = 0x40  # a bit of the count
_NUMBER, _IS_GLASS, _IS_RECOLOURED, _IS_FROM_A_SET = 0x3FFF, 0x4000, 0x8000, 0x8000
_CHILD = 0x80  # in place of a height


class _Flag(IntFlag):
    """All but OWN_TABLE name a register, whose value is added."""

    SHOWN = 0x01
    SPRITE = 0x02
    TABLE = 0x04
    OWN_TABLE = 0x08
    ACROSS = 0x10
    UP = 0x20


class Piece(NamedTuple):
    """One picture on a tile."""

    sprite: Record | int  # a picture of the file's sets, or the number of one of OpenTTD's
    # Sixteenths of a tile along x and y, and pixels up. With no height it is laid on the piece
    # before it, and the others are pixels right and down.
    x: int = 0
    y: int = 0
    z: int | None = 0
    table: Record | int | None = 0  # 0 for the owner's colour; None if it is not recoloured
    is_glass: bool = False


class _Entry(NamedTuple):
    piece: Piece  # before any register is added
    pictures: Sequence[Record] | None  # its set, if it has one
    tables: Sequence[Record] | None
    registers: Mapping[str, int]  # by what each changes


@dataclass(eq=False)
class Layout(Leaf):
    entries: list[_Entry]  # the ground, then what stands on it

    def pieces(self, registers: Mapping[int, int]) -> tuple[Piece | None, ...]:
        """With None for each that is not shown."""
        return tuple(_amended(entry, registers) for entry in self.entries)


def read_layout(body: Cursor, count: int, sets: Callable[[int], Sequence[Record]]) -> Layout:
    def entry(is_ground: bool) -> _Entry:
        sprite, table = body.word(), body.word()
        flags = body.word() if count & _HAS_FLAGS else 0
        x, y, z = 0, 0, _CHILD
        if not is_ground:
            # The oldest kind of layout has one building, and no height for it.
            x, y, z = (*body.take(2), body.byte() if count else 0)
            body.skip(0 if z == _CHILD else 3)  # its extent
        piece = Piece(
            sprite & _NUMBER,
            signed(x, 1),
            signed(y, 1),
            None if z == _CHILD else signed(z, 1),
            table & _NUMBER if sprite & _IS_RECOLOURED else None,
            bool(sprite & _IS_GLASS),
        )
        across, up = (("x",), ("y",)) if z == _CHILD else (("x", "y"), ("z",))
        changed = {
            _Flag.SHOWN: ("shown",),
            _Flag.SPRITE: ("sprite",),
            _Flag.TABLE: ("table",),
            _Flag.ACROSS: across,
            _Flag.UP: up,
        }
        return _Entry(
            piece,
            sets(sprite & _NUMBER) if table & _IS_FROM_A_SET else None,
            sets(table & _NUMBER) if flags & _Flag.OWN_TABLE else None,
            {name: body.byte() for flag in changed if flags & flag for name in changed[flag]},
        )

    buildings = max(count, 1) & ~_HAS_FLAGS
    return Layout([entry(is_ground=number == 0) for number in range(1 + buildings)])


def _amended(entry: _Entry, registers: Mapping[int, int]) -> Piece | None:
    added = {name: signed(registers.get(number, 0), 4) for name, number in entry.registers.items()}
    piece = entry.piece
    sprite = _moved_on(piece.sprite, entry.pictures, added.get("sprite", 0))
    if sprite is None or not added.get("shown", 1):
        return None
    x, y, z = (
        signed((value or 0) + added.get(name, 0), 1)
        for name, value in (("x", piece.x), ("y", piece.y), ("z", piece.z))
    )
    table = _moved_on(piece.table, entry.tables, added.get("table", 0))
    return Piece(sprite, x, y, None if piece.z is None else z, table, piece.is_glass)


def _moved_on(
    number: Record | int | None, in_set: Sequence[Record] | None, steps: int
) -> Record | int | None:
    if not isinstance(number, int):
        return None
    if in_set is None:
        return number + steps
    return in_set[steps] if 0 <= steps < len(in_set) else None
