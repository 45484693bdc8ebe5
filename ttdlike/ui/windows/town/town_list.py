"""The list of towns."""

from functools import partial

import numpy as np

from ttdlike.language import tr, tr_count, translatable
from ttdlike.ui.kit.rows import link
from ttdlike.ui.kit.widgets import Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.transit.line_panels.cells import cell
from ttdlike.world.lookup import town_populations

_ROWS, _WIDEST_NAME, _COUNT_WIDTH = 10, 200, 124


class TownsWindow(Window):
    home = (1.0, 1.0)
    title = translatable("Towns")

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        population = self._session.world.cached(town_populations)
        rows: list[Widget] = [
            self._row(town, population.item(town))
            for town in (np.argsort(-population[1:], kind="stable") + 1).tolist()
        ]
        return Column(self.page(rows, _ROWS) or [Label(tr("This map has no towns."))], width=280)

    def _row(self, town: int, people: int) -> Widget:
        name = link(self._session.world.towns.title(town), partial(self._visit, town))
        name.name, name.max_width = f"town_{town}", _WIDEST_NAME
        count = tr_count("{count:,} person", "{count:,} people", people)
        return Row([name, cell(count, _COUNT_WIDTH)])

    def _visit(self, town: int) -> None:
        self._session.look_at(self._session.world.towns.tile(town))
        self._session.asked_for = Subject("town", town)
