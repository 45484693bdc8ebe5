"""What the keys and the pointer do where no window takes them."""

from pathlib import Path

import pygame

from ttdlike.cities.sorting import sort_of
from ttdlike.packs.slots import is_pack
from ttdlike.persist import heightmaps
from ttdlike.ui.controls import PANS
from ttdlike.ui.keys import chord_of, control_for
from ttdlike.ui.kit.widgets import Action
from ttdlike.ui.picking import subject_at
from ttdlike.ui.session import Session
from ttdlike.ui.tools.route_drag import RouteDrag
from ttdlike.ui.tools.tool import GroundPoint
from ttdlike.ui.windows.game.files import load
from ttdlike.ui.windows.game.menu import Menu
from ttdlike.ui.windows.game.new_game import NewGameDialog
from ttdlike.ui.windows.game.packs import PacksWindow
from ttdlike.ui.windows.real_city.city import CityDialog
from ttdlike.ui.windows.transit.line import LineWindow

_PAN_PIXELS_PER_MILLI = 0.9
_CLICK_SLOP = 5  # pixels that a press may move and still be a click
_PIXELS_A_NOTCH, _NOTCHES_A_PINCH = 40, 14


class MapInput:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._arrows_held: dict[int, tuple[int, int]] = {}
        self.drag_start: GroundPoint | None = None
        # While a button pans the map: how far it has moved.
        self._panned: float | None = None
        # A press on the open line's route, and where it was. It drags the route instead of panning.
        self._on_route: tuple[RouteDrag, GroundPoint] | None = None
        self._wheel = 0.0

    @property
    def is_panning(self) -> bool:
        return bool(self._arrows_held) or (self._panned or 0) > _CLICK_SLOP

    def pan_by_keys(self, millis: int) -> None:
        session = self.session
        step = millis * _PAN_PIXELS_PER_MILLI * session.desktop.theme.scale
        for right, down in self._arrows_held.values():
            session.camera.pan(session.world.tiles, right * step, down * step)

    def handle(self, event: pygame.Event) -> None:
        session, desktop = self.session, self.session.desktop
        if event.type == pygame.KEYDOWN and not desktop.modal:
            self._key(event)
        elif event.type == pygame.KEYUP:
            self._arrows_held.pop(event.key, None)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._arrows_held.clear()
        elif event.type == pygame.MOUSEWHEEL:
            self._scroll(event.precise_x, event.precise_y)
        elif event.type == pygame.MULTIGESTURE:
            self._zoom(event.pinched * _NOTCHES_A_PINCH)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            if event.button == pygame.BUTTON_LEFT and session.tool:
                self.drag_start = self.ground()
            else:
                self._panned = 0
                self._on_route = self._route_under_pointer(event.button)
        elif event.type == pygame.MOUSEMOTION and self._panned is not None:
            self._panned += (abs(event.rel[0]) + abs(event.rel[1])) / desktop.theme.scale
            if not self._on_route:
                session.camera.pan(session.world.tiles, -event.rel[0], -event.rel[1])
            elif self._panned > _CLICK_SLOP:
                (session.tool, self.drag_start), self._panned = self._on_route, None
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
            self._release(event.button)
        elif event.type == pygame.DROPFILE:
            self._take(Path(event.file))

    def _take(self, dropped: Path) -> None:
        desktop = self.session.desktop
        city, new_game = desktop.find(CityDialog), desktop.find(NewGameDialog)
        if city or sort_of(dropped):
            if city := city or (new_game or NewGameDialog(self.session)).real_city():
                city.take(dropped)
        elif heightmaps.is_heightmap(dropped):
            editing = new_game is not None and new_game.editing
            desktop.open(NewGameDialog(self.session, editing, dropped))
        elif is_pack(dropped):
            self.session.desktop.open(window := PacksWindow(self.session))
            window.add(dropped)
        else:
            load(self.session, dropped)

    def ground(self) -> GroundPoint | None:
        session = self.session
        if session.tool and session.tool.aims_at_stops:
            for sign, (kind, stop) in session.signs:
                if kind == "stop" and sign.collidepoint(session.desktop.pointer):
                    x, y = session.world.stops.tile(stop)
                    return x + 0.5, y + 0.5
        return session.view.camera.pick(session.world.tiles, session.desktop.pointer)

    def _release(self, button: int) -> None:
        session = self.session
        clicked, self._panned = self._panned is not None and self._panned <= _CLICK_SLOP, None
        if button == pygame.BUTTON_LEFT:
            start, end, self.drag_start = self.drag_start, self.ground(), None
            if session.tool and start and end:
                session.tool.use(session, start, end)
            elif clicked and (action := self._warning_clicked()):
                action()
            elif clicked:
                session.asked_for = subject_at(session, session.desktop.pointer)
        elif clicked and button == pygame.BUTTON_RIGHT:
            if not session.tool and (on_route := self._route_under_pointer()):
                on_route[0].remove_waypoint(session)
            session.tool = self.drag_start = None
        self._let_go_of_route()

    def _route_under_pointer(
        self, button: int = pygame.BUTTON_LEFT
    ) -> tuple[RouteDrag, GroundPoint] | None:
        window = self.session.desktop.find(LineWindow) if button == pygame.BUTTON_LEFT else None
        if window and (ground := self.ground()) and (drag := window.drag_at(ground)):
            return drag, ground
        return None

    def _let_go_of_route(self) -> None:
        self._on_route = None
        if isinstance(self.session.tool, RouteDrag):
            self.session.tool = self.drag_start = None

    def _warning_clicked(self) -> Action | None:
        warnings, pointer = reversed(self.session.warnings), self.session.desktop.pointer
        return next((action for sign, action in warnings if sign.collidepoint(pointer)), None)

    def _scroll(self, right: float, up: float) -> None:
        session, with_ctrl = self.session, pygame.key.get_mods() & pygame.KMOD_CTRL
        # Only a trackpad scrolls sideways.
        if abs(right) > abs(up) or (session.host.settings.scrolling_pans and not with_ctrl):
            session.following = 0
            step = session.desktop.theme.px(_PIXELS_A_NOTCH)
            session.camera.pan(session.world.tiles, right * step, -up * step)
        else:
            self._zoom(up)

    def _zoom(self, notches: float) -> None:
        """Zoom by notches of the wheel. A trackpad sends fractions of a notch."""
        self._wheel += notches
        self.session.camera.zoom_by(int(self._wheel), self.session.desktop.pointer)
        self._wheel -= int(self._wheel)

    def _key(self, event: pygame.Event) -> None:
        session = self.session
        if not (control := control_for(session.host.settings, session.controls(), chord_of(event))):
            return
        if control.name in PANS:
            self._arrows_held[event.key] = PANS[control.name]
        elif control.name == "back":
            self._back_out()
        elif control.action:
            control.action()

    def _back_out(self) -> None:
        """Undo one step: the drag, then the tool; with neither, show or hide the menu."""
        session = self.session
        if self.drag_start:
            self.drag_start = None
            self._let_go_of_route()
        elif session.tool:
            session.tool = None
        elif menu := session.desktop.find(Menu):
            menu.close()
        else:
            session.desktop.open(Menu(session))
