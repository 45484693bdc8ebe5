"""What every window has."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, TypeVar

import pygame

from ttdlike.ui.kit.scrollbar import Scrollbar
from ttdlike.ui.kit.theme import Colour
from ttdlike.ui.kit.widgets import Action, Column, Row, Widget

Item = TypeVar("Item")


def is_enter(event: pygame.Event) -> bool:
    return event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER)


class Window:
    # Where the window opens, as fractions of the free space across and down.
    home: ClassVar[tuple[float, float]] = (0.5, 0.45)
    # A bar has no title and stays put. A modal window takes all input until it closes.
    bar: ClassVar[bool] = False
    modal: ClassVar[bool] = False

    title = ""
    accent: Colour | None = None
    rename: Action | None = None  # if set, the title bar has a button for it
    closed = False
    pinned = False  # a pinned window stays when others close, or another of its class opens
    dragged_to: tuple[int, int] | None = None
    nudge: tuple[int, int] | None = None  # a shift from home, to open clear of other windows
    beside: tuple[int, int] | None = None  # a point that it should not cover when it opens
    scroll = 0
    rows_given_up = 0  # how far its list was shortened to fit on the screen
    shrunk_to = 1.0  # a share of the usual scale, if that was not enough

    def content(self) -> Widget:
        raise NotImplementedError

    @property
    def is_busy(self) -> bool:
        """Whether it has work to do in the next frames, even while the game is paused."""
        return False

    def update(self) -> None:
        """Act on anything that has happened outside the game. This is called before each frame."""

    def prepare(self) -> None:
        """Work out and keep what is slow in `content`, which may be called in the next frame."""

    def on_key(self, event: pygame.Event) -> bool:
        """Take a KEYDOWN or TEXTINPUT event, and say whether it was used."""
        return False

    def mark(self, screen: pygame.Surface) -> None:
        """Show on the map what the window is about."""

    def close(self) -> None:
        self.closed = True

    def page(self, rows: list[Widget], size: int) -> list[Widget]:
        """As many of `rows` as fit, with a scrollbar if that is not all. A window has one list."""
        return self.page_of(rows, lambda row: row, size)

    def page_of(
        self, items: Sequence[Item], row_for: Callable[[Item], Widget], size: int, gap: int = 4
    ) -> list[Widget]:
        """Like `page`, but builds only the rows that are shown."""
        size = max(1, size - self.rows_given_up)
        self.scroll = max(0, min(self.scroll, len(items) - size))
        rows = list(map(row_for, items[self.scroll : self.scroll + size]))
        parts: list[Widget] = [Column(rows, gap=gap, grow=True)]
        if len(items) > size:
            scroll_to = partial(setattr, self, "scroll")
            parts.append(Scrollbar(self.scroll, size, len(items), scroll_to, name="scrollbar"))
        return [Row(parts, gap=4)] if rows else []
