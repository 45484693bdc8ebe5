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
FOR_THE_UNFORESEEN = 10_000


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
        while streets and _can_raise(world, _price_of(world, streets[0])):
            open_line(world, streets.pop(0))
        wait(world, MONTH_SECONDS)


def _price_of(world, street):
    bus = world.models[usual_model(world, models_on_sale(world, "bus"))].price
    stops, buses = len(street) // TILES_PER_STOP + 2, 2 * len(street) // TILES_PER_BUS + 2
    return prices.DEPOT + stops * prices.STOP + buses * bus + FOR_THE_UNFORESEEN


def _can_raise(world, price):
    companies = world.companies
    short = max(price - companies.money.item(PLAYER), 0)
    loan = companies.loan.item(PLAYER) - (-short // prices.LOAN_STEP) * prices.LOAN_STEP
    if loan > world.setup.terms.largest_loan or companies.bankrupt[PLAYER]:
        return False
    if short:
        do(world, SetLoan(loan))
    return True
