"""The ground's repeating textures, laid over rectangles of pixels."""

from functools import cache, lru_cache, partial

import numpy as np
import pygame
from PIL import Image, ImageFilter

from ttdlike.arrays import Ints
from ttdlike.packs.graphics.art import Art
from ttdlike.render.raster.sprite import to_surface
from ttdlike.render.raster.work import Work, on_the_other_core

# The most that a grain strays from 0, in levels of 255.
GRAIN = 44
_GRAIN_BLUR = 0.8  # pixels at 1x
# Chunks mostly start at the same few offsets in a texture, so a small cache is enough.
_LAYINGS_KEPT = 16


class Textures:
    """A cache of textures. Callers may change a surface's alpha only, and must not rely on it."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self._prepared: set[tuple[str, float]] = set()
        self._tile, self._grain_tile = cache(self._make_tile), cache(self._make_grain)
        self._colours = lru_cache(_LAYINGS_KEPT)(self._lay_colour)
        self._grains = lru_cache(_LAYINGS_KEPT)(self._lay_grain)

    def prepare(self, name: str, zoom: float) -> Work[None]:
        """Make a texture and its grain, which may take longer than a frame."""
        if (name, zoom) not in self._prepared:
            yield from on_the_other_core(partial(self._grain_tile, name, zoom))
            self._prepared.add((name, zoom))
            yield

    def colour(self, name: str, area: pygame.Rect, zoom: float) -> pygame.Surface:
        return self._colours(name, zoom, *self._within(name, area, zoom))

    def grain(self, name: str, area: pygame.Rect, zoom: float) -> Ints:
        """A [y, x] field that is high on the texture's bright details, such as stones and tufts."""
        return self._grains(name, zoom, *self._within(name, area, zoom))

    def _within(self, name: str, area: pygame.Rect, zoom: float) -> tuple[int, int, int, int]:
        width, height = self._tile(name, zoom).size
        return area.left % width, area.top % height, area.width, area.height

    def _lay_colour(self, name: str, zoom: float, *area: int) -> pygame.Surface:
        surface = pygame.Surface(area[2:], pygame.SRCALPHA)
        tile = pygame.surfarray.pixels2d(self._tile(name, zoom)).T
        pygame.surfarray.pixels2d(surface).T[:] = _repeated(tile, *area)
        return surface

    def _lay_grain(self, name: str, zoom: float, *area: int) -> Ints:
        return _repeated(self._grain_tile(name, zoom), *area)

    def _make_tile(self, name: str, zoom: float) -> pygame.Surface:
        sheet = self._art.sheet("ground", name)
        assert sheet is not None
        return to_surface(sheet.picture(0, zoom).image)

    def _make_grain(self, name: str, zoom: float) -> Ints:
        green, radius = pygame.surfarray.pixels_green(self._tile(name, zoom)).T, _GRAIN_BLUR * zoom
        pad = int(radius) + 1
        blurred = Image.fromarray(np.pad(green, pad, "wrap")).filter(ImageFilter.BoxBlur(radius))
        levels, counts = np.arange(256), blurred.histogram()
        offsets = levels - np.average(levels, weights=counts)
        spread = max(np.average(offsets**2, weights=counts) ** 0.5, 1)
        # Far out a texture is a few pixels wide, and its grain would show as a pattern.
        grain_by_level = (offsets / spread / 2).clip(-1, 1) * GRAIN * min(zoom, 1)
        grain: Ints = grain_by_level.astype(np.int16)[np.asarray(blurred)[pad:-pad, pad:-pad]]
        return grain


def _repeated(tile: Ints, left: int, top: int, width: int, height: int) -> Ints:
    rows = tile.take(np.arange(top, top + height), 0, mode="wrap")
    laid: Ints = rows.take(np.arange(left, left + width) % tile.shape[1], 1)
    return laid
