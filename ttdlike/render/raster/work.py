"""Jobs that are too long for one frame."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

Result = TypeVar("Result")
# A job is a generator that yields wherever it may be paused until the next frame.
Work: TypeAlias = Generator[None, None, Result]


def finished(work: Work[Result]) -> Result:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result
