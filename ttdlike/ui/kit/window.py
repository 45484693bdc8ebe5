"""What every window has."""

from typing import ClassVar

import pygame

from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.theme import Colour
from ttdlike.ui.kit.widgets import Button, Label, Row, Widget


def is_enter(event: pygame.Event) -> bool:
    return event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER)


class Window:
    # Where it opens: fractions of the free space, across and down.
    home: ClassVar[tuple[float, float]] = (0.5, 0.45)
    # A bar has no title and stays put. A modal window takes all input until it closes.
    bar: ClassVar[bool] = False
    modal: ClassVar[bool] = False

    title = ""
    accent: Colour | None = None
    closed = False
    pinned = False  # so that it stays when others are closed, or another of its class is opened
    dragged_to: tuple[int, int] | None = None
    nudge: tuple[int, int] | None = None  # from its home, to open clear of other windows
    scroll = 0
    rows_given_up = 0  # by its list, to fit on the screen

    def content(self) -> Widget:
        raise NotImplementedError

    def on_key(self, event: pygame.Event) -> bool:
        """Take a KEYDOWN or TEXTINPUT event, and say whether it was used."""
        return False

    def mark(self, screen: pygame.Surface) -> None:
        """Show on the map what the window is about."""

    def close(self) -> None:
        self.closed = True

    def page(self, rows: list[Widget], size: int) -> list[Widget]:
        """As many of `rows` as fit, from where the wheel has scrolled to."""
        size = max(1, size - self.rows_given_up)
        self.scroll = max(0, min(self.scroll, len(rows) - size))
        if len(rows) <= size:
            return rows

        def turn(step: int) -> None:
            self.scroll += step

        shown = f"{self.scroll + 1} to {self.scroll + size} of {len(rows)}"
        pager = [
            Label(shown, colours.QUIET, colours.SMALL, grow=True),
            Button("Previous", name="page_up", compact=True, action=lambda: turn(-size)),
            Button("Next", name="page_down", compact=True, action=lambda: turn(size)),
        ]
        return [*rows[self.scroll : self.scroll + size], Row(pager)]
