"""Routes input to the windows, the keys and the map, and draws them all."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pygame

from ttdlike.packs.slots import is_pack
from ttdlike.sim.poses import Poses
from ttdlike.ui.ghost import draw_ghost
from ttdlike.ui.kit.desktop import Window
from ttdlike.ui.kit.widgets import Action
from ttdlike.ui.picking import subject_at
from ttdlike.ui.session import Point, Session
from ttdlike.ui.signs import draw_notices, draw_signs
from ttdlike.ui.windows import road_toolbar
from ttdlike.ui.windows.bars import StatusBar, Toolbar, controls
from ttdlike.ui.windows.building import BuildingWindow
from ttdlike.ui.windows.citizen import CitizenWindow
from ttdlike.ui.windows.depot import DepotWindow
from ttdlike.ui.windows.dialogs import Alert
from ttdlike.ui.windows.files import load
from ttdlike.ui.windows.line import LineWindow
from ttdlike.ui.windows.menu import Menu
from ttdlike.ui.windows.packs import PacksWindow
from ttdlike.ui.windows.stop import StopWindow
from ttdlike.ui.windows.substation import SubstationWindow
from ttdlike.ui.windows.town import TownWindow
from ttdlike.ui.windows.vehicle import VehicleWindow

_WINDOWS: dict[str, Callable[[Session, int], Window]] = {
    "building": BuildingWindow,
    "citizen": CitizenWindow,
    "depot": DepotWindow,
    "line": LineWindow,
    "stop": StopWindow,
    "substation": SubstationWindow,
    "town": TownWindow,
    "vehicle": VehicleWindow,
}
_BANKRUPT = (
    "The bank has closed your lines and taken your vehicles. "
    "You can watch the town go on, load a save or start again."
)
_ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
_PAN_PIXELS_PER_MILLI = 0.9
_CLICK_SLOP = 5  # pixels that a press may move and still be a click
_BAKE_SECONDS = 0.010


class Interface:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._arrows_held: set[int] = set()
        self._drag_start: Point | None = None
        # While a button pans the map: how far it has moved.
        self._panned: int | None = None
        self._wheel = 0.0
        session.desktop.open(Toolbar(session))
        session.desktop.open(StatusBar(session))

    def handle(self, event: pygame.Event) -> None:
        session, desktop = self.session, self.session.desktop
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            desktop.pointer = event.pos
        if desktop.handle(event):
            return
        if event.type == pygame.KEYDOWN and not desktop.modal:
            self._key(event.key, bool(event.mod & pygame.KMOD_SHIFT))
        elif event.type == pygame.KEYUP:
            self._arrows_held.discard(event.key)
        elif event.type == pygame.MOUSEWHEEL:
            # A trackpad sends fractions of a notch.
            self._wheel += event.precise_y
            session.camera.zoom_by(int(self._wheel), desktop.pointer)
            self._wheel -= int(self._wheel)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            if event.button == pygame.BUTTON_LEFT and session.tool:
                self._drag_start = self._ground()
            else:
                self._panned = 0
        elif event.type == pygame.MOUSEMOTION and self._panned is not None:
            self._panned += abs(event.rel[0]) + abs(event.rel[1])
            session.camera.pan(session.world.tiles, -event.rel[0], -event.rel[1])
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
            self._release(event.button)
        elif event.type == pygame.DROPFILE:
            self._take(Path(event.file))

    def update(self, millis: int) -> None:
        session, step = self.session, millis * _PAN_PIXELS_PER_MILLI
        for right, down in map(_ARROWS.__getitem__, self._arrows_held):
            session.camera.pan(session.world.tiles, right * step, down * step)
        if session.tool and (menu := session.desktop.find(Menu)):
            menu.close()
        if subject := session.asked_for:
            session.asked_for = None
            session.desktop.open(_WINDOWS[subject.kind](session, subject.id))
        was_trading = not session.world.companies.bankrupt[session.company]
        session.pass_time(millis)
        if self._arrows_held or (self._panned or 0) > _CLICK_SLOP:
            session.following = 0
        if session.following:
            self._follow()
        if was_trading and session.world.companies.bankrupt[session.company]:
            session.desktop.close_all()
            session.desktop.open(Menu(session))
            session.desktop.open(Alert("Bankrupt", _BANKRUPT))

    def draw(self, screen: pygame.Surface, at_once: bool = False) -> None:
        session, desktop = self.session, self.session.desktop
        if screen.size != desktop.size:
            desktop.resize(screen.size)
            session.camera.size = screen.size
        chosen = window.id if (window := desktop.find(VehicleWindow)) else session.following
        session.view.draw(screen, session.camera, None if at_once else _BAKE_SECONDS, chosen)
        draw_signs(screen, session)
        aiming = session.tool and (self._drag_start or not desktop.covers(desktop.pointer))
        if aiming and (ground := self._ground()):
            draw_ghost(screen, session, self._drag_start or ground, ground)
        draw_notices(screen, session)
        desktop.draw(screen)

    def _take(self, dropped: Path) -> None:
        if is_pack(dropped):
            self.session.desktop.open(window := PacksWindow(self.session))
            window.add(dropped)
        else:
            load(self.session, dropped)

    def _ground(self) -> Point | None:
        session = self.session
        if session.tool and session.tool.aims_at_stops:
            for sign, (kind, stop) in session.signs:
                if kind == "stop" and sign.collidepoint(session.desktop.pointer):
                    x, y = session.world.stops.tile(stop)
                    return x + 0.5, y + 0.5
        return session.camera.pick(session.world.tiles, session.desktop.pointer)

    def _release(self, button: int) -> None:
        session = self.session
        clicked, self._panned = self._panned is not None and self._panned <= _CLICK_SLOP, None
        if button == pygame.BUTTON_LEFT:
            start, end, self._drag_start = self._drag_start, self._ground(), None
            if session.tool and start and end:
                session.tool.use(session, start, end)
            elif clicked and (action := self._warning_clicked()):
                action()
            elif clicked:
                session.asked_for = subject_at(session, session.desktop.pointer)
        elif clicked and button == pygame.BUTTON_RIGHT:
            session.tool = self._drag_start = None

    def _warning_clicked(self) -> Action | None:
        warnings, pointer = reversed(self.session.warnings), self.session.desktop.pointer
        return next((action for sign, action in warnings if sign.collidepoint(pointer)), None)

    def _follow(self) -> None:
        session, world = self.session, self.session.world
        ids = np.intersect1d(world.vehicles.in_service(), session.following)
        for position in Poses(world, ids).position.tolist():
            session.camera.look_at_point(*position)

    def _key(self, key: int, shift: bool) -> None:
        session = self.session
        if key in _ARROWS:
            self._arrows_held.add(key)
        elif key == pygame.K_ESCAPE:
            self._back_out()
        elif key == pygame.K_DELETE:
            session.desktop.close_all()
        elif key == pygame.K_8:
            road_toolbar.toggle_one_way(session)
        for entry in road_toolbar.TOOLS:
            if key == entry.key:
                road_toolbar.pick_up(session, entry.tool)
        for control in (control for group in controls(session) for control in group):
            if key in control.keys and control.shift in (None, shift):
                control.action()

    def _back_out(self) -> None:
        """Undo one step: the drag, then the tool; with neither, show or hide the menu."""
        session = self.session
        if self._drag_start:
            self._drag_start = None
        elif session.tool:
            session.tool = None
        elif menu := session.desktop.find(Menu):
            menu.close()
        else:
            session.desktop.open(Menu(session))
