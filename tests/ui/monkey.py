"""Plays at random: commands, keys, drags, and the buttons of every window."""

import random
from functools import partial
from itertools import cycle
from types import SimpleNamespace

import numpy as np
import pygame

from tests.furnished import city_files, furnished_city, furnished_pack
from tests.random_commands import KINDS, random_command
from tests.ui.every_window import NEED_A_SCENARIO, takes_only_a_session, window_classes
from ttdlike.cities.summary import Omission, Summary
from ttdlike.commands import catalogue as c
from ttdlike.folders import bundled, first_town
from ttdlike.persist.save import save
from ttdlike.ui.hints import ON_DOING, ON_HAPPENING
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.dialogs import Alert, Question
from ttdlike.ui.windows.game.hint import HintWindow
from ttdlike.ui.windows.game.new_game import NewGameDialog
from ttdlike.ui.windows.real_city.summary import SummaryDialog
from ttdlike.ui.windows.transit.models import ModelDialog
from ttdlike.world.lookup import lines_of

# Besides the first key of every control.
KEYS = [*b"\r\r\r\b\x1b\x1b\x1b\x1b\x1b", pygame.K_DELETE, pygame.K_DELETE]
MODIFIERS = {"ctrl": pygame.KMOD_CTRL, "shift": pygame.KMOD_SHIFT, "alt": pygame.KMOD_ALT}
# These only make the run slow.
SPARED = {"export_map", "export_diagram", "size_more", "quit", "add_winter", "full_screen"}
_SUMMARY = Summary({"streets": 10}, [Omission("bridges", 2, "too steep")], ["A note."])
_HINTS = [(hint.text, hint.leads_to) for hint in (*ON_DOING, *ON_HAPPENING)]


def job_done_at_once(task, *arguments):
    """Stands in for a child process, whose timing would make a seed play differently each time."""

    def result():
        return task(*arguments, lambda *_: None)

    return SimpleNamespace(share=0.5, doing="", is_done=True, result=result, close=lambda: None)


class Monkey:
    def __init__(self, player, seed):
        self.player, self.chance, self.edits, self.loads = player, random.Random(seed), 0, 0
        self.folder, self.shown = player.saves.parent, set()
        self._pack, self._city_files = furnished_pack(self.folder), city_files(self.folder)
        self._tour = cycle(self.chance.sample(ways := self.ways_in(), len(ways)))

    @property
    def session(self):
        return self.player.session

    def game(self, name):
        """The path of a game to play."""
        if name == "city":
            save(furnished_city(self.folder, difficulty="normal"), path := self.folder / "city")
            return path
        return first_town() if name == "first" else next(bundled("saves").glob(f"*{name}*.ttdlike"))

    def command(self):
        session = self.session
        command, tile = random_command(session.world, self.chance)
        self.edits += bool(session.execute(command))
        if self.chance.random() < 0.02 and session.world.tiles.contains(tile):
            session.look_at(tile)

    def key(self):
        chords = [each.chords[0] for each in self.session.controls() if each.name not in SPARED]
        key = self.chance.choice([*KEYS, *chords])
        mod = self.chance.choice([0] * 8 + [pygame.KMOD_SHIFT, pygame.KMOD_CTRL])
        if isinstance(key, str):
            held, _, name = key.rpartition("+") if key != "+" else ("", "", key)
            key, mod = pygame.key.key_code(name), MODIFIERS.get(held, mod)
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=mod))
        pygame.event.post(pygame.Event(pygame.KEYUP, key=key))

    def typing(self):
        text = self.chance.choice(["7", "a", "../", "東", " ", "\0", "50, 10", "-99,400"])
        pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=text))

    def wheel(self):
        notches = self.chance.choice([-1, 1, 1])
        sideways = self.chance.choice([0.0, 0.0, 2.0])
        fields = {"y": notches, "precise_y": float(notches), "precise_x": sideways}
        pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, fields))

    def drag(self):
        start = tuple(map(self.chance.randrange, pygame.display.get_surface().size))
        end = start[0] + self.chance.choice([0, 0, 90]), start[1] + self.chance.choice([0, 0, -70])
        self._mouse(start, end, self.chance.choice([1, 1, 1, 3]))

    def button(self):
        self._press_in(self.chance.choice(self.session.desktop.trees()[-3:]))

    def window(self):
        """Open the next window of a tour of them all, and press some of its buttons."""
        self.visit(next(self._tour))

    def visit(self, way_in, presses=4):
        self.player.app.frame(0)
        while modal := self.session.desktop.modal:
            modal.close()
        if self.chance.random() < 0.7:  # A screen full of windows is slow, and hides the map.
            self.session.desktop.close_all()
        way_in()
        self._look()
        for _ in range(presses):
            self._press_in(self.session.desktop.trees()[-1])
            self._look()

    def ways_in(self):
        """For every window, something that opens it if the game has anything for it to show."""
        kinds, chance = window_classes(), self.chance
        tables = "lines", "stops", "depots", "substations", "towns", "buildings", "citizens"

        def showing(make):
            return lambda: self.session.desktop.open(make(self.session))

        return [
            *(partial(self._open, kind) for kind in kinds.values() if takes_only_a_session(kind)),
            *(partial(self._click_on, table) for table in (*tables, "vehicles", "junctions")),
            partial(self._follow, "StopWindow", "rename"),
            partial(self._follow, "DistrictsWindow", "rename_1"),
            partial(self._follow, "PacksWindow", "parameters"),
            showing(lambda session: ModelDialog(session, chance.choice(KINDS), self._replace)),
            showing(lambda session: NewGameDialog(session, editing=True)),
            showing(lambda session: SummaryDialog(session.world, _SUMMARY)),
            showing(lambda _: Alert("Take note", "Nothing is wrong.")),
            showing(lambda _: Question("Really?", "Yes", list)),
            showing(lambda session: HintWindow(session, *chance.choice(_HINTS))),
            self._drop_a_city,
        ]

    def save_and_load(self):
        app, digest = self.player.app, self.player.world.digest()
        app.saves.mkdir(exist_ok=True)
        app.save(path := app.saves / "monkey.ttdlike")
        app.load(path)
        assert self.player.world.digest() == digest
        if self.loads % 3 == 2:
            app.load(self.game(self.chance.choice(["first", "showcase", "price_war", "city"])))
        self.loads += 1
        app.frame(0)

    def _look(self):
        self.player.app.frame(0)
        self.shown |= {type(window) for window in self.session.desktop.windows}

    def _open(self, kind):
        scenario = self.session.world.scenario
        if kind.__name__ in NEED_A_SCENARIO and not scenario:
            return
        if not kind.bar and (kind.__name__ != "Ending" or scenario.outcome):
            self.session.desktop.open(kind(self.session))

    def _click_on(self, table):
        world = self.session.world
        if table == "junctions":
            ids = np.flatnonzero(np.bitwise_count(world.tiles.road & 0b1111) > 2)
        elif table == "vehicles":
            ids = world.vehicles.in_service()
        else:
            rows = getattr(world, table)
            ids = np.flatnonzero(rows.owner if hasattr(rows, "owner") else np.arange(len(rows)))
        if len(ids):
            self.session.asked_for = Subject(table[:-1], int(self.chance.choice(ids)))

    def _follow(self, first, *buttons):
        """Reach a dialog by the buttons that lead to it."""
        if first == "StopWindow":
            self._click_on("stops")
        elif first == "PacksWindow":
            pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(self._pack)))
        else:
            self.session.execute(c.PaintDistrict((5, 5), (6, 6)))
            self._open(window_classes()[first])
        for name in buttons:
            self.player.app.frame(0)
            if (button := self.player.widget(name)) and button.action:
                button.action()

    def _replace(self, model):
        for line in lines_of(self.session.world, self.session.company)[:1]:
            self.session.execute(c.ReplaceVehicles(line, model.key))

    def _drop_a_city(self):
        if dialog := NewGameDialog(self.session).real_city():
            for path in self._city_files:
                dialog.take(path)
            self.session.desktop.lay_out()
            self.shown.add(type(self.session.desktop.modal))  # the wait, which ends in this frame

    def _press_in(self, tree):
        if buttons := [each for each in tree.walk() if each.action and each.name not in SPARED]:
            point = self.chance.choice(buttons).rect.center
            self._mouse(point, point, 1)

    def _mouse(self, start, end, button):
        rel = end[0] - start[0], end[1] - start[1]
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button))
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=end, rel=rel))
        pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=button))
