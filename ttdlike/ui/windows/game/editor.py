"""The map editor's tools."""

from functools import partial

from ttdlike.commands.command import Command
from ttdlike.commands.land.shape_land import LowerLand, RaiseLand
from ttdlike.content.buildings import PLACEABLE
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Row, Widget, chooser, labelled
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.tools import construction
from ttdlike.ui.tools.tool import GroundPoint, Tool, tile_of
from ttdlike.ui.windows.scenarios.designer import ScenarioDialog
from ttdlike.worldgen.editing import FoundTown, GrowTown, PlantTrees
from ttdlike.worldgen.town_planning import AddQuarter, PutBuildings, placeable

_POPULATIONS = (200, 500, 1_000, 2_000, 3_000, 5_000, 10_000)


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


class _AddQuarter(Tool):
    name, hint = "add_quarter", "Click level land near a town, and join it with a road."

    def __init__(self, founder: _Found) -> None:
        self._founder = founder

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return AddQuarter(tile_of(end), self._founder.population)


class _PutBuildings(Tool):
    name, hint, kind = (
        "put_buildings",
        "Drag along a street to build or rebuild its plots.",
        PLACEABLE[0],
    )

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return PutBuildings(tile_of(start), tile_of(end), (self.kind,))


class EditorWindow(Window):
    home = (1.0, 0.0)
    title = "Map editor"

    def __init__(self, session: Session) -> None:
        self._session, self._founder, self._builder = session, _Found(), _PutBuildings()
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
            {"Add a quarter": _AddQuarter(self._founder), "Buildings": self._builder},
        ]

    def content(self) -> Widget:
        session, size = self._session, partial(setattr, self._founder, "population")
        rows: list[Widget] = [
            Row([self._button(*each) for each in row.items()], gap=4) for row in self._rows
        ]
        sizes = chooser("people", self._founder.population, _POPULATIONS, "{:,}".format, size)
        keys = list(placeable(session.world))
        now = keys.index(self._builder.kind) if self._builder.kind in keys else 0
        kinds = chooser(
            "building",
            now,
            range(len(keys)),
            keys.__getitem__,
            lambda n: setattr(self._builder, "kind", keys[n]),
        )
        rows += [labelled("New towns have", sizes), labelled("Buildings are", kinds)]
        save = Button("Save as a scenario", name="save_scenario", colour=theme.PRIMARY)
        save.action = lambda: session.desktop.open(ScenarioDialog(session))
        return Column([*rows, save], width=290)

    def close(self) -> None:
        super().close()
        self._session.put_down(*(tool for row in self._rows for tool in row.values()))

    def _button(self, text: str, tool: Tool) -> Widget:
        held = self._session.tool is tool
        take = partial(setattr, self._session, "tool", None if held else tool)
        return Button(text, name=f"edit_{tool.name}", grow=True, active=held, action=take)
