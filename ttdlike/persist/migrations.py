"""Brings the raw arrays of an older save up to date. Nothing here may call game code."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from ttdlike.arrays import Ints

Arrays: TypeAlias = dict[str, Ints]  # by "part/column.npy"


def upgrade(arrays: Arrays, version: int) -> None:
    for step in _STEPS[version - 1 :]:
        step(arrays)


def _to_format_2(arrays: Arrays) -> None:
    """It counts steps of 200 ms rather than 100, and has power, batteries and bans on wire."""
    for name in (
        "vehicles/dwell",
        "vehicles/waited",
        "trains/dwell",
        "cyclists/entered",
        "cyclists/leaves",
    ):
        if f"{name}.npy" in arrays:
            arrays[f"{name}.npy"] //= 2
    added = {
        "vehicles": "poles:u1 poles_before:u1 poles_moved:i8 hurried:u1 charge:i4 "
        "speed_before:i4 amps:i4 sag:i2",
        "districts": "no_wires:u1",
        "substations": "x:i4 y:i4 owner:u1 limit:i4 amps:i4 strain:i4 off_until:i8 trips:i4",
    }
    for part, columns in added.items():
        rows = next((len(each) for name, each in arrays.items() if name.startswith(part)), 1)
        for name, dtype in (column.split(":") for column in columns.split()):
            arrays[f"{part}/{name}.npy"] = np.zeros(rows, dtype)


_STEPS: tuple[Callable[[Arrays], None], ...] = (_to_format_2,)
