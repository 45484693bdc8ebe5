"""The window and the main loop."""

import os
from collections.abc import Sequence
from pathlib import Path

import pygame

from ttdlike.app.application import Application
from ttdlike.app.games import open_game
from ttdlike.errors import GameError
from ttdlike.folders import first_town, user_saves

_LARGEST_AT_START = 1600, 900
_SHARE_OF_DESKTOP = 0.9
_FRAMES_PER_SECOND = 60


def play(path: Path | None, packs: Sequence[Path]) -> None:
    game = open_game(path or first_town(), packs)
    try:
        _open_window()
        application = Application(game, path, packs, user_saves())
        if icon := application.session.icon("icon", "lines"):
            pygame.display.set_icon(icon)
        clock = pygame.Clock()
        while application.running:
            application.frame(clock.tick(_FRAMES_PER_SECOND))
    finally:
        pygame.quit()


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
    pygame.font.init()
    desktop = pygame.display.get_desktop_sizes()[0]
    sides = zip(_LARGEST_AT_START, desktop, strict=True)
    size = [min(side, int(available * _SHARE_OF_DESKTOP)) for side, available in sides]
    pygame.display.set_caption("ttdlike")
    pygame.display.set_mode(size, pygame.RESIZABLE)
