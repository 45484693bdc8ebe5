"""The buttons that start to mend a place where trips are given up."""

from functools import partial

from ttdlike.language import tr
from ttdlike.queries.travel.reasons import Hotspot, Remedy, remedies_for
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Row, Widget, shortened
from ttdlike.ui.session import Session
from ttdlike.ui.windows.company.fares import FaresWindow
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.ui.windows.transit.new_line import NewLineWindow

_LONGEST_NAME = 15


def remedy_buttons(session: Session, spot: Hotspot, width: int) -> Widget:
    remedies = remedies_for(session.world, session.company, spot)
    return Row(
        [
            Button(
                _caption(session, remedy),
                name=f"remedy_{remedy.kind}",
                colour=theme.BUTTON if number else theme.PRIMARY,
                grow=True,
                max_width=width - 24,
                action=partial(_start, session, spot, remedy),
            )
            for number, remedy in enumerate(remedies)
        ]
    )


def _caption(session: Session, remedy: Remedy) -> str:
    world = session.world
    line = shortened(world.lines.title(remedy.line), _LONGEST_NAME)
    if remedy.kind == "link_stops":
        one, other = map(world.stops.title, remedy.stops)
        return tr("Link {stop} and {other}", stop=one, other=other)
    return {
        "new_line": tr("New line here"),
        "extend_line": tr("Extend {line}", line=line),
        "add_vehicles": tr("Add vehicles to {line}", line=line),
        "lower_fares": tr("Lower your fares"),
        "mend_line": tr("Mend {line}", line=line),
    }[remedy.kind]


def _start(session: Session, spot: Hotspot, remedy: Remedy) -> None:
    session.look_at(spot.tile)
    if remedy.kind == "mend_line":
        session.go_to_problem(remedy.line)
    elif remedy.kind == "lower_fares":
        session.desktop.open(FaresWindow(session))
    elif remedy.line:
        session.desktop.open(window := LineWindow(session, remedy.line))
        if remedy.kind == "extend_line":
            window.start_adding_stops()
    else:
        session.desktop.open(NewLineWindow(session, remedy.stops))
