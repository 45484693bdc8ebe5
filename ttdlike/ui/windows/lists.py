"""The lists of lines and of towns."""

from functools import partial

import numpy as np

from ttdlike.render.sprite import colour_of
from ttdlike.sim.survey import Problem, survey
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.desktop import Window
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.session import Session
from ttdlike.ui.windows.line import LineWindow, profit_label
from ttdlike.world.lookup import lines_of, town_populations

_ROWS = 8


class LinesWindow(Window):
    home = (0.0, 0.45)
    title = "Lines"

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        rows = [self._row(line) for line in lines_of(self._session.world, self._session.company)]
        return Column(
            self.page(rows, _ROWS) or [Label("None yet. Press L to make one.")], width=300
        )

    def _row(self, line: int) -> Widget:
        session, world = self._session, self._session.world
        stops = world.lines.stop_list(line)
        ends = " to ".join(world.stops.title(stop) for stop in stops[:1] + stops[1:][-1:])
        state = profit_label(session, line)
        state.tooltip = "Fares less running costs"
        if isinstance(problem := survey(world, line), Problem):
            state = Label("Waiting", theme.BAD, tooltip=problem.text)
        return Row(
            [
                Row([], width=8, fill=colour_of(line)),
                Button(
                    f"{line}: {ends}",
                    name=f"line_{line}",
                    left=True,
                    grow=True,
                    action=lambda: session.desktop.open(LineWindow(session, line)),
                ),
                state,
            ]
        )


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
                action=partial(session.look_at, towns.tile(town)),
            )
            for town in (np.argsort(-population[1:], kind="stable") + 1).tolist()
        ]
        return Column(self.page(rows, _ROWS) or [Label("This map has no towns.")], width=240)
