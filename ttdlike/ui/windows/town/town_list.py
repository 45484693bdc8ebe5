"""The list of towns."""

from functools import partial

import numpy as np

from ttdlike.language import tr, tr_count, translatable
from ttdlike.ui.kit.widgets import Button, Column, Label, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.subjects import Subject
from ttdlike.world.lookup import town_populations

_ROWS = 8


class TownsWindow(Window):
    home = (1.0, 1.0)
    title = translatable("Towns")

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        session, towns = self._session, self._session.world.towns
        population = session.world.cached(town_populations)
        rows: list[Widget] = [
            Button(
                tr_count(
                    "{town}, {count:,} person",
                    "{town}, {count:,} people",
                    population[town],
                    town=towns.title(town),
                ),
                name=f"town_{town}",
                left=True,
                action=partial(self._visit, town),
            )
            for town in (np.argsort(-population[1:], kind="stable") + 1).tolist()
        ]
        return Column(self.page(rows, _ROWS) or [Label(tr("This map has no towns."))], width=240)

    def _visit(self, town: int) -> None:
        self._session.look_at(self._session.world.towns.tile(town))
        self._session.asked_for = Subject("town", town)
