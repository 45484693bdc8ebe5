"""Measures progress towards a scenario's goals, and decides when it is won or lost."""

import math

import numpy as np
from msgspec.structs import replace

from ttdlike.content.scenarios import AT_MOST, COUNTS, MEANS, Goal, Scenario
from ttdlike.content.travel import Age, Way
from ttdlike.sim.economy.council import rating
from ttdlike.sim.economy.finances import operating_profit, worth
from ttdlike.sim.economy.performance import performance_of
from ttdlike.world import tallying
from ttdlike.world.clock import MONTH_SECONDS, month_number
from ttdlike.world.state.tallies import Tally
from ttdlike.world.world import PLAYER, World


def progress(world: World, goal: Goal) -> float | None:
    """A goal's figure, rounded away from the goal; None if there is nothing to measure."""
    if goal.measure in COUNTS:
        return count_so_far(world, goal) - goal.start
    if goal.measure in MEANS:
        return mean_over(world, goal, months_judged(world, goal))
    if goal.measure == "rating":
        towns = (town for town in range(1, len(world.towns)) if goal.town in (0, town))
        return min((rating(world, town, PLAYER) for town in towns), default=None)
    if goal.measure == "fleet_age":
        bought = world.vehicles.bought[world.lines.owner[world.vehicles.line] == PLAYER]
        return -((int(bought.min()) - month_number(world)) // 12) if len(bought) else None
    return worth(world, PLAYER) - goal.start


def count_so_far(world: World, goal: Goal) -> int:
    stops = world.stops
    if goal.measure == "children":
        return int(world.ages.ended[Age.CHILD, Way.TRANSIT])
    if goal.measure == "boarded":
        return int(stops.boarded[world.tiles.district[stops.x, stops.y] == goal.district].sum())
    if world.rivals:
        # A closed line has no owner, so only the tallies can tell the player's from a rival's.
        return performance_of(world, range(month_number(world) + 1), 0, PLAYER).boarded
    return int(world.lines.passengers.sum())


def months_judged(world: World, goal: Goal) -> range:
    """The scenario's latest whole months. There are too few until it is `goal.over` months old."""
    first, end = 0, month_number(world)
    if scenario := world.scenario:
        first, end = scenario.first_month, end if scenario.ended is None else scenario.ended
    return range(max(first, end - goal.over), end)


def mean_over(world: World, goal: Goal, months: range) -> float | None:
    """None unless the player picked someone up in most of these months."""
    tallies = world.tallies
    served = (tallies.company == PLAYER) & (tallies.counts[:, Tally.BOARDED] > 0)
    served &= (tallies.month >= months.start) & (tallies.month < months.stop)
    if goal.town:
        served &= tallies.town == goal.town
    if 2 * len(np.unique(tallies.month[served])) <= len(months):
        return None
    own = performance_of(world, months, goal.town, PLAYER)
    match goal.measure:
        case "profit":
            return operating_profit(world, PLAYER, months) // len(months)
        case "fumes":
            fumes: int = tallying.totals(world, months, goal.town, PLAYER).item(Tally.FUMES)
            return -(-fumes // len(months))
        case "market_share":
            exact: float | None = (
                100 * own.boarded / performance_of(world, months, goal.town).boarded
            )
        case "wait":
            exact = own.wait_seconds
        case "speed":
            exact = own.kmh
        case _:
            exact = own.transit_percent
    if exact is None:
        return None
    tenths: int = math.ceil(exact * 10) if goal.measure in AT_MOST else math.floor(exact * 10)
    return tenths / 10


def stars_for(world: World, goal: Goal) -> int:
    """How many of a goal's three amounts are reached, from 0 to 3."""
    if goal.measure in MEANS and len(months_judged(world, goal)) < goal.over:
        return 0
    return stars_at(goal, progress(world, goal))


def stars_at(goal: Goal, figure: float | None) -> int:
    if figure is None:
        return 0
    return len([amount for amount in goal.amounts if goal.is_met_by(figure, amount)])


def months_taken(world: World, scenario: Scenario) -> int:
    """Part of a month counts as a whole one."""
    return min(-(-world.second // MONTH_SECONDS) - scenario.first_month, scenario.months)


def judge(world: World) -> None:
    if not (scenario := world.scenario) or scenario.outcome:
        return
    stars, month = _stars_earned(world, scenario), month_number(world)
    if stars or month > scenario.last_month or world.companies.bankrupt[PLAYER]:
        world.scenario = replace(
            scenario, outcome="won" if stars else "lost", ended=month, earned=stars
        )


def _stars_earned(world: World, scenario: Scenario) -> int:
    if scenario.is_race:
        if not all(stars_for(world, goal) for goal in scenario.goals):
            return 0
        taken = months_taken(world, scenario)
        return 1 + len([months for months in scenario.race_months[1:] if taken <= months])
    if month_number(world) <= scenario.last_month or world.companies.bankrupt[PLAYER]:
        return 0
    return min(stars_for(world, goal) for goal in scenario.goals)
