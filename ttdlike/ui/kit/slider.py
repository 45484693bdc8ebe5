"""A number chosen by dragging."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.theme import Theme
from ttdlike.ui.kit.widgets import Point, Size, Slide, Widget

_HEIGHT, _TRACK = 26, 6


@dataclass
class Slider(Widget):
    value: int
    choices: range
    choose: Callable[[int], object]
    mark: int  # a value that has a tick

    def x_of(self, value: int) -> int:
        track, least, most = self._track, self.choices[0], self.choices[-1]
        return track.left + round(track.width * (value - least) / (most - least))

    def content_size(self, theme: Theme) -> Size:
        return theme.px(160), theme.px(_HEIGHT)

    def grab(self, point: Point) -> Slide:
        return lambda to: self.choose(min(self.choices, key=lambda n: abs(self.x_of(n) - to[0])))

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        track = self._track.inflate(0, theme.px(_TRACK) - self.rect.height)
        screen.fill(colours.EDGE, track)
        screen.fill(colours.ACTIVE, (track.topleft, (self.x_of(self.value) - track.left, track.h)))
        tick = pygame.Rect(0, 0, theme.px(2), 3 * track.height)
        screen.fill(colours.QUIET, tick.move_to(center=(self.x_of(self.mark), track.centery)))
        thumb = pygame.Rect(0, 0, self.rect.height // 2, self.rect.height - theme.px(4))
        fill = colours.TEXT if hovered is self else colours.QUIET
        theme.plate(screen, thumb.move_to(center=(self.x_of(self.value), track.centery)), fill)

    @property
    def _track(self) -> pygame.Rect:
        """It leaves room for half the thumb at each end."""
        return self.rect.inflate(-(self.rect.height // 2), 0)
