import gc
import math

import pygame
import pytest

from ttdlike.app.application import Application, kept_settings
from ttdlike.app.games import open_game
from ttdlike.folders import first_town
from ttdlike.persist.save import save
from ttdlike.render.scene import viewpoint


class Player:
    """Uses the application as a person does: by posting events to pygame's queue."""

    def __init__(self, saves):
        self.saves = saves
        settings = kept_settings(saves)
        settings.value.hints = False  # They would cover what a test means to click.
        settings.keep()
        self.launch()

    def launch(self, path=None):
        self.app = Application(open_game(path or first_town()), path, [], self.saves)
        self.app.frame(0)

    def play(self, world):
        """Open a world that a test has built."""
        self.saves.mkdir(exist_ok=True)
        save(world, self.saves / "built.ttdlike")
        self.launch(self.saves / "built.ttdlike")

    @property
    def session(self):
        return self.app.session

    @property
    def world(self):
        return self.session.world

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))
        self.app.frame(0)

    def settle(self):
        """Bake all that is in view."""
        self.session.view.draw(pygame.display.get_surface(), self.session.camera)
        self.app.frame(0)

    def widget(self, name):
        return self.session.desktop.widget(name)

    def texts(self, kind):
        """All that the open window of this class says."""
        widgets = self.session.desktop.find(kind).content().walk()
        return [widget.text for widget in widgets if hasattr(widget, "text")]

    def point_of(self, target):
        """Where a named widget, or a tile, is on screen."""
        if isinstance(target, str):
            return self.widget(target).rect.center
        point = tuple(map(round, self.session.camera.tile_centre(self.world.tiles, target)))
        assert not self.session.desktop.covers(point), f"a window covers {target}"
        return point

    def move(self, point):
        before = self.session.desktop.pointer
        self.post(pygame.MOUSEMOTION, pos=point, rel=(point[0] - before[0], point[1] - before[1]))

    def drag_points(self, start, end, button=1):
        self.move(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self.move(end)
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def drag(self, start, end):
        self.drag_points(self.point_of(start), self.point_of(end))

    def click(self, *targets):
        for target in targets:
            self.drag(target, target)

    def press(self, key, mod=0):
        self.post(pygame.KEYDOWN, key=key, mod=mod)
        self.post(pygame.KEYUP, key=key)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def scroll(self, notches):
        self.post(pygame.MOUSEWHEEL, y=notches, precise_x=0.0, precise_y=float(notches))

    def watch(self, seconds):
        self.press(pygame.K_TAB)
        for _ in range(round(seconds / 0.8)):
            self.app.frame(100)
        self.press(pygame.K_TAB)


@pytest.fixture
def player(tmp_path, monkeypatch):
    # The view keeps up with the camera, so that what a click hits does not depend on the machine.
    monkeypatch.setattr(viewpoint, "SECONDS_TO_MOVE", math.inf)
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_mode((1280, 720))
    yield Player(tmp_path / "saves")
    gc.unfreeze()
