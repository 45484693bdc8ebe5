"""The end of a scenario: the verdict, and what the player built and changed."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import asdict

from ttdlike.content.scenarios import MOST_STARS, Scenario
from ttdlike.queries.diagram_layout import diagram_of
from ttdlike.queries.inventory import inventory_of
from ttdlike.sim.economy.goals import months_judged, months_taken, stars_for
from ttdlike.sim.economy.performance import performance_of
from ttdlike.ui import wording
from ttdlike.ui.dates import short_month_text
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import Stacks, legend
from ttdlike.ui.kit.widgets import Button, Canvas, Column, Label, Row, Widget
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog
from ttdlike.ui.windows.game.files import load
from ttdlike.ui.windows.network.diagram_picture import DiagramPicture
from ttdlike.ui.windows.scenarios.campaign import CampaignWindow, place_in_campaign
from ttdlike.ui.windows.scenarios.goal_table import WIDTH, goal_table
from ttdlike.ui.windows.scenarios.goal_wording import goal_title
from ttdlike.ui.windows.scenarios.stars import Stars
from ttdlike.ui.wording import months_text
from ttdlike.world.clock import today
from ttdlike.world.lookup import trips_by_month
from ttdlike.world.world import PLAYER, World

_PICTURE = 640, 350
_COLUMN, _STORY_WIDTH = 62, 950
_MONTHS_BEFORE = 3
_MONTHS_TO_SETTLE = 3  # for new lines to leave the depot and bring their first riders in
_MONTHS_CHARTED = 120
_BUILT = {
    "lines": "Lines",
    "stops": "Stops",
    "vehicles": "Vehicles",
    "wired_tiles": "Tiles of wire",
    "substations": "Substations",
    "priority_tiles": "Tiles kept from cars",
    "priority_signals": "Signals with priority",
    "population": "People",
}
# Each is rounded the unflattering way, so that it cannot seem to reach a goal.
_TRAVEL: dict[str, tuple[str, str, Callable[[float], int]]] = {
    "transit_percent": ("Trips by public transport", "%", math.floor),
    "car_percent": ("Trips by car", "%", math.ceil),
    "given_up_percent": ("Trips given up", "%", math.ceil),
    "wait_seconds": ("Wait at your stops", " s", math.ceil),
    "kmh": ("Speed, km/h", "", math.floor),
}


class Ending(Dialog):
    def __init__(self, session: Session) -> None:
        world, scenario = session.world, session.world.scenario
        assert scenario is not None
        self._session, self._scenario, self.title = session, scenario, scenario.title
        self._again, self._next = place_in_campaign(world)
        self._changes = _changes(world, scenario)
        self._diagram = diagram_of(world, PLAYER)
        self._picture: DiagramPicture | None = None
        self._shows_network = False
        session.edited = True
        session.messages.cues.append("fanfare" if scenario.stars else "refusal")

    def content(self) -> Widget:
        figures = [_change_row(*row) for row in self._changes]
        heading = _change_row("What changed", "At first", "Now", theme.ACTIVE)
        halves: list[Widget] = [self._exhibit(), Column([heading, *figures], gap=7, width=300)]
        rows = [self._verdict(), *self._story(), Row(halves, gap=14), self._buttons()]
        return Column(rows, gap=8)

    def _story(self) -> list[Widget]:
        scenario = self._scenario
        text = " ".join((scenario.if_won if scenario.stars else scenario.if_lost).split())
        size = theme.SMALL if self.rows_given_up else theme.NORMAL
        return [Label(text, size=size, wrap=_STORY_WIDTH, name="story")] if text else []

    def _verdict(self) -> Widget:
        world, scenario = self._session.world, self._scenario
        text = "You have won!" if scenario.stars else "The town has given up on you."
        if world.companies.bankrupt[PLAYER] and not scenario.stars:
            text = "The bank has closed your company."
        colour = theme.GOOD if scenario.stars else theme.BAD
        parts: list[Widget] = [
            Stars(scenario.stars, side=40, name="stars"),
            Label(text, colour, theme.LARGE, name="verdict"),
        ]
        taken = months_text(months_taken(world, scenario))
        best = self._session.host.records.best(scenario, world.setup.seed)
        note = f"After {taken}." + f" Your best is {best} of 3 stars." * (best > scenario.stars)
        parts.append(Label(note, theme.QUIET, grow=True))
        for text, name, network in (("Results", "results", False), ("Network", "network", True)):
            tab = Button(text, name=f"ending_{name}", active=network == self._shows_network)
            if self._diagram.paths or not network:
                tab.action = partial(setattr, self, "_shows_network", network)
            parts.append(Column([Widget(grow=True), tab, Widget(grow=True)], gap=0))
        return Row(parts, gap=8)

    def _exhibit(self) -> Widget:
        if self._shows_network:
            return Canvas(_PICTURE, self._paint, name="ending_diagram")
        world = self._session.world
        months = trips_by_month(world)[-_MONTHS_CHARTED:].sum(1).tolist()
        ends = (
            short_month_text(today(world, len(months))),
            short_month_text(today(world, min(len(months), 1))),
        )
        chart = Stacks(months, wording.WAY_COLOURS, max(len(months), 1), ends, grow=True)
        key = Row([Label("Trips each month", theme.QUIET, theme.SMALL, grow=True)])
        key.children.append(legend(wording.WAYS, wording.WAY_COLOURS))
        rows = [goal_table(world, self._scenario), chart, key]
        if missed := _shortfall(world, self._scenario):
            rows.insert(1, Label(missed, theme.ACTIVE, wrap=WIDTH, name="shortfall"))
        parts = Column(rows, width=_PICTURE[0])
        return Row([parts, Canvas((0, _PICTURE[1]), lambda *_: None)], gap=0, width=WIDTH)

    def _paint(self, screen: pygame.Surface, area: pygame.Rect) -> None:
        if not self._picture or self._picture.surface.size != area.size:
            world, look = self._session.world, self._session.desktop.theme
            self._picture = DiagramPicture(world, PLAYER, self._diagram, area.size, look)
        screen.blit(self._picture.surface, area)

    def _buttons(self) -> Widget:
        session = self._session
        buttons = [
            Button("Play on", name="play_on", action=self.close),
            Button("Campaign", name="more_scenarios", action=self._choose),
        ]
        if self._again:
            again = partial(load, session, self._again)
            buttons.append(Button("Try again", name="try_again", action=again))
        if self._next and self._scenario.stars:
            onward = partial(load, session, self._next)
            buttons.append(Button("Next scenario", name="next_scenario", action=onward))
        buttons[-1].colour = theme.PRIMARY
        return Row([buttons[0], Widget(grow=True), *buttons[1:]])

    def _choose(self) -> None:
        self.close()
        self._session.desktop.open(CampaignWindow(self._session))


def _shortfall(world: World, scenario: Scenario) -> str:
    """What stood between the player and one more star."""
    stars = scenario.stars
    if stars == MOST_STARS or world.companies.bankrupt[PLAYER]:
        return ""
    aim = ("A win", "A second star", "A third star")[stars]
    if scenario.is_race and stars:
        return f"{aim} needed a win within {months_text(scenario.race_months[stars])}."
    weakest = [goal_title(world, g) for g in scenario.goals if stars_for(world, g) <= stars]
    return f"{aim} needed better in: {'; '.join(weakest)}." * bool(weakest)


def _months_at_first(scenario: Scenario) -> range:
    first = scenario.first_month
    if scenario.at_first.lines and first < _MONTHS_TO_SETTLE + _MONTHS_BEFORE:
        # Lines that opened with the map have no past that shows what they carry.
        start = max(first, _MONTHS_TO_SETTLE)
        if start + _MONTHS_BEFORE <= (scenario.ended or 0):
            return range(start, start + _MONTHS_BEFORE)
    # A map with no past of its own is compared with the scenario's first month.
    return range(max(first - _MONTHS_BEFORE, 0), first) or range(1)


def _changes(world: World, scenario: Scenario) -> list[tuple[str, str, str]]:
    """Captions, with a figure from before and one from after."""
    before = _months_at_first(scenario)
    after = months_judged(world, max(scenario.goals, key=lambda goal: goal.over))
    periods = [performance_of(world, months, 0, PLAYER)._asdict() for months in (before, after)]
    if not scenario.at_first.lines:
        periods[0] |= {"wait_seconds": None, "kmh": None}
    rows = []
    for field, (caption, unit, rounded) in _TRAVEL.items():
        old, new = (
            "\N{EN DASH}" if each[field] is None else f"{rounded(each[field])}{unit}"
            for each in periods
        )
        rows.append((caption, old, new))
    had, has = asdict(scenario.at_first), asdict(inventory_of(world))
    for field, caption in _BUILT.items():
        # A scenario from an earlier release did not count its people.
        if (had[field] or has[field]) and (had[field] or field != "population"):
            rows.append((caption, f"{had[field]:,}", f"{has[field]:,}"))
    return rows


def _change_row(caption: str, before: str, after: str, ink: theme.Colour | None = None) -> Widget:
    return Row(
        [
            Label(caption, ink or theme.QUIET, grow=True),
            Label(before, ink or theme.QUIET, centred=True, width=_COLUMN),
            Label(after, ink or theme.TEXT, centred=True, width=_COLUMN),
        ],
        gap=2,
    )
