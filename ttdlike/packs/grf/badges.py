"""Badges: labels such as "power/electric", which all files share, on vehicles, roads and stops."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from ttdlike.packs.grf.binary.blocks import Reader, assignments
from ttdlike.packs.grf.binary.cursor import Cursor

HAS_BADGE = 0x7A  # the variable

_LABEL, _FLAGS = 0x08, 0x09
_READERS: dict[int, Reader] = {_LABEL: Cursor.string, _FLAGS: Cursor.dword}
_PASSES_TO_VEHICLES = 0x01
_NOT_IN_THE_TABLE = 0xFFFFFFFF


class BadgeDefinitions:
    """Action 0 for the badges of one file."""

    def __init__(self) -> None:
        self.labels: dict[int, bytes] = {}  # by id
        self.passed_on: set[int] = set()

    def read(self, body: Cursor, warn: Callable[[str], None]) -> None:
        for local_id, number, value, _ in assignments(body, _READERS, warn):
            if number == _LABEL:
                self.labels[local_id] = value
            elif value & _PASSES_TO_VEHICLES:
                self.passed_on.add(local_id)


@dataclass
class Badges:
    """What all the files together say of badges."""

    names: dict[bytes, str] = field(default_factory=dict)
    translations: dict[str, str] = field(default_factory=dict)  # of those names
    passed_on: set[bytes] = field(default_factory=set)  # from a road type to its vehicles
    of_roads: dict[str, list[bytes]] = field(default_factory=dict)


def labelled(numbers: Iterable[int], table: Sequence[bytes]) -> list[bytes]:
    return [table[number] for number in numbers if number < len(table)]


def has_badge(worn: Collection[bytes], number: int, table: Sequence[bytes]) -> int:
    return int(table[number] in worn) if number < len(table) else _NOT_IN_THE_TABLE
