"""Routes input to the windows, the keys and the map, and draws them all."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pygame

from ttdlike.cities.sorting import sort_of
from ttdlike.language import tr, translatable
from ttdlike.packs.slots import is_pack
from ttdlike.persist import heightmaps
from ttdlike.queries.poses import Poses
from ttdlike.queries.travel import surveys
from ttdlike.ui.controls import PANS, every_control
from ttdlike.ui.hints import Prompter
from ttdlike.ui.keys import chord_of, control_for
from ttdlike.ui.kit import display
from ttdlike.ui.kit.theme import scale_for
from ttdlike.ui.kit.widgets import Action
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.ghost import draw_ghost
from ttdlike.ui.overlays.map_views import draw_layer
from ttdlike.ui.overlays.routes import choose_routes
from ttdlike.ui.overlays.signs import draw_signs, shade_gaps
from ttdlike.ui.pacing import Pacer
from ttdlike.ui.picking import subject_at
from ttdlike.ui.session import Session
from ttdlike.ui.tools.route_drag import RouteDrag
from ttdlike.ui.tools.tool import GroundPoint
from ttdlike.ui.windows.dialogs import Alert
from ttdlike.ui.windows.game.files import load
from ttdlike.ui.windows.game.menu import Menu
from ttdlike.ui.windows.game.new_game import NewGameDialog
from ttdlike.ui.windows.game.packs import PacksWindow
from ttdlike.ui.windows.map.junction import JunctionWindow
from ttdlike.ui.windows.real_city.city import CityDialog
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
from ttdlike.world.clock import STEP_MILLIS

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
_PAN_PIXELS_PER_MILLI = 0.9
_DENSE_SCALE = 1.75
_CLICK_SLOP = 5  # pixels that a press may move and still be a click
_PIXELS_A_NOTCH, _NOTCHES_A_PINCH = 40, 14


class Interface:
    def __init__(self, session: Session) -> None:
        self.session = session
        session.controls = partial(every_control, session)
        self._arrows_held: dict[int, tuple[int, int]] = {}
        self._drag_start: GroundPoint | None = None
        # While a button pans the map: how far it has moved.
        self._panned: float | None = None
        # A press on the open line's route, and where it was. It drags the route instead of panning.
        self._on_route: tuple[RouteDrag, GroundPoint] | None = None
        self._wheel = 0.0
        self._step = 0  # of the simulation, when last drawn
        self._is_dense = False
        self._pacer = Pacer()
        self._prompter = Prompter(session)
        self._acted = False  # since the last frame
        session.desktop.open(Toolbar(session))
        session.desktop.open(StatusBar(session))

    def handle(self, event: pygame.Event) -> None:
        session, desktop = self.session, self.session.desktop
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            desktop.pointer = event.pos
        self._pacer.begin_work()
        self._acted |= event.type != pygame.MOUSEMOTION
        if desktop.handle(event):
            return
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
                self._drag_start = self._ground()
            else:
                self._panned = 0
                self._on_route = self._route_under_pointer(event.button)
        elif event.type == pygame.MOUSEMOTION and self._panned is not None:
            self._panned += (abs(event.rel[0]) + abs(event.rel[1])) / desktop.theme.scale
            if not self._on_route:
                session.camera.pan(session.world.tiles, -event.rel[0], -event.rel[1])
            elif self._panned > _CLICK_SLOP:
                (session.tool, self._drag_start), self._panned = self._on_route, None
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= pygame.BUTTON_RIGHT:
            self._release(event.button)
        elif event.type == pygame.DROPFILE:
            self._take(Path(event.file))

    def update(self, millis: int) -> None:
        session, step = (
            self.session,
            millis * _PAN_PIXELS_PER_MILLI * self.session.desktop.theme.scale,
        )
        self._pacer.begin_work(millis)
        for right, down in self._arrows_held.values():
            session.camera.pan(session.world.tiles, right * step, down * step)
        if session.tool and (menu := session.desktop.find(Menu)):
            menu.close()
        if subject := session.asked_for:
            session.asked_for = None
            session.desktop.open(_WINDOWS[subject.kind](session, subject.id))
            if session.just_shown:
                session.look_at(session.just_shown)
        session.just_shown = None
        for window in session.desktop.windows:
            window.update()
        if not self._drag_start:
            self._prompter.update(millis)
        was_trading = not session.world.companies.bankrupt[session.company]
        scenario = session.world.scenario
        session.pass_time(millis)
        surveys.advance(session.world)
        if self._arrows_held or (self._panned or 0) > _CLICK_SLOP:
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
            self._arrows_held,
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
        seconds = self._pacer.allowance(catching_up=session.view.chunks.progress < 1)
        choose_routes(session)
        session.view.draw(screen, session.camera, seconds, chosen)
        # While the game runs, a window may be a few frames behind it; never behind the player.
        step = session.world.millis // STEP_MILLIS
        desktop.lay_out(session.is_running and not self._acted, is_hurried=step != self._step)
        self._acted, self._step = False, step
        self._draw_marks(screen)
        draw_signs(desktop.board, session)
        aiming = self._drag_start or not desktop.covers(desktop.pointer)
        if session.tool and aiming and (ground := self._ground()):
            draw_ghost(screen, desktop.board, session, self._drag_start or ground, ground)
            session.tool.mark(screen, session, ground)
        desktop.draw(screen)

    def _draw_marks(self, screen: pygame.Surface) -> None:
        session = self.session
        if session.layer:
            look = session.desktop.theme
            draw_layer(screen, session.world, session.camera, look, session.layer, session.company)
        for window in session.desktop.windows:
            window.mark(screen)
        shade_gaps(screen, session)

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

    def _ground(self) -> GroundPoint | None:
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
            if not session.tool and (on_route := self._route_under_pointer()):
                on_route[0].remove_waypoint(session)
            session.tool = self._drag_start = None
        self._let_go_of_route()

    def _route_under_pointer(
        self, button: int = pygame.BUTTON_LEFT
    ) -> tuple[RouteDrag, GroundPoint] | None:
        window = self.session.desktop.find(LineWindow) if button == pygame.BUTTON_LEFT else None
        if window and (ground := self._ground()) and (drag := window.drag_at(ground)):
            return drag, ground
        return None

    def _let_go_of_route(self) -> None:
        self._on_route = None
        if isinstance(self.session.tool, RouteDrag):
            self.session.tool = self._drag_start = None

    def _warning_clicked(self) -> Action | None:
        warnings, pointer = reversed(self.session.warnings), self.session.desktop.pointer
        return next((action for sign, action in warnings if sign.collidepoint(pointer)), None)

    def _follow(self) -> None:
        session, world = self.session, self.session.world
        ids = np.intersect1d(world.vehicles.in_service(), session.following)
        for position in Poses(world, ids).position.tolist():
            session.camera.look_at_point(*position)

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
        if self._drag_start:
            self._drag_start = None
            self._let_go_of_route()
        elif session.tool:
            session.tool = None
        elif menu := session.desktop.find(Menu):
            menu.close()
        else:
            session.desktop.open(Menu(session))
