"""The report on a scenario's goals."""

from ttdlike.cli.reports.report import Answer, Report
from ttdlike.content.scenarios import AT_MOST, MEANS, Goal
from ttdlike.errors import GameError
from ttdlike.sim.economy.goals import progress, stars_for
from ttdlike.world.clock import month_number
from ttdlike.world.world import World


class ShowScenario(Report, frozen=True, tag="scenario"):
    def answer(self, world: World) -> Answer:
        if not (scenario := world.scenario):
            raise GameError("This game is no scenario.")
        return {
            "title": scenario.title,
            "outcome": scenario.outcome or None,
            "stars": scenario.stars,
            "months_left": max(0, scenario.last_month + 1 - month_number(world)),
            "star_months": list(scenario.race_months[1:]) if scenario.is_race else None,
            "goals": [_about(world, goal) for goal in scenario.goals],
        }


def _about(world: World, goal: Goal) -> Answer:
    return {
        "measure": goal.measure,
        "amount": goal.amount,
        "reached": progress(world, goal),
        "met": stars_for(world, goal) > 0,
        "at_most": goal.measure in AT_MOST,
        "over": goal.over if goal.measure in MEANS else None,
        "stars": goal.stars and list(goal.stars),
    }
