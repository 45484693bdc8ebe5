"""Passes input to the windows or the map, keeps them up with the game, and draws them all."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pygame

from ttdlike.language import tr, translatable
from ttdlike.queries.poses import Poses
from ttdlike.queries.travel import surveys
from ttdlike.ui.controls import every_control
from ttdlike.ui.hints import Prompter
from ttdlike.ui.kit import display
from ttdlike.ui.kit.theme import scale_for
from ttdlike.ui.kit.window import Window
from ttdlike.ui.map_input import MapInput
from ttdlike.ui.overlays.ghost import draw_ghost
from ttdlike.ui.overlays.map_views import draw_layer
from ttdlike.ui.overlays.routes import choose_routes
from ttdlike.ui.overlays.signs import draw_signs, shade_gaps
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Alert
from ttdlike.ui.windows.game.menu import Menu
from ttdlike.ui.windows.map.junction import JunctionWindow
from ttdlike.ui.windows.scenarios.ending import Ending
from ttdlike.ui.windows.status_bar import StatusBar
from ttdlike.ui.windows.toolbar import Toolbar
from ttdlike.ui.windows.town.building import BuildingWindow
from ttdlike.ui.windows.town.citizen import CitizenWindow
from ttdlike.ui.windows.town.town import TownWindow
from ttdlike.ui.windows.transit.depot import DepotWindow
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.ui.windows.transit.stop import StopWindow
from ttdlike.ui.windows.transit.substation import SubstationWindow
from ttdlike.ui.windows.transit.vehicle import VehicleWindow

_WINDOWS: dict[str, Callable[[Session, int], Window]] = {
    "building": BuildingWindow,
    "citizen": CitizenWindow,
    "depot": DepotWindow,
    "junction": JunctionWindow,
    "line": LineWindow,
    "stop": StopWindow,
    "substation": SubstationWindow,
    "town": TownWindow,
    "vehicle": VehicleWindow,
}
_BANKRUPT = translatable(
    "The bank has closed your lines and taken your vehicles. "
    "You can watch the town go on, load a save or start again."
)
_DENSE_SCALE = 1.75
# The simulation, the towns and most searches for who is in view work at multiples of this.
_BUSY_EVERY_MILLIS = 50


class Interface:
    def __init__(self, session: Session) -> None:
        self.session = session
        session.controls = partial(every_control, session)
        self._input = MapInput(session)
        self._is_hurried = False
        self._is_dense = False
        self._prompter = Prompter(session)
        self._acted = False  # since the last frame
        session.desktop.open(Toolbar(session))
        session.desktop.open(StatusBar(session))

    def handle(self, event: pygame.Event) -> None:
        desktop = self.session.desktop
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            desktop.pointer = event.pos
        self.session.pacer.begin_work()
        self.session.pacer.stir()
        self._acted |= event.type != pygame.MOUSEMOTION
        if not desktop.handle(event):
            self._input.handle(event)

    def update(self, millis: int) -> None:
        session = self.session
        session.pacer.begin_work()
        self._input.pan_by_keys(millis)
        if session.tool and (menu := session.desktop.find(Menu)):
            menu.close()
        if subject := session.asked_for:
            session.asked_for = None
            window, pointer = _WINDOWS[subject.kind](session, subject.id), session.desktop.pointer
            window.beside = None if session.desktop.covers(pointer) else pointer
            session.desktop.open(window)
            if session.just_shown:
                session.look_at(session.just_shown)
        session.just_shown = None
        for window in session.desktop.windows:
            window.update()
        if not self._input.drag_start:
            self._prompter.update(millis)
        was_trading = not session.world.companies.bankrupt[session.company]
        scenario = session.world.scenario
        before = session.world.millis // _BUSY_EVERY_MILLIS
        session.pass_time(millis)
        self._is_hurried = session.world.millis // _BUSY_EVERY_MILLIS != before
        surveys.advance(session.world)
        if self._input.is_panning:
            session.following = 0
        if session.following:
            self._follow()
        if (ended := session.world.scenario) and ended is not scenario:
            session.host.records.note(ended, session.world.setup.seed)
            session.desktop.open(Ending(session))
        elif was_trading and session.world.companies.bankrupt[session.company]:
            session.desktop.close_all()
            session.desktop.open(Menu(session))
            session.desktop.open(Alert(tr("Bankrupt"), tr(_BANKRUPT)))

    @property
    def is_still(self) -> bool:
        """Whether the next frame would be the same as the last, with no more input."""
        session = self.session
        busy = (
            session.is_running,
            session.messages.notices,
            session.messages.floating,
            session.asked_for,
            self._input.is_panning,
            surveys.are_busy(session.world),
            any(window.is_busy for window in session.desktop.windows),
        )
        return not any(busy) and session.view.is_complete

    def fit(self, size: tuple[int, int]) -> None:
        session, settings = self.session, self.session.host.settings
        session.camera.size, session.view.has_nights = size, settings.nights
        if (size, settings.scale_percent / 100) != (
            session.desktop.size,
            session.desktop.wanted_scale,
        ):
            session.desktop.resize(size, settings.scale_percent / 100)
        # Where the screen's pixels are half the size, the map takes twice as many.
        is_dense = scale_for(size, display.density()) >= _DENSE_SCALE
        if is_dense != self._is_dense:
            session.camera.zoom_by(1 if is_dense else -1, (size[0] // 2, size[1] // 2))
            self._is_dense = is_dense

    def draw(self, screen: pygame.Surface) -> None:
        session, desktop = self.session, self.session.desktop
        self.fit(screen.size)
        chosen = window.id if (window := desktop.find(VehicleWindow)) else session.following
        choose_routes(session)
        session.view.draw(screen, session.camera, hurried=True, shown_through=chosen)
        # While the game runs, a window may be a few frames behind it; never behind the player.
        by_turns, self._acted = session.is_running and not self._acted, False
        desktop.lay_out(by_turns, self._is_hurried)
        self._draw_marks(screen)
        draw_signs(desktop.board, session, by_turns)
        aiming = self._input.drag_start or not desktop.covers(desktop.pointer)
        if session.tool and aiming and (ground := self._input.ground()):
            draw_ghost(screen, desktop.board, session, self._input.drag_start or ground, ground)
            session.tool.mark(screen, session, ground)
        desktop.draw(screen)

    def _draw_marks(self, screen: pygame.Surface) -> None:
        session = self.session
        if session.layer:
            look = session.desktop.theme
            camera = session.view.camera
            draw_layer(screen, session.world, camera, look, session.layer, session.company)
        for window in session.desktop.windows:
            window.mark(screen)
        shade_gaps(screen, session)

    def _follow(self) -> None:
        session, world = self.session, self.session.world
        ids = np.intersect1d(world.vehicles.in_service(), session.following)
        for position in Poses(world, ids).position.tolist():
            session.camera.look_at_point(*position)
