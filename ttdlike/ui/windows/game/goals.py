"""A scenario's briefing and its goals."""

from functools import partial

from ttdlike.language import tr, tr_as, tr_count
from ttdlike.sim.economy.inspection import months_to_inspection, worn_out
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.map_views import DISTRICTS
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog
from ttdlike.ui.windows.scenarios.goal_table import WIDTH, goal_table
from ttdlike.ui.windows.scenarios.goal_wording import limits_text, scenario_title
from ttdlike.world.clock import month_number
from ttdlike.world.world import World


class GoalsWindow(Window):
    home = (1.0, 1.0)

    def __init__(self, session: Session) -> None:
        self._session, self._world = session, session.world

    def content(self) -> Widget:
        again = Button(tr("Briefing"), name="briefing", compact=True)
        again.action = lambda: self._session.desktop.open(Briefing(self._session))
        return Column(self.rows(again), width=WIDTH)

    def rows(self, *buttons: Widget) -> list[Widget]:
        session, scenario = self._session, self._world.scenario
        assert scenario is not None
        self.title = scenario_title(scenario)
        footer: list[Widget] = [Label(_standing(self._world), theme.ACTIVE, grow=True)]
        if any(goal.district for goal in scenario.goals):
            shown = session.layer is DISTRICTS
            toggle = partial(setattr, session, "layer", None if shown else DISTRICTS)
            footer.append(
                Button(
                    tr("Show the district"),
                    name="show_district",
                    compact=True,
                    active=shown,
                    action=toggle,
                )
            )
        return [goal_table(self._world, scenario), *self._inspection(), Row([*footer, *buttons])]

    def _inspection(self) -> list[Widget]:
        if not (months := months_to_inspection(self._world)):
            return []
        worn = len(worn_out(self._world))
        text = tr_count(
            "Worn-out vehicles will be scrapped in {count} month. You have {worn}.",
            "Worn-out vehicles will be scrapped in {count} months. You have {worn}.",
            months,
            worn=worn,
        )
        return [Label(text, theme.BAD if worn else theme.GOOD, wrap=WIDTH, name="inspection")]


class Briefing(Dialog):
    """A scenario's briefing. The clock waits while it is open."""

    def __init__(self, session: Session) -> None:
        self._goals, self._world = GoalsWindow(session), session.world

    def content(self) -> Widget:
        scenario = self._world.scenario
        assert scenario is not None
        rows, self.title = self._goals.rows(), scenario_title(scenario)
        texts = (tr(scenario.briefing), theme.TEXT), (limits_text(scenario), theme.ACTIVE)
        story = [Label(" ".join(text.split()), ink, wrap=WIDTH) for text, ink in texts if text]
        is_new = month_number(self._world) == scenario.first_month
        text = tr("Begin (Enter)") if is_new else tr("Continue (Enter)")
        begin = Button(text, name="begin", colour=theme.PRIMARY, action=self.close)
        return Column([*story, *rows, begin], width=WIDTH, gap=8)


def months_left(world: World) -> str:
    """How the scenario stands, to follow a colon."""
    scenario = world.scenario
    assert scenario is not None
    if scenario.outcome == "won":
        return tr_count("won, with {count} star", "won, with {count} stars", scenario.stars)
    if scenario.outcome:
        return tr_as("scenario", "lost")
    return tr_count(
        "{count} month left", "{count} months left", scenario.last_month + 1 - month_number(world)
    )


def _standing(world: World) -> str:
    scenario = world.scenario
    assert scenario is not None
    if scenario.outcome == "won":
        return tr_count("Won, with {count} star", "Won, with {count} stars", scenario.stars)
    return tr_as("scenario", "Lost") if scenario.outcome else months_left(world)
