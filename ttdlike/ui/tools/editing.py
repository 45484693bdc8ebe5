"""The tools that only the map editor has."""

from ttdlike.commands.command import Command
from ttdlike.content.buildings import PLACEABLE
from ttdlike.language import translatable
from ttdlike.ui.session import Session
from ttdlike.ui.tools.construction import LevelTool
from ttdlike.ui.tools.tool import GroundPoint, Tool, tile_of
from ttdlike.worldgen.editing import FoundTown, GrowTown, PlantTrees
from ttdlike.worldgen.town_planning import AddQuarter, PutBuildings


class FloodTool(LevelTool):
    name, level = "flood", 0
    hint = translatable("Drag to make a lake or a river. Raise land to fill it.")


class PlantingTool(Tool):
    hint = translatable("Drag to plant trees. Planting again thickens them.")

    def __init__(self, name: str) -> None:
        self.name = name

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return PlantTrees(tile_of(start), tile_of(end), self.name == "conifers")


class FoundingTool(Tool):
    name, population = "found_town", 1_000
    hint = translatable("Click level, open land.")

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return FoundTown(tile_of(end), self.population)


class GrowingTool(Tool):
    name = "grow_town"
    hint = translatable("Click a town, and it builds a dozen things.")

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return GrowTown(tile_of(end))


class QuarterTool(Tool):
    name = "add_quarter"
    hint = translatable("Click level land near a town, and join it with a road.")

    def __init__(self, founder: FoundingTool) -> None:
        self._founder = founder

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return AddQuarter(tile_of(end), self._founder.population)


class BuildingTool(Tool):
    name, kind = "put_buildings", PLACEABLE[0]
    hint = translatable("Drag along a street to build or rebuild its plots.")

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return PutBuildings(tile_of(start), tile_of(end), (self.kind,))
