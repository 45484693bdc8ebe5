"""The companies side by side."""

from typing import NamedTuple

import numpy as np

from ttdlike.content.contracts import Stage
from ttdlike.sim.economy import council
from ttdlike.sim.economy.finances import operating_profit, worth
from ttdlike.sim.economy.performance import last_day, performance_of
from ttdlike.world.lookup import largest_town, lines_of
from ttdlike.world.world import PLAYER, World


class Standing(NamedTuple):
    """Riders, profit and waits are of the last day."""

    company: int
    name: str
    boarded: int
    profit: int
    worth: int
    rating: int | None  # in the largest town
    wait_seconds: int | None
    lines: int
    fare_percent: int
    contracts_met: int
    bankrupt: bool


def league(world: World) -> list[Standing]:
    """Whoever carried most people comes first."""
    companies = {PLAYER, *world.rivals, *world.lines.owner.tolist()} - {0}
    standings = (_standing(world, company) for company in sorted(companies))
    return sorted(standings, key=lambda each: (-each.boarded, -each.worth))


def _standing(world: World, company: int) -> Standing:
    day, contracts = last_day(world), world.contracts
    performance = performance_of(world, day, company=company)
    town = largest_town(world)
    return Standing(
        company,
        world.companies.title(company),
        performance.boarded,
        operating_profit(world, company, day),
        worth(world, company),
        council.rating(world, town, company) if town else None,
        None if performance.wait_seconds is None else round(performance.wait_seconds),
        len(lines_of(world, company)),
        world.companies.fare_percent.item(company),
        int(np.count_nonzero(contracts.company[contracts.at_stage(Stage.MET)] == company)),
        bool(world.companies.bankrupt[company]),
    )
