"""Says which edits to the world drop each cached value."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeVar

Builder = TypeVar("Builder", bound=Callable[..., Any])


class Edit(IntEnum):
    """How deep a change goes. Each kind includes those before it."""

    SCENERY = 0  # buildings, trees, districts, money
    JUNCTIONS = 1  # signals and priority
    LINES = 2  # lines and their fleets
    ROADS = 3  # roads, land, stops and depots
    EVERYTHING = 4


_KEPT_UNTIL: dict[Callable[..., Any], Edit] = {}


def kept_until(edit: Edit) -> Callable[[Builder], Builder]:
    """Keep a builder's result in `World.cached` until an edit at least this deep.

    The result of an unmarked builder is dropped at every edit.
    """

    def mark(build: Builder) -> Builder:
        _KEPT_UNTIL[build] = edit
        return build

    return mark


def outlasts(build: Callable[..., Any], edit: Edit) -> bool:
    return _KEPT_UNTIL.get(build, Edit.SCENERY) > edit
