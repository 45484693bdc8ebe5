"""How a town's council rates a company, and what it consents to.

A rating is worked out from the last day, so it has no state of its own and can always be explained.
"""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

import numpy as np

from ttdlike.content.contracts import Stage
from ttdlike.content.difficulty import Difficulty
from ttdlike.sim.economy.performance import last_day, performance_of
from ttdlike.world import tallying
from ttdlike.world.clock import day_of, month_number
from ttdlike.world.lookup import town_populations
from ttdlike.world.state.tallies import Tally
from ttdlike.world.world import World

NEWCOMER = 50  # the rating of a company that the council knows nothing of
# For this long a council gives a new company part of the benefit of the doubt.
_MONTHS_TO_JUDGE = 8
_DAYS_CONTRACTS_COUNT = 2
TOLERATED_GIVING_UP_PERCENT, FAIR_WAIT_SECONDS = 10, 60
POINTS_A_PERCENT, RIDERS_A_POINT, MOST_FOR_RIDERS = 0.6, 20, 30
CONTRACT_POINTS, MOST_FOR_CONTRACTS = 5, 20

# A company may pull down this many of a town's buildings in a year without asking.
FREE_DEMOLITIONS, _DEMOLITION_MONTHS = 3, 12
_LENIENCY: dict[Difficulty, int] = {"easy": 10, "normal": 0, "hard": -5}


class Deed(IntEnum):
    """What needs consent. Each value is the rating that it takes on normal."""

    BUS_LANE = 55
    DEMOLITION = 60
    TRANSIT_ONLY = 65


class Concern(Enum):
    RIDERS = auto()  # percent of the town's trips that the company carries
    CROWDS = auto()  # trips that it carries in a month
    GIVING_UP = auto()  # percent of the town's trips
    WAITING = auto()  # seconds
    FUMES = auto()
    NOISE = auto()
    DEMOLITION = auto()  # buildings
    CONTRACTS_MET = auto()
    CONTRACTS_FAILED = auto()


class Opinion(NamedTuple):
    figure: float
    points: int


def rating(world: World, town: int, company: int) -> int:
    """From 0 to 100."""
    return rating_from(opinions(world, town, company))


def rating_from(found: dict[Concern, Opinion]) -> int:
    points = sum(each.points for each in found.values())
    return min(max(NEWCOMER + points, 0), 100)


def opinions(world: World, town: int, company: int) -> dict[Concern, Opinion]:
    day = last_day(world)
    ours, everyones = performance_of(world, day, town, company), performance_of(world, day, town)
    share = (ours.transit_percent or 0) * ours.boarded / max(everyones.boarded, 1)
    giving_up, wait = ours.given_up_percent or 0, ours.wait_seconds
    people = max(world.cached(town_populations).item(town), 1)
    certainty = min(len(day), _MONTHS_TO_JUDGE) / _MONTHS_TO_JUDGE
    met, failed = (_contracts(world, town, company, each) for each in (Stage.MET, Stage.FAILED))
    razed = lately_demolished(world, town, company, len(day) + 1)

    def opinion(figure: float, points: float, least: int, most: int) -> Opinion:
        return Opinion(figure, round(min(max(points, least), most)))

    for_share = opinion(share, share * POINTS_A_PERCENT, 0, MOST_FOR_RIDERS)
    # In a city even a fine service carries a small share, so numbers count if they come to more.
    riders = share * ours.trips / 100 / max(len(day), 1)
    for_numbers = min(riders / RIDERS_A_POINT, MOST_FOR_RIDERS)
    let_down = certainty * (TOLERATED_GIVING_UP_PERCENT - giving_up) / 3
    # A poor service must not rate below none at all.
    punctuality = max((FAIR_WAIT_SECONDS - wait) / 6, -share * 0.3) if wait else 0
    return {
        Concern.RIDERS: for_share,
        Concern.CROWDS: opinion(riders, for_numbers - for_share.points, 0, MOST_FOR_RIDERS),
        Concern.GIVING_UP: opinion(giving_up, let_down, -20, 0),
        Concern.WAITING: opinion(wait or 0, punctuality, -10, 5),
        Concern.FUMES: opinion(ours.fumes, -12 * ours.fumes / people, -20, 0),
        Concern.NOISE: opinion(ours.noise, -ours.noise / people / 4, -10, 0),
        Concern.DEMOLITION: opinion(razed, -2 * razed, -30, 0),
        Concern.CONTRACTS_MET: opinion(met, CONTRACT_POINTS * met, 0, MOST_FOR_CONTRACTS),
        Concern.CONTRACTS_FAILED: opinion(failed, -8 * failed, -24, 0),
    }


def rating_needed(world: World, deed: Deed) -> int:
    """0 in a game that needs no consent."""
    if world.setup.sandbox or not world.setup.difficulty:
        return 0
    return deed.value - _LENIENCY[world.setup.difficulty]


def lately_demolished(
    world: World, town: int, company: int, months: int = _DEMOLITION_MONTHS
) -> int:
    """The present month counts as one."""
    span = range(month_number(world) + 1 - months, month_number(world) + 1)
    return max(int(tallying.totals(world, span, town, company)[Tally.DEMOLISHED]), 0)


def _contracts(world: World, town: int, company: int, stage: Stage) -> int:
    contracts = world.contracts
    ours = (contracts.town == town) & (contracts.company == company)
    recent = contracts.since > month_number(world) - _DAYS_CONTRACTS_COUNT * day_of(world).months
    return int(np.count_nonzero(ours & recent & (contracts.stage == stage.value)))
