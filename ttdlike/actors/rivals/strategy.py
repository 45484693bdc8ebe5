"""What a rival decides each month: its fleets, fares, levers, contracts, new lines and loan."""

import numpy as np

from ttdlike.actors.prospecting import Prospect, best_prospect
from ttdlike.actors.rivals.contractor import Contractor
from ttdlike.arrays import Ints
from ttdlike.commands.company.accept_contract import AcceptContract
from ttdlike.commands.company.set_fares import SetFares
from ttdlike.commands.company.set_loan import SetLoan
from ttdlike.commands.transit.lines import CloseLine, SetVehicles
from ttdlike.commands.transit.set_line import Service, SetLine
from ttdlike.content.contracts import Need, Stage
from ttdlike.content.models import Kind
from ttdlike.content.prices import LOAN_STEP
from ttdlike.content.travel import Way
from ttdlike.geometry.edges import Tile
from ttdlike.language import mid_sentence, tr, translatable
from ttdlike.queries.lost_time import bottlenecks
from ttdlike.queries.travel.demand import unserved_trips
from ttdlike.sim.economy.finances import operating_profit
from ttdlike.sim.economy.performance import last_day
from ttdlike.sim.lines.circuits import circuit_of
from ttdlike.sim.lines.problems import Problem
from ttdlike.sim.lines.service import room_on
from ttdlike.sim.roads.segments import lane_and_shape
from ttdlike.sim.transit.stops import waiting_at_stops
from ttdlike.world.clock import EVENING, MONTH_SECONDS, in_a_usual_day, month_number
from ttdlike.world.contract_sites import are_within
from ttdlike.world.events import News
from ttdlike.world.lookup import lines_of
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

# The player has the town to themselves for a while, and one rival opens a line at a time.
_HEAD_START_MONTHS, _MONTHS_BETWEEN_LINES = 3, 8
_FEWEST_TRIPS, _FEWEST_TO_POACH = 120, 400
_TRIPS_PER_VEHICLE, _TILES_APART, _MOST_TO_START_WITH = 130, 10, 5
_PRICE_OF_A_LINE, _RESERVE = 45_000, 5_000
_QUEUE_PER_STOP, _MONTHS_BETWEEN_PURCHASES = 12, 3
_NIGHT_SERVICE_PERCENT, _BAD_SAG_VOLTS = 40, 150

_MONTHS_BETWEEN_REVIEWS = 4  # of fares, and of lost time
_FARE_UNOPPOSED, _UNDERCUT, _LOWEST_FARE = 120, 20, 60
_SAME_CORRIDOR_TILES = 3
_SECONDS_WORTH_A_LEVER, _PLACES_TRIED = 60, 3

_MONTHS_BEFORE_BIDDING = 5  # the player has the first refusal
_SITE_NEEDS = Need.SCHOOL, Need.WORKS, Need.ESTATE
_OPENED = {
    "trolleybus": translatable("{company} has opened a trolleybus line from {first} to {last}."),
    "bus": translatable("{company} has opened a bus line from {first} to {last}."),
}


def take_turn(world: World, company: int) -> set[Tile]:
    """Returns the tiles that changed."""
    rival = _Rival(world, company)
    if not world.companies.bankrupt[company]:
        for line in lines_of(world, company):
            rival.manage(line)
        if rival.month % _MONTHS_BETWEEN_REVIEWS == 1:
            rival.set_fares()
            rival.fight_traffic()
        elif rival.month % _MONTHS_BETWEEN_REVIEWS == 2:
            rival.bid()
        elif rival.month >= 0 and rival.month % _MONTHS_BETWEEN_LINES == 0:
            rival.expand()
        rival.adjust_loan()
    return rival.contractor.changed


class _Rival:
    def __init__(self, world: World, company: int) -> None:
        self._world, self._company = world, company
        self.contractor = Contractor(world, company)
        self._do = self.contractor.do
        self.month = month_number(world) - _HEAD_START_MONTHS - 2 * world.rivals.index(company)

    def manage(self, line: int) -> None:
        world, lines, month = self._world, self._world.lines, month_number(self._world)
        fleet, stops = len(world.vehicles.of_line(line)), lines.stop_list(line)
        found, age = circuit_of(world, line), month - lines.opened.item(line)
        # Each is judged as an evening rush ends, since a year with a night in it says little.
        is_judged = age >= 12 and in_a_usual_day(world, month * MONTH_SECONDS) == EVENING
        if isinstance(found, Problem):
            if not self.contractor.mend(line):
                self._do(CloseLine(line))
        elif is_judged and lines.profits[line].sum() < 0:
            self._do(SetVehicles(line, fleet // 2) if fleet > 1 else CloseLine(line))
        elif age % _MONTHS_BETWEEN_REVIEWS == 0 and (weak := self._starved_at(line)):
            self.contractor.feed([hop.lane.tile for hop in found.loop], weak)
        elif (
            (age + 1) % _MONTHS_BETWEEN_PURCHASES == 0
            and waiting_at_stops(world)[stops].sum() > _QUEUE_PER_STOP * len(stops)
            and lines.profits[line].sum() > 0
            and fleet < room_on(world, found, line)
        ):
            self._do(SetVehicles(line, fleet + 1))

    def set_fares(self) -> None:
        """Undercut whoever runs along the same streets, for as long as that can be borne."""
        world, fares = self._world, self._world.companies.fare_percent
        percent, before = _FARE_UNOPPOSED, fares.item(self._company)
        if (others := self._competitors()) and (self._is_profitable or self._money > _RESERVE * 4):
            percent = min(max(int(fares[others].min()) - _UNDERCUT, _LOWEST_FARE), percent)
        if percent != before and self._do(SetFares(percent)) and percent < before:
            world.report(
                News(
                    tr(
                        "{company} has cut its fares to {percent}% of the usual.",
                        company=self._name,
                        percent=percent,
                    )
                )
            )

    def fight_traffic(self) -> None:
        for place in bottlenecks(self._world, self._company, _PLACES_TRIED):
            is_worth_it = place.seconds >= _SECONDS_WORTH_A_LEVER and not place.stop
            if is_worth_it and self.contractor.relieve(place, self._money // 4):
                return

    def bid(self) -> None:
        """Take a contract that nobody has, if one new line would carry half of those let down."""
        world, contracts = self._world, self._world.contracts
        for contract in contracts.at_stage(Stage.OFFERED):
            on_offer = month_number(world) - contracts.since.item(contract)
            if on_offer < _MONTHS_BEFORE_BIDDING or contracts.need[contract] not in _SITE_NEEDS:
                continue
            site = contracts.place.item(contract), contracts.brief(contract).radius
            trips = unserved_trips(world)
            trips = trips[are_within(world, trips, *site).any(1)]
            prospect, bid = best_prospect(world, self._company, trips), AcceptContract(contract)
            if not prospect or 2 * prospect.trips < contracts.found[contract]:
                continue
            if self._can_afford_a_line() and self._do(bid):
                title = mid_sentence(tr(contracts.brief(contract).title))
                text = tr(
                    "{company} has taken the council's contract: {title}.",
                    company=self._name,
                    title=title,
                )
                world.report(News(text, tile=world.tile_at(site[0])))
                self._open(prospect)
                return

    def expand(self) -> None:
        """Go where people are let down or, if nobody is, after another company's riders."""
        world = self._world
        prospect = best_prospect(world, self._company, unserved_trips(world))
        if not prospect or prospect.trips < _FEWEST_TRIPS:
            prospect = best_prospect(world, self._company, self._trips_of_others())
            prospect = prospect if prospect and prospect.trips >= _FEWEST_TO_POACH else None
        if prospect and self._can_afford_a_line():
            self._open(prospect)

    def adjust_loan(self) -> None:
        if self._money < _RESERVE:
            self._do(SetLoan(self._loan + LOAN_STEP))
        elif self._loan and self._money > _RESERVE + LOAN_STEP:
            self._do(SetLoan(self._loan - LOAN_STEP))

    @property
    def _name(self) -> str:
        return self._world.companies.title(self._company)

    @property
    def _money(self) -> int:
        return int(self._world.companies.money[self._company])

    @property
    def _loan(self) -> int:
        return int(self._world.companies.loan[self._company])

    @property
    def _is_profitable(self) -> bool:
        return operating_profit(self._world, self._company, last_day(self._world)) > 0

    def _can_afford_a_line(self) -> bool:
        """A company that is making money borrows what it lacks."""
        if (lacking := _PRICE_OF_A_LINE - self._money) > 0 and self._is_profitable:
            self._do(SetLoan(self._loan + lacking + -lacking % LOAN_STEP))
        return self._money >= _PRICE_OF_A_LINE

    def _open(self, prospect: Prospect) -> None:
        kinds: tuple[Kind, ...] = ("trolleybus", "bus")
        fleet = 1 + max(prospect.trips // _TRIPS_PER_VEHICLE, len(prospect.route) // _TILES_APART)
        fleet = min(fleet, _MOST_TO_START_WITH)
        # Rivals with odd numbers run only buses. The others try a trolleybus line first.
        for kind in kinds[self._company % 2 :]:
            if line := self.contractor.open_line(prospect, kind, fleet):
                self._do(SetLine(line, service=Service(night=_NIGHT_SERVICE_PERCENT)))
                first, *_, last = map(self._world.stops.title, self._world.lines.stop_list(line))
                text = tr(_OPENED[kind], company=self._name, first=first, last=last)
                self._world.report(News(text, tile=prospect.stops[0]))
                return

    def _starved_at(self, line: int) -> Tile | None:
        """Where a line's voltage is lowest, if it is too low for most of its vehicles."""
        vehicles = self._world.vehicles
        ids = np.intersect1d(vehicles.of_line(line), vehicles.on_road())
        if 2 * np.count_nonzero(vehicles.sag[ids] > _BAD_SAG_VOLTS) <= len(ids):
            return None
        row = vehicles.path.item(ids[vehicles.sag[ids].argmax()], REAR)
        return lane_and_shape(self._world, row)[0].tile

    def _stops_of(self, company: int) -> Ints:
        points = self._world.lines.stops[self._world.lines.owner == company]
        return np.unique(points[points > 0])

    def _competitors(self) -> list[int]:
        """The companies that have stops beside a third of this one's."""
        stops, ours, found = self._world.stops, self._stops_of(self._company), []
        for other in sorted(set(self._world.lines.owner.tolist()) - {0, self._company}):
            theirs = self._stops_of(other)
            apart = abs(stops.x[ours, None] - stops.x[theirs])
            apart += abs(stops.y[ours, None] - stops.y[theirs])
            if 3 * (apart <= _SAME_CORRIDOR_TILES).any(1).sum() >= max(len(ours), 1):
                found.append(other)
        return found

    def _trips_of_others(self) -> Ints:
        """The ends of the latest journeys that began at stops which it does not serve."""
        citizens = self._world.citizens
        ids = np.flatnonzero(citizens.way == Way.TRANSIT.value)
        ids = ids[~np.isin(citizens.legs[ids, 0], self._stops_of(self._company))]
        return np.stack([citizens.origin[ids], citizens.goal[ids]], 1)
