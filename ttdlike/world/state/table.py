"""Tables of integer columns, each declared once.

Growing, saving, hashing and checking a loaded file all walk those declarations.
"""

from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from ttdlike.arrays import Ints

TEXT_BYTES = 64


@dataclass(frozen=True)
class ColumnSpec:
    dtype: type[np.integer[Any]]
    width: int | None
    # Every value lies in [least, below). If `below` is a name, such as "stops", the bound is the
    # length of that part of the world.
    least: int | None
    below: int | str | None


def column(
    dtype: type[np.integer[Any]],
    *,
    width: int | None = None,
    least: int | None = 0,
    below: int | str | None = None,
) -> Ints:
    """Declare a column in a class body. Instances see an array under the same name."""
    return cast(Ints, ColumnSpec(dtype, width, least, below))


def text_column() -> Ints:
    return column(np.uint8, width=TEXT_BYTES)


def pack_text(text: str, width: int = TEXT_BYTES) -> list[int]:
    return list(text.encode()[:width].ljust(width, b"\0"))


def unpack_text(cell: Ints) -> str:
    return cell.tobytes().partition(b"\0")[0].decode(errors="ignore")


class Columns:
    def __len__(self) -> int:
        raise NotImplementedError

    @classmethod
    def declared(cls) -> dict[str, ColumnSpec]:
        return {name: value for name, value in vars(cls).items() if isinstance(value, ColumnSpec)}

    def arrays(self) -> dict[str, Ints]:
        return {name: getattr(self, name) for name in self.declared()}

    def adopt(self, arrays: dict[str, Ints]) -> None:
        vars(self).update(arrays)


class Table(Columns):
    """Rows that are only ever appended. Row 0 is blank, so that an id of 0 means "none"."""

    def __init__(self) -> None:
        self.adopt(
            {
                name: np.zeros((1, spec.width) if spec.width else 1, spec.dtype)
                for name, spec in self.declared().items()
            }
        )

    def __len__(self) -> int:
        return self._length

    def adopt(self, arrays: dict[str, Ints]) -> None:
        self._storage = dict(arrays)
        self._length = self._capacity = len(next(iter(arrays.values())))
        super().adopt(arrays)

    def append(self, count: int = 1, /, **values: Any) -> int:
        """Add rows, zero but for `values`, and return the id of the first."""
        first = self._length
        self._length += count
        if self._length > self._capacity:
            self._capacity = 2 * self._length
            for name, old in self._storage.items():
                self._storage[name] = np.zeros((self._capacity, *old.shape[1:]), old.dtype)
                self._storage[name][:first] = old[:first]
        super().adopt({name: array[: self._length] for name, array in self._storage.items()})
        self.set(slice(first, None), **values)
        return first

    def set(self, rows: int | slice | Ints, /, **values: Any) -> None:
        for name, value in values.items():
            # numpy is slow to find out that a member of an enum is no array.
            getattr(self, name)[rows] = int(value) if isinstance(value, int) else value
