"""Bars and charts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame

from ttdlike.ui.kit import theme as colours
from ttdlike.ui.kit.theme import QUIET, SMALL, Colour, Theme
from ttdlike.ui.kit.widgets import Label, Row, Size, Widget

AXIS_WIDTH, AXIS_HEIGHT = 62, 18


def portion(amount: int, total: int, steps: int) -> int:
    """A share of `steps`, rounded. It is 0 or all of them only if the amount is nothing or all."""
    if not 0 < amount < total:
        return steps if amount > 0 else 0
    return min(max(round(steps * amount / total), 1), steps - 1)


@dataclass
class Shares(Widget):
    """One bar, divided in proportion to some amounts."""

    amounts: Sequence[int]
    colours: Sequence[Colour]

    def content_size(self, theme: Theme) -> Size:
        return theme.px(100), theme.px(16)

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        screen.fill(colours.EDGE, self.rect)
        total, left, so_far = sum(self.amounts), self.rect.left, 0
        for amount, colour in zip(self.amounts, self.colours, strict=True):
            so_far += amount
            right = self.rect.left + portion(so_far, total, self.rect.width)
            part = pygame.Rect(left, self.rect.top, right - left, self.rect.height)
            screen.fill(colour, part)
            ink = colours.EDGE if sum(colour) > 330 else colours.TEXT
            text = theme.text(f"{portion(amount, total, 100)}%", ink, SMALL)
            if text.width + theme.px(4) < part.width and colour != colours.EDGE:
                screen.blit(text, text.get_rect(center=part.center))
            left = right


@dataclass
class Stacks(Widget):
    """Columns of amounts over time, stacked up from zero and, if negative, down from it."""

    columns: Sequence[Sequence[int]]
    colours: Sequence[Colour]
    slots: int  # the columns that there is room for
    ends: tuple[str, str]  # names the first column and the last
    show: Callable[[int], str] = "{:,}".format

    def content_size(self, theme: Theme) -> Size:
        return theme.px(380), theme.px(150)

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        plot = self.rect.copy()
        plot.width -= theme.px(AXIS_WIDTH)
        plot.height -= theme.px(AXIS_HEIGHT)
        plot.right = self.rect.right
        screen.fill(colours.EDGE, plot)
        top = max([1, *(sum(n for n in column if n > 0) for column in self.columns)])
        bottom = min([0, *(sum(n for n in column if n < 0) for column in self.columns)])

        def y_of(amount: int) -> int:
            return plot.top + plot.height * (top - amount) // (top - bottom)

        for index, column in enumerate(self.columns):
            left, right = (plot.left + plot.width * n // self.slots for n in (index, index + 1))
            reached = [0, 0]
            for amount, colour in zip(column, self.colours, strict=True):
                one, other = sorted(y_of(reached[amount < 0] + n) for n in (0, amount))
                screen.fill(colour, (left, one, right - left - 1, other - one))
                reached[amount < 0] += amount
        screen.fill(QUIET, (plot.left, y_of(0), plot.width, 1))
        for amount in {top, bottom}:
            text = theme.text(self.show(amount), QUIET, SMALL)
            box = text.get_rect(midright=(plot.left - theme.px(4), y_of(amount)))
            screen.blit(text, box.clamp(plot.union(box.move_to(top=plot.top))))
        first, last = (theme.text(end, QUIET, SMALL) for end in self.ends)
        screen.blit(first, first.get_rect(bottomleft=(plot.left, self.rect.bottom)))
        box = last.get_rect(bottom=self.rect.bottom)
        box.right = plot.left + plot.width * len(self.columns) // self.slots
        if box.left > plot.left + first.width + theme.px(8):
            screen.blit(last, box)


@dataclass
class LevelChart(Widget):
    """Percentages along a way, as filled columns with ticks under some."""

    percents: Sequence[int]
    colours: Sequence[Colour]
    ticks: Sequence[bool]

    def content_size(self, theme: Theme) -> Size:
        return theme.px(100), theme.px(54)

    def draw(self, screen: pygame.Surface, theme: Theme, hovered: Widget | None) -> None:
        plot, count = self.rect.copy(), len(self.percents)
        plot.height -= theme.px(5)
        screen.fill(colours.EDGE, plot)
        for index, (percent, colour, tick) in enumerate(
            zip(self.percents, self.colours, self.ticks, strict=True)
        ):
            left, right = (plot.left + plot.width * n // count for n in (index, index + 1))
            height = max(plot.height * percent // 100, theme.px(3))
            screen.fill(colour, (left, plot.bottom - height, right - left, height))
            if tick:
                screen.fill(colours.TEXT, (left, plot.bottom, theme.px(2), theme.px(5)))


def meter(amount: int, most: int, colour: Colour = colours.ACTIVE) -> Shares:
    return Shares([min(amount, most), max(most - amount, 0)], [colour, colours.EDGE], width=120)


def legend(names: Sequence[str], fills: Sequence[Colour]) -> Row:
    keys: list[Widget] = [
        Row([Row([], width=12, fill=fill), Label(name, QUIET, SMALL)], gap=4)
        for name, fill in zip(names, fills, strict=True)
    ]
    return Row(keys, gap=8)
