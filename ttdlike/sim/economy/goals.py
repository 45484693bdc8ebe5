"""Measures progress towards a scenario's goals, and decides when it is won or lost."""

from msgspec.structs import replace

from ttdlike.content.scenarios import Goal
from ttdlike.content.travel import Age, Way
from ttdlike.sim.economy.finances import worth
from ttdlike.world.clock import month_number
from ttdlike.world.world import PLAYER, World


def progress(world: World, goal: Goal) -> int:
    stops = world.stops
    match goal.measure:
        case "passengers":
            count = world.lines.passengers.sum()
        case "children":
            count = world.ages.ended[Age.CHILD, Way.TRANSIT]
        case "boarded":
            count = stops.boarded[world.tiles.district[stops.x, stops.y] == goal.district].sum()
        case "worth":
            count = worth(world, PLAYER)
    return int(count) - goal.start


def judge(world: World) -> None:
    if not (scenario := world.scenario) or scenario.outcome:
        return
    if all(progress(world, goal) >= goal.amount for goal in scenario.goals):
        world.scenario = replace(scenario, outcome="won")
    elif month_number(world) > scenario.last_month or world.companies.bankrupt[PLAYER]:
        world.scenario = replace(scenario, outcome="lost")
