"""The end of a scenario: the verdict, and what the player built and changed."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import asdict

from ttdlike.content.scenarios import MOST_STARS, Scenario
from ttdlike.language import number, tr, tr_count, translatable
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
from ttdlike.ui.windows.scenarios.goal_wording import goal_title, scenario_title
from ttdlike.ui.windows.scenarios.stars import Stars
from ttdlike.ui.windows.transit.line_panels.cells import seconds_text
from ttdlike.world.clock import today
from ttdlike.world.lookup import trips_by_month
from ttdlike.world.world import PLAYER, World

_PICTURE = 640, 350
_COLUMN, _STORY_WIDTH = 62, 950
_MONTHS_BEFORE = 3
_MONTHS_TO_SETTLE = 3  # for new lines to leave the depot and bring their first riders in
_MONTHS_CHARTED = 120
_BUILT = {
    "lines": translatable("Lines"),
    "stops": translatable("Stops"),
    "vehicles": translatable("Vehicles"),
    "wired_tiles": translatable("Tiles of wire"),
    "substations": translatable("Substations"),
    "priority_tiles": translatable("Tiles kept from cars"),
    "priority_signals": translatable("Signals with priority"),
    "population": translatable("People"),
}
# Each is rounded the unflattering way, so that it cannot seem to reach a goal.
_TRAVEL: dict[str, tuple[str, Callable[[int], str], Callable[[float], int]]] = {
    "transit_percent": (translatable("Trips by public transport"), "{}%".format, math.floor),
    "car_percent": (translatable("Trips by car"), "{}%".format, math.ceil),
    "given_up_percent": (translatable("Trips given up"), "{}%".format, math.ceil),
    "wait_seconds": (translatable("Wait at your stops"), seconds_text, math.ceil),
    "kmh": (translatable("Speed, km/h"), str, math.floor),
}
# By the stars that were earned.
_NEEDED_BETTER = (
    translatable("A win needed better in: {goals}."),
    translatable("A second star needed better in: {goals}."),
    translatable("A third star needed better in: {goals}."),
)


class Ending(Dialog):
    def __init__(self, session: Session) -> None:
        world, scenario = session.world, session.world.scenario
        assert scenario is not None
        self._session, self._scenario, self.title = session, scenario, scenario_title(scenario)
        self._again, self._next = place_in_campaign(world)
        self._changes = _changes(world, scenario)
        self._diagram = diagram_of(world, PLAYER)
        self._picture: DiagramPicture | None = None
        self._shows_network = False
        session.edited = True
        session.messages.cues.append("fanfare" if scenario.stars else "refusal")

    def content(self) -> Widget:
        figures = [_change_row(*row) for row in self._changes]
        heading = _change_row(tr("What changed"), tr("At first"), tr("Now"), theme.ACTIVE)
        halves: list[Widget] = [self._exhibit(), Column([heading, *figures], gap=7, width=300)]
        rows = [self._verdict(), *self._story(), Row(halves, gap=14), self._buttons()]
        return Column(rows, gap=8)

    def _story(self) -> list[Widget]:
        scenario = self._scenario
        text = " ".join(tr(scenario.if_won if scenario.stars else scenario.if_lost).split())
        size = theme.SMALL if self.rows_given_up else theme.NORMAL
        return [Label(text, size=size, wrap=_STORY_WIDTH, name="story")] if text else []

    def _verdict(self) -> Widget:
        world, scenario = self._session.world, self._scenario
        text = tr("You have won!") if scenario.stars else tr("The town has given up on you.")
        if world.companies.bankrupt[PLAYER] and not scenario.stars:
            text = tr("The bank has closed your company.")
        colour = theme.GOOD if scenario.stars else theme.BAD
        parts: list[Widget] = [
            Stars(scenario.stars, side=40, name="stars"),
            Label(text, colour, theme.LARGE, name="verdict"),
        ]
        note = tr_count(
            "After {count} month.", "After {count} months.", months_taken(world, scenario)
        )
        if (best := self._session.host.records.best(scenario, world.setup.seed)) > scenario.stars:
            note += " " + tr("Your best is {stars} of 3 stars.", stars=best)
        parts.append(Label(note, theme.QUIET, grow=True))
        for text, name, network in (
            (tr("Results"), "results", False),
            (tr("Network"), "network", True),
        ):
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
        key = Row([Label(tr("Trips each month"), theme.QUIET, theme.SMALL, grow=True)])
        key.children.append(legend([tr(way) for way in wording.WAYS], wording.WAY_COLOURS))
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
            Button(tr("Play on"), name="play_on", action=self.close),
            Button(tr("Campaign"), name="more_scenarios", action=self._choose),
        ]
        if self._again:
            again = partial(load, session, self._again)
            buttons.append(Button(tr("Try again"), name="try_again", action=again))
        if self._next and self._scenario.stars:
            onward = partial(load, session, self._next)
            buttons.append(Button(tr("Next scenario"), name="next_scenario", action=onward))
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
    if scenario.is_race and stars == 1:
        return tr_count(
            "A second star needed a win within {count} month.",
            "A second star needed a win within {count} months.",
            scenario.race_months[1],
        )
    if scenario.is_race and stars == 2:
        return tr_count(
            "A third star needed a win within {count} month.",
            "A third star needed a win within {count} months.",
            scenario.race_months[2],
        )
    weakest = [goal_title(world, g) for g in scenario.goals if stars_for(world, g) <= stars]
    return tr(_NEEDED_BETTER[stars], goals="; ".join(weakest)) if weakest else ""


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
    for field, (caption, show, rounded) in _TRAVEL.items():
        old, new = (
            "\N{EN DASH}" if each[field] is None else show(rounded(each[field])) for each in periods
        )
        rows.append((tr(caption), old, new))
    had, has = asdict(scenario.at_first), asdict(inventory_of(world))
    for field, caption in _BUILT.items():
        # A scenario from an earlier release did not count its people.
        if (had[field] or has[field]) and (had[field] or field != "population"):
            rows.append((tr(caption), number(had[field]), number(has[field])))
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
