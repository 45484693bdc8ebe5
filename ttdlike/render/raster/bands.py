"""Paints a surface on two cores. Bands share no pixel, so the picture does not depend on timing."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeAlias

import pygame

from ttdlike.render.raster.grid import Grid, pixels_of

# Calls kernels, which let other threads run, to paint those rows that it is given.
Coat: TypeAlias = Callable[[Grid], None]

_BANDS, _THINNEST = 6, 160
_HELPER = ThreadPoolExecutor(1, "painter")


def paint(surface: pygame.Surface, coats: Sequence[Coat]) -> None:
    whole, rows = pixels_of(surface), max(_THINNEST, -(-surface.height // _BANDS))
    tops = deque(range(0, whole.bottom, rows))

    def work() -> None:
        while (top := _next_of(tops)) is not None:
            band = whole._replace(top=top, bottom=min(top + rows, whole.bottom))
            for coat in coats:
                coat(band)

    helping = _HELPER.submit(work) if len(tops) > 1 else None
    try:
        work()
    finally:
        # If the other core is busy, the helper may not even have begun.
        if helping and not helping.cancel():
            helping.result()
        # The helper's queue may keep `work` for a while, and its pixels would lock the surface.
        whole = whole._replace(values=whole.values[:0].copy())


def _next_of(tops: deque[int]) -> int | None:
    with suppress(IndexError):
        return tops.popleft()
    return None
