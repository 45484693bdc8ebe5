"""The report on a company's money."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from ttdlike.cli.reports.report import Answer, Report
from ttdlike.sim.economy.finances import accounts, two_days, unused_credit, worth
from ttdlike.world.state.accounts import OPERATING, Heading
from ttdlike.world.state.tiles import MAX_COMPANY
from ttdlike.world.world import PLAYER, World


class ShowFinances(Report, frozen=True, tag="finances"):
    company: Annotated[int, Meta(ge=1, le=MAX_COMPANY)] = PLAYER

    def answer(self, world: World) -> Answer:
        companies, statements = world.companies, world.statements
        headings = [heading.name.lower() for heading in Heading]
        days = {}
        for name, months in zip(("last_day", "day_before"), two_days(world), strict=True):
            sums = accounts(world, self.company, months).sum(0)
            days[name] = {
                "months": len(months),
                **dict(zip(headings, sums.tolist(), strict=True)),
                "operating_profit": int(sums[OPERATING].sum()),
            }
        return {
            "name": companies.title(self.company),
            "money": companies.money.item(self.company),
            "loan": companies.loan.item(self.company),
            "unused_credit": unused_credit(world, self.company),
            "fare_percent": companies.fare_percent.item(self.company),
            "worth": worth(world, self.company),
            "bankrupt": bool(companies.bankrupt[self.company]),
            **days,
            "months": [
                {"month": statements.month.item(row)}
                | dict(zip(headings, statements.amounts[row].tolist(), strict=True))
                for row in np.flatnonzero(statements.company == self.company)
            ],
        }
