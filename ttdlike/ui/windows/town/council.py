"""A town's council: how it rates the company and why, what it consents to, and its contracts."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from ttdlike.content.contracts import Stage
from ttdlike.sim.economy import council
from ttdlike.sim.economy.council import Concern, Deed, Opinion
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget, labelled
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.company.league import LeagueWindow
from ttdlike.ui.windows.details import heading
from ttdlike.ui.windows.town.contract_cards import card, outline_site
from ttdlike.ui.windows.transit.line_panels.cells import cell
from ttdlike.world.lookup import largest_town, nearest_town
from ttdlike.world.world import World

_RATING_WIDTH, _CONTRACTS_WIDTH, _CARDS_IN_SIGHT = 300, 330, 2
_ORDER = Stage.OFFERED, Stage.ACCEPTED, Stage.MET, Stage.FAILED

# Each concern's caption for a figure, and how to do better.
_CONCERNS: dict[Concern, tuple[Callable[[float], str], str]] = {
    Concern.RIDERS: (lambda n: f"You carry {n:.0f}% of trips", "Carry more of the town's trips"),
    Concern.CROWDS: (
        lambda n: f"That is {n:,.0f} riders a month",
        f"In a city, each {council.RIDERS_A_POINT} earn a point, if that beats your share's points",
    ),
    Concern.GIVING_UP: (
        lambda n: f"{n:.0f}% of trips are given up",
        f"The council minds more than {council.TOLERATED_GIVING_UP_PERCENT}%",
    ),
    Concern.WAITING: (
        lambda n: f"Riders wait {n:.0f} s" if n else "Nobody has waited yet",
        f"Under {council.FAIR_WAIT_SECONDS} s pleases it. Run more vehicles, evenly spaced",
    ),
    Concern.FUMES: (
        lambda n: f"Fumes: {n:,.0f}",
        "Diesel counts most in the centre. Wire, batteries and trams give off none",
    ),
    Concern.NOISE: (lambda n: f"Noise: {n:,.0f}", "Trolleybuses are the quietest"),
    Concern.DEMOLITION: (lambda n: f"Buildings demolished: {n:.0f}", "It forgets after a day"),
    Concern.CONTRACTS_MET: (lambda n: f"Contracts met: {n:.0f}", "They count for two days"),
    Concern.CONTRACTS_FAILED: (lambda n: f"Contracts failed: {n:.0f}", "They count for two days"),
}
_DEEDS = {
    Deed.BUS_LANE: "Bus lanes",
    Deed.DEMOLITION: f"Over {council.FREE_DEMOLITIONS} demolitions a year",
    Deed.TRANSIT_ONLY: "Transit-only streets",
}


class CouncilWindow(Window):
    home = (0.0, 0.25)

    def __init__(self, session: Session, town: int = 0) -> None:
        self._session, world = session, session.world
        middle = session.tile_in_the_middle() or (0, 0)
        self.town = town or nearest_town(world, middle)

    def content(self) -> Widget:
        if not self.town:
            self.title = "Council"
            return Label("This map has no towns.")
        self.title = f"Council of {self._session.world.towns.title(self.town)}"
        rating = Column(self._rating(), gap=3, width=_RATING_WIDTH)
        return Row([rating, Column(self._contracts(), gap=4, width=_CONTRACTS_WIDTH)], gap=14)

    def mark(self, screen: pygame.Surface) -> None:
        contracts = self._session.world.contracts
        for contract in self._listed():
            if contracts.stage[contract] in (Stage.OFFERED, Stage.ACCEPTED):
                outline_site(screen, self._session, contract)

    def _rating(self) -> list[Widget]:
        world, company = self._session.world, self._session.company
        opinions = council.opinions(world, self.town, company)
        rating = council.rating_from(opinions)
        colour = theme.GOOD if rating >= council.NEWCOMER else theme.BAD
        rows: list[Widget] = [
            labelled("Your rating", Label(f"{rating} of 100", colour, theme.LARGE, name="rating")),
            _points("Every company starts at", str(council.NEWCOMER), theme.QUIET),
        ]
        for concern, (figure, points) in opinions.items():
            if concern is Concern.CROWDS and not points:
                continue
            caption, advice = _CONCERNS[concern]
            ink = theme.GOOD if points > 0 else theme.BAD if points else theme.QUIET
            rows.append(_points(caption(figure), f"{points:+}" if points else "0", ink, advice))
        rows += [Label("Over the last day", theme.QUIET, theme.SMALL), heading("Consent")]
        for deed, name in _DEEDS.items():
            needed = council.rating_needed(world, deed)
            answer, ink = ("Yes", theme.GOOD) if rating >= needed else (f"From {needed}", theme.BAD)
            rows.append(_points(name, answer, ink, f"It takes a rating of {needed}"))
        rows += _way_to_consent(world, opinions)
        league = partial(self._session.desktop.open, LeagueWindow(self._session))
        rows.append(Button("League table", name="open_league", compact=True, action=league))
        return rows + self._other_towns()

    def _other_towns(self) -> list[Widget]:
        world, contracts = self._session.world, self._session.world.contracts
        open_ones = [*contracts.at_stage(Stage.ACCEPTED), *contracts.at_stage(Stage.OFFERED)]
        largest = largest_town(world)
        towns = sorted({self.town, largest, *contracts.town[open_ones].tolist()} - {0})
        if len(towns) < 2:
            return []
        other = towns[(towns.index(self.town) + 1) % len(towns)]
        text, action = (
            f"Next council: {world.towns.title(other)}",
            partial(setattr, self, "town", other),
        )
        return [Button(text, name="next_council", compact=True, action=action)]

    def _listed(self) -> list[int]:
        contracts, company = self._session.world.contracts, self._session.company
        return [
            contract
            for stage in _ORDER
            for contract in reversed(contracts.at_stage(stage))
            if contracts.town[contract] == self.town
            and (stage <= Stage.ACCEPTED or contracts.company[contract] == company)
        ]

    def _contracts(self) -> list[Widget]:
        make = partial(card, self._session, width=_CONTRACTS_WIDTH - 34)
        none = (
            "None yet. The council meets every few months, and offers one for what the town lacks."
        )
        cards = self.page_of(self._listed(), make, _CARDS_IN_SIGHT)
        return [heading("Contracts"), *(cards or [Label(none, theme.QUIET, wrap=_CONTRACTS_WIDTH)])]


def _way_to_consent(world: World, opinions: dict[Concern, Opinion]) -> list[Widget]:
    """What would earn the next consent: any one of these would do."""
    rating = council.rating_from(opinions)
    if not (ahead := [n for deed in Deed if (n := council.rating_needed(world, deed)) > rating]):
        return []
    short, ways = min(ahead) - rating, []
    points = opinions[Concern.RIDERS].points + opinions[Concern.CROWDS].points + short
    if points <= council.MOST_FOR_RIDERS:
        ways.append(f"carry {math.ceil(points / council.POINTS_A_PERCENT)}% of trips")
    if opinions[Concern.CONTRACTS_MET].points + short <= council.MOST_FOR_CONTRACTS:
        contracts = math.ceil(short / council.CONTRACT_POINTS)
        ways.append(f"meet {contracts} contract{'s' * (contracts > 1)}")
    how = ", or ".join(ways) or "mend what costs you points above"
    text = f"To reach {min(ahead)}: {how}."
    return [Label(text, theme.ACTIVE, theme.SMALL, _RATING_WIDTH, name="way_to_consent")]


def _points(caption: str, value: str, colour: theme.Colour, hint: str = "") -> Widget:
    label = Label(caption, size=theme.SMALL, grow=True, tooltip=hint)
    return Row([label, cell(value, 64, colour, hint)])
