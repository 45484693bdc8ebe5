"""Saving and loading."""

from datetime import datetime
from functools import partial
from pathlib import Path

from ttdlike.folders import bundled, is_bundled
from ttdlike.persist.folder import LONGEST_NAME, path_for, saves_in
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog, Question, alerting
from ttdlike.world.clock import today

_WIDTH = 400
_ROWS = 8


class SaveDialog(Dialog):
    title = "Save game"
    longest_text = LONGEST_NAME

    def __init__(self, session: Session) -> None:
        self._session = session
        self.text = (
            session.path.stem if session.path else f"{session.title} {today(session.world).year}"
        )
        self._existing = saves_in(session.host.saves)

    def content(self) -> Widget:
        others: list[Widget] = [
            Button(
                path.stem, left=True, compact=True, action=partial(setattr, self, "text", path.stem)
            )
            for path in self._existing
        ]
        save = Button("Save (Enter)", name="confirm_save", colour=theme.PRIMARY, action=self.accept)
        rows = [self.text_box(), *self.page(others, _ROWS), _folder_note(self._session), save]
        return Column(rows, width=_WIDTH)

    def accept(self) -> None:
        session = self._session
        with alerting(session.desktop, "Not saved"):
            path = path_for(session.host.saves, self.text)
            if path.exists() and path != session.path:
                text = f"There is already a save called {path.stem}."
                session.desktop.open(Question(text, "Replace it", partial(self._save, path)))
            else:
                self._save(path)

    def _save(self, path: Path) -> None:
        with alerting(self._session.desktop, "Not saved"):
            self._session.host.save(path)
            self._session.notify(f"Saved as {path.stem}.")
            self.close()


class LoadDialog(Dialog):
    title = "Load game"

    def __init__(self, session: Session) -> None:
        self._session = session
        self._choices = [
            (path, f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %Y, %H:%M}")
            for path in saves_in(session.host.saves)
        ] + [(path, "comes with the game") for path in sorted(saves_in(bundled("saves")))]

    def content(self) -> Widget:
        rows: list[Widget] = [
            Row(
                [
                    Button(
                        path.stem.replace("_", " ").capitalize() if is_bundled(path) else path.stem,
                        name=f"load_{path.stem}",
                        left=True,
                        grow=True,
                        action=partial(load, self._session, path),
                    ),
                    Label(note, theme.QUIET, theme.SMALL, width=124),
                ]
            )
            for path, note in self._choices
        ]
        return Column([*self.page(rows, _ROWS), _folder_note(self._session)], width=_WIDTH)


def load(session: Session, path: Path) -> None:
    with alerting(session.desktop, "Not loaded"):
        session.host.load(path)


def _folder_note(session: Session) -> Widget:
    return Label(f"Saves are kept in {session.host.saves}", theme.QUIET, theme.SMALL, _WIDTH)
