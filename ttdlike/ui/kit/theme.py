"""Colours, text and scale."""

from copy import copy
from functools import lru_cache

import pygame

from ttdlike.render.lettering.typesetting import Setting, set_text

Colour = tuple[int, int, int]

PANEL = (30, 38, 52)
TITLE = (43, 55, 76)
EDGE = (12, 16, 24)
BUTTON = (58, 73, 99)
HOVER = (78, 97, 130)
ACTIVE = (222, 160, 48)
PRIMARY = (22, 126, 130)
TEXT = (238, 241, 246)
QUIET = (160, 172, 192)
# Blue against orange, which those who confuse red and green can tell apart.
GOOD = (130, 232, 226)
BAD = (255, 146, 96)
ALARM = (150, 36, 32)

CAPTION, SMALL, NORMAL, LARGE, HUGE = 16, 18, 21, 27, 56
CORNER_RADIUS = 5
LEAST_ROOM = 1024, 640
_EM_PER_SIZE = 0.675


def scale_for(screen_size: tuple[int, int], density: float = 1) -> float:
    """The scale that suits a screen of so many pixels, with `density` of them to a point."""
    return max(density, min(screen_size[0] // 800, screen_size[1] // 450) / 2)


class Theme:
    """Sizes in the interface are written for a scale of 1 and pass through `px`."""

    def __init__(
        self, screen_size: tuple[int, int], wanted_scale: float = 0, density: float = 1
    ) -> None:
        """A scale of 0 suits the screen. The scale is never so large that windows would not fit."""
        width, height = screen_size
        wanted_scale = wanted_scale * density or scale_for(screen_size, density)
        self.scale = max(0.5, min(wanted_scale, width / LEAST_ROOM[0], height / LEAST_ROOM[1]))

    def shrunk(self, share: float) -> "Theme":
        smaller = copy(self)
        smaller.scale *= share
        return smaller

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def text(
        self,
        text: str,
        colour: Colour = TEXT,
        size: int = NORMAL,
        wrap: int = 0,
        max_width: int = 0,
    ) -> pygame.Surface:
        """Render text. A long line is wrapped at `wrap` or, failing that, cut at `max_width`."""
        return self.setting(text, colour, size, wrap or max_width, 0 if wrap else 1).picture

    def setting(
        self, text: str, colour: Colour, size: int, width: float, most_lines: int
    ) -> Setting:
        wanted = text, colour, size * self.scale * _EM_PER_SIZE, self.px(width), most_lines
        if (
            not (setting := _set_before(*wanted)).is_final
            and (setting := set_text(*wanted)).is_final
        ):
            _set_before.cache_clear()
        return setting

    def plate(
        self,
        screen: pygame.Surface,
        rect: pygame.Rect,
        colour: Colour,
        border: Colour | None = None,
    ) -> None:
        pygame.draw.rect(screen, colour, rect, border_radius=self.px(CORNER_RADIUS))
        if border:
            pygame.draw.rect(screen, border, rect, self.px(1), self.px(CORNER_RADIUS))

    def sign_round(self, text: pygame.Surface) -> pygame.Rect:
        return text.get_rect().inflate(self.px(12), self.px(7))

    def sign(
        self, screen: pygame.Surface, text: pygame.Surface, colour: Colour, centre: tuple[int, int]
    ) -> None:
        face = _face(text, colour, self.sign_round(text).size, self.px(1), self.px(CORNER_RADIUS))
        screen.blit(face, face.get_rect(center=centre))


@lru_cache(maxsize=256)
def _face(
    text: pygame.Surface, colour: Colour, size: tuple[int, int], border: int, radius: int
) -> pygame.Surface:
    face = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(face, colour, face.get_rect(), border_radius=radius)
    pygame.draw.rect(face, EDGE, face.get_rect(), border, radius)
    face.blit(text, text.get_rect(center=face.get_rect().center))
    return face


_set_before = lru_cache(maxsize=1024)(set_text)
