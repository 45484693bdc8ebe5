"""Paints a surface on two cores. Bands share no pixel, so the picture does not depend on timing."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from typing import TypeAlias

import pygame

from ttdlike.render.raster.grid import Grid, pixels_of

# Calls kernels, which let other threads run, to paint those rows that it is given.
Coat: TypeAlias = Callable[[Grid], None]

_BANDS, _THINNEST = 6, 160
_HELPER = ThreadPoolExecutor(1, "painter")


@contextmanager
def meanwhile(job: Callable[[], None]) -> Iterator[None]:
    """Do a job on the other core, by the end of the block."""
    helping = _HELPER.submit(job)
    try:
        yield
    finally:
        # If that core is busy, it may not even have begun.
        if helping.cancel():
            job()
        else:
            helping.result()


def paint(surface: pygame.Surface, coats: Sequence[Coat]) -> None:
    whole, rows = pixels_of(surface), max(_THINNEST, -(-surface.height // _BANDS))
    tops = deque(range(0, whole.bottom, rows))

    def work() -> None:
        while (top := _next_of(tops)) is not None:
            band = whole._replace(top=top, bottom=min(top + rows, whole.bottom))
            for coat in coats:
                coat(band)

    try:
        with meanwhile(work) if len(tops) > 1 else nullcontext():
            work()
    finally:
        # The helper's queue may keep `work` for a while, and its pixels would lock the surface.
        whole = whole._replace(values=whole.values[:0].copy())


def _next_of(tops: deque[int]) -> int | None:
    with suppress(IndexError):
        return tops.popleft()
    return None
