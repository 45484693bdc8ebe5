"""Saving the map in the editor as a scenario: its goals, its stars and its rules."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

import pygame
from msgspec.structs import replace

from ttdlike.content import scenarios
from ttdlike.content.difficulty import Difficulty
from ttdlike.content.prices import DEAREST_FARE_PERCENT, STARTING_MONEY, SUBSTATIONS, money_text
from ttdlike.content.scenarios import AT_MOST, LOCAL, MEANS, MOST_GOALS, Goal, Measure
from ttdlike.persist.folder import LONGEST_NAME, SCENARIOS, path_for
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import (
    Button,
    Column,
    Label,
    Row,
    Widget,
    chooser,
    labelled,
    shortened,
    switch,
)
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog, alerting
from ttdlike.ui.windows.game.files import unless_it_would_replace
from ttdlike.ui.windows.scenarios.goal_wording import WORDS, figure_text, goal_hint
from ttdlike.ui.windows.scenarios.stars import Stars
from ttdlike.ui.wording import months_text
from ttdlike.world.world import MAX_RIVALS
from ttdlike.worldgen.editing import SetScenario

_MEASURES: tuple[Measure, ...] = get_args(Measure)
_DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
_MONTHS = (6, 12, 24, 30, 36, 48, 60, 90, 120, 240)
_RUNS = (1, 3, 6, 12, 18, 24, 40)
_MONEY = (0, 10_000, 25_000, 50_000, 75_000, STARTING_MONEY, 150_000, 250_000, 1_000_000)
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
_FARES = (*range(10, 100, 5), 100, 125, 150, 200, DEAREST_FARE_PERCENT)
_LONGEST = {"title": LONGEST_NAME, "briefing": scenarios.LONGEST_BRIEFING}
_LONGEST |= dict.fromkeys(("if_won", "if_lost"), scenarios.LONGEST_ENDING)


class ScenarioDialog(Dialog):
    title = "Save as a scenario"
    longest_text = LONGEST_NAME

    def __init__(self, session: Session) -> None:
        self._session, self.text = session, session.title
        self._texts, self._typing = dict.fromkeys(_LONGEST, "") | {"title": self.text}, "title"
        self._goals, self._chosen = [Goal("passengers", _AMOUNTS["passengers"][1])], 0
        difficulty = _DIFFICULTIES.index(session.world.setup.difficulty)
        self._values = {"money": STARTING_MONEY, "difficulty": difficulty, "fare": _FARES[-1]}
        self._values |= dict.fromkeys(
            ("rivals", "fixed_land", "substations", "graded", "scrap_after"), 0
        )
        self._set("months", 24)

    def content(self) -> Widget:
        save = Button("Save (Enter)", name="confirm_save", colour=theme.PRIMARY, action=self.accept)
        halves: list[Widget] = [Column(self._rules(), width=330), Column(self._aims(), width=400)]
        texts = Column([*map(self._box, _LONGEST)], gap=2)
        return Column([texts, Row(halves, gap=24), save], gap=8)

    def on_key(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
            fields = list(_LONGEST)
            self._type_in(fields[(fields.index(self._typing) + 1) % len(fields)])
        used = super().on_key(event)
        self._texts[self._typing] = self.text
        return used

    def accept(self) -> None:
        with alerting(self._session.desktop, "Not saved"):
            path = path_for(self._session.host.saves / SCENARIOS, self._texts["title"])
            unless_it_would_replace(self._session, path, partial(self._save, path))

    def _save(self, path: Path) -> None:
        values = self._values
        begin = SetScenario(
            path.stem[:LONGEST_NAME],
            tuple(
                replace(goal, stars=goal.amounts[1:] if values["graded"] else None)
                for goal in self._goals
            ),
            values["months"],
            self._texts["briefing"],
            values["money"],
            star_months=None if values["graded"] else (values["two_stars"], values["three_stars"]),
            difficulty=_DIFFICULTIES[values["difficulty"]],
            rivals=values["rivals"],
            fixed_land=bool(values["fixed_land"]),
            largest_substation=values["substations"],
            highest_fare=values["fare"],
            scrap_after=values["scrap_after"] or None,
            if_won=self._texts["if_won"],
            if_lost=self._texts["if_lost"],
        )
        with alerting(self._session.desktop, "Not saved"):
            self._session.host.save_copy(path, after=begin)
            self._session.messages.notify(f"{path.stem} is now in the campaign, under Your own.")
            self.close()

    def _box(self, field: str) -> Widget:
        box: Widget = self.text_box()
        if field != self._typing:
            text = shortened(self._texts[field], 70) or "Click to write one"
            choose = partial(self._type_in, field)
            box = Button(text, left=True, compact=True, name=field, action=choose)
        box.grow = True
        return Row([Label(field.replace("_", " ").capitalize(), theme.QUIET, width=70), box])

    def _type_in(self, field: str) -> None:
        self._typing, self.text, self.longest_text = field, self._texts[field], _LONGEST[field]
        self._typed = True

    def _rules(self) -> list[Widget]:
        values = self._values
        dates = range(0, values["months"] + 1, 6)
        rows: list[Widget] = [
            self._setting("Length", "months", _MONTHS, months_text),
            self._setting("Money", "money", _MONEY, money_text),
            self._setting("Difficulty", "difficulty", range(len(_DIFFICULTIES)), _difficulty_text),
            self._setting("Rivals", "rivals", range(MAX_RIVALS + 1), str),
            self._setting("Largest substation", "substations", (0, *SUBSTATIONS), _amps_text),
            self._setting("Highest fare", "fare", _FARES, "{}%".format),
            self._setting("Scrap the worn after", "scrap_after", dates, _date_text),
            self._switch("No bridges or earthworks", "fixed_land", "The land stays as it is"),
            self._switch(
                "Stars for better figures",
                "graded",
                "On: the goals are judged when the time is up. Off: stars are for winning soon",
            ),
        ]
        if not values["graded"]:
            two = range(values["three_stars"], values["months"] + 1)
            three = range(1, values["two_stars"] + 1)
            rows.append(self._setting("Two stars within", "two_stars", two, months_text))
            rows.append(self._setting("Three stars within", "three_stars", three, months_text))
        return rows

    def _aims(self) -> list[Widget]:
        world, goal = self._session.world, self._goals[self._chosen]
        kinds = [self._measure_button(measure) for measure in _MEASURES]
        rows: list[Widget] = [self._goal_tabs()]
        rows.append(Column([Row(kinds[n : n + 2], gap=3) for n in range(0, len(kinds), 2)], gap=3))
        sense = "At most" if goal.measure in AT_MOST else "At least"
        for star, amount in enumerate(goal.amounts[: 3 if self._values["graded"] else 1]):
            show, choose = partial(figure_text, goal.measure), partial(self._set_amount, star)
            steps = chooser(f"amount_{star + 1}", amount, _AMOUNTS[goal.measure][0], show, choose)
            rows.append(labelled(sense, Stars(star + 1, star + 1), steps))
        if goal.measure in MEANS:
            runs = [run for run in _RUNS if run <= self._values["months"]]
            rows.append(self._detail("Over the last", "over", runs, months_text))
        if goal.measure == "boarded":
            districts, names = range(len(world.districts)), world.districts.title
            rows.append(self._detail("District", "district", districts, _place(names, "None")))
        if goal.measure in LOCAL and len(world.towns) > 2:
            towns = range(len(world.towns))
            rows.append(self._detail("Town", "town", towns, _place(world.towns.title, "All")))
        return rows

    def _goal_tabs(self) -> Widget:
        tabs: list[Widget] = [
            Button(
                f"Goal {number + 1}",
                name=f"goal_{number + 1}",
                compact=True,
                active=number == self._chosen,
                action=partial(setattr, self, "_chosen", number),
            )
            for number in range(len(self._goals))
        ]
        add = self._add if len(self._goals) < MOST_GOALS else None
        remove = self._remove if len(self._goals) > 1 else None
        tabs += [
            Widget(grow=True),
            Button("Add", name="add_goal", compact=True, action=add),
            Button("Remove", name="remove_goal", compact=True, action=remove),
        ]
        return Row(tabs, gap=3)

    def _measure_button(self, measure: Measure) -> Widget:
        goal = self._usual_goal(measure)
        return Button(
            WORDS[measure].title,
            name=f"measure_{measure}",
            compact=True,
            width=198,
            tooltip=goal_hint(goal),
            active=measure == self._goals[self._chosen].measure,
            action=partial(self._goals.__setitem__, self._chosen, goal),
        )

    def _usual_goal(self, measure: Measure) -> Goal:
        over = min(scenarios.USUAL_RUN, self._values["months"])
        return Goal(measure, _AMOUNTS[measure][1], over=over)

    def _add(self) -> None:
        taken = {goal.measure for goal in self._goals}
        self._goals.append(self._usual_goal("profit" if "share" in taken else "share"))
        self._chosen = len(self._goals) - 1

    def _remove(self) -> None:
        del self._goals[self._chosen]
        self._chosen = min(self._chosen, len(self._goals) - 1)

    def _set_amount(self, star: int, amount: int) -> None:
        """The other stars give way, so that each asks at least as much as the one before."""
        goal = self._goals[self._chosen]
        easier, harder = (max, min) if goal.measure in AT_MOST else (min, max)
        one, two, three = (
            easier(old, amount) if n < star else harder(old, amount) if n > star else amount
            for n, old in enumerate(goal.amounts)
        )
        stars = (two, three) if self._values["graded"] else None
        self._goals[self._chosen] = replace(goal, amount=one, stars=stars)

    def _detail(
        self, caption: str, field: str, choices: Sequence[int], show: Callable[[int], str]
    ) -> Widget:
        goal = self._goals[self._chosen]

        def choose(value: int) -> None:
            self._goals[self._chosen] = replace(goal, **{field: value})

        return labelled(caption, chooser(field, getattr(goal, field), choices, show, choose))

    def _setting(
        self, caption: str, name: str, choices: Sequence[int], show: Callable[[int], str]
    ) -> Widget:
        steps = chooser(name, self._values[name], choices, show, partial(self._set, name))
        return labelled(caption, steps)

    def _switch(self, caption: str, name: str, hint: str) -> Widget:
        on = bool(self._values[name])
        return switch(caption, name, on, partial(self._set, name, not on), hint)

    def _set(self, name: str, value: int) -> None:
        self._values[name] = value
        if name == "months":
            two, three = scenarios.usual_star_months(value)
            self._values |= {"two_stars": two, "three_stars": three}
            self._values["scrap_after"] = min(self._values["scrap_after"], value)
            self._goals[:] = [replace(goal, over=min(goal.over, value)) for goal in self._goals]


def _difficulty_text(choice: int) -> str:
    return _DIFFICULTIES[choice].capitalize() or "None"


def _date_text(months: int) -> str:
    return months_text(months) if months else "Never"


def _amps_text(amps: int) -> str:
    return f"{amps:,} A" if amps else "Any"


def _place(title_of: Callable[[int], str], none: str) -> Callable[[int], str]:
    return lambda row: shortened(title_of(row), 10) if row else none
