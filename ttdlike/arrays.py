"""Names for the kinds of numpy array that pass between modules."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Widths vary from column to column, and numpy's stubs lose track of them in arithmetic,
# so the integer and float names document intent and leave the width open.
Ints: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[Any]
Bools: TypeAlias = NDArray[np.bool_]
Records: TypeAlias = NDArray[Any]  # in a kernel, an element's fields are its attributes

_CACHE_LINE = 64  # bytes


def gather(table: Floats, rows: Ints) -> Floats:
    """`table[rows]`, with the first axis running fastest in memory.

    Arithmetic keeps that order, and so loops over a thousand vehicles rather than over x, y and z.
    """
    return table.T.take(rows.T, -1).T


def record(**fields: type[np.generic]) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


def with_room(array: Records, length: int) -> Records:
    """The array if it is this long, or else a copy with zeros added and room to grow further.

    The copy starts on a line of the processor's cache.
    """
    if len(array) >= length:
        return array
    shape = length + length // 4, *array.shape[1:]
    memory = np.zeros(math.prod(shape) * array.itemsize + _CACHE_LINE, np.uint8)
    longer: Records = np.ndarray(shape, array.dtype, memory, -memory.ctypes.data % _CACHE_LINE)
    longer[: len(array)] = array
    return longer
