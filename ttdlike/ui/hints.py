"""Hints, each given once, at the moment that the player first has a use for it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ttdlike.commands.history import Undo
from ttdlike.content.contracts import Stage
from ttdlike.content.travel import Way
from ttdlike.language import translatable
from ttdlike.queries.lines.performance import Ailment, performance_of
from ttdlike.queries.travel.trends import RECENT_MONTHS, latest_and_previous
from ttdlike.sim.economy.council import Deed, rating_needed
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.map_views import LOST_TIME, VOLTAGE, MapLayer
from ttdlike.ui.session import Session
from ttdlike.ui.tools.traffic_rules import AccessTool
from ttdlike.ui.windows.company.finances import FinancesWindow
from ttdlike.ui.windows.game.hint import HintWindow
from ttdlike.ui.windows.game.menu import Menu
from ttdlike.ui.windows.game.tutorial import TutorialWindow
from ttdlike.ui.windows.network.reasons import ReasonsWindow
from ttdlike.world.lookup import lines_of

_QUIET_MILLIS = 20_000  # after a hint, before one that the player did nothing to bring on
_LOOK_MILLIS = 1_000
_GIVING_UP_SHARE = 0.1
_LINES_WATCHED = 10


class Hint(NamedTuple):
    name: str  # as the settings remember it
    is_due: Callable[[Session], object]
    text: str  # its blanks name controls, and are filled with their keys
    leads_to: str = ""  # the control that opens the window which it tells of
    layer: MapLayer | None = None  # the map view that it tells of


def _has_open(kind: type[Window], session: Session) -> bool:
    return bool(session.desktop.find(kind)) and session.company in session.world.lines.owner


def _needs_consent(session: Session) -> bool:
    return isinstance(session.tool, AccessTool) and rating_needed(session.world, Deed.BUS_LANE) > 0


def _a_line_is(ailments: set[Ailment], session: Session) -> bool:
    watched = lines_of(session.world, session.company)[:_LINES_WATCHED]
    return any(ailments & {*performance_of(session.world, line).ailments} for line in watched)


def _many_give_up(session: Session) -> bool:
    world = session.world
    abandoned, ended = latest_and_previous(world, RECENT_MONTHS)[0].share(Way.ABANDONED)
    has_begun = session.company in world.lines.owner and len(world.months) > 1
    return has_begun and abandoned > ended * _GIVING_UP_SHARE


# These follow from what the player has just done, so they come at once.
ON_DOING = (
    Hint(
        "consent",
        _needs_consent,
        translatable(
            "Taking road from cars needs the council's consent. {council} shows your rating, "
            "and how to raise it."
        ),
        "council",
    ),
    Hint(
        "fares",
        partial(_has_open, FinancesWindow),
        translatable(
            "Dearer fares earn more from each rider, and cheaper ones bring more riders. "
            "{fares} forecasts a change before you make it."
        ),
        "fares",
    ),
    Hint(
        "journey",
        partial(_has_open, ReasonsWindow),
        translatable(
            "To test a remedy, press {journey} and click two places. "
            "You see the journey that a rider would make."
        ),
        "journey",
    ),
)
ON_HAPPENING = (
    Hint(
        "inherited",
        lambda session: session.world.real_place and lines_of(session.world, session.company),
        translatable(
            "The city's lines are yours now. {lines} lists them with their warnings, "
            "and {routes} shows them all on the map."
        ),
        "lines",
    ),
    Hint(
        "undo",
        lambda session: session.history.can(Undo, session.company),
        translatable("{undo} takes back a mistake, and refunds whatever has not been used."),
    ),
    Hint(
        "contracts",
        lambda session: session.world.contracts.at_stage(Stage.OFFERED),
        translatable(
            "A council is offering a contract. Meeting one pays, and raises your rating; "
            "failing one costs you. {council} shows the terms."
        ),
        "council",
    ),
    Hint(
        "reasons",
        _many_give_up,
        translatable(
            "Many people are giving up their trips. {reasons} shows why, where, and what "
            "would win them."
        ),
        "reasons",
    ),
    Hint(
        "jams",
        partial(_a_line_is, {Ailment.JAMMED}),
        translatable(
            "Traffic is holding up one of your lines. Under {views}, Lost time shows where. "
            "A bus lane ({bus_lane}) or priority at a junction ({junction}) gets it through."
        ),
        "views",
        LOST_TIME,
    ),
    Hint(
        "power",
        partial(_a_line_is, {Ailment.UNDERPOWERED}),
        translatable(
            "The voltage is sagging, which slows your vehicles. Build a substation ({substation}) "
            "beside the wire, far from the others."
        ),
        "views",
        VOLTAGE,
    ),
    Hint(
        "warnings",
        partial(_a_line_is, {Ailment.OVERFULL, Ailment.EMPTY, Ailment.BUNCHED}),
        translatable(
            "One of your lines has a warning. Find it under {lines}: its window has the remedy "
            "beside each warning."
        ),
        "lines",
    ),
    Hint(
        "rivals",
        lambda session: any(rival in session.world.lines.owner for rival in session.world.rivals),
        translatable("A rival is running a line, and wants your riders. {league} shows who leads."),
        "league",
    ),
)


class Prompter:
    """Watches for the moment to give a hint. It gives one at a time, and never interrupts."""

    def __init__(self, session: Session) -> None:
        self._session, self._wait, self._looks = session, _QUIET_MILLIS, 0

    def update(self, millis: int) -> None:
        session = self._session
        settings, desktop = session.host.settings, session.desktop
        in_the_way = (type(each) in (HintWindow, TutorialWindow, Menu) for each in desktop.windows)
        if not settings.hints or desktop.modal or any(in_the_way):
            self._wait = _QUIET_MILLIS
            return
        self._wait -= millis
        hints = [hint for hint in ON_DOING if hint.name not in settings.hints_given]
        if self._wait <= 0:
            # Some of these are work to judge, so each takes its turn.
            self._wait, self._looks = _LOOK_MILLIS, self._looks + 1
            left = [hint for hint in ON_HAPPENING if hint.name not in settings.hints_given]
            hints += [left[(self._looks - 1) % len(left)]] if left else []
        if due := next((hint for hint in hints if hint.is_due(session)), None):
            settings.hints_given += (due.name,)
            self.give(due)

    def give(self, hint: Hint) -> None:
        """A player who has found the window already is not told of it."""
        session = self._session
        if not any(each.active for each in session.controls() if each.name == hint.leads_to):
            session.desktop.open(HintWindow(session, hint.text, hint.leads_to, hint.layer))
