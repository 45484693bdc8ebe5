"""The toolbar's buttons, whose icons are smaller than a `Button`'s."""

from dataclasses import dataclass

import pygame

from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.theme import CAPTION, Theme
from ttdlike.ui.kit.widgets import Button, Size, Widget, sized_icon

_MARGIN = 2
_CAPTION_HEIGHT = 14


@dataclass
class IconButton(Button):
    """An icon, over a word if it has one."""

    side: int = 30
    caption: str = ""

    def content_size(self, theme: Theme) -> Size:
        side = theme.px(self.side + 2 * _MARGIN)
        if not self.caption:
            return side, side
        width = self._word(theme).width + theme.px(2 * _MARGIN)
        return max(side, width), side + theme.px(_CAPTION_HEIGHT)

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        theme.plate(screen, self.rect, self.fill(hovered))
        above = self.rect.copy()
        if self.caption:
            above.height -= theme.px(_CAPTION_HEIGHT)
            word = self._word(theme)
            middle = above.centerx, above.bottom + theme.px(_CAPTION_HEIGHT / 2 - 1)
            screen.blit(word, word.get_rect(center=middle))
        if self.icon:
            icon = sized_icon(self.icon, theme.px(self.side), bool(self.action))
            screen.blit(icon, icon.get_rect(center=above.center))

    def _word(self, theme: Theme) -> pygame.Surface:
        return theme.text(self.caption, colours.EDGE if self.active else colours.TEXT, CAPTION)
