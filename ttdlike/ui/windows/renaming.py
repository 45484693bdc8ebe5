"""The dialog for naming a line, a stop, a depot, a town, a district or the company."""

from collections.abc import Callable

from ttdlike.commands.command import Command, Refusal
from ttdlike.commands.names import LONGEST_NAME
from ttdlike.language import tr
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Action, Button, Column, Label, Row, Widget
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog

_WIDTH = 340


class RenameDialog(Dialog):
    longest_text = LONGEST_NAME

    def __init__(self, session: Session, name: str, command_for: Callable[[str], Command]) -> None:
        self._session, self._command_for = session, command_for
        self.title, self.text = tr("Rename {name}", name=name), name

    def content(self) -> Widget:
        rows: list[Widget] = [self.text_box(_WIDTH)]
        if refusal := self._refusal():
            rows.append(Label(refusal.reason, theme.BAD, wrap=_WIDTH, name="refusal"))
        done = Button(tr("Rename"), name="confirm_name", colour=theme.PRIMARY)
        done.action = None if refusal else self.accept
        cancel = Button(tr("Cancel"), name="cancel", action=self.close)
        return Column([*rows, Row([Widget(grow=True), cancel, done])], gap=10)

    def accept(self) -> None:
        if not self._refusal():
            self._session.execute(self._command_for(self.text))
            self.close()

    def _refusal(self) -> Refusal | None:
        plan = self._session.plan(self._command_for(self.text))
        return plan if isinstance(plan, Refusal) else None


def renamer(session: Session, name: str, command_for: Callable[[str], Command]) -> Action:
    """An action that opens the rename dialog, for use as a window's `rename`."""
    return lambda: session.desktop.open(RenameDialog(session, name, command_for))
