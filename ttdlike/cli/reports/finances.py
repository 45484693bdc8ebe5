"""The report on a company's money."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from ttdlike.cli.reports.report import Answer, Report
from ttdlike.sim.economy.finances import worth
from ttdlike.world.state.accounts import Heading
from ttdlike.world.state.tiles import MAX_COMPANY
from ttdlike.world.world import PLAYER, World


class ShowFinances(Report, frozen=True, tag="finances"):
    company: Annotated[int, Meta(ge=1, le=MAX_COMPANY)] = PLAYER

    def answer(self, world: World) -> Answer:
        companies, statements = world.companies, world.statements
        headings = [heading.name.lower() for heading in Heading]
        return {
            "name": companies.title(self.company),
            "money": companies.money.item(self.company),
            "loan": companies.loan.item(self.company),
            "worth": worth(world, self.company),
            "bankrupt": bool(companies.bankrupt[self.company]),
            "months": [
                {"month": statements.month.item(row)}
                | dict(zip(headings, statements.amounts[row].tolist(), strict=True))
                for row in np.flatnonzero(statements.company == self.company)
            ],
        }
