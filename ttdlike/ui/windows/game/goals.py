"""A scenario's briefing, its goals, and its ending."""

from functools import partial

from ttdlike.content.prices import money_text
from ttdlike.content.scenarios import Goal
from ttdlike.sim.economy.goals import progress
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.charts import meter
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget, labelled
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.map_views import DISTRICTS
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog
from ttdlike.ui.windows.game.files import LoadDialog
from ttdlike.world.clock import month_number
from ttdlike.world.world import World

_WIDTH = 400


class GoalsWindow(Window):
    home = (1.0, 1.0)

    def __init__(self, session: Session) -> None:
        self._session, self._world = session, session.world

    def content(self) -> Widget:
        return Column(self.rows(), width=_WIDTH)

    def rows(self) -> list[Widget]:
        session, scenario = self._session, self._world.scenario
        assert scenario is not None
        self.title = scenario.title
        briefing = Label(" ".join(scenario.briefing.split()), wrap=_WIDTH)
        footer: list[Widget] = [
            Label(months_left(self._world).capitalize(), theme.ACTIVE, grow=True)
        ]
        if any(goal.district for goal in scenario.goals):
            shown = session.layer is DISTRICTS
            toggle = partial(setattr, session, "layer", None if shown else DISTRICTS)
            footer.append(
                Button(
                    "Show the district",
                    name="show_district",
                    compact=True,
                    active=shown,
                    action=toggle,
                )
            )
        return [briefing, *_goal_rows(self._world), Row(footer)]


class Briefing(Dialog):
    """A scenario's briefing. The clock waits while it is open."""

    def __init__(self, session: Session) -> None:
        self._goals = GoalsWindow(session)

    def content(self) -> Widget:
        rows, self.title = self._goals.rows(), self._goals.title
        begin = Button("Begin (Enter)", name="begin", colour=theme.PRIMARY, action=self.close)
        return Column([*rows, begin], width=_WIDTH)


class Ending(Dialog):
    def __init__(self, session: Session) -> None:
        self._session, scenario = session, session.world.scenario
        assert scenario is not None
        self.title, self._won = scenario.title, scenario.outcome == "won"
        session.edited = True
        session.messages.cues.append("fanfare" if self._won else "refusal")

    def content(self) -> Widget:
        verdict = "You have won!" if self._won else "The town has given up on you."
        buttons: list[Widget] = [
            Button("Play on", name="play_on", grow=True, action=self.close),
            Button("Scenarios", name="more_scenarios", colour=theme.PRIMARY, action=self._choose),
        ]
        headline = Label(
            verdict, theme.GOOD if self._won else theme.BAD, theme.LARGE, name="verdict"
        )
        return Column([headline, *_goal_rows(self._session.world), Row(buttons)], width=_WIDTH)

    def _choose(self) -> None:
        self.close()
        self._session.desktop.open(LoadDialog(self._session, scenarios=True))


def months_left(world: World) -> str:
    assert world.scenario is not None
    left = world.scenario.last_month + 1 - month_number(world)
    return world.scenario.outcome or f"{left} month{'s' * (left != 1)} left"


def _goal_rows(world: World) -> list[Widget]:
    goals = world.scenario.goals if world.scenario else ()
    return [
        labelled(
            _wording(world, goal), meter(max(0, progress(world, goal)), goal.amount, theme.GOOD)
        )
        for goal in goals
    ]


def _wording(world: World, goal: Goal) -> str:
    return {
        "passengers": f"Carry {goal.amount:,} passengers",
        "children": f"Get {goal.amount:,} children there",
        "boarded": f"Pick up {goal.amount:,} in {world.districts.title(goal.district)}",
        "worth": f"Be worth {money_text(goal.amount)}",
    }[goal.measure]
