"""The half of the scenario designer in which its goals are chosen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from msgspec.structs import replace

from ttdlike.content.scenarios import AT_MOST, LOCAL, MEANS, MOST_GOALS, USUAL_RUN, Goal, Measure
from ttdlike.language import tr
from ttdlike.ui.kit.rows import chooser, labelled
from ttdlike.ui.kit.widgets import Button, Column, Row, Widget, shortened
from ttdlike.ui.windows.scenarios.goal_wording import WORDS, figure_text, goal_hint
from ttdlike.ui.windows.scenarios.stars import Stars
from ttdlike.ui.wording import months_text
from ttdlike.world.world import World

_MEASURES: tuple[Measure, ...] = get_args(Measure)
_RUNS = (1, 3, 6, 12, 18, 24, 40)
_LARGE = [step * 10**power for power in range(6) for step in (10, 15, 20, 25, 30, 40, 50, 60, 80)]
# The amounts to choose from, and the one to begin with.
_AMOUNTS: dict[Measure, tuple[Sequence[int], int]] = {
    "passengers": (_LARGE, 1_000),
    "children": (_LARGE, 100),
    "boarded": (_LARGE, 500),
    "worth": (_LARGE, 200_000),
    "share": (range(2, 101, 2), 30),
    "market_share": (range(5, 101, 5), 50),
    "wait": (range(5, 301, 5), 45),
    "speed": (range(5, 61), 18),
    "fumes": ([0, *_LARGE], 500),
    "profit": (_LARGE, 1_000),
    "rating": (range(5, 101, 5), 60),
    "fleet_age": (range(1, 61), 15),
}


class GoalEditor:
    def __init__(self, world: World) -> None:
        self._world, self._months = world, USUAL_RUN
        self.goals, self._chosen = [self._usual_goal("passengers")], 0

    def fit_within(self, months: int) -> None:
        """No mean may be taken over longer than the scenario lasts."""
        self._months = months
        self.goals[:] = [replace(goal, over=min(goal.over, months)) for goal in self.goals]

    def rows(self, graded: bool) -> list[Widget]:
        world, goal = self._world, self.goals[self._chosen]
        kinds = [self._measure_button(measure) for measure in _MEASURES]
        rows: list[Widget] = [self._tabs()]
        rows.append(Column([Row(kinds[n : n + 2], gap=3) for n in range(0, len(kinds), 2)], gap=3))
        sense = tr("At most") if goal.measure in AT_MOST else tr("At least")
        show = partial(figure_text, goal.measure)
        for star, amount in enumerate(goal.amounts[: 3 if graded else 1]):
            choose = partial(self._set_amount, graded, star)
            steps = chooser(f"amount_{star + 1}", amount, _AMOUNTS[goal.measure][0], show, choose)
            rows.append(labelled(sense, Stars(star + 1, star + 1), steps))
        if goal.measure in MEANS:
            runs = [run for run in _RUNS if run <= self._months]
            rows.append(self._detail(tr("Over the last"), "over", runs, months_text))
        if goal.measure == "boarded":
            districts, names = range(len(world.districts)), world.districts.title
            rows.append(
                self._detail(tr("District"), "district", districts, _place(names, tr("None")))
            )
        if goal.measure in LOCAL and len(world.towns) > 2:
            towns = range(len(world.towns))
            rows.append(
                self._detail(tr("Town"), "town", towns, _place(world.towns.title, tr("All")))
            )
        return rows

    def _tabs(self) -> Widget:
        tabs: list[Widget] = [
            Button(
                tr("Goal {number}", number=number + 1),
                name=f"goal_{number + 1}",
                compact=True,
                active=number == self._chosen,
                action=partial(setattr, self, "_chosen", number),
            )
            for number in range(len(self.goals))
        ]
        add = self._add if len(self.goals) < MOST_GOALS else None
        remove = self._remove if len(self.goals) > 1 else None
        tabs += [
            Widget(grow=True),
            Button(tr("Add"), name="add_goal", compact=True, action=add),
            Button(tr("Remove"), name="remove_goal", compact=True, action=remove),
        ]
        return Row(tabs, gap=3)

    def _measure_button(self, measure: Measure) -> Widget:
        goal = self._usual_goal(measure)
        return Button(
            tr(WORDS[measure].title),
            name=f"measure_{measure}",
            compact=True,
            width=198,
            tooltip=goal_hint(goal),
            active=measure == self.goals[self._chosen].measure,
            action=partial(self.goals.__setitem__, self._chosen, goal),
        )

    def _usual_goal(self, measure: Measure) -> Goal:
        return Goal(measure, _AMOUNTS[measure][1], over=min(USUAL_RUN, self._months))

    def _add(self) -> None:
        taken = {goal.measure for goal in self.goals}
        self.goals.append(self._usual_goal("profit" if "share" in taken else "share"))
        self._chosen = len(self.goals) - 1

    def _remove(self) -> None:
        del self.goals[self._chosen]
        self._chosen = min(self._chosen, len(self.goals) - 1)

    def _set_amount(self, graded: bool, star: int, amount: int) -> None:
        """The other stars give way, so that each asks at least as much as the one before."""
        goal = self.goals[self._chosen]
        easier, harder = (max, min) if goal.measure in AT_MOST else (min, max)
        one, two, three = (
            easier(old, amount) if n < star else harder(old, amount) if n > star else amount
            for n, old in enumerate(goal.amounts)
        )
        self.goals[self._chosen] = replace(goal, amount=one, stars=(two, three) if graded else None)

    def _detail(
        self, caption: str, field: str, choices: Sequence[int], show: Callable[[int], str]
    ) -> Widget:
        goal = self.goals[self._chosen]

        def choose(value: int) -> None:
            self.goals[self._chosen] = replace(goal, **{field: value})

        return labelled(caption, chooser(field, getattr(goal, field), choices, show, choose))


def _place(title_of: Callable[[int], str], none: str) -> Callable[[int], str]:
    return lambda row: shortened(title_of(row), 10) if row else none
