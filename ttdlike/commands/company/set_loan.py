from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.content.prices import LOAN_STEP, money_text
from ttdlike.language import tr


class SetLoan(Command, frozen=True, tag="set_loan"):
    """Borrow or repay until the loan is this much."""

    amount: int

    undoable = False

    def draft(self, plan: Plan) -> None:
        largest = plan.world.setup.terms.largest_loan
        if self.amount not in range(0, largest + 1, LOAN_STEP):
            step, most = money_text(LOAN_STEP), money_text(largest)
            raise Refusal(
                tr("The bank lends in steps of {step}, up to {most}.", step=step, most=most)
            )
        companies = plan.world.companies
        repaid = companies.loan.item(self.company) - self.amount
        money = companies.money.item(self.company)
        if repaid > max(money, 0):
            raise Refusal(
                tr(
                    "To repay {repaid} you need more than {money}.",
                    repaid=money_text(repaid),
                    money=money_text(money),
                )
            )
        plan.set_row(companies, self.company, loan=self.amount, money=money - repaid)
