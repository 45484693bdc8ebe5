"""The map editor's tools."""

from functools import partial

from ttdlike.commands.command import Command
from ttdlike.commands.land.shape_land import LowerLand, RaiseLand
from ttdlike.content.buildings import BUILDINGS, PLACEABLE
from ttdlike.language import number, tr, translatable
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import chooser, labelled
from ttdlike.ui.kit.widgets import Button, Column, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.tools import construction
from ttdlike.ui.tools.tool import GroundPoint, Tool, tile_of
from ttdlike.ui.windows.scenarios.designer import ScenarioDialog
from ttdlike.world.world import World
from ttdlike.worldgen.editing import FoundTown, GrowTown, PlantTrees
from ttdlike.worldgen.town_planning import AddQuarter, PutBuildings, placeable

_POPULATIONS = (200, 500, 1_000, 2_000, 3_000, 5_000, 10_000)


class _Flood(construction.LevelTool):
    name, hint, level = (
        "flood",
        translatable("Drag to make a lake or a river. Raise land to fill it."),
        0,
    )


class _Plant(Tool):
    hint = translatable("Drag to plant trees. Planting again thickens them.")

    def __init__(self, name: str) -> None:
        self.name = name

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return PlantTrees(tile_of(start), tile_of(end), self.name == "conifers")


class _Found(Tool):
    name, hint, population = "found_town", translatable("Click level, open land."), 1_000

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return FoundTown(tile_of(end), self.population)


class _Grow(Tool):
    name, hint = "grow_town", translatable("Click a town, and it builds a dozen things.")

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return GrowTown(tile_of(end))


class _AddQuarter(Tool):
    name, hint = (
        "add_quarter",
        translatable("Click level land near a town, and join it with a road."),
    )

    def __init__(self, founder: _Found) -> None:
        self._founder = founder

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return AddQuarter(tile_of(end), self._founder.population)


class _PutBuildings(Tool):
    name, hint, kind = (
        "put_buildings",
        translatable("Drag along a street to build or rebuild its plots."),
        PLACEABLE[0],
    )

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return PutBuildings(tile_of(start), tile_of(end), (self.kind,))


class EditorWindow(Window):
    home = (1.0, 0.0)
    title = translatable("Map editor")

    def __init__(self, session: Session) -> None:
        self._session, self._founder, self._builder = session, _Found(), _PutBuildings()
        self._rows: list[dict[str, Tool]] = [
            {
                translatable("Raise"): construction.CornerTool("raise_land", RaiseLand),
                translatable("Lower"): construction.CornerTool("lower_land", LowerLand),
                translatable("Level"): construction.LevelTool(),
                translatable("Water"): _Flood(),
            },
            {
                translatable("Trees"): _Plant("trees"),
                translatable("Conifers"): _Plant("conifers"),
                translatable("Clear"): construction.DemolishTool(),
            },
            {translatable("Found a town"): self._founder, translatable("Grow a town"): _Grow()},
            {
                translatable("Add a quarter"): _AddQuarter(self._founder),
                translatable("Buildings"): self._builder,
            },
        ]

    def content(self) -> Widget:
        session, size = self._session, partial(setattr, self._founder, "population")
        rows: list[Widget] = [
            Row([self._button(*each) for each in row.items()], gap=4) for row in self._rows
        ]
        sizes = chooser("people", self._founder.population, _POPULATIONS, number, size)
        keys = list(placeable(session.world))
        now = keys.index(self._builder.kind) if self._builder.kind in keys else 0
        kinds = chooser(
            "building",
            now,
            range(len(keys)),
            lambda n: _building_title(session.world, keys[n]),
            lambda n: setattr(self._builder, "kind", keys[n]),
        )
        rows += [labelled(tr("New towns have"), sizes), labelled(tr("Buildings are"), kinds)]
        save = Button(tr("Save as a scenario"), name="save_scenario", colour=theme.PRIMARY)
        save.action = lambda: session.desktop.open(ScenarioDialog(session))
        return Column([*rows, save], width=290)

    def close(self) -> None:
        super().close()
        self._session.put_down(*(tool for row in self._rows for tool in row.values()))

    def _button(self, text: str, tool: Tool) -> Widget:
        held = self._session.tool is tool
        take = partial(setattr, self._session, "tool", None if held else tool)
        name, hint = f"edit_{tool.name}", tr(tool.hint)
        return Button(tr(text), name=name, tooltip=hint, grow=True, active=held, action=take)


def _building_title(world: World, key: str) -> str:
    kind, design = placeable(world)[key]
    return key if design else tr(BUILDINGS[kind].title)
