"""Jobs that are too long for one frame."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
# A job is a generator that yields wherever it may be paused until the next frame.
Work: TypeAlias = Generator[None, None, Result]

_HELPER = ThreadPoolExecutor(1, "decoder")
_SECONDS_WAITED = 0.001


def finished(work: Work[Result]) -> Result:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result


def in_batches(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def on_the_other_core(call: Callable[[], Result]) -> Work[Result]:
    """For a long call that cannot be paused, and that mostly lets go of Python's lock."""
    future = _HELPER.submit(call)
    while wait([future], _SECONDS_WAITED).not_done:
        yield
    return future.result()
