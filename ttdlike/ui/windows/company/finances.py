"""A company's accounts and its loan."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pygame

from ttdlike.arrays import Ints
from ttdlike.commands.company.rename import Rename
from ttdlike.commands.company.set_loan import SetLoan
from ttdlike.content import prices
from ttdlike.content.prices import money_text
from ttdlike.language import tr, tr_count, translatable
from ttdlike.sim.economy.finances import accounts, rescue_loan, two_days, unused_credit, worth
from ttdlike.ui.dates import short_month_text
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import AXIS_HEIGHT, AXIS_WIDTH, Stacks, legend
from ttdlike.ui.kit.rows import labelled, stepper
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.company.fares import fares_button
from ttdlike.ui.windows.company.league import LeagueWindow
from ttdlike.ui.windows.details import fact, money_label
from ttdlike.ui.windows.renaming import renamer
from ttdlike.ui.wording import a_day
from ttdlike.world.clock import (
    MONTH_SECONDS,
    NIGHT,
    day_of,
    in_a_usual_day,
    month_number,
    today,
)
from ttdlike.world.state.accounts import OPERATING, Heading

_COLOURS = {
    Heading.FARES: (96, 196, 128),
    Heading.GOODS: (180, 226, 244),
    Heading.CONTRACTS: (60, 140, 236),
    Heading.RUNNING_COSTS: (226, 96, 70),
    Heading.ROAD_UPKEEP: (244, 200, 80),
    Heading.INTEREST: (190, 150, 230),
}
_TITLES = {
    Heading.FARES: translatable("Fares"),
    Heading.GOODS: translatable("Goods"),
    Heading.CONTRACTS: translatable("Contracts"),
    Heading.RUNNING_COSTS: translatable("Running costs"),
    Heading.ROAD_UPKEEP: translatable("Road upkeep"),
    Heading.INTEREST: translatable("Interest"),
    Heading.VEHICLES: translatable("Vehicles"),
    Heading.CONSTRUCTION: translatable("Construction"),
}
NIGHT_SHADE = 52, 56, 112


@dataclass
class _MonthlyChart(Stacks):
    """Its nights are shaded, those to come as well, since takings fall in them."""

    nights: Sequence[bool] = ()  # by slot

    def draw(self, screen: pygame.Surface, theme: theme.Theme, hovered: Widget | None) -> None:
        super().draw(screen, theme, hovered)
        start, height = (
            self.rect.left + theme.px(AXIS_WIDTH),
            self.rect.height - theme.px(AXIS_HEIGHT),
        )
        for slot in range(self.slots):
            if self.nights[slot]:
                left, right = (
                    start + (self.rect.right - start) * n // self.slots for n in (slot, slot + 1)
                )
                band = left, self.rect.top, right - left, height
                screen.fill(NIGHT_SHADE, band, pygame.BLEND_RGB_MAX)


class FinancesWindow(Window):
    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        session, world, company = self._session, self._session.world, self._session.company
        name = world.companies.title(company)
        self.title, self.rename = (
            tr("Finances of {company}", company=name),
            renamer(session, name, Rename),
        )
        key = Row(
            [
                Label(a_day(world), theme.QUIET, theme.SMALL, grow=True),
                legend([tr("night")], [NIGHT_SHADE]),
            ]
        )
        rows = [*self._accounts(), self._chart(), key, labelled(tr("Fares"), fares_button(session))]
        loan = world.companies.loan.item(company)
        less, more = (
            partial(session.execute, SetLoan(amount))
            if 0 <= amount <= world.setup.terms.largest_loan
            else None
            for amount in (loan - prices.LOAN_STEP, loan + prices.LOAN_STEP)
        )
        largest = money_text(world.setup.terms.largest_loan)
        caption = tr(
            "Loan, at {percent}% a year, up to {largest}",
            percent=prices.INTEREST_PERCENT,
            largest=largest,
        )
        rows.append(labelled(caption, stepper("loan", money_text(loan), less, more)))
        rows += borrow_buttons(session, "borrow_here")
        hint = tr("Money and vehicles, less the loan")
        rows.append(fact(tr("Worth"), money_text(worth(world, company)), hint))
        league = Button(tr("League table"), name="league_table", compact=True)
        league.action = lambda: session.desktop.open(LeagueWindow(session))
        rows += [league] * bool(world.rivals)
        return Column(rows, gap=3)

    def _accounts(self) -> list[Widget]:
        world, company = self._session.world, self._session.company
        now, days, whole = month_number(world), two_days(world), day_of(world).months
        sums = [accounts(world, company, months).sum(0) for months in (range(now - 1, now), *days)]
        periods: Ints = np.stack([world.companies.this_month[company], *sums], 1)
        titles = [Label(text, theme.QUIET) for text in (tr("This month"), tr("Last month"))]
        for text, months in zip((tr("Last day"), tr("Day before")), days, strict=True):
            hint = tr_count(
                "A day is {count} month, with both its rushes and its night",
                "A day is {count} months, with both its rushes and its night",
                whole,
            )
            if len(months) < whole:
                hint += ". " + tr("This has only {months} so far", months=len(months))
            titles.append(Label(text, theme.QUIET, tooltip=hint))
        spans = ["", "", *(_length_text(day, whole) for day in days)]
        lengths = [Label(text, theme.ACTIVE, theme.SMALL) for text in spans]
        rows: list[Widget] = [
            Column([_row("", titles), _row("", lengths, size=theme.SMALL)], gap=0)
        ]
        for each, amounts in zip(Heading, periods.tolist(), strict=True):
            if each == OPERATING.stop:
                rows.append(_total(tr("Operating profit"), periods[OPERATING]))
            cells = [Label(money_text(n), theme.TEXT if n else theme.QUIET) for n in amounts]
            rows.append(_row(tr(_TITLES[each]), cells, _COLOURS.get(each)))
        return [*rows, _total(tr("Total"), periods)]

    def _chart(self) -> Widget:
        world, now = self._session.world, month_number(self._session.world)
        slots = 2 * day_of(world).months
        shown = min(now, slots)
        months = accounts(world, self._session.company, range(now - shown, now))
        ends = short_month_text(today(world, shown)), short_month_text(today(world, min(shown, 1)))
        colours = list(_COLOURS.values())
        columns = months[:, OPERATING].tolist()
        starts = (MONTH_SECONDS * (now - shown + slot) for slot in range(slots))
        nights = [in_a_usual_day(world, second) >= NIGHT for second in starts]
        return _MonthlyChart(columns, colours, slots, ends, money_text, nights, name="months")


def borrow_buttons(session: Session, name: str) -> list[Widget]:
    """The offer of unused credit to a company in the red, or nothing."""
    world, company = session.world, session.company
    if world.companies.bankrupt[company] or not (amount := rescue_loan(world, company)):
        return []
    button = Button(
        tr("Borrow {money}", money=money_text(amount)),
        name=name,
        compact=True,
        colour=theme.PRIMARY,
    )
    button.action = partial(session.execute, SetLoan(world.companies.loan.item(company) + amount))
    button.tooltip = tr(
        "You are in the red, with {credit} of credit",
        credit=money_text(unused_credit(world, company)),
    )
    return [button]


def _length_text(day: range, whole: int) -> str:
    is_part = 0 < len(day) < whole
    return (
        tr("({months} of {whole})", months=len(day), whole=whole)
        if is_part
        else tr_count("({count} month)", "({count} months)", whole)
    )


def _total(caption: str, amounts: Ints) -> Widget:
    return _row(caption, [money_label(total) for total in amounts.sum(0).tolist()], ink=theme.TEXT)


def _row(
    caption: str,
    cells: list[Label],
    colour: theme.Colour | None = None,
    ink: theme.Colour = theme.QUIET,
    size: int = theme.NORMAL,
) -> Widget:
    boxes = [Row([Widget(grow=True), cell], width=88, gap=0) for cell in cells]
    return Row(
        [Row([], width=12, fill=colour), Label(caption, ink, size, grow=True, width=110), *boxes]
    )
