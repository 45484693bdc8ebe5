"""Three ways to play a bundled scenario to its end."""

import io
from pathlib import Path

from tests.plain_player import (
    TILES_APART,
    TILES_PER_BUS,
    TILES_PER_STOP,
    open_line,
    straight_streets,
)
from tests.support import do, wait
from ttdlike.cli.script import run_script
from ttdlike.commands.company.set_loan import SetLoan
from ttdlike.content import prices
from ttdlike.content.campaign import CHAPTERS
from ttdlike.folders import bundled
from ttdlike.persist.load import load
from ttdlike.world.availability import models_on_sale, usual_model
from ttdlike.world.clock import MONTH_SECONDS
from ttdlike.world.world import PLAYER

NAMES = [name for chapter in CHAPTERS for name in chapter.saves]
RESERVE, OVERDRAFT = 20_000, 1_000_000


def opened(name):
    return load(bundled("saves") / f"{name}.ttdlike")


def script(world, name):
    """The committed script. Returns what was refused."""
    text = Path(__file__).with_name(f"{name}.jsonl").read_text()
    answers = enumerate(run_script(world, io.StringIO(text)), 1)
    refused = [f"line {number}: {each['error']}" for number, each in answers if not each["ok"]]
    nothing(world, name)
    return refused


def nothing(world, name):
    while not world.scenario.outcome:
        wait(world, 10)


def grid(world, name):
    """The plain player borrows what the grid takes, and opens its lines as money allows."""
    streets = []
    for axis in (0, 1):
        taken = []
        for street in sorted(straight_streets(world, axis), key=len, reverse=True):
            if all(abs(street[0][1 - axis] - other) >= TILES_APART for other in taken):
                taken.append(street[0][1 - axis])
                streets.append(street)
    streets.sort(key=len, reverse=True)
    while not world.scenario.outcome:
        for street in list(streets):
            if _means(world) < _likely_price(world, street) + RESERVE:
                continue
            streets.remove(street)
            # A circuit's length is known only once it is built, so allow an overdraft meanwhile.
            world.companies.money[PLAYER] += OVERDRAFT
            open_line(world, street)
            world.companies.money[PLAYER] -= OVERDRAFT
        _borrow(world)
        wait(world, MONTH_SECONDS)


def _likely_price(world, street):
    bus = world.models[usual_model(world, models_on_sale(world, "bus"))].price
    stops, buses = len(street) // TILES_PER_STOP + 2, 2 * len(street) // TILES_PER_BUS + 2
    return prices.DEPOT + stops * prices.STOP + buses * bus


def _means(world):
    companies = world.companies
    return companies.money[PLAYER] + world.setup.terms.largest_loan - companies.loan[PLAYER]


def _borrow(world):
    steps = -(min(world.companies.money.item(PLAYER), 0) // prices.LOAN_STEP)
    loan = world.companies.loan.item(PLAYER) + steps * prices.LOAN_STEP
    do(world, SetLoan(min(loan, world.setup.terms.largest_loan)))
