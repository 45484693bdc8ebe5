"""The status bar."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from ttdlike.content.contracts import Stage
from ttdlike.content.prices import MONTHS_OF_GRACE, money_text
from ttdlike.content.travel import Way
from ttdlike.language import tr, tr_count
from ttdlike.queries.lines.health import problem_of
from ttdlike.queries.travel.trends import RECENT_MONTHS, latest_and_previous
from ttdlike.ui.dates import month_text
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import portion
from ttdlike.ui.kit.rows import stepper
from ttdlike.ui.kit.widgets import Button, Label, Row, Widget, shortened
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.windows.company.finances import borrow_buttons
from ttdlike.ui.windows.game.editor import EditorWindow
from ttdlike.ui.windows.game.goals import GoalsWindow, months_left
from ttdlike.ui.windows.network.reasons import reasons_button
from ttdlike.ui.windows.town.council import CouncilWindow
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.world import clock
from ttdlike.world.lookup import lines_of
from ttdlike.world.state.tiles import MAX_COMPANY


class StatusBar(Window):
    home = (0.5, 1.0)
    bar = True

    def __init__(self, session: Session) -> None:
        self._session = session

    def content(self) -> Widget:
        session, world = self._session, self._session.world
        money = world.companies.money.item(session.company)
        carried = world.lines.passengers[lines_of(world, session.company)].sum()
        hour, minute = clock.time_of_day(world)
        time = tr("Paused") if session.paused else f"{hour:02}:{minute:02}"
        less, more = (partial(self._switch_company, step) for step in (-1, 1))
        companies = [
            stepper("company", shortened(world.companies.title(session.company), 12), less, more)
        ]
        in_the_red = world.companies.months_in_the_red.item(session.company) * (money < 0)
        warning = Label(
            tr("Months to bankruptcy: {months}", months=MONTHS_OF_GRACE - in_the_red),
            theme.BAD,
            name="warning",
        )
        if offer := borrow_buttons(session, "borrow"):
            warning.text = tr("In the red")
        return Row(
            [
                *[warning, *offer] * bool(in_the_red or offer),
                *islice(chain(self._problems(), self._contracts()), not (in_the_red or offer)),
                *companies * world.setup.sandbox,
                *self._purpose(),
                Label(month_text(clock.today(world)), width=120),
                Label(time, theme.ACTIVE if session.paused else theme.TEXT, width=60),
                Label(tr("{riders:,} carried", riders=carried), theme.QUIET, width=100),
                self._gave_up(),
                Label(
                    tr("Sandbox") if world.setup.sandbox else money_text(money),
                    theme.BAD if money < 0 else theme.GOOD,
                    theme.LARGE,
                    width=90,
                ),
            ],
            gap=10,
            padding=5,
        )

    def _gave_up(self) -> Widget:
        latest, _ = latest_and_previous(self._session.world, RECENT_MONTHS)
        abandoned, ended = latest.share(Way.ABANDONED)
        percent = portion(abandoned, ended, 100)
        # A trip that is given up ends at once, so in the first month they would seem to be all.
        is_known = ended and len(self._session.world.months) > 1
        button = reasons_button(
            self._session,
            tr("{percent}% give up", percent=percent) if is_known else tr("Who rides?"),
            "gave_up",
        )
        button.width = 96
        return button

    def _purpose(self) -> Iterator[Widget]:
        session, show = self._session, self._session.desktop.open
        if session.world.setup.sandbox:
            yield Button(
                tr("Editor"),
                name="editor",
                compact=True,
                action=lambda: show(EditorWindow(session)),
            )
        elif session.world.scenario:
            text = tr("Goals: {state}", state=months_left(session.world))
            yield Button(
                text, name="goals", compact=True, action=lambda: show(GoalsWindow(session))
            )

    def _problems(self) -> Iterator[Widget]:
        session = self._session
        for line in lines_of(session.world, session.company):
            if problem := problem_of(session.world, line):
                yield Button(
                    problem.headline_for(shortened(session.world.lines.title(line), 12)),
                    name="line_problem",
                    colour=theme.ALARM,
                    compact=True,
                    tooltip=problem.shown,
                    action=partial(session.go_to_problem, line),
                )

    def _contracts(self) -> Iterator[Widget]:
        session, contracts = self._session, self._session.world.contracts
        offers, accepted = map(contracts.at_stage, (Stage.OFFERED, Stage.ACCEPTED))
        held = [each for each in accepted if contracts.company[each] == session.company]
        if shown := offers or held:
            count, town = len(shown), contracts.town.item(shown[0])
            yield Button(
                tr_count("{count} offer", "{count} offers", count)
                if offers
                else tr_count("{count} contract", "{count} contracts", count),
                name="open_contracts",
                colour=theme.PRIMARY if offers else theme.BUTTON,
                compact=True,
                tooltip=tr("From the council of {town}", town=session.world.towns.title(town)),
                action=lambda: session.desktop.open(CouncilWindow(session, town)),
            )

    def _switch_company(self, step: int) -> None:
        session = self._session
        session.company = (session.company - 1 + step) % MAX_COMPANY + 1
        if line := session.desktop.find(LineWindow):
            line.close()
