"""The report on a scenario's goals."""

from ttdlike.cli.reports.report import Answer, Report
from ttdlike.errors import GameError
from ttdlike.sim.economy.goals import progress
from ttdlike.world.clock import month_number
from ttdlike.world.world import World


class ShowScenario(Report, frozen=True, tag="scenario"):
    def answer(self, world: World) -> Answer:
        if not (scenario := world.scenario):
            raise GameError("This game is no scenario.")
        return {
            "title": scenario.title,
            "outcome": scenario.outcome or None,
            "months_left": max(0, scenario.last_month + 1 - month_number(world)),
            "goals": [
                {"measure": goal.measure, "amount": goal.amount, "reached": progress(world, goal)}
                for goal in scenario.goals
            ],
        }
