"""Lists every control, which gives each a key and a row in the help.

A control in `on_toolbar` also has a button, which `windows/toolbar.py` places.
"""

from collections.abc import Callable
from functools import partial

from ttdlike.commands.history import Redo, Undo
from ttdlike.language import tr, translatable
from ttdlike.ui.keys import Control
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.tools.inspector import Inspector
from ttdlike.ui.windows.company.fares import FaresWindow
from ttdlike.ui.windows.company.finances import FinancesWindow
from ttdlike.ui.windows.company.league import LeagueWindow
from ttdlike.ui.windows.company.news import NewsWindow
from ttdlike.ui.windows.game import editor
from ttdlike.ui.windows.game.files import SaveDialog
from ttdlike.ui.windows.game.goals import GoalsWindow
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
_PAN_TITLES = (
    translatable("Pan left"),
    translatable("Pan right"),
    translatable("Pan up"),
    translatable("Pan down"),
)


def every_control(session: Session) -> list[Control]:
    settings, world = session.host.settings, session.world
    goals = _window(session, "goals", tr("The scenario's goals"), GoalsWindow, "shift+g")
    edit = _window(
        session, "editor", tr("Map editor, in a sandbox"), editor.EditorWindow, "shift+e"
    )
    return [
        *on_toolbar(session),
        *road_toolbar.controls(session),
        _window(session, "league", tr("League table"), LeagueWindow, "f9"),
        _window(session, "fares", tr("Fares"), FaresWindow, "shift+f"),
        goals if world.scenario else goals._replace(action=None),
        edit if world.setup.sandbox else edit._replace(action=None),
        *editor.controls(session),
        _window(session, "packs", tr("Packs of art, roads and vehicles"), PacksWindow, "p"),
        _window(session, "settings", tr("Settings"), SettingsWindow, "f2"),
        _switch(settings, "full_screen", tr("Full screen"), "f11", "alt+return"),
        _switch(settings, "muted", tr("Mute"), "ctrl+m"),
        Control(
            "close_all",
            tr("Close the windows that are not pinned"),
            ("delete",),
            session.desktop.close_all,
        ),
        Control("back", tr("Drop the tool, or show the menu"), ("escape",), None),
        *(
            Control(way, tr(title), (way,), None)
            for way, title in zip(PANS, _PAN_TITLES, strict=True)
        ),
    ]


def on_toolbar(session: Session) -> list[Control]:
    camera, chunks, window = session.camera, session.view.chunks, partial(_window, session)
    middle = camera.size[0] // 2, camera.size[1] // 2
    inspecting = isinstance(session.tool, Inspector)

    def view(name: str, title: str, chord: str, field: str) -> Control:
        on = getattr(chunks.style, field)
        other = chunks.style._replace(**{field: not on})
        return Control(name, title, (chord,), lambda: chunks.restyle(other), on)

    def step(kind: type[Undo | Redo], title: str, *chords: str) -> Control:
        possible = session.history.can(kind, session.company)
        action = partial(session.execute, kind()) if possible else None
        return Control(kind.__name__.lower(), title, chords, action)

    inspect = partial(setattr, session, "tool", None if inspecting else Inspector())
    return [
        window("menu", tr("Menu"), Menu, "f10"),
        window("save", tr("Save"), SaveDialog, "f3", "ctrl+s"),
        _switch(session, "paused", tr("Pause"), "f1", "space")._replace(name="pause"),
        _switch(session, "fast", tr("Fast-forward"), "tab"),
        window("road", tr("Build roads, stops and depots"), road_toolbar.RoadToolbar, "shift+f8"),
        window("new_line", tr("New line"), NewLineWindow, "l"),
        window("lines", tr("Your lines"), LinesWindow, "f6"),
        window("district", tr("Districts"), DistrictsWindow, "d"),
        step(Undo, tr("Undo"), "ctrl+z"),
        step(Redo, tr("Redo"), "ctrl+y", "ctrl+shift+z"),
        window("reasons", tr("Why don't people ride?"), ReasonsWindow, "y"),
        window("journey", tr("The journey between two places"), JourneyWindow, "j"),
        window("diagram", tr("Network diagram"), DiagramWindow, "g"),
        window("map", tr("Map"), MapWindow, "f4", "m"),
        window("towns", tr("Towns"), TownsWindow, "f5"),
        window("council", tr("The council, and its contracts"), CouncilWindow, "f12"),
        window("finances", tr("Finances"), FinancesWindow, "f8"),
        window("charts", tr("How people travel"), TravelWindow, "f7"),
        window("news", tr("News"), NewsWindow, "n"),
        window("views", tr("Map views: demand, lost time, wires, jams"), ViewsWindow, "v"),
        Control("inspect", tr("What is on a tile"), ("i",), inspect, inspecting),
        _switch(session, "shows_routes", tr("Always show your lines' routes"), "k")._replace(
            name="routes"
        ),
        view("see_through", tr("See through buildings"), "x", "see_through"),
        view("owners", tr("Colour roads by owner"), "o", "by_owner"),
        Control("zoom_out", tr("Zoom out"), ("-", "[-]"), partial(camera.zoom_by, -1, middle)),
        Control("zoom_in", tr("Zoom in"), ("+", "=", "[+]"), partial(camera.zoom_by, 1, middle)),
        window("help", tr("Help and keys"), HelpWindow, "h", "shift+/"),
    ]


def _window(session: Session, name: str, title: str, kind: type[Window], *chords: str) -> Control:
    make: Callable[..., Window] = kind
    shown = session.desktop.find(kind)
    action = shown.close if shown else lambda: session.desktop.open(make(session))
    return Control(name, title, chords, action, bool(shown))


def _switch(owner: object, name: str, title: str, *chords: str) -> Control:
    on = getattr(owner, name)
    return Control(name, title, chords, partial(setattr, owner, name, not on), on)
