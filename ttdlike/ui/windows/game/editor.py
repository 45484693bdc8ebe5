"""The map editor's tools, and saving a map as a scenario."""

from functools import partial
from pathlib import Path

from ttdlike.commands.command import Command
from ttdlike.commands.land.shape_land import LowerLand, RaiseLand
from ttdlike.content.prices import STARTING_MONEY, money_text
from ttdlike.content.scenarios import Goal
from ttdlike.persist.folder import LONGEST_NAME, SCENARIOS, path_for
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Row, Widget, chooser, labelled
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.tools import construction
from ttdlike.ui.tools.tool import GroundPoint, Tool, tile_of
from ttdlike.ui.windows.dialogs import Dialog, alerting
from ttdlike.ui.windows.game.files import unless_it_would_replace
from ttdlike.worldgen.editing import FoundTown, GrowTown, PlantTrees, SetScenario

_POPULATIONS = (200, 500, 1_000, 2_000, 3_000, 5_000, 10_000)
_CHOICES = {
    "passengers": (100, 250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 100_000),
    "months": (6, 12, 24, 36, 60, 120, 240),
    "money": (25_000, 50_000, STARTING_MONEY, 250_000, 1_000_000),
}


class _Flood(construction.LevelTool):
    name, hint, level = "flood", "Drag to make a lake or a river. Raise land to fill it.", 0


class _Plant(Tool):
    hint = "Drag to plant trees. Planting again thickens them."

    def __init__(self, name: str) -> None:
        self.name = name

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return PlantTrees(tile_of(start), tile_of(end), self.name == "conifers")


class _Found(Tool):
    name, hint, population = "found_town", "Click level, open land.", 1_000

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return FoundTown(tile_of(end), self.population)


class _Grow(Tool):
    name, hint = "grow_town", "Click a town, and it builds a dozen things."

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return GrowTown(tile_of(end))


class EditorWindow(Window):
    home = (1.0, 0.0)
    title = "Map editor"

    def __init__(self, session: Session) -> None:
        self._session, self._founder = session, _Found()
        self._rows: list[dict[str, Tool]] = [
            {
                "Raise": construction.CornerTool("raise_land", RaiseLand),
                "Lower": construction.CornerTool("lower_land", LowerLand),
                "Level": construction.LevelTool(),
                "Water": _Flood(),
            },
            {
                "Trees": _Plant("trees"),
                "Conifers": _Plant("conifers"),
                "Clear": construction.DemolishTool(),
            },
            {"Found a town": self._founder, "Grow a town": _Grow()},
        ]

    def content(self) -> Widget:
        session, size = self._session, partial(setattr, self._founder, "population")
        rows: list[Widget] = [
            Row([self._button(*each) for each in row.items()], gap=4) for row in self._rows
        ]
        sizes = chooser("people", self._founder.population, _POPULATIONS, "{:,}".format, size)
        save = Button("Save as a scenario", name="save_scenario", colour=theme.PRIMARY)
        save.action = lambda: session.desktop.open(_ScenarioDialog(session))
        return Column([*rows, labelled("New towns have", sizes), save], width=290)

    def close(self) -> None:
        super().close()
        self._session.put_down(*(tool for row in self._rows for tool in row.values()))

    def _button(self, text: str, tool: Tool) -> Widget:
        held = self._session.tool is tool
        take = partial(setattr, self._session, "tool", None if held else tool)
        return Button(text, name=f"edit_{tool.name}", grow=True, active=held, action=take)


class _ScenarioDialog(Dialog):
    title = "Save as a scenario"
    longest_text = LONGEST_NAME

    def __init__(self, session: Session) -> None:
        self._session, self.text = session, session.title
        self._values = {"passengers": 1_000, "months": 24, "money": STARTING_MONEY}

    def content(self) -> Widget:
        rows: list[Widget] = [self.text_box()]
        for name, caption in zip(
            _CHOICES, ("Passengers to carry", "Within months", "Money"), strict=True
        ):
            show = money_text if name == "money" else "{:,}".format
            choose = partial(self._values.__setitem__, name)
            rows.append(
                labelled(caption, chooser(name, self._values[name], _CHOICES[name], show, choose))
            )
        save = Button("Save (Enter)", name="confirm_save", colour=theme.PRIMARY, action=self.accept)
        return Column([*rows, save], width=340)

    def accept(self) -> None:
        with alerting(self._session.desktop, "Not saved"):
            path = path_for(self._session.host.saves / SCENARIOS, self.text)
            unless_it_would_replace(self._session, path, partial(self._save, path))

    def _save(self, path: Path) -> None:
        goals, months = (Goal("passengers", self._values["passengers"]),), self._values["months"]
        with alerting(self._session.desktop, "Not saved"):
            begin = SetScenario(
                path.stem[:LONGEST_NAME], goals, months, money=self._values["money"]
            )
            self._session.host.save_copy(path, after=begin)
            self._session.messages.notify(f"{path.stem} is now among the scenarios in the menu.")
            self.close()
