"""Lists every control, which gives each a key and a row in the help.

A control in `on_toolbar` also gets a button.
"""

from collections.abc import Callable
from functools import partial

from ttdlike.commands.history import Redo, Undo
from ttdlike.ui.keys import Control
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.tools.inspector import Inspector
from ttdlike.ui.windows.company.finances import FinancesWindow
from ttdlike.ui.windows.company.league import LeagueWindow
from ttdlike.ui.windows.company.news import NewsWindow
from ttdlike.ui.windows.game.files import SaveDialog
from ttdlike.ui.windows.game.help import HelpWindow
from ttdlike.ui.windows.game.menu import Menu
from ttdlike.ui.windows.game.packs import PacksWindow
from ttdlike.ui.windows.game.settings import SettingsWindow
from ttdlike.ui.windows.map import road_toolbar
from ttdlike.ui.windows.map.minimap import MapWindow
from ttdlike.ui.windows.map.views import ViewsWindow
from ttdlike.ui.windows.network.diagram import DiagramWindow
from ttdlike.ui.windows.network.journey import JourneyWindow
from ttdlike.ui.windows.network.reasons import ReasonsWindow
from ttdlike.ui.windows.town.council import CouncilWindow
from ttdlike.ui.windows.town.districts import DistrictsWindow
from ttdlike.ui.windows.town.town_list import TownsWindow
from ttdlike.ui.windows.town.travel import TravelWindow
from ttdlike.ui.windows.transit.line_list import LinesWindow
from ttdlike.ui.windows.transit.new_line import NewLineWindow

# The pan keys act for as long as they are held, so the interface handles them itself.
PANS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


def every_control(session: Session) -> list[Control]:
    settings = session.host.settings
    return [
        *(control for group in on_toolbar(session) for control in group),
        *road_toolbar.controls(session),
        _window(session, "league", "League table", LeagueWindow, "f9"),
        _window(session, "packs", "Packs of art, roads and vehicles", PacksWindow, "p"),
        _window(session, "settings", "Settings", SettingsWindow, "f2"),
        _switch(settings, "full_screen", "Full screen", "f11", "alt+return"),
        _switch(settings, "muted", "Mute", "ctrl+m"),
        Control(
            "close_all",
            "Close the windows that are not pinned",
            ("delete",),
            session.desktop.close_all,
        ),
        Control("back", "Drop the tool, or show the menu", ("escape",), None),
        *(Control(way, f"Pan {way}", (way,), None) for way in PANS),
    ]


def on_toolbar(session: Session) -> list[list[Control]]:
    camera, chunks, window = session.camera, session.view.chunks, partial(_window, session)
    middle = camera.size[0] // 2, camera.size[1] // 2
    inspecting = isinstance(session.tool, Inspector)

    def view(name: str, title: str, chord: str, field: str) -> Control:
        on = getattr(chunks.style, field)
        other = chunks.style._replace(**{field: not on})
        return Control(name, title, (chord,), lambda: chunks.restyle(other), on)

    def step(kind: type[Undo | Redo], *chords: str) -> Control:
        possible = session.history.can(kind, session.company)
        action = partial(session.execute, kind()) if possible else None
        return Control(kind.__name__.lower(), kind.__name__, chords, action)

    inspect = partial(setattr, session, "tool", None if inspecting else Inspector())
    return [
        [
            window("menu", "Menu", Menu, "f10"),
            window("save", "Save", SaveDialog, "f3", "ctrl+s"),
            _switch(session, "paused", "Pause", "f1", "space")._replace(name="pause"),
            _switch(session, "fast", "Fast-forward", "tab"),
        ],
        [
            window("road", "Build roads, stops and depots", road_toolbar.RoadToolbar, "shift+f8"),
            window("new_line", "New line", NewLineWindow, "l"),
            window("lines", "Your lines", LinesWindow, "f6"),
            window("district", "Districts", DistrictsWindow, "d"),
            step(Undo, "ctrl+z"),
            step(Redo, "ctrl+y", "ctrl+shift+z"),
        ],
        [
            window("reasons", "Why don't people ride?", ReasonsWindow, "y"),
            window("journey", "The journey between two places", JourneyWindow, "j"),
            window("diagram", "Network diagram", DiagramWindow, "g"),
            window("map", "Map", MapWindow, "f4", "m"),
            window("towns", "Towns", TownsWindow, "f5"),
            window("council", "The council, and its contracts", CouncilWindow, "f12"),
            window("finances", "Finances", FinancesWindow, "f8"),
            window("charts", "How people travel", TravelWindow, "f7"),
            window("news", "News", NewsWindow, "n"),
            window("views", "Map views: demand, lost time, wires, jams", ViewsWindow, "v"),
        ],
        [
            Control("inspect", "What is on a tile", ("i",), inspect, inspecting),
            _switch(session, "shows_routes", "Always show your lines' routes", "k")._replace(
                name="routes"
            ),
            view("see_through", "See through buildings", "x", "see_through"),
            view("owners", "Colour roads by owner", "o", "by_owner"),
            Control("zoom_out", "Zoom out", ("-", "[-]"), partial(camera.zoom_by, -1, middle)),
            Control("zoom_in", "Zoom in", ("+", "=", "[+]"), partial(camera.zoom_by, 1, middle)),
            window("help", "Help and keys", HelpWindow, "h", "shift+/"),
        ],
    ]


def _window(session: Session, name: str, title: str, kind: type[Window], *chords: str) -> Control:
    make: Callable[..., Window] = kind
    shown = session.desktop.find(kind)
    action = shown.close if shown else lambda: session.desktop.open(make(session))
    return Control(name, title, chords, action, bool(shown))


def _switch(owner: object, name: str, title: str, *chords: str) -> Control:
    on = getattr(owner, name)
    return Control(name, title, chords, partial(setattr, owner, name, not on), on)
