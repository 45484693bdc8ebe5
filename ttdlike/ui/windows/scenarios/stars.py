"""A row of stars."""

import math
from dataclasses import dataclass
from functools import lru_cache

import pygame

from ttdlike.content.scenarios import MOST_STARS
from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.theme import Theme
from ttdlike.ui.kit.widgets import Size, Widget

_GOLD = (255, 204, 64)
_OVERSAMPLE = 4


@dataclass
class Stars(Widget):
    earned: int
    of: int = MOST_STARS
    side: int = 16
    centred: bool = False

    def content_size(self, theme: Theme) -> Size:
        return self.of * theme.px(self.side), theme.px(self.side)

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        side = theme.px(self.side)
        left = self.rect.centerx - self.of * side // 2 if self.centred else self.rect.left
        for number in range(self.of):
            corner = left + number * side, self.rect.centery - side // 2
            screen.blit(_star(side, number < self.earned), corner)


@lru_cache(maxsize=32)
def _star(side: int, is_earned: bool) -> pygame.Surface:
    """An unearned star is an outline, so that the two differ in more than colour."""
    half, colour = side * _OVERSAMPLE / 2, _GOLD if is_earned else colours.QUIET
    large = pygame.Surface((side * _OVERSAMPLE,) * 2, pygame.SRCALPHA)
    large.fill((*colour, 0))
    points = [
        (
            half + radius * math.sin(n * math.pi / 5),
            half * 1.08 - radius * math.cos(n * math.pi / 5),
        )
        for n, radius in enumerate([half * 0.96, half * 0.43] * 5)
    ]
    pygame.draw.polygon(large, colour, points, 0 if is_earned else max(side // 6, _OVERSAMPLE))
    return pygame.transform.smoothscale(large, (side, side))
