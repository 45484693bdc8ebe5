"""The settings for a new map."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ttdlike.errors import GameError
from ttdlike.persist.heightmaps import SUFFIXES
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import (
    Button,
    Column,
    Row,
    Widget,
    chooser,
    labelled,
    shortened,
    switch,
)
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog, alerting
from ttdlike.world.world import MAX_RIVALS, Setup
from ttdlike.worldgen.generate import Landscape, usual_town_count

_SIZES = (64, 128, 256, 512, 1024, 2048, 4096)
_HILLS = ("None", "Gentle", "Rolling", "Steep")
_WATER = ("None", "A little", "Lakes", "Islands")
_SIDES = ("On the right", "On the left")
_YEARS = range(1930, 2031, 10)
_TOWNS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 100, 150, 250, 500)
_RESPONSIVE = (
    "Drivers compare the two journeys, so good service takes cars off the street. "
    "Off is the classic rule: whoever rolls a car drives it"
)


class NewGameDialog(Dialog):
    longest_text = 18

    def __init__(
        self, session: Session, editing: bool = False, heightmap: Path | None = None
    ) -> None:
        self._session, self.editing = session, editing
        self.title = "New map to edit" if editing else "New game"
        folder = session.host.saves.with_name("heightmaps")
        found = (path for path in sorted(folder.glob("*")) if path.suffix.lower() in SUFFIXES)
        self._heightmaps = [None, *filter(None, [heightmap]), *found]
        self._advice = f"Drop a greyscale image on the window, or keep it in {folder}"
        self._values = {
            "land": int(bool(heightmap)),
            "hills": Landscape().hills,
            "water": Landscape().water,
            "rivers": 1,
            "year": Setup().year,
            "responsive": 1,
            **dict.fromkeys(("rivals", "power", "dewirement", "sandbox", "traffic"), 0),
        }
        self._set("size", Setup().size)
        self._reseed()

    def content(self) -> Widget:
        reseed = Button("Other", name="reseed", action=self._reseed)
        start = Button("Start (Enter)", name="start_game", colour=theme.PRIMARY, action=self.accept)
        land = self._setting("land", range(len(self._heightmaps)), self._land_title)
        land.children[0].tooltip = self._advice
        map_: list[Widget] = [
            labelled("Seed", self.text_box(92), reseed),
            land,
            self._setting("size", _SIZES, lambda size: f"{size} x {size}"),
            self._setting("hills", range(len(_HILLS)), _HILLS.__getitem__),
        ]
        if not self._values["land"]:
            map_.append(self._setting("water", range(len(_WATER)), _WATER.__getitem__))
            map_.append(self._switch("rivers", "They need bridges"))
        side = self._setting("traffic", range(len(_SIDES)), _SIDES.__getitem__)
        side.children[0].tooltip = "The side of the road to drive on. It cannot be changed later"
        map_.append(side)
        rules: list[Widget] = [
            self._setting("towns", _TOWNS, str),
            self._setting("year", _YEARS, str),
            self._switch("responsive", _RESPONSIVE),
            self._switch("power", "Wires need substations, and their voltage sags"),
            self._switch("dewirement", "A driver in a hurry may lose the poles at a switch"),
        ]
        if not self.editing:
            rules.insert(2, self._setting("rivals", range(MAX_RIVALS + 1), str))
            rules.append(
                self._switch("sandbox", "No limit on money or dates, and the editor's tools")
            )
        halves: list[Widget] = [Column(map_, width=250), Column(rules, width=250)]
        return Column([Row(halves, gap=24), start], gap=10)

    def accept(self) -> None:
        values = self._values
        with alerting(self._session.desktop, "No new game"):
            if not self.text.strip().isdecimal():
                raise GameError("The seed must be a whole number.")
            landscape = Landscape(
                values["hills"], values["water"], values["towns"], rivers=bool(values["rivers"])
            )
            setup = Setup(
                values["size"],
                int(self.text),
                values["year"],
                sandbox=bool(values["sandbox"] or self.editing),
                power=bool(values["power"]),
                rivals=values["rivals"],
                responsive=bool(values["responsive"]),
                dewirement=bool(values["dewirement"]),
                left_hand=bool(values["traffic"]),
            )
            self._session.host.start(
                setup, landscape, self._heightmaps[values["land"]], self.editing
            )

    def _land_title(self, choice: int) -> str:
        return shortened(path.stem, 10) if (path := self._heightmaps[choice]) else "Random"

    def _setting(self, name: str, choices: Sequence[int], show: Callable[[int], str]) -> Row:
        steps = chooser(name, self._values[name], choices, show, partial(self._set, name))
        return labelled(name.capitalize(), steps)

    def _switch(self, name: str, hint: str) -> Widget:
        on = bool(self._values[name])
        return switch(name.capitalize(), name, on, partial(self._set, name, not on), hint)

    def _set(self, name: str, value: int) -> None:
        self._values[name] = value
        if name == "size":
            self._values["towns"] = 0 if self.editing else usual_town_count(value)

    def _reseed(self) -> None:
        self.text = str(random.randrange(100_000))
