"""A picture made ready for pygame."""

from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image

from ttdlike.arrays import Bools, Ints
from ttdlike.packs.graphics.sheets import Picture


class Sprite(NamedTuple):
    surface: pygame.Surface
    left: int
    top: int
    # The [y, x] height of each pixel above the anchor; None if the sprite hides nothing.
    depth: Ints | None = None

    @classmethod
    def of(cls, picture: Picture, depth: Ints | None = None) -> "Sprite":
        return cls(to_surface(picture.image), picture.left, picture.top, depth)


def to_surface(image: Image.Image) -> pygame.Surface:
    # Screens are BGRA, and blits between like formats take pygame's fast path.
    surface = pygame.Surface(image.size, pygame.SRCALPHA if image.mode == "RGBA" else 0, 32)
    layout = "BGRA" if image.mode == "RGBA" else "BGRX"
    surface.get_buffer().write(image.tobytes("raw", layout))
    return surface


def without(surface: pygame.Surface, hidden: Bools) -> pygame.Surface:
    """A copy with the [y, x] pixels that are `hidden` made clear."""
    copy = surface.copy()
    np.copyto(pygame.surfarray.pixels_alpha(copy).T, 0, where=hidden)
    return copy


def silhouette(surface: pygame.Surface) -> pygame.Surface:
    black = surface.copy()
    black.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    return black
