"""The window and the main loop."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from ttdlike.app.application import Application, kept_settings
from ttdlike.app.choosing_language import language_for
from ttdlike.app.compiling import Compilation
from ttdlike.app.games import open_game
from ttdlike.app.sound import Speaker
from ttdlike.app.waiting import WindowClosed, in_the_background, wait_unless_closed
from ttdlike.errors import GameError
from ttdlike.folders import first_town, user_saves
from ttdlike.language import ENGLISH, speak, spoken, tr
from ttdlike.render.lettering.fonts import forget_fonts, search_in_the_background
from ttdlike.ui.kit import display

FRAMES_PER_SECOND = 60
_IDLE_MILLIS = 100


def play(path: Path | None, packs: Sequence[Path]) -> None:
    try:
        application = launch(path, packs, user_saves())
        try:
            _get_ready()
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
        speak(ENGLISH)
        search_in_the_background(None)
        forget_fonts()
        display.close_window()
        pygame.quit()


def launch(path: Path | None, packs: Sequence[Path], saves: Path) -> Application:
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
    application = Application(game, path, packs, saves)
    if icon := application.session.icons.get("icon", "lines"):
        display.set_icon(icon)
    application.frame(0)
    return application


def _get_ready() -> None:
    compilation = Compilation()

    def progress() -> tuple[str, float]:
        if compilation.has_compiled:
            return tr("Compiling for the first run"), compilation.share
        return tr("Getting ready"), compilation.share

    try:
        wait_unless_closed(in_the_background(compilation.run), progress)
    finally:
        compilation.cancel()


def _run(application: Application) -> None:
    application.speaker = Speaker()
    # Any event has an idle window drawn again.
    search_in_the_background(lambda: pygame.event.post(pygame.Event(pygame.USEREVENT)))
    clock, is_full_screen = pygame.Clock(), False
    while application.running:
        if application.settings.full_screen != is_full_screen:
            display.set_full_screen(is_full_screen := not is_full_screen)
        waited_for = [pygame.event.wait(_IDLE_MILLIS)] if application.is_idle else []
        events = [event for event in waited_for if event.type != pygame.NOEVENT]
        application.frame(clock.tick(FRAMES_PER_SECOND), events)
