"""Protects a game from loss: saves, rotating backups and crash reports."""

import platform
import traceback
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pygame

from ttdlike.app.waiting import in_the_background, work
from ttdlike.commands.journal import Journal
from ttdlike.errors import GameError
from ttdlike.language import english, tr
from ttdlike.persist import folder
from ttdlike.persist.format import SUFFIX, THUMBNAIL_SIZE
from ttdlike.persist.save import Snapshot
from ttdlike.ui.kit import theme
from ttdlike.ui.session import Session
from ttdlike.world.invariants import check

_PICTURED = 2 * THUMBNAIL_SIZE[0], 2 * THUMBNAIL_SIZE[1]
_REPLAY = english(
    "To replay it, in this folder: ttdlike run before.ttdlike --script commands.jsonl"
)


class Autosaver:
    def __init__(self, session: Session, saves: Path) -> None:
        self._session, self._saves = session, saves
        self._millis = 0
        self._backup: Future[None] | None = None
        self._backed_up: tuple[int, int] = self._progress()
        self.begin_journal()

    def begin_journal(self, snapshot: Snapshot | None = None) -> None:
        """Start a new journal of commands. A crash report replays the game from this point."""
        self._session.history.clear()
        self._session.journal = Journal()
        self._checkpoint = snapshot or Snapshot.of(self._session.world).detached()

    def snapshot(self) -> Snapshot:
        # A screenshot would include the windows, so the thumbnail is drawn separately.
        view, picture = self._session.view, pygame.Surface(_PICTURED, depth=32)
        view.twin().draw(picture, replace(view.camera, size=_PICTURED), hurried=True)
        return self._snapshot_with(picture)

    def _snapshot_with(self, picture: pygame.Surface) -> Snapshot:
        """The thumbnail is of the picture's middle."""
        session, whole = self._session, picture.get_rect()
        session.world.view = session.tile_in_the_middle()
        middle = picture.subsurface(whole.move_to(size=_PICTURED, center=whole.center).clip(whole))
        small = pygame.transform.smoothscale(middle, THUMBNAIL_SIZE)
        return Snapshot.of(session.world, pygame.image.tobytes(small, "RGB"))

    def save(self, path: Path) -> None:
        snapshot = self.snapshot()
        work(tr("Saving"), lambda _: snapshot.write(path))
        self._session.mark_saved(path)

    def keep_progress(self, spare: Path | None = None) -> Path | None:
        """Autosave any unsaved play, and return the path of the save.

        The only file it overwrites is the autosave that this game came from, unless that is
        `spare`.
        """
        session = self._session
        if not session.unsaved:
            return None
        path = session.path
        if path is None or path == spare or not folder.is_autosave(path):
            path = folder.unused_autosave(self._saves, session.title)
        self.save(path)
        return path

    def back_up_when_due(self, millis: int) -> None:
        session, minutes = self._session, self._session.host.settings.backup_minutes
        self._millis += millis
        if self._backup and self._backup.done():
            finished, self._backup = self._backup, None
            try:
                finished.result()
            except GameError as error:
                session.messages.notify(
                    tr("No backup was made. {error}.", error=error), theme.ALARM
                )
        due = minutes and self._millis >= minutes * 60_000
        if due and not self._backup and session.unsaved and self._backed_up != self._progress():
            self.back_up()

    def back_up(self) -> Future[None]:
        """Copy the state, and write it in the background. The game waits only for the copy."""
        session, still = self._session, self._session.view.still
        session.pacer.begin_work()
        # Drawing the traffic again would take most of a frame, so this thumbnail has none.
        snapshot = (self._snapshot_with(still) if still.width else self.snapshot()).detached()
        title = session.title
        # Keep the old journal while there is something to undo or redo. An undo could not be
        # replayed without the command that it undid.
        if not session.history.can_any():
            self.begin_journal(snapshot)
        self._millis, self._backed_up = 0, self._progress()
        self._backup = in_the_background(
            lambda: snapshot.write(folder.next_backup(self._saves, title))
        )
        return self._backup

    def report(self, error: Exception) -> str:
        """After an unexpected exception, try to save the game and a report. Returns a message."""
        session, told = self._session, [english(f"something went wrong ({error!r}).")]
        # The world may be in any state, so nothing that goes wrong here may stop the rest.
        with suppress(Exception):
            check(session.world)
            name = folder.unused_path(
                self._saves, english(f"{session.title} emergency"), SUFFIX
            ).name
            Snapshot.of(session.world).write(path := folder.path_for(self._saves, name))
            told.append(english(f"Your game is saved as {path}."))
        try:
            report = folder.unused_path(self._saves.with_name("reports"), "crash", "")
            report.mkdir(parents=True)
            (report / "commands.jsonl").write_bytes(session.journal.script())
            trace = "".join(traceback.format_exception(error))
            (report / "report.txt").write_text(f"{_versions()}\n\n{trace}\n{_REPLAY}\n", "utf-8")
            self._checkpoint.write(report / f"before{SUFFIX}")
            told.append(english(f"A report that can be replayed is in {report}."))
        except (OSError, GameError) as failure:
            told.append(english(f"No report could be written: {failure}."))
        return " ".join(told)

    def _progress(self) -> tuple[int, int]:
        return self._session.world.millis, len(self._session.journal)


def _versions() -> str:
    return english(
        f"Python {platform.python_version()} on {platform.platform()}, pygame {pygame.version.ver}"
    )
