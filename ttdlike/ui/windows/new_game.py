"""The settings for a new map."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from ttdlike.errors import GameError
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Widget, labelled, stepper, switch
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog, alerting
from ttdlike.world.world import MAX_RIVALS, Setup
from ttdlike.worldgen.generate import Landscape, usual_town_count

_SIZES = (64, 128, 256, 512, 1024, 2048, 4096)
_HILLS = ("None", "Gentle", "Rolling", "Steep")
_WATER = ("None", "A little", "Lakes", "Islands")
_YEARS = range(1930, 2031, 10)
_TOWNS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 100, 150, 250, 500)


class NewGameDialog(Dialog):
    title = "New game"
    longest_text = 18

    def __init__(self, session: Session) -> None:
        self._session = session
        self._values = {
            "size": Setup().size,
            "hills": Landscape().hills,
            "water": Landscape().water,
            "year": Setup().year,
            "rivals": 0,
            "responsive": 0,
            "power": 0,
            "dewirement": 0,
            "sandbox": 0,
        }
        self._set("size", Setup().size)
        self._reseed()

    def content(self) -> Widget:
        reseed = Button("Other", name="reseed", action=self._reseed)
        start = Button("Start (Enter)", name="start_game", colour=theme.PRIMARY, action=self.accept)
        return Column(
            [
                labelled("Seed", self.text_box(92), reseed),
                self._setting("size", _SIZES, lambda size: f"{size} x {size}"),
                self._setting("hills", range(len(_HILLS)), _HILLS.__getitem__),
                self._setting("water", range(len(_WATER)), _WATER.__getitem__),
                self._setting("towns", _TOWNS, str),
                self._setting("year", _YEARS, str),
                self._setting("rivals", range(MAX_RIVALS + 1), str),
                self._switch("responsive", "Good service takes people out of their cars"),
                self._switch("power", "Wires need substations, and their voltage sags"),
                self._switch("dewirement", "A driver in a hurry may lose the poles at a switch"),
                self._switch("sandbox", "No limit on money or dates, and you may play any company"),
                start,
            ],
            width=280,
        )

    def accept(self) -> None:
        values = self._values
        with alerting(self._session.desktop, "No new game"):
            if not self.text.strip().isdecimal():
                raise GameError("The seed must be a whole number.")
            landscape = Landscape(values["hills"], values["water"], values["towns"])
            setup = Setup(
                values["size"],
                int(self.text),
                values["year"],
                bool(values["sandbox"]),
                power=bool(values["power"]),
                dewirement=bool(values["dewirement"]),
                rivals=values["rivals"],
                responsive=bool(values["responsive"]),
            )
            self._session.host.start(setup, landscape)

    def _setting(self, name: str, choices: Sequence[int], show: Callable[[int], str]) -> Widget:
        value = self._values[name]
        lower, higher = [c for c in choices if c < value], [c for c in choices if c > value]
        less = partial(self._set, name, lower[-1]) if lower else None
        more = partial(self._set, name, higher[0]) if higher else None
        return labelled(name.capitalize(), stepper(name, show(value), less, more))

    def _switch(self, name: str, hint: str) -> Widget:
        on = bool(self._values[name])
        return switch(name.capitalize(), name, on, partial(self._set, name, not on), hint)

    def _set(self, name: str, value: int) -> None:
        self._values[name] = value
        if name == "size":
            self._values["towns"] = usual_town_count(value)

    def _reseed(self) -> None:
        self.text = str(random.randrange(100_000))
