"""The monthly bills, the accounts, and bankruptcy."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content import prices
from ttdlike.content.prices import money_text
from ttdlike.language import tr, tr_count
from ttdlike.sim.economy.performance import last_day
from ttdlike.sim.transit import fleet
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import day_of, month_number
from ttdlike.world.events import News
from ttdlike.world.spans import Spans
from ttdlike.world.state.accounts import OPERATING, Heading
from ttdlike.world.state.tiles import PIECE_MASK, TOWN, TYPE_SHIFT, owners_of
from ttdlike.world.world import World

_PIECES_IN = np.array([pieces.bit_count() for pieces in range(16)])


def close_books(world: World) -> None:
    companies = world.companies
    trading = np.flatnonzero(companies.bankrupt[1:] == 0) + 1
    fleet.pay_running_costs(world)
    companies.book(trading, Heading.ROAD_UPKEEP, -world.cached(road_upkeep)[trading])
    interest = companies.loan[trading] * prices.INTEREST_PERCENT // 1200
    companies.book(trading, Heading.INTEREST, -interest)
    active = np.flatnonzero(companies.this_month.any(1))
    amounts = companies.this_month[active]
    world.statements.append(
        len(active), company=active, month=month_number(world) - 1, amounts=amounts
    )
    companies.this_month[:] = 0
    # The whole year is copied, so that an older save's lines start with what it knew of them.
    lines, year = world.lines, np.arange(month_number(world) - 12, month_number(world))
    lines.past_profits[:, year % (2 * day_of(world).months)] = lines.profits[:, year % 12]


def foreclose(world: World) -> bool:
    """Warn companies in the red. When their months of grace run out, lend to them or close them.

    Returns whether any company was closed.
    """
    companies, lines = world.companies, world.lines
    in_the_red = (companies.money < 0) & (companies.bankrupt == 0) & (not world.setup.sandbox)
    companies.months_in_the_red[:] = (companies.months_in_the_red + 1) * in_the_red
    for company in np.flatnonzero(companies.months_in_the_red >= prices.MONTHS_OF_GRACE).tolist():
        _lend(world, company)
    failed = companies.months_in_the_red >= prices.MONTHS_OF_GRACE
    for company in np.flatnonzero((companies.months_in_the_red > 0) & ~failed).tolist():
        world.report(News(_warning(world, company), company, urgent=True))
    for company in np.flatnonzero(failed).tolist():
        world.report(
            News(tr("{company} is bankrupt.", company=companies.title(company)), urgent=True)
        )
    companies.bankrupt[failed] = True
    closed = failed[lines.owner]
    world.vehicles.line[closed[world.vehicles.line]] = 0
    lines.set(np.flatnonzero(closed), owner=0, stops=0)
    return bool(failed.any())


def unused_credit(world: World, company: int) -> int:
    return max(world.setup.terms.largest_loan - world.companies.loan.item(company), 0)


def rescue_loan(world: World, company: int) -> int:
    """How much more a company should borrow to get out of the red, as far as its credit goes."""
    steps = -(min(world.companies.money.item(company), 0) // prices.LOAN_STEP)
    return min(int(steps) * prices.LOAN_STEP, unused_credit(world, company))


def _lend(world: World, company: int) -> None:
    companies = world.companies
    if amount := rescue_loan(world, company):
        companies.loan[company] += amount
        companies.money[company] += amount
        # If that is not enough, there is one month more in which to sell something.
        is_short = companies.money[company] < 0
        companies.months_in_the_red[company] = (prices.MONTHS_OF_GRACE - 1) * is_short
        text = tr(
            "The bank has lent you {amount} to keep the company open. "
            "You may borrow {credit} more.",
            amount=money_text(amount),
            credit=money_text(unused_credit(world, company)),
        )
        world.report(News(text, company, urgent=True))


def _warning(world: World, company: int) -> str:
    left = prices.MONTHS_OF_GRACE - world.companies.months_in_the_red.item(company)
    if unused_credit(world, company):
        state = tr("You are in the red.")
        advice = tr_count(
            "Borrow, or sell vehicles: in {count} month the bank will impose a loan.",
            "Borrow, or sell vehicles: in {count} months the bank will impose a loan.",
            left,
        )
    else:
        state = tr("You are in the red, with no credit left.")
        advice = tr_count(
            "Sell vehicles: in {count} month the bank will close you.",
            "Sell vehicles: in {count} months the bank will close you.",
            left,
        )
    return f"{state} {advice}"


def accounts(world: World, company: int, months: range) -> Ints:
    """A company's accounts as [month, heading]. A month that has not ended has nothing in it."""
    statements = world.statements
    rows = (
        (statements.company == company)
        & (statements.month >= months.start)
        & (statements.month < months.stop)
    )
    amounts = np.zeros((len(months), len(Heading)), np.int64)
    amounts[statements.month[rows] - months.start] = statements.amounts[rows]
    return amounts


def two_days(world: World) -> tuple[range, range]:
    """The months of the last day, and of the day before. A young game has fewer, or none."""
    latest = last_day(world)
    return latest, range(max(latest.start - day_of(world).months, 0), latest.start)


def operating_profit(world: World, company: int, months: range) -> int:
    """Fares, goods and contracts, less running costs, upkeep and interest, over whole months."""
    return int(accounts(world, company, months)[:, OPERATING].sum())


def line_profits(world: World, line: int) -> list[int | None]:
    """Fares less running costs in each of `two_days`, or None if the line had not yet opened."""
    ring = world.lines.past_profits[line, : 2 * day_of(world).months]
    opened = world.lines.opened.item(line)
    return [
        int(ring.take(months, mode="wrap").sum()) if opened < months.stop else None
        for months in two_days(world)
    ]


def worth(world: World, company: int) -> int:
    """A company's money plus the resale value of its vehicles, less its loan."""
    owned = np.flatnonzero(world.lines.owner[world.vehicles.line] == company)
    cash = world.companies.money[company] - world.companies.loan[company]
    return int(cash + fleet.resale_value(world, owned).sum())


@kept_until(Edit.ROADS)
def road_upkeep(world: World) -> Ints:
    """The monthly upkeep of roads and substations, indexed by owner."""
    roads, spans = world.tiles.road, world.cached(Spans)
    spanned = [roads.item(span.start) for span in (*spans.over.values(), *spans.under.values())]
    words = np.append(roads[roads != 0], np.array(spanned, roads.dtype))
    factors = np.array([road.upkeep_factor for road in world.road_types])
    totals = np.zeros(TOWN + 1, np.int64)
    np.add.at(
        totals, owners_of(words), factors[words >> TYPE_SHIFT] * _PIECES_IN[words & PIECE_MASK]
    )
    totals //= prices.UPKEEP_DIVISOR
    for amps, price in prices.SUBSTATIONS.items():
        np.add.at(totals, world.substations.owner[world.substations.limit == amps], price // 100)
    return totals
