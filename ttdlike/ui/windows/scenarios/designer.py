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
from ttdlike.language import tr, tr_as, translatable
from ttdlike.persist.folder import LONGEST_NAME, SCENARIOS, path_for
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import chooser, labelled, switch
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget, shortened
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog, alerting
from ttdlike.ui.windows.game.difficulty_wording import difficulty_title
from ttdlike.ui.windows.game.files import unless_it_would_replace
from ttdlike.ui.windows.scenarios.goal_editor import GoalEditor
from ttdlike.ui.wording import months_text
from ttdlike.world.world import MAX_RIVALS
from ttdlike.worldgen.editing import SetScenario

_DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
_MONTHS = (6, 12, 24, 30, 36, 48, 60, 90, 120, 240)
_MONEY = (0, 10_000, 25_000, 50_000, 75_000, STARTING_MONEY, 150_000, 250_000, 1_000_000)
_CAPTIONS = {
    "title": translatable("Title"),
    "briefing": translatable("Briefing"),
    "if_won": translatable("If won"),
    "if_lost": translatable("If lost"),
}
_FARES = (*range(10, 100, 5), 100, 125, 150, 200, DEAREST_FARE_PERCENT)
_LONGEST = {"title": LONGEST_NAME, "briefing": scenarios.LONGEST_BRIEFING}
_LONGEST |= dict.fromkeys(("if_won", "if_lost"), scenarios.LONGEST_ENDING)


class ScenarioDialog(Dialog):
    title = translatable("Save as a scenario")
    longest_text = LONGEST_NAME

    def __init__(self, session: Session) -> None:
        self._session, self.text = session, session.title
        self._texts, self._typing = dict.fromkeys(_LONGEST, "") | {"title": self.text}, "title"
        self._aims = GoalEditor(session.world)
        difficulty = _DIFFICULTIES.index(session.world.setup.difficulty)
        self._values = {"money": STARTING_MONEY, "difficulty": difficulty, "fare": _FARES[-1]}
        self._values |= dict.fromkeys(
            ("rivals", "fixed_land", "substations", "graded", "scrap_after"), 0
        )
        self._set("months", 24)

    def content(self) -> Widget:
        save = Button(
            tr("Save (Enter)"), name="confirm_save", colour=theme.PRIMARY, action=self.accept
        )
        aims = self._aims.rows(bool(self._values["graded"]))
        halves: list[Widget] = [Column(self._rules(), width=330), Column(aims, width=400)]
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
        with alerting(self._session.desktop, tr("Not saved")):
            path = path_for(self._session.host.saves / SCENARIOS, self._texts["title"])
            unless_it_would_replace(self._session, path, partial(self._save, path))

    def _save(self, path: Path) -> None:
        values = self._values
        begin = SetScenario(
            path.stem[:LONGEST_NAME],
            tuple(
                replace(goal, stars=goal.amounts[1:] if values["graded"] else None)
                for goal in self._aims.goals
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
        with alerting(self._session.desktop, tr("Not saved")):
            self._session.host.save_copy(path, after=begin)
            self._session.messages.notify(
                tr("{scenario} is now in the campaign, under Your own.", scenario=path.stem)
            )
            self.close()

    def _box(self, field: str) -> Widget:
        box: Widget = self.text_box()
        if field != self._typing:
            text = shortened(self._texts[field], 70) or tr("Click to write one")
            choose = partial(self._type_in, field)
            box = Button(text, left=True, compact=True, name=field, action=choose)
        box.grow = True
        return Row([Label(tr(_CAPTIONS[field]), theme.QUIET, width=100), box])

    def _type_in(self, field: str) -> None:
        self._typing, self.text, self.longest_text = field, self._texts[field], _LONGEST[field]
        self._typed = True

    def _rules(self) -> list[Widget]:
        values = self._values
        dates = range(0, values["months"] + 1, 6)
        rows: list[Widget] = [
            self._setting(tr_as("of a scenario", "Length"), "months", _MONTHS, months_text),
            self._setting(tr("Money"), "money", _MONEY, money_text),
            self._setting(
                tr("Difficulty"), "difficulty", range(len(_DIFFICULTIES)), _difficulty_text
            ),
            self._setting(tr("Rivals"), "rivals", range(MAX_RIVALS + 1), str),
            self._setting(tr("Largest substation"), "substations", (0, *SUBSTATIONS), _amps_text),
            self._setting(tr("Highest fare"), "fare", _FARES, "{}%".format),
            self._setting(tr("Scrap the worn after"), "scrap_after", dates, _date_text),
            self._switch(
                tr("No bridges or earthworks"), "fixed_land", tr("The land stays as it is")
            ),
            self._switch(
                tr("Stars for better figures"),
                "graded",
                tr("On: the goals are judged when the time is up. Off: stars are for winning soon"),
            ),
        ]
        if not values["graded"]:
            two = range(values["three_stars"], values["months"] + 1)
            three = range(1, values["two_stars"] + 1)
            rows.append(self._setting(tr("Two stars within"), "two_stars", two, months_text))
            rows.append(self._setting(tr("Three stars within"), "three_stars", three, months_text))
        return rows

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
            self._aims.fit_within(value)


def _difficulty_text(choice: int) -> str:
    return difficulty_title(_DIFFICULTIES[choice])


def _date_text(months: int) -> str:
    return months_text(months) if months else tr("Never")


def _amps_text(amps: int) -> str:
    return tr("{amps:,} A", amps=amps) if amps else tr_as("substation", "Any")
