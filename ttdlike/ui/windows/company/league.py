"""The league table of companies."""

from collections.abc import Callable

from ttdlike.content.prices import money_text
from ttdlike.queries.league import Standing, league
from ttdlike.render.raster.colours import owner_colour
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.transit.line_panels.cells import cell

_ROWS, _NAME_WIDTH = 8, 150
_NOTHING = "\N{EN DASH}"
# Each column's heading, width, hint and text.
_COLUMNS: tuple[tuple[str, int, str, Callable[[Standing], str]], ...] = (
    ("Riders", 62, "Boardings in the last day", lambda it: f"{it.boarded:,}"),
    ("Profit", 80, "Income less running costs in the last day", lambda it: money_text(it.profit)),
    ("Worth", 88, "Money and vehicles, less the loan", lambda it: money_text(it.worth)),
    ("Rating", 50, "By the largest town's council", lambda it: _or_dash(it.rating, "")),
    ("Wait", 46, "The mean in the last day", lambda it: _or_dash(it.wait_seconds, " s")),
    ("Fare", 46, "As a share of the usual fare", lambda it: f"{it.fare_percent}%"),
    ("Lines", 42, "", lambda it: str(it.lines)),
    ("Contracts", 70, "Those met", lambda it: str(it.contracts_met)),
)


class LeagueWindow(Window):
    title = "League table"

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        captions = [cell(caption, width, theme.QUIET, hint) for caption, width, hint, _ in _COLUMNS]
        standings = league(self._session.world)
        rows = [self._row(place, each) for place, each in enumerate(standings, 1)]
        return Column([Row([Widget(grow=True), *captions], gap=4), *self.page(rows, _ROWS)])

    def _row(self, place: int, standing: Standing) -> Widget:
        ink = theme.ACTIVE if standing.company == self._session.company else theme.TEXT
        ink = theme.QUIET if standing.bankrupt else ink
        text = f"{place}. {standing.name}{' (bankrupt)' * standing.bankrupt}"
        name = Label(text, ink, name=f"place_{place}", tooltip=text, grow=True)
        name.width = name.max_width = _NAME_WIDTH
        cells = [cell(show(standing), width, ink, hint) for _, width, hint, show in _COLUMNS]
        return Row([Row([], width=8, fill=owner_colour(standing.company)), name, *cells], gap=4)


def _or_dash(figure: int | None, unit: str) -> str:
    return _NOTHING if figure is None else f"{figure}{unit}"
