"""Computer rivals. They see what a player sees, and act only through the players' commands."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from msgspec.structs import replace

from ttdlike.actors.prospecting import Prospect, best_prospect
from ttdlike.commands.command import Command, Plan
from ttdlike.commands.company.set_loan import SetLoan
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import CloseLine, CreateLine, SetVehicles
from ttdlike.commands.transit.substations import BuildSubstation
from ttdlike.commands.transit.wiring import WireLine
from ttdlike.content.models import Kind
from ttdlike.content.prices import LOAN_STEP
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.queries.travel.demand import unserved_trips
from ttdlike.sim.lines.circuits import Circuit, Problem, circuit_of, loop_of
from ttdlike.sim.lines.service import room_on
from ttdlike.sim.transit.stops import waiting_at_stops
from ttdlike.world.availability import models_on_sale, usual_model
from ttdlike.world.clock import month_number
from ttdlike.world.events import News
from ttdlike.world.lookup import lines_of, stops_by_tile
from ttdlike.world.world import World

# The player has the town to themselves for a while, and one rival opens a line at a time.
_HEAD_START_MONTHS, _MONTHS_BETWEEN_LINES = 3, 8
_FEWEST_TRIPS, _TRIPS_PER_VEHICLE, _MOST_TO_START_WITH = 120, 130, 3
_PRICE_OF_A_LINE, _RESERVE = 45_000, 5_000
_QUEUE_PER_STOP, _MONTHS_BETWEEN_PURCHASES = 15, 3
_SITES_TRIED = 20
_SUBSTATION_AMPS = 1_200


def take_turn(world: World, company: int) -> set[Tile]:
    """Let a rival manage its lines, expand and borrow. Returns the tiles that changed."""
    rival = _Rival(world, company)
    if not world.companies.bankrupt[company]:
        for line in lines_of(world, company):
            rival.manage(line)
        rival.expand()
        rival.adjust_loan()
    return rival.changed


class _Rival:
    def __init__(self, world: World, company: int) -> None:
        self._world, self._company = world, company
        self.changed: set[Tile] = set()

    def manage(self, line: int) -> None:
        world, lines, month = self._world, self._world.lines, month_number(self._world)
        fleet, stops = len(world.vehicles.of_line(line)), lines.stop_list(line)
        found, age = circuit_of(world, line), month - lines.opened.item(line)
        if isinstance(found, Problem):
            if not self._mend(line):
                self._do(CloseLine(line))
        elif age % 12 == 0 < age and lines.profits[line].sum() < 0:
            self._do(SetVehicles(line, fleet - 1) if fleet > 1 else CloseLine(line))
        elif (
            (age + 1) % _MONTHS_BETWEEN_PURCHASES == 0
            and waiting_at_stops(world)[stops].sum() > _QUEUE_PER_STOP * len(stops)
            and lines.profits[line].sum() > 0
            and fleet < room_on(world, found, line)
        ):
            self._do(SetVehicles(line, fleet + 1))

    def expand(self) -> None:
        world = self._world
        month = month_number(world) - _HEAD_START_MONTHS - 2 * world.rivals.index(self._company)
        if month < 0 or month % _MONTHS_BETWEEN_LINES or self._money < _PRICE_OF_A_LINE:
            return
        prospect = best_prospect(world, self._company, unserved_trips(world))
        if prospect and prospect.trips >= _FEWEST_TRIPS:
            kinds: tuple[Kind, ...] = ("trolleybus", "bus")
            # Rivals with odd numbers run only buses. The others try a trolleybus line first.
            any(self._open(prospect, kind) for kind in kinds[self._company % 2 :])

    def adjust_loan(self) -> None:
        loan = self._world.companies.loan.item(self._company)
        if self._money < _RESERVE:
            self._do(SetLoan(loan + LOAN_STEP))
        elif loan and self._money > _RESERVE + LOAN_STEP:
            self._do(SetLoan(loan - LOAN_STEP))

    @property
    def _money(self) -> int:
        return int(self._world.companies.money[self._company])

    def _open(self, prospect: Prospect, kind: Kind) -> bool:
        world = self._world
        for tile in prospect.stops:
            self._do(BuildStop(tile))
        stops = tuple(filter(None, map(world.cached(stops_by_tile).get, prospect.stops)))
        if not (plan := self._do(CreateLine(stops, kind, 0))) or not (line := plan.created):
            return False
        if isinstance(found := circuit_of(world, line), Problem) and found.needs_depot:
            label = world.models[usual_model(world, models_on_sale(world, kind))].road_type
            self._build_beside(prospect.route, partial(BuildDepot, type=label, demolish=True))
        self._mend(line)
        fleet = min(1 + prospect.trips // _TRIPS_PER_VEHICLE, _MOST_TO_START_WITH)
        if not isinstance(circuit_of(world, line), Circuit) or not self._do(
            SetVehicles(line, fleet)
        ):
            self._do(CloseLine(line))
            return False
        ends = " to ".join(world.stops.title(stop) for stop in (stops[0], stops[-1]))
        text = f"{world.companies.title(self._company)} has opened a {kind} line from {ends}."
        world.report(News(text, tile=prospect.stops[0]))
        return True

    def _mend(self, line: int) -> bool:
        self._do(WireLine(line))
        if isinstance(found := circuit_of(self._world, line), Problem) and found.needs_substation:
            route = [hop.lane.tile for hop in loop_of(self._world, line)]
            self._build_beside(
                route, partial(BuildSubstation, amps=_SUBSTATION_AMPS, demolish=True)
            )
        return isinstance(circuit_of(self._world, line), Circuit)

    def _build_beside(self, route: Sequence[Tile], build: Callable[[Tile], Command]) -> None:
        """Build on the cheapest site beside the first tiles of a route."""
        sites = (neighbour(*at) for at in product(route[:_SITES_TRIED], EDGES))
        plans = (replace(build(at), company=self._company).plan(self._world) for at in sites)
        if possible := [plan for plan in plans if isinstance(plan, Plan)]:
            self._apply(min(possible, key=lambda plan: plan.cost))

    def _do(self, command: Command) -> Plan | None:
        plan = replace(command, company=self._company).plan(self._world)
        return self._apply(plan) if isinstance(plan, Plan) else None

    def _apply(self, plan: Plan) -> Plan:
        plan.apply()
        self.changed.update(plan.tiles)
        return plan
