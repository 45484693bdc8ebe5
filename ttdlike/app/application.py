"""The running program: which game is in the window, and changing it for another."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pygame

from ttdlike.app.games import Game, new_game, open_game
from ttdlike.app.refit import refit
from ttdlike.app.watcher import Watcher
from ttdlike.errors import GameError
from ttdlike.folders import is_bundled
from ttdlike.packs.library import Library
from ttdlike.packs.slots import Slot
from ttdlike.persist.folder import is_autosave, unused_autosave
from ttdlike.persist.save import save
from ttdlike.ui.interface import Interface
from ttdlike.ui.kit import theme
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Alert, Question
from ttdlike.ui.windows.menu import Menu
from ttdlike.ui.windows.road_toolbar import RoadToolbar
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape

# After a stall the game slows down rather than leaping ahead.
_LONGEST_FRAME_MILLIS = 100


class Application:
    """The `Host` of the interface."""

    def __init__(self, game: Game, path: Path | None, packs: Sequence[Path], saves: Path) -> None:
        self.saves = saves
        self.running = True
        self._packs = packs
        self._fresh = True
        self._watcher = Watcher()
        self._show(game, path)
        if path is None:
            self.session.desktop.close_all()
            self.session.desktop.open(Menu(self.session, opening=True))
        self._warn(game)

    @property
    def session(self) -> Session:
        return self._interface.session

    def frame(self, millis: int) -> None:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self.quit()
            else:
                self._interface.handle(event)
        if changed := self._watcher.poll(self.session.library, millis):
            self._reload(changed)
        self._interface.update(min(millis, _LONGEST_FRAME_MILLIS))
        self._interface.draw(_screen(), at_once=self._fresh)
        self._fresh = False
        pygame.display.flip()

    def start(self, setup: Setup, landscape: Landscape) -> None:
        self._announce("Making the map")
        self._change_to(new_game(setup, landscape, self.session.library), None)

    def load(self, path: Path) -> None:
        self._announce("Loading")
        self._change_to(open_game(path, self._packs), path)

    def save(self, path: Path) -> None:
        session = self.session
        session.world.view = session.tile_in_the_middle()
        save(session.world, path)
        session.mark_saved(path)

    def use_packs(self, library: Library) -> None:
        session, world = self.session, self.session.world
        label, before = world.road_types[session.road_type].label, world.packs
        refit(world, library)
        session.use_packs(library, label)
        session.edited |= world.packs != before

    def _reload(self, changed: list[Slot]) -> None:
        session, before = self.session, self.session.library
        library = Library((s.read_again() if s in changed else s for s in before.slots), before)
        pairs = list(zip(before.slots, library.slots, strict=True))
        faults = [new.fault for old, new in pairs if old in changed and new.fault]
        try:
            self.use_packs(library)
        except GameError as error:
            faults.append(str(error))
            # The new stamps keep it from being tried again until it is saved again.
            session.library = Library(
                (replace(old, stamps=new.stamps) for old, new in pairs), before
            )
        session.notices.clear()
        for fault in faults:
            session.notify(f"{fault}. The last good version stays.", theme.ALARM)
        if not faults:
            session.notify(f"Read again: {', '.join(slot.path.name for slot in changed)}")

    def quit(self) -> None:
        try:
            self._keep_progress()
        except GameError as error:
            self.session.desktop.open(Question(f"{error}.", "Quit without saving", self._stop))
        else:
            self._stop()

    def _stop(self) -> None:
        self.running = False

    def _keep_progress(self, spare: Path | None = None) -> Path | None:
        """Save unsaved play. It replaces only the autosave that this very game came from."""
        session = self.session
        if not session.unsaved:
            return None
        path = session.path
        if path is None or path == spare or not is_autosave(path):
            path = unused_autosave(self.saves, session.title)
        self.save(path)
        return path

    def _change_to(self, game: Game, path: Path | None) -> None:
        kept = self._keep_progress(spare=path)
        self._show(game, path)
        if kept:
            self.session.notify(f"The game you left is saved as {kept.stem}.")
        self._warn(game)

    def _show(self, game: Game, path: Path | None) -> None:
        session = Session(game.world, game.library, self, _screen().size)
        session.path = None if path and is_bundled(path) else path
        self._interface, self._fresh = Interface(session), True
        session.desktop.open(RoadToolbar(session))

    def _warn(self, game: Game) -> None:
        if game.warnings:
            self.session.desktop.open(Alert("Take note", "\n\n".join(game.warnings[:5])))

    def _announce(self, work: str) -> None:
        look, screen = self.session.desktop.theme, _screen()
        text = look.text(f"  {work}\N{HORIZONTAL ELLIPSIS}  ", size=theme.HUGE)
        screen.fill(theme.EDGE)
        look.sign(screen, text, theme.EDGE, center=screen.get_rect().center)
        pygame.display.flip()


def _screen() -> pygame.Surface:
    screen = pygame.display.get_surface()
    assert screen is not None
    return screen
