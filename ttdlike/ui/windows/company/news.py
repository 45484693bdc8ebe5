"""The news so far."""

from functools import partial

from ttdlike.geometry.edges import Tile
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session

_ROWS = 8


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
            for day, news in self._session.messages.news
        ]
        return Column(self.page(rows, _ROWS) or [Label("Nothing yet.")], width=530)

    def _show(self, tile: Tile) -> Widget:
        return Button(
            "Show", name="show_news", compact=True, action=partial(self._session.look_at, tile)
        )
