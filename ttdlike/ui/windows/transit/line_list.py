"""The list of a company's lines."""

from ttdlike.queries.line_health import problem_of
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Column, Label, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import line_row
from ttdlike.world.lookup import lines_of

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
        problem = problem_of(self._session.world, line)
        note = Label("In trouble", theme.BAD, tooltip=problem.text) if problem else None
        return line_row(self._session, line, note)
