"""The settings for a new map."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ttdlike.content.difficulty import TERMS, Difficulty
from ttdlike.errors import GameError
from ttdlike.language import number, tr, tr_as, translatable
from ttdlike.persist.heightmaps import SUFFIXES
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import chooser, labelled, switch
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget, shortened
from ttdlike.ui.session import Session
from ttdlike.ui.windows.dialogs import Dialog, alerting
from ttdlike.ui.windows.game.difficulty_wording import difficulty_title, terms_text
from ttdlike.ui.windows.real_city.city import CityDialog
from ttdlike.ui.windows.scenarios.campaign import CampaignWindow
from ttdlike.world.world import MAX_RIVALS, Setup
from ttdlike.worldgen.generate import Landscape, usual_town_count

_SIZES = (64, 128, 256, 512, 1024, 2048, 4096)
_HILLS = (
    translatable("None"),
    translatable("Gentle"),
    translatable("Rolling"),
    translatable("Steep"),
)
_WATER = (
    translatable("None"),
    translatable("A little"),
    translatable("Lakes"),
    translatable("Islands"),
)
_SIDES = (translatable("On the right"), translatable("On the left"))
_YEARS = range(1930, 2031, 10)
_TOWNS = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 100, 150, 250, 500)
_DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "normal", "hard")
_POPULATIONS = (0, 500, 1_000, 2_000, 3_000, 5_000, 8_000, 12_000, 20_000, 40_000, 60_000)
# A town needs about this much of the map for each citizen, with hills and water to go round.
_TILES_PER_CITIZEN = 1.3
_CAPTIONS = {
    "land": translatable("Land"),
    "size": translatable("Size"),
    "hills": translatable("Hills"),
    "water": translatable("Water"),
    "rivers": translatable("Rivers"),
    "traffic": translatable("Traffic"),
    "towns": translatable("Towns"),
    "population": translatable("First town"),
    "year": translatable("Year"),
    "rivals": translatable("Rivals"),
    "responsive": translatable("Responsive"),
    "power": translatable("Power supply"),
    "dewirement": translatable("Dewirement"),
    "sandbox": translatable("Sandbox"),
}
_HALF_WIDTH, _GAP = 250, 24
_RESPONSIVE = translatable(
    "Drivers compare the two journeys, so good service takes cars off the street. Off "
    "is the classic rule: whoever rolls a car drives it"
)


class NewGameDialog(Dialog):
    longest_text = 18

    def __init__(
        self, session: Session, editing: bool = False, heightmap: Path | None = None
    ) -> None:
        self._session, self.editing = session, editing
        self.title = tr("New map to edit") if editing else tr("New game")
        folder = session.host.saves.with_name("heightmaps")
        found = (path for path in sorted(folder.glob("*")) if path.suffix.lower() in SUFFIXES)
        self._heightmaps = [None, *filter(None, [heightmap]), *found]
        self._advice = tr(
            "Drop a greyscale image on the window, or keep it in {folder}", folder=folder
        )
        self._values = {
            "land": int(bool(heightmap)),
            "hills": Landscape().hills,
            "water": Landscape().water,
            "rivers": 1,
            "year": Setup().year,
            "responsive": 1,
            **dict.fromkeys(("rivals", "power", "dewirement", "sandbox", "traffic"), 0),
            "population": 0,
        }
        if not editing:
            self._set("difficulty", _DIFFICULTIES.index("normal"))
        self._set("size", Setup().size)
        self._reseed()

    def content(self) -> Widget:
        reseed = Button(tr_as("seed", "Other"), name="reseed", action=self._reseed)
        start = Button(
            tr("Start (Enter)"), name="start_game", colour=theme.PRIMARY, action=self.accept
        )
        land = self._setting("land", range(len(self._heightmaps)), self._land_title)
        land.children[0].tooltip = self._advice
        map_: list[Widget] = [
            labelled(tr("Seed"), self.text_box(92), reseed),
            land,
            self._setting("size", _SIZES, lambda size: f"{size} x {size}"),
            self._setting("hills", range(len(_HILLS)), lambda n: tr(_HILLS[n])),
        ]
        if not self._values["land"]:
            map_.append(self._setting("water", range(len(_WATER)), lambda n: tr(_WATER[n])))
            map_.append(self._switch("rivers", tr("They need bridges")))
        side = self._setting("traffic", range(len(_SIDES)), lambda n: tr(_SIDES[n]))
        side.children[0].tooltip = tr(
            "The side of the road to drive on. It cannot be changed later"
        )
        map_.append(side)
        rules: list[Widget] = [
            self._setting("towns", _TOWNS, str),
            self._setting("population", self._populations(), _population_text),
            self._setting("year", _YEARS, str),
            self._switch("responsive", tr(_RESPONSIVE)),
            self._switch("power", tr("Wires need substations, and their voltage sags")),
            self._switch("dewirement", tr("A driver in a hurry may lose the poles at a switch")),
        ]
        if not self.editing:
            rules.insert(3, self._setting("rivals", range(MAX_RIVALS + 1), str))
            rules.append(
                self._switch("sandbox", tr("No limit on money or dates, and the editor's tools"))
            )
        halves: list[Widget] = [Column(each, width=_HALF_WIDTH) for each in (map_, rules)]
        difficulty = [] if self.editing else self._difficulty_rows()
        return Column([*difficulty, Row(halves, gap=_GAP), self._footer(start)], gap=10)

    def _footer(self, start: Widget) -> Widget:
        if self.editing:
            return start
        start.grow = True
        hint = tr("Prepared maps, with goals and stars")
        campaign = Button(tr("Campaign"), name="campaign", tooltip=hint, action=self._campaign)
        hint = tr("Your own town, from OpenStreetMap and its timetable, with the rules chosen here")
        city = Button(tr("A real city"), name="real_city", tooltip=hint, action=self.real_city)
        return Row([campaign, city, start])

    def real_city(self) -> CityDialog | None:
        with alerting(self._session.desktop, tr("No new game")):
            self._session.desktop.open(city := CityDialog(self._session, self._setup()))
            self.close()
            return city
        return None

    def _campaign(self) -> None:
        self.close()
        self._session.desktop.open(CampaignWindow(self._session))

    def accept(self) -> None:
        values = self._values
        with alerting(self._session.desktop, tr("No new game")):
            landscape = Landscape(
                values["hills"],
                values["water"],
                values["towns"],
                population=values["population"] or None,
                rivers=bool(values["rivers"]),
            )
            self._session.host.start(
                self._setup(), landscape, self._heightmaps[values["land"]], self.editing
            )

    def _setup(self) -> Setup:
        values = self._values
        if not self.text.strip().isdecimal():
            raise GameError(tr("The seed must be a whole number."))
        return Setup(
            values["size"],
            int(self.text),
            values["year"],
            sandbox=bool(values["sandbox"] or self.editing),
            power=bool(values["power"]),
            rivals=values["rivals"],
            responsive=bool(values["responsive"]),
            dewirement=bool(values["dewirement"]),
            left_hand=bool(values["traffic"]),
            difficulty="" if self.editing else _DIFFICULTIES[values["difficulty"]],
        )

    def _difficulty_rows(self) -> list[Widget]:
        chosen = _DIFFICULTIES[self._values["difficulty"]]
        buttons: list[Widget] = [
            Button(
                difficulty_title(each),
                name=each,
                grow=True,
                active=each == chosen,
                tooltip="" if each == chosen else terms_text(each),
                action=partial(self._set, "difficulty", choice),
            )
            for choice, each in enumerate(_DIFFICULTIES)
        ]
        terms = Label(terms_text(chosen), theme.QUIET, theme.SMALL, 2 * _HALF_WIDTH + _GAP)
        terms.name = "terms"
        return [Row(buttons), terms]

    def _populations(self) -> list[int]:
        room = self._values["size"] ** 2 / _TILES_PER_CITIZEN
        return [each for each in _POPULATIONS if each <= room]

    def _land_title(self, choice: int) -> str:
        return (
            shortened(path.stem, 10)
            if (path := self._heightmaps[choice])
            else tr_as("land", "Random")
        )

    def _setting(self, name: str, choices: Sequence[int], show: Callable[[int], str]) -> Row:
        steps = chooser(name, self._values[name], choices, show, partial(self._set, name))
        return labelled(tr(_CAPTIONS[name]), steps)

    def _switch(self, name: str, hint: str) -> Widget:
        on = bool(self._values[name])
        return switch(tr(_CAPTIONS[name]), name, on, partial(self._set, name, not on), hint)

    def _set(self, name: str, value: int) -> None:
        self._values[name] = value
        if name == "size":
            self._values["towns"] = 0 if self.editing else usual_town_count(value)
            self._values["population"] = min(self._values["population"], self._populations()[-1])
        elif name == "difficulty":
            self._values["power"] = TERMS[_DIFFICULTIES[value]].has_power

    def _reseed(self) -> None:
        self.text = str(random.randrange(100_000))


def _population_text(population: int) -> str:
    return number(population) if population else tr_as("population", "Usual")
