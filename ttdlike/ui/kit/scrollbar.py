"""The bar beside a long list."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.theme import Theme
from ttdlike.ui.kit.widgets import Point, Size, Slide, Widget

_WIDTH = 12


@dataclass
class Scrollbar(Widget):
    """A bar whose thumb can be dragged, and jumps to a press elsewhere on the track."""

    first: int  # the top row that is shown
    shown: int
    total: int
    scroll_to: Callable[[int], object]

    @property
    def thumb(self) -> pygame.Rect:
        track = self.rect
        height = min(max(track.height * self.shown // self.total, 2 * track.width), track.height)
        top = track.top + (track.height - height) * self.first // (self.total - self.shown)
        return pygame.Rect(track.left, top, track.width, height)

    def content_size(self, theme: Theme) -> Size:
        return theme.px(_WIDTH), 0

    def grab(self, point: Point) -> Slide:
        thumb, hidden = self.thumb, self.total - self.shown
        held_at = point[1] - thumb.top if thumb.collidepoint(point) else thumb.height // 2
        top, travel = self.rect.top + held_at, max(self.rect.height - thumb.height, 1)
        return lambda to: self.scroll_to(round(hidden * (to[1] - top) / travel))

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        theme.plate(screen, self.rect, colours.EDGE)
        fill = colours.QUIET if hovered is self else colours.HOVER
        theme.plate(screen, self.thumb.inflate(-theme.px(2), -theme.px(2)), fill)
