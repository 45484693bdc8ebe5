"""Three ways to play a whole game with real money. Each player acts once a month."""

from tests.plain_player import TILES_PER_BUS, TILES_PER_STOP, grid_streets
from tests.support import do, road_types, wait
from ttdlike.actors.prospecting import Prospect, best_prospect
from ttdlike.actors.rivals.contractor import Contractor
from ttdlike.commands import catalogue as c
from ttdlike.commands.command import Plan
from ttdlike.commands.transit.set_line import Service
from ttdlike.content.contracts import Need, Stage
from ttdlike.content.prices import LOAN_STEP
from ttdlike.queries.travel.demand import commutes, trips_served, unserved_trips
from ttdlike.world.clock import MONTH_SECONDS, month_number
from ttdlike.world.contract_sites import are_within
from ttdlike.world.world import PLAYER, Setup
from ttdlike.worldgen.generate import Landscape, generate


def new_game(seed, difficulty):
    setup = Setup(96, seed, power=True, responsive=True, difficulty=difficulty)
    return generate(setup, Landscape(hills=1, towns=1, population=3_000), road_types())


def play(player, months):
    for _ in range(months):
        if not player.world.companies.bankrupt[PLAYER]:
            player.act()
        wait(player.world, MONTH_SECONDS)
    return player.world


class Player:
    def __init__(self, world):
        self.world, self.contractor = world, Contractor(world, PLAYER)
        self.planned = [self._prospect(street) for street in grid_streets(world)]

    @property
    def money(self):
        return self.world.companies.money.item(PLAYER)

    @property
    def loan(self):
        return self.world.companies.loan.item(PLAYER)

    def borrow_everything(self):
        self.contractor.do(c.SetLoan(self.world.setup.terms.largest_loan))

    def repay(self, keeping):
        spare = max(self.money - keeping, 0) // LOAN_STEP * LOAN_STEP
        do(self.world, c.SetLoan(max(self.loan - spare, 0)))

    def _prospect(self, street):
        stops, due = [], 0
        for position, tile in enumerate(street):
            if position >= due and isinstance(c.BuildStop(tile).plan(self.world), Plan):
                stops.append(tile)
                due = min(position + TILES_PER_STOP, max(len(street) - 3, position + 3))
        return Prospect(trips_served(self.world, commutes(self.world), stops), stops, street)


class PlainPlayer(Player):
    """Builds the diesel grid of `plain_player` at once, and then only pays back the loan."""

    tiles_per_bus = TILES_PER_BUS

    def act(self):
        if self.planned:
            self.borrow_everything()
        while self.planned:
            prospect = self.planned.pop(0)
            fleet = max(2, round(2 * len(prospect.route) / self.tiles_per_bus))
            self.contractor.open_line(prospect, "bus", fleet)
        self.repay(keeping=5_000)


class CarelessPlayer(PlainPlayer):
    """Spends all that the bank will lend, on twice as many buses."""

    tiles_per_bus = TILES_PER_BUS / 2


class CarefulPlayer(Player):
    """Wires the best streets first, runs no more than is needed, and takes contracts."""

    def __init__(self, world):
        super().__init__(world)
        self.planned.sort(reverse=True)
        del self.planned[4:]
        do(world, c.SetFares(130))

    def act(self):
        if self.planned and month_number(self.world) % 2 == 0:
            self._open(self.planned.pop(0))
        for contract in self.world.contracts.at_stage(Stage.OFFERED) if not self.planned else ():
            self._consider(contract)
        self.repay(keeping=5_000)

    def _consider(self, contract):
        """Take a contract, and open a line for it, if that would carry half of those let down."""
        world, contracts = self.world, self.world.contracts
        if contracts.need[contract] not in (Need.SCHOOL, Need.WORKS, Need.ESTATE):
            return
        site, trips = (
            (contracts.place[contract], contracts.brief(contract).radius),
            unserved_trips(world),
        )
        prospect = best_prospect(world, PLAYER, trips[are_within(world, trips, *site).any(1)])
        is_worth_it = prospect and 2 * prospect.trips >= contracts.found[contract]
        if is_worth_it and self.contractor.do(c.AcceptContract(contract)):
            self._open(prospect)

    def _open(self, prospect):
        self.borrow_everything()
        fleet = max(2, round(len(prospect.route) / 8))
        if line := self.contractor.open_line(prospect, "trolleybus", fleet):
            do(self.world, c.SetLine(line, service=Service(night=30)))
            self.contractor.feed(prospect.route, prospect.route[len(prospect.route) // 2])
