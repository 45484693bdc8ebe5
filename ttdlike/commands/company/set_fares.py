from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.content.prices import DEAREST_FARE_PERCENT
from ttdlike.language import tr
from ttdlike.world.world import World


def highest_fare(world: World) -> int:
    rules = world.scenario
    return rules.highest_fare if rules and not rules.outcome else DEAREST_FARE_PERCENT


class SetFares(Command, frozen=True, tag="set_fares"):
    """Charge this share of the usual fare on all the company's lines."""

    percent: int

    undoable = False

    def draft(self, plan: Plan) -> None:
        if not 0 <= self.percent <= DEAREST_FARE_PERCENT:
            raise Refusal(
                tr("Fares may be from 0% to {most}% of the usual fare.", most=DEAREST_FARE_PERCENT)
            )
        if self.percent > (most := highest_fare(plan.world)):
            raise Refusal(
                tr("The council allows no more than {most}% of the usual fare.", most=most)
            )
        plan.set_row(plan.world.companies, self.company, fare_percent=self.percent)
