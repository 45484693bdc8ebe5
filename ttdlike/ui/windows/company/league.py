"""The league table of companies."""

from collections.abc import Callable

from ttdlike.content.prices import money_text
from ttdlike.language import number, tr, translatable
from ttdlike.queries.league import Standing, league
from ttdlike.render.raster.colours import owner_colour
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.transit.line_panels.cells import cell, seconds_text

_ROWS, _NAME_WIDTH = 8, 150
_NOTHING = "\N{EN DASH}"
# Each column's heading, width, hint and text.
_COLUMNS: tuple[tuple[str, int, str, Callable[[Standing], str]], ...] = (
    (
        translatable("Riders"),
        70,
        translatable("Boardings in the last day"),
        lambda it: number(it.boarded),
    ),
    (
        translatable("Profit"),
        80,
        translatable("Income less running costs in the last day"),
        lambda it: money_text(it.profit),
    ),
    (
        translatable("Worth"),
        100,
        translatable("Money and vehicles, less the loan"),
        lambda it: money_text(it.worth),
    ),
    (
        translatable("Rating"),
        56,
        translatable("By the largest town's council"),
        lambda it: _or_dash(it.rating, str),
    ),
    (
        translatable("Wait"),
        60,
        translatable("The mean in the last day"),
        lambda it: _or_dash(it.wait_seconds, seconds_text),
    ),
    (
        translatable("Fare"),
        52,
        translatable("As a share of the usual fare"),
        lambda it: f"{it.fare_percent}%",
    ),
    (translatable("Lines"), 74, "", lambda it: str(it.lines)),
    (translatable("Contracts"), 76, translatable("Those met"), lambda it: str(it.contracts_met)),
)


class LeagueWindow(Window):
    title = translatable("League table")

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        captions = [
            cell(tr(caption), width, theme.QUIET, tr(hint)) for caption, width, hint, _ in _COLUMNS
        ]
        standings = league(self._session.world)
        rows = [self._row(place, each) for place, each in enumerate(standings, 1)]
        return Column([Row([Widget(grow=True), *captions], gap=4), *self.page(rows, _ROWS)])

    def _row(self, place: int, standing: Standing) -> Widget:
        ink = theme.ACTIVE if standing.company == self._session.company else theme.TEXT
        ink = theme.QUIET if standing.bankrupt else ink
        company = (
            tr("{company} (bankrupt)", company=standing.name)
            if standing.bankrupt
            else standing.name
        )
        text = f"{place}. {company}"
        name = Label(text, ink, name=f"place_{place}", tooltip=text, grow=True)
        name.width = name.max_width = _NAME_WIDTH
        cells = [cell(show(standing), width, ink, tr(hint)) for _, width, hint, show in _COLUMNS]
        return Row([Row([], width=8, fill=owner_colour(standing.company)), name, *cells], gap=4)


def _or_dash(figure: int | None, show: Callable[[int], str]) -> str:
    return _NOTHING if figure is None else show(figure)
