"""How an import says where it has got to."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")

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


def counted(items: Iterable[Item], guess: float, progress: Progress, doing: str) -> Iterator[Item]:
    """For items whose number can only be guessed. The share slows as it nears the end."""
    progress(0, doing)
    for number, item in enumerate(items, 1):
        if number % 1024 == 0:
            progress(1 - math.exp(-2 * number / guess), doing)
        yield item
