"""Paints coats of texture onto a picture, each masked by a field of smoothly varying values.

A field has a sample at every `step`th pixel. The samples run one past the right and the bottom, as
pygame's smooth scaling expects, so neighbouring pictures agree along their shared edge.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from ttdlike.arrays import Floats, Ints
from ttdlike.packs.graphics.sheets import Colour
from ttdlike.render.terrain.textures import GRAIN

_FULL = 255
_PLAINS_KEPT = 6


class Fade(NamedTuple):
    """How a coat fades out where its field falls below 0.5."""

    sharpness: int
    opacity: int = _FULL

    def shows(self, field: Floats) -> bool:
        return bool(field.max() > 0.5 - 0.5 / self.sharpness - GRAIN / _FULL)


class FieldPainter:
    def __init__(self, ground: pygame.Surface, step: int) -> None:
        self.picture = pygame.Surface(ground.size, depth=32)
        pygame.surfarray.pixels2d(self.picture).T[:] = pygame.surfarray.pixels2d(ground).T
        self._step = step

    def coat(
        self, paint: pygame.Surface | Colour, field: Floats, fade: Fade, grain: Ints | None = None
    ) -> None:
        """Paint where `field` is above 0.5. A `grain` makes the edge follow stones and tufts."""
        if not isinstance(paint, pygame.Surface):
            paint = _plain(paint, self.picture.size)
        stretched = self._stretched([field])
        levels = pygame.surfarray.pixels_red(stretched).T.astype(np.int16)
        if grain is not None:
            levels += grain
        levels *= fade.sharpness
        levels -= (fade.sharpness * _FULL - fade.opacity) // 2
        pygame.surfarray.pixels_alpha(paint).T[:] = levels.clip(0, fade.opacity, out=levels)
        self.picture.blit(paint)

    def light(self, factors: list[Floats]) -> None:
        """Multiply red, green and blue, by up to 2."""
        halves = self._stretched([factor / 2 for factor in factors])
        self.picture.blit(halves, special_flags=pygame.BLEND_RGB_MULT)
        self.picture.blit(self.picture.copy(), special_flags=pygame.BLEND_RGB_ADD)

    def _stretched(self, fields: list[Floats]) -> pygame.Surface:
        rows, columns = fields[0].shape
        small = pygame.Surface((columns, rows), depth=32)
        for band, field in zip(pygame.surfarray.pixels3d(small).T, fields, strict=False):
            band[:] = field.clip(0, 1) * _FULL
        size = (columns - 1) * self._step, (rows - 1) * self._step
        return pygame.transform.smoothscale(small, size).subsurface(self.picture.get_rect())


@lru_cache(_PLAINS_KEPT)
def _plain(colour: Colour, size: tuple[int, int]) -> pygame.Surface:
    surface = pygame.Surface(size, pygame.SRCALPHA)
    surface.fill(colour)
    return surface
