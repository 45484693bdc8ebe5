"""The window and the main loop."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event

import pygame

from ttdlike import kernels
from ttdlike.app.application import Application, kept_settings
from ttdlike.app.choosing_language import language_for
from ttdlike.app.compiling import Compilation
from ttdlike.app.games import open_game
from ttdlike.app.sound import Speaker
from ttdlike.app.waiting import WindowClosed, in_the_background, wait_unless_closed
from ttdlike.errors import GameError
from ttdlike.folders import first_town, user_saves
from ttdlike.language import ENGLISH, speak, spoken, tr
from ttdlike.packs.library import base_art
from ttdlike.render.lettering.fonts import forget_fonts, search_in_the_background
from ttdlike.ui.kit import display

FRAMES_PER_SECOND = 60
_IDLE_MILLIS = 100
_BUSY_AFTER_SECONDS = 0.3  # of waiting for the view to move
_SHORT_TURN_SECONDS = 0.0003


def play(path: Path | None, packs: Sequence[Path]) -> None:
    readying = _Readying()
    try:
        application = launch(path, packs, user_saves(), on_loaded=readying.begin)
        try:
            if application.running:  # The window may have been closed while the town was drawn.
                readying.finish()
                _run(application)
        except KeyboardInterrupt:
            application.autosaver.keep_progress()
            raise
        except Exception as error:
            speak(ENGLISH)
            raise GameError(application.autosaver.report(error)) from error
    except WindowClosed:
        pass  # Play had not begun, so there is nothing to save.
    finally:
        readying.cancel()
        speak(ENGLISH)
        search_in_the_background(None)
        forget_fonts()
        display.close_window()
        pygame.quit()


def launch(
    path: Path | None, packs: Sequence[Path], saves: Path, on_loaded: Callable[[], object] = tuple
) -> Application:
    """Open the window, load the game, create the application and draw the first frame."""
    display.open_window()
    speak(language_for(kept_settings(saves).value))
    opening = partial(open_game, path or first_town(), packs)
    try:
        game = wait_unless_closed(in_the_background(opening), lambda: (tr("Loading"), None))
    except GameError:
        if spoken() != ENGLISH:
            speak(ENGLISH)
            opening()  # This error is for the command line, so have it again in English.
        raise
    base_art()
    on_loaded()
    application = Application(game, path, packs, saves)
    if icon := application.session.icons.get("icon", "lines"):
        display.set_icon(icon)
    # The town is shown at once, empty. Its traffic has to wait for the kernels.
    application.session.view.chunks.has_kernels = False
    application.frame(0)
    application.session.view.chunks.has_kernels = True
    return application


class _Readying:
    """Reads the kernels from the cache while the town is first drawn, on the other core."""

    def __init__(self) -> None:
        self._compilation, self._may_compile = Compilation(), Event()
        self._usual_turn = sys.getswitchinterval()

    def begin(self) -> None:
        # The drawing lets go of Python's lock very often, to decode sheets, and must get it back.
        sys.setswitchinterval(_SHORT_TURN_SECONDS)
        self._work = in_the_background(self._run)

    def finish(self) -> None:
        self._step_aside()
        wait_unless_closed(self._work, self._progress)

    def cancel(self) -> None:
        self._compilation.cancel()
        self._step_aside()

    def _step_aside(self) -> None:
        sys.setswitchinterval(self._usual_turn)
        self._may_compile.set()

    def _run(self) -> None:
        # Compiling would starve the drawing, so a first run shows the town before it begins.
        with kernels.watching_the_compiler(lambda _: self._may_compile.wait(), lambda _: None):
            self._compilation.run()

    def _progress(self) -> tuple[str, float]:
        if self._compilation.has_compiled:
            return tr("Compiling for the first run"), self._compilation.share
        return tr("Getting ready"), self._compilation.share


def _run(application: Application) -> None:
    application.speaker = Speaker()
    # Any event has an idle window drawn again.
    search_in_the_background(lambda: pygame.event.post(pygame.Event(pygame.USEREVENT)))
    clock, is_full_screen, is_busy = pygame.Clock(), False, False
    while application.running:
        if application.settings.full_screen != is_full_screen:
            display.set_full_screen(is_full_screen := not is_full_screen)
        may_sleep = application.is_idle and not application.session.view.viewpoint.has_work
        waited_for = [pygame.event.wait(_IDLE_MILLIS)] if may_sleep else []
        events = [event for event in waited_for if event.type != pygame.NOEVENT]
        application.frame(clock.tick(FRAMES_PER_SECOND), events)
        if is_busy != (application.session.view.viewpoint.seconds_held > _BUSY_AFTER_SECONDS):
            _show_busy(is_busy := not is_busy)


def _show_busy(is_busy: bool) -> None:
    with suppress(pygame.error):  # Not every display has these.
        pygame.mouse.set_cursor(
            pygame.SYSTEM_CURSOR_WAITARROW if is_busy else pygame.SYSTEM_CURSOR_ARROW
        )
