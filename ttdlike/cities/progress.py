"""How an import says where it has got to."""

from collections.abc import Callable
from typing import TypeAlias

# Called often, with the share that is done and what is being done. To cancel the import, raise
# `Cancelled` from it.
Progress: TypeAlias = Callable[[float, str], object]


class Cancelled(Exception):
    pass


def unwatched(share: float, doing: str) -> None:
    pass


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """For a step that takes the whole from `start` to `end`."""
    return lambda share, doing: progress(start + (end - start) * share, doing)
