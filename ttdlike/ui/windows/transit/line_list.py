"""The list of a company's lines, with their figures and warnings."""

from collections.abc import Callable
from functools import partial

from ttdlike.language import number, tr, tr_as, tr_count, translatable
from ttdlike.persist.exports import export_calls, export_lines
from ttdlike.queries.lines.health import problem_of
from ttdlike.queries.lines.performance import RECENT_MINUTES, performance_of
from ttdlike.sim.economy.finances import line_profits
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import export_button, line_link
from ttdlike.ui.windows.transit.line_panels.cells import cell, profit_colour, profit_text
from ttdlike.ui.windows.transit.line_panels.fresh_power import ailments_shown
from ttdlike.ui.wording import a_day
from ttdlike.world.lookup import lines_of
from ttdlike.world.world import World

_ROWS, _WIDTH, _CELL, _WARNINGS, _SCROLLBAR = 12, 790, 82, 180, 16

_SORTS: dict[str, Callable[[World, int], float]] = {
    "riders": lambda world, line: performance_of(world, line).riders_a_minute,
    "load": lambda world, line: performance_of(world, line).load_percent,
    "profit": lambda world, line: line_profits(world, line)[0] or 0,
    "before": lambda world, line: line_profits(world, line)[1] or 0,
}


def _headings() -> dict[str, str]:
    return {
        "line": tr("Line"),
        "riders": tr("Riders"),
        "load": tr_as("how full", "Load"),
        "profit": tr("Profit"),
        "before": tr_as("the day before", "Before"),
        "warnings": tr("Warnings"),
    }


class LinesWindow(Window):
    home = (0.0, 0.35)
    title = translatable("Lines")

    def __init__(self, session: Session) -> None:
        self._session, self._world = session, session.world
        self._sorted_by, self._reversed = "line", False

    def content(self) -> Widget:
        session, world = self._session, self._world
        if not (lines := lines_of(world, session.company)):
            return Column([Label(tr("None yet."))], width=300)
        order = sorted(lines, key=self._rank, reverse=self._reversed)
        scrolls = len(lines) > max(_ROWS - self.rows_given_up, 1)
        titles = [
            self._sorter("line", 0),
            *(self._sorter(name, _CELL) for name in _SORTS),
            self._sorter("warnings", _WARNINGS + _SCROLLBAR * scrolls),
        ]
        periods = tr_count(
            "Riders a minute and load: the last {count} minute. Profit: the last day, and the "
            "day before.",
            "Riders a minute and load: the last {count} minutes. Profit: the last day, and "
            "the day before.",
            RECENT_MINUTES,
        )
        exports = [
            export_button(session, partial(export_lines, world, lines), "lines"),
            export_button(session, partial(export_calls, world, lines), "calls"),
        ]
        return Column(
            [
                Row(titles, gap=4),
                *self.page_of(order, self._row, _ROWS, gap=2),
                Label(periods + "\n" + a_day(world), theme.QUIET, theme.SMALL, _WIDTH),
                Row(exports),
            ],
            width=_WIDTH,
        )

    def _rank(self, line: int) -> float:
        """A line's sort key, which puts the highest figure first."""
        if self._sorted_by == "line":
            return line
        if self._sorted_by == "warnings":
            return -len(self._warnings(line))
        return -_SORTS[self._sorted_by](self._world, line)

    def _sorter(self, name: str, width: int) -> Widget:
        def sort() -> None:
            self._reversed = name == self._sorted_by and not self._reversed
            self._sorted_by, self.scroll = name, 0

        button = Button(_headings()[name], name=f"sort_{name}", compact=True, action=sort)
        button.active, button.width, button.grow = name == self._sorted_by, width, not width
        button.tooltip = tr("Sort by this; click again to reverse the order")
        return button

    def _warnings(self, line: int) -> list[str]:
        if problem := problem_of(self._world, line):
            return [problem.headline]
        return [tr(ailment.value) for ailment in ailments_shown(self._world, line)]

    def _row(self, line: int) -> Widget:
        done, problem = performance_of(self._world, line), problem_of(self._world, line)
        text = ", ".join(self._warnings(line))
        warnings = Label(text, theme.BAD, theme.SMALL, wrap=_WARNINGS - 8, centred=True)
        warnings.name, warnings.width = f"warnings_{line}", _WARNINGS
        warnings.tooltip = problem.shown if problem else text
        profits = line_profits(self._world, line)
        cells = (
            cell(number(done.riders_a_minute, ".1f"), _CELL),
            cell(
                f"{done.load_percent}%",
                _CELL,
                hint=tr("{percent}% at its busiest", percent=done.peak_load_percent),
            ),
            *(cell(profit_text(each), _CELL, profit_colour(each)) for each in profits),
        )
        return Row([*line_link(self._session, line), *cells, warnings], gap=4)
