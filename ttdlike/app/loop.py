"""The window and the main loop."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from ttdlike.app.application import Application, kept_settings
from ttdlike.app.choosing_language import language_for
from ttdlike.app.compiling import Compilation
from ttdlike.app.games import open_game
from ttdlike.app.sound import Speaker
from ttdlike.app.waiting import WindowClosed, in_the_background, the_screen, wait_unless_closed
from ttdlike.errors import GameError
from ttdlike.folders import first_town, user_saves
from ttdlike.language import ENGLISH, speak, spoken, tr
from ttdlike.render.lettering.fonts import forget_fonts, search_in_the_background

_LARGEST_AT_START = 1600, 900
_SHARE_OF_DESKTOP = 0.9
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
        pygame.quit()


def launch(path: Path | None, packs: Sequence[Path], saves: Path) -> Application:
    """Open the window, load the game, create the application and draw the first frame."""
    _open_window()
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
        pygame.display.set_icon(icon)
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
    clock, windowed = pygame.Clock(), None
    while application.running:
        if application.settings.full_screen and not windowed:
            windowed = the_screen().size
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)
        elif windowed and not application.settings.full_screen:
            pygame.display.set_mode(windowed, pygame.RESIZABLE)
            windowed = None
        waited_for = [pygame.event.wait(_IDLE_MILLIS)] if application.is_idle else []
        events = [event for event in waited_for if event.type != pygame.NOEVENT]
        application.frame(clock.tick(FRAMES_PER_SECOND), events)


def _open_window() -> None:
    advice = "`ttdlike new`, `run` and `screenshot` work without one"
    try:
        pygame.display.init()
    except pygame.error as error:
        raise GameError(f"cannot open a window ({error}); {advice}") from error
    # With no display SDL quietly draws to nowhere, and the game would seem to hang.
    if (
        pygame.display.get_driver() in ("offscreen", "dummy")
        and "SDL_VIDEODRIVER" not in os.environ
    ):
        raise GameError(f"there is no display to open a window on; {advice}")
    desktop = pygame.display.get_desktop_sizes()[0]
    sides = zip(_LARGEST_AT_START, desktop, strict=True)
    size = [min(side, int(available * _SHARE_OF_DESKTOP)) for side, available in sides]
    pygame.display.set_caption("ttdlike")
    pygame.display.set_mode(size, pygame.RESIZABLE)
