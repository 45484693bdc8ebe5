"""A company's accounts and its loan."""

from functools import partial

import numpy as np

from ttdlike.commands.company.rename import Rename
from ttdlike.commands.company.set_loan import SetLoan
from ttdlike.content import prices
from ttdlike.content.prices import money_text
from ttdlike.sim.economy.finances import accounts, worth
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import Stacks
from ttdlike.ui.kit.widgets import Column, Label, Row, Widget, labelled, stepper
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.details import fact, heading, money_label
from ttdlike.ui.windows.renaming import renamer
from ttdlike.world.clock import month_number, today
from ttdlike.world.state.accounts import OPERATING, Heading

_MONTHS_CHARTED = 36
_COLOURS = ((96, 196, 128), (180, 226, 244), (226, 96, 70), (244, 200, 80), (190, 150, 230))


class FinancesWindow(Window):
    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        session, world, company = self._session, self._session.world, self._session.company
        name = world.companies.title(company)
        self.title, self.rename = f"Finances of {name}", renamer(session, name, Rename)
        shown = min(month_number(world), _MONTHS_CHARTED)
        months = accounts(world, company, _MONTHS_CHARTED)
        this_month = world.companies.this_month[company]
        periods = np.stack([this_month, months[-1], this_month + months[-11:].sum(0)], 1)
        rows = [
            _row("", [Label(t, theme.QUIET) for t in ("This month", "Last month", "12 months")])
        ]
        for each, amounts in zip(Heading, periods.tolist(), strict=True):
            cells = [Label(money_text(n), theme.TEXT if n else theme.QUIET) for n in amounts]
            rows.append(
                _row(each.name.replace("_", " ").capitalize(), cells, (*_COLOURS, None, None)[each])
            )
        rows.append(_row("Total", [money_label(total) for total in periods.sum(0).tolist()]))
        ends = f"{today(world, shown):%b %Y}", f"{today(world, min(shown, 1)):%b %Y}"
        columns = months[len(months) - shown :, OPERATING].tolist()
        rows.append(Stacks(columns, _COLOURS, _MONTHS_CHARTED, ends, money_text))

        loan = world.companies.loan.item(company)
        less, more = (
            partial(session.execute, SetLoan(amount))
            if 0 <= amount <= prices.LARGEST_LOAN
            else None
            for amount in (loan - prices.LOAN_STEP, loan + prices.LOAN_STEP)
        )
        caption = f"Loan, at {prices.INTEREST_PERCENT}% a year"
        rows.append(labelled(caption, stepper("loan", money_text(loan), less, more)))
        rows.append(
            fact("Worth", money_text(worth(world, company)), "Money and vehicles, less the loan")
        )
        rows += [heading("Rivals")] * bool(world.rivals)
        for rival in world.rivals:
            state = (
                "bankrupt" if world.companies.bankrupt[rival] else money_text(worth(world, rival))
            )
            rows.append(fact(world.companies.title(rival), state))
        return Column(rows, gap=4)


def _row(caption: str, cells: list[Label], colour: theme.Colour | None = None) -> Widget:
    boxes = [Row([Widget(grow=True), cell], width=92, gap=0) for cell in cells]
    return Row(
        [Row([], width=12, fill=colour), Label(caption, theme.QUIET, grow=True, width=110), *boxes]
    )
