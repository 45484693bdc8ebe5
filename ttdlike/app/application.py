"""The running program: holds the game that is in the window, and starts, loads and saves games."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from ttdlike.app import city_tasks
from ttdlike.app.autosave import Autosaver
from ttdlike.app.choosing_language import change_language, language_for
from ttdlike.app.games import Game, new_game, open_game
from ttdlike.app.jobs import ChildJob
from ttdlike.app.kept_file import KeptFile
from ttdlike.app.refit import refit
from ttdlike.app.sound import Speaker
from ttdlike.app.waiting import show_progress, work
from ttdlike.app.watcher import Watcher
from ttdlike.cities.osm.survey import Survey
from ttdlike.cities.site import Order
from ttdlike.cities.summary import Summary
from ttdlike.commands.command import Command, Refusal
from ttdlike.content.campaign import Records
from ttdlike.errors import GameError
from ttdlike.folders import bundled
from ttdlike.language import tr, translatable
from ttdlike.packs.library import Library
from ttdlike.packs.slots import Slot
from ttdlike.persist.folder import BACKUPS, SCENARIOS
from ttdlike.persist.load import restored
from ttdlike.persist.save import clear_interrupted, save
from ttdlike.sim.lines.timetable import timetable_of
from ttdlike.ui.host import Job, Progress, Result
from ttdlike.ui.interface import Interface
from ttdlike.ui.kit import display, theme
from ttdlike.ui.kit.widgets import shortened
from ttdlike.ui.session import Session
from ttdlike.ui.settings import Settings
from ttdlike.ui.windows.dialogs import Alert, Question, alerting
from ttdlike.ui.windows.game.editor import EditorWindow
from ttdlike.ui.windows.game.goals import Briefing
from ttdlike.ui.windows.game.menu import Menu
from ttdlike.ui.windows.game.tutorial import TutorialWindow
from ttdlike.ui.windows.map.road_toolbar import RoadToolbar
from ttdlike.ui.windows.real_city.summary import SummaryDialog
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape

# After a stall the game slows down rather than leaping ahead.
_LONGEST_FRAME_MILLIS = 100
_INTERRUPTED = translatable(
    "The game was stopped while it was saving. The save from before that is whole."
)
_BAKING_SECONDS = 0.1


def kept_settings(saves: Path) -> KeptFile[Settings]:
    return KeptFile(saves.with_name("settings.json"), Settings, "settings")


class Application:
    """The `Host` of the interface."""

    def __init__(self, game: Game, path: Path | None, packs: Sequence[Path], saves: Path) -> None:
        self.saves, self.running = saves, True
        self._packs = packs
        self._preferences = kept_settings(saves)
        self._results = KeptFile(saves.with_name("stars.json"), Records, "results")
        self.settings, self.records = self._preferences.value, self._results.value
        self._language_setting = self.settings.language
        self.speaker: Speaker | None = None
        self.is_idle = False
        self._watcher = Watcher()
        self._show(game, path)
        if path is None:
            self.session.desktop.close_all()
            self.session.desktop.open(Menu(self.session, opening=True))
        cut_off = [tr(_INTERRUPTED)] * clear_interrupted(saves)
        faults = filter(None, [self._preferences.fault, self._results.fault])
        self._warn([*faults, *cut_off, *game.warnings])

    @property
    def session(self) -> Session:
        return self._interface.session

    def frame(self, millis: int, waited_for: Sequence[pygame.Event] = ()) -> None:
        """Handle input, update and draw. While `is_idle`, a frame with no input draws nothing."""
        events, was_still = [*waited_for, *pygame.event.get()], self._interface.is_still
        for event in events:
            if event.type == pygame.QUIT:
                self.quit()
            else:
                self._interface.handle(display.in_pixels(event))
        if self.settings.language != self._language_setting:
            self._language_setting = self.settings.language
            change_language(self.session, language_for(self.settings))
        if changed := self._watcher.poll(self.session.library, millis):
            self._reload(changed)
        self._interface.update(min(millis, _LONGEST_FRAME_MILLIS))
        self.autosaver.back_up_when_due(millis)
        with alerting(self.session.desktop, tr("Settings")):
            self._preferences.keep()
        with alerting(self.session.desktop, tr("Stars")):
            self._results.keep()
        if self.speaker:
            self.speaker.play(self.session)
        self.session.messages.cues.clear()
        quiet = was_still and self._interface.is_still and not events
        if not (quiet and self.is_idle and display.surface().size == self.session.desktop.size):
            self._interface.draw(display.surface())
            display.show()
        self.session.pacer.end_frame(self.session.is_running)
        self.is_idle = quiet and self._interface.is_still

    def work(self, title: str, job: Callable[[Progress], Result]) -> Result:
        return work(title, job)

    def start(
        self, setup: Setup, landscape: Landscape, heightmap: Path | None, editing: bool
    ) -> None:
        make = partial(new_game, setup, landscape, self.session.library, heightmap)
        self._change_to(work(tr("Making the map"), make), None)
        session = self.session
        if editing:
            session.paused = True
            session.desktop.open(EditorWindow(session))
        elif self.settings.tutorial and session.world.population and not setup.sandbox:
            session.desktop.open(TutorialWindow(session))

    def survey_city(self, path: Path, size: int) -> Job[tuple[Survey, tuple[float, float]]]:
        return ChildJob(city_tasks.survey_city, path, size)

    def import_city(self, order: Order, setup: Setup) -> Job[tuple[Path, Summary]]:
        return ChildJob(city_tasks.import_city, order, setup, self.session.library.choices())

    def play_city(self, imported: tuple[Path, Summary]) -> None:
        path, summary = imported

        def ready(_: Progress) -> Game:
            game = open_game(path)
            timetable_of(game.world)  # Routing dozens of lines would stall the first frame.
            return game

        self._change_to(work(tr("Loading"), ready), None)
        self.session.edited = True  # so that leaving it keeps an autosave
        self.session.desktop.open(SummaryDialog(self.session.world, summary))

    def load(self, path: Path) -> None:
        self._change_to(work(tr("Loading"), lambda _: open_game(path, self._packs)), path)

    def save(self, path: Path) -> None:
        self.autosaver.save(path)

    def save_copy(self, path: Path, after: Command) -> None:
        """Save a copy of the game as it would be after a command. The game itself is unchanged."""
        snapshot = self.autosaver.snapshot()

        def write(_: Progress) -> None:
            if isinstance(refusal := after.execute(copy := restored(snapshot.detached())), Refusal):
                raise GameError(refusal.reason)
            save(copy, path, snapshot.thumbnail)

        work(tr("Saving"), write)

    def use_packs(self, library: Library) -> None:
        session, world = self.session, self.session.world
        label, before = world.road_types[session.road_type].label, world.packs
        refit(world, library)
        session.use_packs(library, label)
        session.edited |= world.packs != before
        # Refitting may have renumbered the road types, so the old journal could not be replayed.
        self.autosaver.begin_journal()

    def _reload(self, changed: list[Slot]) -> None:
        session, before = self.session, self.session.library
        library = Library((s.read_again() if s in changed else s for s in before.slots), before)
        pairs = list(zip(before.slots, library.slots, strict=True))
        faults = [new.fault for old, new in pairs if old in changed and new.fault]
        try:
            self.use_packs(library)
        except GameError as error:
            faults.append(str(error))
            # Taking the new stamps stops a pack being retried until its files change again.
            session.library = Library(
                (replace(old, stamps=new.stamps) for old, new in pairs), before
            )
        session.messages.notices.clear()
        for fault in faults:
            session.messages.notify(
                tr("{fault}. The last good version stays.", fault=fault), theme.ALARM
            )
        if not faults:
            session.messages.notify(
                tr("Read again: {names}", names=", ".join(slot.path.name for slot in changed))
            )

    def quit(self) -> None:
        try:
            self.autosaver.keep_progress()
        except GameError as error:
            self.session.desktop.open(Question(f"{error}.", tr("Quit without saving"), self._stop))
        else:
            self._stop()

    def _stop(self) -> None:
        self.running = False

    def _change_to(self, game: Game, path: Path | None) -> None:
        kept = self.autosaver.keep_progress(spare=path)
        self._show(game, path)
        gc.unfreeze()  # The game that was left is among what `_show` froze.
        gc.collect()
        gc.freeze()
        if kept:
            self.session.messages.notify(
                tr("The game you left is saved as {name}.", name=kept.stem)
            )
        self._warn(game.warnings)

    def _show(self, game: Game, path: Path | None) -> None:
        session = Session(game.world, game.library, self, display.surface().size)
        originals = bundled("saves"), self.saves / BACKUPS, self.saves / SCENARIOS
        session.path = None if path and path.absolute().parent in originals else path
        self._interface, self.autosaver, self.is_idle = (
            Interface(session),
            Autosaver(session, self.saves),
            False,
        )
        if not (scenario := game.world.scenario) or scenario.outcome:
            session.desktop.open(RoadToolbar(session))
        else:
            session.desktop.open(Briefing(session))
            is_new = session.company not in game.world.lines.owner
            if self.settings.tutorial and is_new and scenario.is_race:
                session.desktop.open(TutorialWindow(session))
        self._interface.fit(display.surface().size)
        while (ready := session.view.prepare(session.camera, _BAKING_SECONDS)) < 1:
            show_progress(tr("Drawing the town"), ready)
        # The garbage collector would stall a frame now and then if it searched all these objects.
        gc.freeze()

    def _warn(self, warnings: list[str]) -> None:
        if warnings:
            text = "\n\n".join(shortened(each, 300) for each in warnings[:4])
            self.session.desktop.open(Alert(tr("Take note"), text))
