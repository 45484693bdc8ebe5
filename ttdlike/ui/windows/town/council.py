"""A town's council: how it rates the company and why, what it consents to, and its contracts."""

import math
from functools import partial
from typing import NamedTuple

import pygame

from ttdlike.content.contracts import Stage
from ttdlike.language import tr, tr_count, translatable
from ttdlike.sim.economy import council
from ttdlike.sim.economy.council import Concern, Deed, Opinion
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import labelled
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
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


class _Words(NamedTuple):
    caption: str  # names the figure `n`
    advice: str  # on how to do better
    limit: int = 0  # which the advice may name


_CONCERNS = {
    Concern.RIDERS: _Words(
        translatable("You carry {n:.0f}% of trips"), translatable("Carry more of the town's trips")
    ),
    Concern.CROWDS: _Words(
        translatable("Riders a month: {n:,.0f}"),
        translatable("In a city, each {limit} earn a point, if that beats your share's points"),
        council.RIDERS_A_POINT,
    ),
    Concern.GIVING_UP: _Words(
        translatable("{n:.0f}% of trips are given up"),
        translatable("The council minds more than {limit}%"),
        council.TOLERATED_GIVING_UP_PERCENT,
    ),
    Concern.WAITING: _Words(
        translatable("Riders wait {n:.0f} s"),
        translatable("Under {limit} s pleases it. Run more vehicles, evenly spaced"),
        council.FAIR_WAIT_SECONDS,
    ),
    Concern.FUMES: _Words(
        translatable("Fumes: {n:,.0f}"),
        translatable("Diesel counts most in the centre. Wire, batteries and trams give off none"),
    ),
    Concern.NOISE: _Words(
        translatable("Noise: {n:,.0f}"), translatable("Trolleybuses are the quietest")
    ),
    Concern.DEMOLITION: _Words(
        translatable("Buildings demolished: {n:.0f}"), translatable("It forgets after a day")
    ),
    Concern.CONTRACTS_MET: _Words(
        translatable("Contracts met: {n:.0f}"), translatable("They count for two days")
    ),
    Concern.CONTRACTS_FAILED: _Words(
        translatable("Contracts failed: {n:.0f}"), translatable("They count for two days")
    ),
}


class CouncilWindow(Window):
    home = (0.0, 0.25)

    def __init__(self, session: Session, town: int = 0) -> None:
        self._session, world = session, session.world
        middle = session.tile_in_the_middle() or (0, 0)
        self.town = town or nearest_town(world, middle)

    def content(self) -> Widget:
        if not self.town:
            self.title = tr("Council")
            return Label(tr("This map has no towns."))
        self.title = tr("Council of {town}", town=self._session.world.towns.title(self.town))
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
            labelled(
                tr("Your rating"),
                Label(tr("{rating} of 100", rating=rating), colour, theme.LARGE, name="rating"),
            ),
            _points(tr("Every company starts at"), str(council.NEWCOMER), theme.QUIET),
        ]
        for concern, (figure, points) in opinions.items():
            if concern is Concern.CROWDS and not points:
                continue
            caption, advice, limit = _CONCERNS[concern]
            text, hint = tr(caption, n=figure), tr(advice, limit=limit)
            if concern is Concern.WAITING and not figure:
                text = tr("Nobody has waited yet")
            ink = theme.GOOD if points > 0 else theme.BAD if points else theme.QUIET
            rows.append(_points(text, f"{points:+}" if points else "0", ink, hint))
        rows += [Label(tr("Over the last day"), theme.QUIET, theme.SMALL), heading(tr("Consent"))]
        for deed, name in _deeds().items():
            needed = council.rating_needed(world, deed)
            answer = tr("Yes") if rating >= needed else tr("From {rating}", rating=needed)
            hint = tr("It takes a rating of {rating}", rating=needed)
            rows.append(_points(name, answer, theme.GOOD if rating >= needed else theme.BAD, hint))
        rows += _way_to_consent(world, opinions)
        league = partial(self._session.desktop.open, LeagueWindow(self._session))
        rows.append(Button(tr("League table"), name="open_league", compact=True, action=league))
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
            tr("Next council: {town}", town=world.towns.title(other)),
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
        none = tr(
            "None yet. The council meets every few months, and offers one for what the town lacks."
        )
        cards = self.page_of(self._listed(), make, _CARDS_IN_SIGHT)
        return [
            heading(tr("Contracts")),
            *(cards or [Label(none, theme.QUIET, wrap=_CONTRACTS_WIDTH)]),
        ]


def _way_to_consent(world: World, opinions: dict[Concern, Opinion]) -> list[Widget]:
    """What would earn the next consent: any one of these would do."""
    rating = council.rating_from(opinions)
    if not (ahead := [n for deed in Deed if (n := council.rating_needed(world, deed)) > rating]):
        return []
    short, ways = min(ahead) - rating, []
    points = opinions[Concern.RIDERS].points + opinions[Concern.CROWDS].points + short
    if points <= council.MOST_FOR_RIDERS:
        percent = math.ceil(points / council.POINTS_A_PERCENT)
        ways.append(tr("Carry {percent}% of trips", percent=percent))
    if opinions[Concern.CONTRACTS_MET].points + short <= council.MOST_FOR_CONTRACTS:
        count = math.ceil(short / council.CONTRACT_POINTS)
        ways.append(tr_count("Meet {count} contract", "Meet {count} contracts", count))
    aim = min(ahead)
    caption = (
        tr("To reach {rating}, do either:", rating=aim)
        if ways[1:]
        else tr("To reach {rating}:", rating=aim)
    )
    steps = (f"\N{BULLET} {way}" for way in ways or [tr("Mend what costs you points above")])
    text = "\n".join([caption, *steps])
    return [Label(text, theme.ACTIVE, theme.SMALL, _RATING_WIDTH, name="way_to_consent")]


def _deeds() -> dict[Deed, str]:
    return {
        Deed.BUS_LANE: tr("Bus lanes"),
        Deed.DEMOLITION: tr_count(
            "Over {count} demolition a year",
            "Over {count} demolitions a year",
            council.FREE_DEMOLITIONS,
        ),
        Deed.TRANSIT_ONLY: tr("Transit-only streets"),
    }


def _points(caption: str, value: str, colour: theme.Colour, hint: str = "") -> Widget:
    label = Label(caption, size=theme.SMALL, grow=True, tooltip=hint)
    return Row([label, cell(value, 64, colour, hint)])
