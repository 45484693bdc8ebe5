"""Starts the game as a player does, and prints when it shows a window, and then a moving town."""

import os
import sys
import time
from pathlib import Path
from typing import Any

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


def _start(folder: Path) -> None:
    from ttdlike import folders

    # The player's own settings and saves have no part in this.
    folders.user_saves = lambda: folder / "saves"

    from ttdlike.cli.main import main
    from ttdlike.ui.kit import display

    show = display.show

    def show_the_window() -> None:
        show()
        print(time.time(), flush=True)
        display.show = show
        _end_when_the_town_moves()

    display.show = show_the_window
    sys.exit(main([]))


def _end_when_the_town_moves() -> None:
    from ttdlike.app.application import Application

    frame = Application.frame

    def watched(self: Application, *given: Any) -> None:
        before = self.session.world.millis
        frame(self, *given)
        if self.session.world.millis > before:
            print(time.time(), flush=True)
            os._exit(0)  # Tidying up is no part of the wait.

    Application.frame = watched  # type: ignore[method-assign, assignment]


if __name__ == "__main__":
    _start(Path(sys.argv[1]))
