"""The lists of lines, towns and news."""

from functools import partial

import numpy as np

from ttdlike.geometry.edges import Tile
from ttdlike.queries.line_health import trouble_of
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session, Subject
from ttdlike.ui.windows.details import line_row
from ttdlike.world.lookup import lines_of, town_populations

_ROWS = 8


class LinesWindow(Window):
    home = (0.0, 0.35)
    title = "Lines"

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        rows = [self._row(line) for line in lines_of(self._session.world, self._session.company)]
        return Column(self.page(rows, _ROWS) or [Label("None yet.")], width=300)

    def _row(self, line: int) -> Widget:
        problem = trouble_of(self._session.world, line)
        note = Label("In trouble", theme.BAD, tooltip=problem.text) if problem else None
        return line_row(self._session, line, note)


class TownsWindow(Window):
    home = (1.0, 1.0)
    title = "Towns"

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        session, towns = self._session, self._session.world.towns
        population = session.world.cached(town_populations)
        rows: list[Widget] = [
            Button(
                f"{towns.title(town)}, {population[town]:,} people",
                name=f"town_{town}",
                left=True,
                action=partial(self._visit, town),
            )
            for town in (np.argsort(-population[1:], kind="stable") + 1).tolist()
        ]
        return Column(self.page(rows, _ROWS) or [Label("This map has no towns.")], width=240)

    def _visit(self, town: int) -> None:
        self._session.look_at(self._session.world.towns.tile(town))
        self._session.asked_for = Subject("town", town)


class NewsWindow(Window):
    title = "News"

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        rows: list[Widget] = [
            Row(
                [
                    Label(f"{day:%b %Y}", theme.QUIET, theme.SMALL, width=60),
                    Label(news.text, theme.BAD if news.urgent else theme.TEXT, wrap=400, grow=True),
                    *([self._show(news.tile)] if news.tile else []),
                ]
            )
            for day, news in self._session.news
        ]
        return Column(self.page(rows, _ROWS) or [Label("Nothing yet.")], width=530)

    def _show(self, tile: Tile) -> Widget:
        return Button(
            "Show", name="show_news", compact=True, action=partial(self._session.look_at, tile)
        )
