"""Follows accepted contracts, and pays or fines their companies."""

from ttdlike.content.contracts import (
    FUMES_MONTHS,
    LEAST_SERVICE_PERCENT,
    PENALTY_PERCENT,
    Need,
    Stage,
)
from ttdlike.content.prices import money_text
from ttdlike.language import tr, tr_count
from ttdlike.sim.economy.performance import SAMPLE_SECONDS
from ttdlike.world import tallying
from ttdlike.world.clock import (
    MONTH_SECONDS,
    Period,
    day_of,
    month_number,
    period_of_day,
)
from ttdlike.world.contract_sites import are_within
from ttdlike.world.events import News
from ttdlike.world.state.accounts import Heading
from ttdlike.world.state.tallies import Tally
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

_MONTHS_OF_WARNING = 10
_LEAST_METRES_IN_A_RUSH = 800  # about six vehicles through the jam


def penalty_for(world: World, contract: int) -> int:
    return int(world.contracts.reward.item(contract) * PENALTY_PERCENT // 100)


def months_allowed(world: World, contract: int) -> int:
    """From now. None outlasts a scenario, after which failing it would cost nothing."""
    months, scenario = int(world.contracts.months[contract]), world.scenario
    if scenario and not scenario.outcome:
        return min(months, scenario.last_month + 1 - month_number(world))
    return months


def months_left(world: World, contract: int) -> int:
    """To accept an offer, or to meet a contract."""
    contracts = world.contracts
    is_open = contracts.stage[contract] in (Stage.OFFERED, Stage.ACCEPTED)
    return int(contracts.until.item(contract) - month_number(world)) * is_open


def fumes_and_service(world: World, town: int, company: int) -> tuple[int, int]:
    """A company's fumes and its vehicles' seconds on the road, in a mean month of the last year."""
    months = range(max(month_number(world) - FUMES_MONTHS, 0), month_number(world))
    means = tallying.totals(world, months, town, company) // max(len(months), 1)
    return means.item(Tally.FUMES), means.item(Tally.VEHICLE_SECONDS)


def time_vehicles_in_jams(world: World) -> None:
    """Call this every `SAMPLE_SECONDS`."""
    contracts, vehicles, segments = world.contracts, world.vehicles, world.segments
    for contract in contracts.at_stage(Stage.ACCEPTED):
        if contracts.need[contract] == Need.JAM and period_of_day(world) == Period.RUSH:
            ids = vehicles.in_service()
            ours = world.lines.owner[vehicles.line[ids]] == contracts.company[contract]
            ids = ids[ours & (vehicles.dwell[ids] == 0)]
            rows = vehicles.path[ids, REAR]
            site = contracts.place.item(contract), contracts.brief(contract).radius
            ids = ids[are_within(world, segments.x[rows] * world.size + segments.y[rows], *site)]
            contracts.seconds[contract] += len(ids) * SAMPLE_SECONDS
            contracts.metres[contract] += vehicles.speed[ids].sum() * SAMPLE_SECONDS // 1000


def settle(world: World) -> None:
    """Call this as a month begins, before its books are closed."""
    contracts, month = world.contracts, month_number(world)
    for contract in contracts.at_stage(Stage.OFFERED):
        if month >= contracts.until[contract]:
            contracts.stage[contract] = Stage.LAPSED
    for contract in contracts.at_stage(Stage.ACCEPTED):
        company = contracts.company.item(contract)
        if _is_met(world, contract):
            _end(world, contract, Stage.MET, contracts.reward.item(contract))
        elif month >= contracts.until[contract] or world.companies.bankrupt[company]:
            _end(world, contract, Stage.FAILED, -penalty_for(world, contract))
        elif months_left(world, contract) == _MONTHS_OF_WARNING:
            text = tr_count(
                "{contract}, in {town}: the contract is not yet met, and {count} month is left.",
                "{contract}, in {town}: the contract is not yet met, and {count} months are left.",
                _MONTHS_OF_WARNING,
                **_names(world, contract),
            )
            _tell(world, contract, text, urgent=False)


def _is_met(world: World, contract: int) -> bool:
    """This also brings `reached` up to date."""
    contracts = world.contracts
    amount, held_for = contracts.amount[contract], month_number(world) - contracts.since[contract]
    if contracts.need[contract] == Need.FUMES:
        parties = contracts.town.item(contract), contracts.company.item(contract)
        contracts.reached[contract], service = fumes_and_service(world, *parties)
        keeps_running = 100 * service >= LEAST_SERVICE_PERCENT * contracts.seconds[contract]
        return bool(keeps_running and contracts.reached[contract] <= amount)
    day = day_of(world)
    rush_ends = world.second % day.seconds in (day.daytime, day.evening)
    if contracts.need[contract] == Need.JAM and rush_ends:
        metres, seconds = contracts.metres.item(contract), contracts.seconds.item(contract)
        if held_for >= day.daytime // MONTH_SECONDS and metres >= _LEAST_METRES_IN_A_RUSH:
            contracts.reached[contract] = 36 * metres // (10 * max(seconds, 1))
        contracts.set(contract, metres=0, seconds=0)
    return bool(contracts.reached[contract] >= amount)


def _end(world: World, contract: int, stage: Stage, payment: int) -> None:
    contracts = world.contracts
    contracts.set(contract, stage=stage, since=month_number(world))
    world.companies.book(contracts.company.item(contract), Heading.CONTRACTS, payment)
    blanks = _names(world, contract) | {"amount": money_text(abs(payment))}
    if stage == Stage.MET:
        text = tr(
            "{contract}, in {town}: the contract is met. The council pays {amount}.", **blanks
        )
    else:
        text = tr(
            "{contract}, in {town}: the contract is failed. The council fines you {amount}.",
            **blanks,
        )
    _tell(world, contract, text, urgent=stage == Stage.FAILED)


def _names(world: World, contract: int) -> dict[str, str]:
    town = world.towns.title(world.contracts.town.item(contract))
    return {"contract": tr(world.contracts.brief(contract).title), "town": town}


def _tell(world: World, contract: int, text: str, urgent: bool) -> None:
    contracts, brief = world.contracts, world.contracts.brief(contract)
    reached, amount = contracts.reached.item(contract), contracts.amount.item(contract)
    if brief.measure == "riders" and reached < amount:
        text += " " + tr_count(
            "You have carried {reached:,} of {count:,} rider.",
            "You have carried {reached:,} of {count:,} riders.",
            amount,
            reached=reached,
        )
    tile = world.tile_at(contracts.place.item(contract))
    world.report(News(text, contracts.company.item(contract), tile, urgent))
