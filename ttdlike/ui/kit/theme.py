"""Colours, text and scale."""

from functools import lru_cache

import pygame

Colour = tuple[int, int, int]

PANEL = (30, 38, 52)
TITLE = (43, 55, 76)
EDGE = (12, 16, 24)
BUTTON = (58, 73, 99)
HOVER = (78, 97, 130)
ACTIVE = (222, 160, 48)
PRIMARY = (40, 128, 84)
TEXT = (238, 241, 246)
QUIET = (160, 172, 192)
GOOD = (140, 226, 150)
BAD = (255, 140, 124)
ALARM = (150, 36, 32)

SMALL, NORMAL, LARGE, HUGE = 18, 21, 27, 56
# The font is spaced unevenly at small sizes, so text is set large and shrunk.
_OVERSAMPLE = 4


class Theme:
    """Sizes in the interface are written for a scale of 1 and pass through `px`."""

    def __init__(self, screen_size: tuple[int, int]) -> None:
        self.scale = max(1.0, min(screen_size[0] // 800, screen_size[1] // 450) / 2)

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def text(
        self, text: str, colour: Colour = TEXT, size: int = NORMAL, wrap: int = 0
    ) -> pygame.Surface:
        return _rendered(text, colour, self.px(size), self.px(wrap))

    def plate(
        self,
        screen: pygame.Surface,
        rect: pygame.Rect,
        colour: Colour,
        border: Colour | None = None,
    ) -> None:
        pygame.draw.rect(screen, colour, rect, border_radius=self.px(5))
        if border:
            pygame.draw.rect(screen, border, rect, self.px(1), self.px(5))

    def sign(
        self,
        screen: pygame.Surface,
        text: pygame.Surface,
        colour: Colour = PANEL,
        **where: tuple[float, float],
    ) -> pygame.Rect:
        """Text on a plate, placed by a `Rect` attribute such as `midbottom`."""
        rect = text.get_rect().inflate(self.px(12), self.px(7)).move_to(**where)
        self.plate(screen, rect, colour, EDGE)
        screen.blit(text, text.get_rect(center=rect.center).move(0, 1))
        return rect


@lru_cache(maxsize=16)
def _font(size: int) -> pygame.Font:
    return pygame.Font(None, size)


@lru_cache(maxsize=1024)
def _rendered(text: str, colour: Colour, size: int, wrap: int) -> pygame.Surface:
    printable = "".join(
        letter if letter.isprintable() or letter == "\n" else "?" for letter in text
    )
    font, wrap = _font(size * _OVERSAMPLE), wrap * _OVERSAMPLE
    # Wrapped text fills its whole width, so only wrap what needs it.
    widest = max(font.size(line)[0] for line in printable.split("\n"))
    if not widest:
        return pygame.Surface((1, font.get_height() // _OVERSAMPLE), pygame.SRCALPHA)
    large = font.render(printable, True, colour, wraplength=wrap if widest > wrap else 0)
    return pygame.transform.smoothscale_by(large, 1 / _OVERSAMPLE)
