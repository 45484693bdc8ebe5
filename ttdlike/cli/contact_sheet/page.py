"""Lays out titled cards of pictures on one page."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import pygame

from ttdlike.errors import GameError
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.theme import Theme

CARD_WIDTH = 576  # at 1x, which is nine tiles
MOST_PIXELS = 250_000_000
_COMFORTABLE_PIXELS = 30_000_000
_TALLEST_SHAPE = 2.5  # a page that is more times as tall as it is wide gains a column
# Pixels, at any zoom.
_MARGIN, _GAP, _MASTHEAD, _HEADING, _TITLE = 28, 14, 120, 56, 40
_LETTERING = Theme(theme.LEAST_ROOM, 1)


class Shot(NamedTuple):
    picture: pygame.Surface
    caption: str = ""


class Card(NamedTuple):
    """A grid of pictures. Its size is known before any of them is drawn."""

    title: str
    note: str
    cells: int
    columns: int
    cell_height: int  # at 1x
    shots: Callable[[int, tuple[int, int]], Iterable[Shot]]  # given a zoom and a cell's size

    def height(self, zoom: int) -> int:
        return _TITLE + math.ceil(self.cells / self.columns) * self.cell_height * zoom


class Section(NamedTuple):
    heading: str
    cards: list[Card]


class _Layout(NamedTuple):
    size: tuple[int, int]
    headings: list[tuple[str, int]]
    cards: list[tuple[Card, pygame.Rect]]


def facts_line(*facts: str) -> str:
    return "  \N{MIDDLE DOT}  ".join(filter(None, facts))


def years_text(first: int, last: int) -> str:
    """Either may be 0, for no limit."""
    if first and last:
        return f"{first}\N{EN DASH}{last}"
    return f"from {first}" if first else f"until {last}" if last else ""


def draw_page(
    title: str, about: str, sections: Sequence[Section], zoom: int | None = None
) -> pygame.Surface:
    """Without a zoom, take the closest that leaves the page easy to open."""
    limits = (4, _COMFORTABLE_PIXELS), (2, MOST_PIXELS)
    fitting = (
        each for each, most in limits if math.prod(_best_layout(sections, each).size) <= most
    )
    zoom = zoom or next(fitting, 1)
    layout = _best_layout(sections, zoom)
    if math.prod(layout.size) > MOST_PIXELS:
        raise GameError(
            f"{title}: its preview would have more than {MOST_PIXELS:,} pixels; "
            "choose a part with --only, or a smaller --zoom"
        )
    page, width = pygame.Surface(layout.size, depth=32), layout.size[0] - 2 * _MARGIN
    page.fill(theme.EDGE)
    page.blit(_LETTERING.text(title, size=theme.HUGE, max_width=width), (_MARGIN, _MARGIN))
    page.blit(_LETTERING.text(about, theme.QUIET, max_width=width), (_MARGIN, _MARGIN + 50))
    for heading, top in layout.headings:
        page.blit(_LETTERING.text(heading, theme.ACTIVE, 36), (_MARGIN, top + 14))
    for card, area in layout.cards:
        _draw_card(page.subsurface(area), card, zoom)
    return page


def _best_layout(sections: Sequence[Section], zoom: int) -> _Layout:
    most = max((len(section.cards) for section in sections), default=1)
    for columns in range(1, most + 1):
        layout = _layout(sections, zoom, columns)
        if layout.size[1] <= layout.size[0] * _TALLEST_SHAPE:
            break
    return layout


def _layout(sections: Sequence[Section], zoom: int, columns: int) -> _Layout:
    """Each section reads down its columns, which are about equally long."""
    width, top, headings, placed = CARD_WIDTH * zoom, _MASTHEAD, [], []
    for heading, cards in sections:
        headings.append((heading, top))
        total, done = sum(card.height(zoom) + _GAP for card in cards), 0
        ends = [top + _HEADING] * columns
        for card in cards:
            column, height = done * columns // total, card.height(zoom)
            left = _MARGIN + column * (width + _GAP)
            placed.append((card, pygame.Rect(left, ends[column], width, height)))
            ends[column] += height + _GAP
            done += height + _GAP
        top = max(ends)
    size = 2 * _MARGIN + columns * (width + _GAP) - _GAP, top - _GAP + _MARGIN
    return _Layout(size, headings, placed)


def _draw_card(sheet: pygame.Surface, card: Card, zoom: int) -> None:
    sheet.fill(theme.PANEL)
    sheet.fill(theme.TITLE, (0, 0, sheet.width, _TITLE))
    title = _LETTERING.text(card.title, size=theme.LARGE, max_width=sheet.width // 2)
    note = _LETTERING.text(card.note, theme.QUIET, max_width=sheet.width - title.width - 42)
    sheet.blit(title, title.get_rect(midleft=(12, _TITLE // 2 + 1)))
    sheet.blit(note, note.get_rect(midright=(sheet.width - 12, _TITLE // 2 + 1)))
    size = sheet.width // card.columns, card.cell_height * zoom
    for number, (picture, caption) in enumerate(card.shots(zoom, size)):
        row, column = divmod(number, card.columns)
        cell = sheet.blit(picture, (column * size[0], _TITLE + row * size[1]))
        pygame.draw.rect(sheet, theme.PANEL, cell, 1)
        if caption:
            text = _LETTERING.text(caption, size=12 + 3 * zoom // 2, max_width=size[0] - 8)
            plate = text.get_rect(bottomleft=cell.bottomleft).move(3, -2)
            sheet.fill(theme.PANEL, plate.inflate(6, 2))
            sheet.blit(text, plate)
