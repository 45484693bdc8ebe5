"""The main toolbar and the status bar."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import pygame

from ttdlike.content.prices import MONTHS_OF_GRACE, money_text
from ttdlike.sim.troubles import trouble_of
from ttdlike.ui.inspector import Inspector
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.desktop import Window
from ttdlike.ui.kit.widgets import Action, Button, Label, Row, Widget, stepper
from ttdlike.ui.session import Session
from ttdlike.ui.windows.districts import DistrictsWindow
from ttdlike.ui.windows.files import SaveDialog
from ttdlike.ui.windows.finances import FinancesWindow
from ttdlike.ui.windows.line import LineWindow
from ttdlike.ui.windows.lists import LinesWindow, NewsWindow, TownsWindow
from ttdlike.ui.windows.menu import Menu
from ttdlike.ui.windows.minimap import MapWindow
from ttdlike.ui.windows.new_line import NewLineWindow
from ttdlike.ui.windows.packs import PacksWindow
from ttdlike.ui.windows.road_toolbar import RoadToolbar
from ttdlike.ui.windows.travel import TravelWindow
from ttdlike.ui.windows.views import ViewsWindow
from ttdlike.world import clock
from ttdlike.world.lookup import lines_of
from ttdlike.world.tiles import MAX_COMPANY


class Control(NamedTuple):
    """A toolbar button and its keys. Add one to `controls` and it has both."""

    name: str  # of its icon too
    tooltip: str
    keys: tuple[int, ...]
    action: Action
    active: bool = False
    shift: bool | None = None  # whether Shift must be down, or up


def controls(session: Session) -> list[list[Control]]:
    camera, chunks, desktop = session.camera, session.view.chunks, session.desktop
    middle = camera.size[0] // 2, camera.size[1] // 2

    inspecting = isinstance(session.tool, Inspector)

    def window(name: str, tooltip: str, key: int, kind: type[Window]) -> Control:
        make: Callable[..., Window] = kind
        shown = desktop.find(kind)
        action = shown.close if shown else lambda: desktop.open(make(session))
        return Control(name, tooltip, (key,), action, bool(shown))

    def switch(name: str, tooltip: str, keys: tuple[int, ...], attribute: str) -> Control:
        on = getattr(session, attribute)
        return Control(name, tooltip, keys, lambda: setattr(session, attribute, not on), on)

    def view(name: str, tooltip: str, key: int, field: str) -> Control:
        on = getattr(chunks.style, field)
        other = chunks.style._replace(**{field: not on})
        return Control(name, tooltip, (key,), lambda: chunks.restyle(other), on)

    return [
        [
            window("menu", "Menu (Esc)", pygame.K_F10, Menu),
            window("save", "Save (F3)", pygame.K_F3, SaveDialog),
            window("packs", "Packs of art, roads and vehicles (P)", pygame.K_p, PacksWindow),
        ],
        [
            switch("pause", "Pause (F1 or Space)", (pygame.K_F1, pygame.K_SPACE), "paused"),
            switch("fast", "Fast-forward (Tab)", (pygame.K_TAB,), "fast"),
        ],
        [
            window(
                "road", "Build roads, stops and depots (Shift+F8)", pygame.K_F8, RoadToolbar
            )._replace(shift=True),
            window("new_line", "New line (L)", pygame.K_l, NewLineWindow),
            window("lines", "Your lines (F6)", pygame.K_F6, LinesWindow),
            window("district", "Districts (D)", pygame.K_d, DistrictsWindow),
        ],
        [
            window("map", "Map (F4 or M)", pygame.K_F4, MapWindow)._replace(
                keys=(pygame.K_F4, pygame.K_m)
            ),
            window("towns", "Towns (F5)", pygame.K_F5, TownsWindow),
            window("finances", "Finances (F8)", pygame.K_F8, FinancesWindow)._replace(shift=False),
            window("charts", "How people travel (F7)", pygame.K_F7, TravelWindow),
            window("news", "News (N)", pygame.K_n, NewsWindow),
            window("views", "Map views: demand, wires, voltage, jams (V)", pygame.K_v, ViewsWindow),
        ],
        [
            Control(
                "inspect",
                "What is on a tile (I)",
                (pygame.K_i,),
                lambda: setattr(session, "tool", None if inspecting else Inspector()),
                inspecting,
            ),
            view("see_through", "See through buildings (X)", pygame.K_x, "see_through"),
            view("owners", "Colour roads by owner (O)", pygame.K_o, "by_owner"),
            Control(
                "zoom_out",
                "Zoom out (- or the wheel)",
                (pygame.K_MINUS, pygame.K_KP_MINUS),
                lambda: camera.zoom_by(-1, middle),
            ),
            Control(
                "zoom_in",
                "Zoom in (+ or the wheel)",
                (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS),
                lambda: camera.zoom_by(1, middle),
            ),
        ],
    ]


class Toolbar(Window):
    home = (0.5, 0.0)
    bar = True

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        groups = controls(self._session)
        return Row([Row([self._button(each) for each in group], gap=3) for group in groups], gap=12)

    def _button(self, control: Control) -> Widget:
        return Button(
            icon=self._session.icon("icon", control.name),
            active=control.active,
            name=control.name,
            tooltip=control.tooltip,
            action=control.action,
        )


class StatusBar(Window):
    home = (0.5, 1.0)
    bar = True

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        session, world = self._session, self._session.world
        money = world.companies.money.item(session.company)
        carried = world.lines.passengers[lines_of(world, session.company)].sum()
        hour, minute = clock.time_of_day(world)
        time = "Paused" if session.paused else f"{hour:02}:{minute:02}"
        less, more = (partial(self._switch_company, step) for step in (-1, 1))
        companies = [stepper("company", f"Company {session.company}", less, more)]
        in_the_red = world.companies.months_in_the_red.item(session.company) * (money < 0)
        warning = Label(
            f"Months to bankruptcy: {MONTHS_OF_GRACE - in_the_red}", theme.BAD, name="warning"
        )
        return Row(
            [
                *[warning] * bool(in_the_red),
                *islice(self._troubles(), 1),
                *companies * world.setup.sandbox,
                Label(f"{clock.today(world):%B %Y}", width=120),
                Label(time, theme.ACTIVE if session.paused else theme.TEXT, width=60),
                Label(f"{carried:,} carried", theme.QUIET, width=100),
                Label(
                    money_text(money), theme.BAD if money < 0 else theme.GOOD, theme.LARGE, width=90
                ),
            ],
            gap=14,
            padding=5,
        )

    def _troubles(self) -> Iterator[Widget]:
        session = self._session
        for line in lines_of(session.world, session.company):
            if problem := trouble_of(session.world, line):
                yield Button(
                    f"Line {line} {problem.headline}",
                    name="trouble",
                    colour=theme.ALARM,
                    compact=True,
                    tooltip=problem.text,
                    action=partial(session.go_to_trouble, line),
                )

    def _switch_company(self, step: int) -> None:
        session = self._session
        session.company = (session.company - 1 + step) % MAX_COMPANY + 1
        if line := session.desktop.find(LineWindow):
            line.close()
