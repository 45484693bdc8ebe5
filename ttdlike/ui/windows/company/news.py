"""The news so far."""

from datetime import date
from functools import partial

from ttdlike.geometry.edges import Tile
from ttdlike.language import tr, translatable
from ttdlike.ui.dates import short_month_text
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.world.clock import MONTH_SECONDS, month_number, today
from ttdlike.world.events import PastNews
from ttdlike.world.world import World

_ROWS = 8


class NewsWindow(Window):
    title = translatable("News")

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        world, company = self._session.world, self._session.company
        rows: list[Widget] = [
            Row(
                [
                    Label(short_month_text(_date(world, news)), theme.QUIET, theme.SMALL, width=68),
                    Label(news.text, theme.BAD if news.urgent else theme.TEXT, wrap=400, grow=True),
                    *([self._show(news.tile)] if news.tile else []),
                ]
            )
            for news in reversed(world.news)
            if news.company in (0, company)
        ]
        return Column(
            self.page_of(rows, lambda row: row, _ROWS, gap=8) or [Label(tr("Nothing yet."))],
            width=530,
        )

    def _show(self, tile: Tile) -> Widget:
        show = Button(tr("Show"), name="show_news", compact=True)
        show.action = partial(self._session.look_at, tile)
        return Column([Widget(grow=True), show, Widget(grow=True)], gap=0)


def _date(world: World, news: PastNews) -> date:
    return today(world, months_ago=month_number(world) - news.second // MONTH_SECONDS)
