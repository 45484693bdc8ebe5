"""How long derived things are kept."""

from collections.abc import Callable
from enum import IntEnum
from typing import Any, TypeVar

Builder = TypeVar("Builder", bound=Callable[..., Any])


class Edit(IntEnum):
    """How deep a change goes. Each kind includes those before it."""

    SCENERY = 0  # buildings, trees, districts, money
    LINES = 1  # and their fleets
    ROADS = 2  # and land, stops and depots
    EVERYTHING = 3


_KEPT_UNTIL: dict[Callable[..., Any], Edit] = {}


def kept_until(edit: Edit) -> Callable[[Builder], Builder]:
    """Mark a builder for `World.cached` as outlasting lesser edits. Others outlast none."""

    def mark(build: Builder) -> Builder:
        _KEPT_UNTIL[build] = edit
        return build

    return mark


def outlasts(build: Callable[..., Any], edit: Edit) -> bool:
    return _KEPT_UNTIL.get(build, Edit.SCENERY) > edit
