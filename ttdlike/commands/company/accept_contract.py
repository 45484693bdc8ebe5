from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.content.contracts import MOST_HELD, Need, Stage
from ttdlike.language import tr
from ttdlike.sim.economy.contracts import fumes_and_service, months_allowed
from ttdlike.world.clock import month_number


class AcceptContract(Command, frozen=True, tag="accept_contract"):
    """Take up a council's offer. Its time starts to run now."""

    contract: int

    undoable = False

    def draft(self, plan: Plan) -> None:
        world, contracts, contract = plan.world, plan.world.contracts, self.contract
        if not 0 < contract < len(contracts):
            raise Refusal(tr("There is no contract {contract}.", contract=contract))
        if holder := contracts.company.item(contract):
            raise Refusal(
                tr(
                    "{company} has already taken this contract.",
                    company=world.companies.title(holder),
                )
            )
        if contracts.stage[contract] != Stage.OFFERED:
            raise Refusal(tr("This offer has lapsed."))
        if (
            contracts.company[contracts.at_stage(Stage.ACCEPTED)] == self.company
        ).sum() >= MOST_HELD:
            raise Refusal(tr("A company may hold {most} contracts at once.", most=MOST_HELD))
        if contracts.need[contract] == Need.FUMES:
            fumes, service = fumes_and_service(world, contracts.town.item(contract), self.company)
            if fumes <= contracts.amount[contract]:
                raise Refusal(tr("These fumes are not yours."))
            plan.set_row(contracts, contract, reached=fumes, seconds=service)
        month = month_number(world)
        plan.set_row(contracts, contract, stage=Stage.ACCEPTED, company=self.company, since=month)
        plan.set_row(contracts, contract, until=month + months_allowed(world, contract))
