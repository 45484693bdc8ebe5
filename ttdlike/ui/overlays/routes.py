"""Chooses which lines' routes the map shows."""

from ttdlike.render.raster.colours import line_colour
from ttdlike.render.routes import ShownRoute
from ttdlike.sim.lines.calls import calls_of
from ttdlike.ui.session import Session
from ttdlike.ui.windows.network.journey import JourneyWindow
from ttdlike.ui.windows.network.reasons import ReasonsWindow
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.ui.windows.transit.line_list import LinesWindow
from ttdlike.ui.windows.transit.new_line import NewLineWindow
from ttdlike.world.lookup import lines_of
from ttdlike.world.world import World

_ALWAYS_SHOWN_ZOOM = 0.25
_WINDOWS_ABOUT_LINES = LinesWindow, LineWindow, NewLineWindow, ReasonsWindow, JourneyWindow


def choose_routes(session: Session) -> None:
    """Show all of the company's routes or none, and stress that of the foremost line window."""
    world, windows = session.world, session.desktop.windows
    wanted = session.shows_routes or session.view.camera.zoom <= _ALWAYS_SHOWN_ZOOM
    if not wanted and not any(isinstance(window, _WINDOWS_ABOUT_LINES) for window in windows):
        session.view.routes.show({})
        return
    opened = [window.line for window in windows if isinstance(window, LineWindow)]
    known, key = world.cached(_shown_routes), (session.company, *opened)
    if key not in known:
        laps = world.cached(calls_of).laps
        known[key] = {
            line: ShownRoute(laps[line].hops, line_colour(world, line))
            for line in sorted({*lines_of(world, session.company), *opened})
            if line in laps and laps[line].hops
        }
    session.view.routes.show(known[key], opened[-1] if opened else 0)


def _shown_routes(_: World) -> dict[tuple[int, ...], dict[int, ShownRoute]]:
    """By the company, and the lines whose windows are open."""
    return {}
