"""Saving and loading."""

import math
from datetime import MAXYEAR, date, datetime
from functools import cache, partial
from pathlib import Path, PureWindowsPath

import pygame

from ttdlike.errors import GameError
from ttdlike.folders import bundled, is_bundled
from ttdlike.language import tr, tr_count, translatable
from ttdlike.persist.folder import LONGEST_NAME, games_in, path_for, saves_in
from ttdlike.persist.format import THUMBNAIL_SIZE, Header
from ttdlike.persist.load import peek
from ttdlike.ui.dates import moment_text, month_text
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Action, Button, Canvas, Column, Label, Row, Widget, shortened
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog, Question, alerting
from ttdlike.world.clock import MONTH_SECONDS, today

_WIDTH = 400
_ROWS = 8
_ABOUT_HEIGHT = 330
_BUNDLED_TITLES = {"first_town": translatable("First town"), "showcase": translatable("Showcase")}


class SaveDialog(Dialog):
    title = translatable("Save game")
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
                shortened(path.stem, 40),
                left=True,
                compact=True,
                action=partial(setattr, self, "text", path.stem),
            )
            for path in self._existing
        ]
        save = Button(
            tr("Save (Enter)"), name="confirm_save", colour=theme.PRIMARY, action=self.accept
        )
        rows = [self.text_box(), *self.page(others, _ROWS), _folder_note(self._session), save]
        return Column(rows, width=_WIDTH)

    def accept(self) -> None:
        session = self._session
        with alerting(session.desktop, tr("Not saved")):
            path = path_for(session.host.saves, self.text)
            unless_it_would_replace(session, path, partial(self._save, path))

    def _save(self, path: Path) -> None:
        with alerting(self._session.desktop, tr("Not saved")):
            self._session.host.save(path)
            self._session.messages.notify(tr("Saved as {name}.", name=path.stem))
            self.close()


class LoadDialog(Dialog):
    """Pointing at a save shows what is in it, and a click opens it."""

    title = translatable("Load game")

    def __init__(self, session: Session) -> None:
        self._session, self._peek = session, cache(preview)
        given = (path for path in sorted(saves_in(bundled("saves"))) if not path.stem[0].isdigit())
        self._choices = [*games_in(session.host.saves), *given]
        self._shown = next(iter(self._choices), None)

    def content(self) -> Widget:
        rows: list[Widget] = []
        for path in self._choices:
            text, name = shortened(_title_of(path), 30), f"load_{path.stem}"
            action, shown = partial(load, self._session, path), path == self._shown
            colour = theme.HOVER if shown else theme.BUTTON
            rows.append(Button(text, name=name, left=True, colour=colour, action=action))
            self._shown = path if self._session.desktop.is_hovered(name) else self._shown
        halves: list[Widget] = [Column(self.page(rows, _ROWS), width=300)]
        if self._shown:
            # The preview's height is fixed, so that the list does not move under the pointer.
            about = Column(self._about(self._shown), width=THUMBNAIL_SIZE[0], gap=4)
            halves += [Canvas((0, _ABOUT_HEIGHT), lambda *_: None), about]
        return Column([Row(halves), _folder_note(self._session)])

    def _about(self, path: Path) -> list[Widget]:
        width = THUMBNAIL_SIZE[0]
        if isinstance(found := self._peek(path), str):
            return [Label(shortened(found, 400), theme.BAD, wrap=width, name="about")]
        header, picture, saved = found
        years, month = divmod(header.millis // 1000 // MONTH_SECONDS, 12)
        facts = [
            month_text(date(min(header.setup.year + years, MAXYEAR), month + 1, 1)),
            f"{header.setup.size} x {header.setup.size}",
        ]
        if header.population is not None:
            facts.append(tr_count("{count:,} person", "{count:,} people", header.population))
        packs = ", ".join(PureWindowsPath(each.path).name for each in header.packs if each.enabled)
        notes = [
            tr("Packs: {packs}", packs=packs) if packs else tr("Packs: none"),
            tr("Comes with the game") if is_bundled(path) else saved,
        ]
        notes += [tr(header.scenario.briefing)] if header.scenario else []

        def paint(screen: pygame.Surface, area: pygame.Rect) -> None:
            screen.blit(pygame.transform.smoothscale(picture, area.size), area)

        return [
            Canvas(THUMBNAIL_SIZE, paint, name="thumbnail"),
            Label(", ".join(facts), wrap=width, name="about"),
            *(Label(shortened(note, 230), theme.QUIET, theme.SMALL, width) for note in notes),
        ]


def _title_of(path: Path) -> str:
    title = _BUNDLED_TITLES.get(path.stem) if is_bundled(path) else None
    return tr(title) if title else path.stem


def preview(path: Path) -> tuple[Header, pygame.Surface, str] | str:
    """A save's header, its picture and when it was saved; or else why it cannot be read."""
    try:
        header, thumbnail = peek(path)
        saved = tr("Saved {time}", time=moment_text(datetime.fromtimestamp(path.stat().st_mtime)))
    except (GameError, OSError) as error:
        return str(error).removeprefix(f"{path}: ")
    pixels = thumbnail.ljust(3 * math.prod(THUMBNAIL_SIZE), b"\0")
    return header, pygame.image.frombytes(pixels, THUMBNAIL_SIZE, "RGB"), saved


def unless_it_would_replace(session: Session, path: Path, write: Action) -> None:
    if path.exists() and path != session.path:
        text = tr("There is already a save called {name}.", name=path.stem)
        session.desktop.open(Question(text, tr("Replace it"), write))
    else:
        write()


def load(session: Session, path: Path) -> None:
    with alerting(session.desktop, tr("Not loaded")):
        session.host.load(path)


def _folder_note(session: Session) -> Widget:
    return Label(
        tr("Saves are kept in {folder}", folder=session.host.saves),
        theme.QUIET,
        theme.SMALL,
        _WIDTH,
    )
