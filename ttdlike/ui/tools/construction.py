"""The road toolbar's tools: each turns a drag into a command."""

from msgspec.structs import replace

from ttdlike.commands.command import Command, Refusal
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.land.shape_land import LevelLand, LowerLand, RaiseLand
from ttdlike.commands.roads.bridges_and_tunnels import BuildBridge, BuildTunnel
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.roads.remove_road import RemoveRoad
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot, BuildStation
from ttdlike.commands.transit.substations import BuildSubstation
from ttdlike.content.road_types import RoadFlag
from ttdlike.content.shelters import STANDARD_SHELTER
from ttdlike.geometry.edges import Tile
from ttdlike.language import translatable
from ttdlike.ui.session import Session
from ttdlike.ui.tools.tool import GroundPoint, Tool, tile_of
from ttdlike.world.availability import shelters_on_sale

# A drag this many times longer than it is wide was meant to be straight.
_STRAIGHT_ENOUGH = 5


class RoadTool(Tool):
    hint = translatable("Drag to lay road. Dragging along a street upgrades it.")

    def __init__(self, name: str, axis: int | None) -> None:
        """With no axis the tool is autoroad, which follows the drag and may turn a corner."""
        self.name, self.axis = name, axis

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        first, last = tile_of(start), tile_of(end)
        axis = _main_axis(start, end) if self.axis is None else self.axis
        corner = _along(axis, first, last)
        length, offset = abs(last[axis] - first[axis]), abs(last[1 - axis] - first[1 - axis])
        if self.axis is not None or offset * _STRAIGHT_ENOUGH <= length:
            last = corner
        if first == last:
            step = 1 if end[axis] - first[axis] >= 0.5 else -1
            last = corner = _along(axis, first, (first[0] + step, first[1] + step))
        road = BuildRoad(first, last, _label(session), _one_way(session), corner)
        if corner != last and isinstance(session.plan(road), Refusal):
            other_way = replace(road, via=_along(1 - axis, first, last))
            return road if isinstance(session.plan(other_way), Refusal) else other_way
        return road


class RemoveTool(Tool):
    name = "remove"
    hint = translatable("Drag along a road to remove it, or click one tile.")

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        first = tile_of(start)
        return RemoveRoad(first, straight_drag(first, end))


class ConvertTool(Tool):
    name = "convert"
    hint = translatable("Drag over roads to change them to the chosen type.")

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return ConvertRoad(tile_of(start), tile_of(end), _label(session))


class DemolishTool(Tool):
    name = "demolish"
    hint = translatable("Click or drag to clear land.")

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return Demolish(tile_of(start), tile_of(end))


class DepotTool(Tool):
    name = "depot"
    hint = translatable("Click beside a road. The depot faces it by itself.")

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return BuildDepot(tile_of(end), _label(session), demolish=True)

    def use(self, session: Session, start: GroundPoint, end: GroundPoint) -> None:
        if session.execute(self.command(session, start, end), tile_of(end)):
            session.tool = None


class SubstationTool(DepotTool):
    name = "substation"
    hint = translatable(
        "Click beside a wired road. Click the substation afterwards to make it larger."
    )

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return BuildSubstation(tile_of(end), demolish=True)


class StopTool(Tool):
    drive_in = False

    def __init__(self, name: str, goods: bool) -> None:
        self.name, self._goods = name, goods
        self.hint = (
            translatable("Lorries load near works and unload near shops.")
            if goods
            else translatable("Click straight road. A stop serves both kerbs.")
        )

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return BuildStop(tile_of(end), self._goods, self.shelter(session))

    def shelters(self, session: Session) -> list[int]:
        return shelters_on_sale(session.world, self.drive_in, self._goods)

    def shelter(self, session: Session) -> str:
        """The one last chosen, if this sort of stop may have it."""
        keys = (session.world.shelters[number].key for number in self.shelters(session))
        return session.shelter if session.shelter in keys else STANDARD_SHELTER.key


class StationTool(StopTool):
    drive_in = True

    def __init__(self, name: str, goods: bool) -> None:
        self.name, self._goods = name, goods
        self.hint = (
            translatable("Click beside a road. Lorries load near works and unload near shops.")
            if goods
            else translatable("Click beside a road. Vehicles turn in it.")
        )

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return BuildStation(
            tile_of(end),
            _label(session),
            demolish=True,
            goods=self._goods,
            shelter=self.shelter(session),
        )


class BridgeTool(Tool):
    name = "bridge"
    hint = translatable("Drag from one bank or side of a road to the other.")

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command | None:
        first = tile_of(start)
        last = straight_drag(first, end)
        return (
            BuildBridge(first, last, _label(session), _one_way(session)) if first != last else None
        )


class TunnelTool(Tool):
    name = "tunnel"
    hint = translatable("Click a plain slope. The tunnel runs level to the other side of the hill.")

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return BuildTunnel(tile_of(end), _label(session), _one_way(session))


class CornerTool(Tool):
    hint = translatable("Click near a tile's corner.")

    def __init__(self, name: str, command: type[RaiseLand | LowerLand]) -> None:
        self.name, self._command = name, command

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return self._command(_nearest_corner(end))


class LevelTool(Tool):
    name = "level"
    hint = translatable("Drag from the height that you want, over the land to level.")
    level: int | None = None

    def command(self, session: Session, start: GroundPoint, end: GroundPoint) -> Command:
        return LevelLand(_nearest_corner(start), _nearest_corner(end), self.level)


def straight_drag(first: Tile, end: GroundPoint) -> Tile:
    """Where a drag from a tile ends, if it must keep to an axis."""
    return _along(_main_axis(first, end), first, tile_of(end))


def _label(session: Session) -> str:
    return session.world.road_types[session.road_type].label


def _one_way(session: Session) -> bool:
    return session.one_way or session.world.road_types[session.road_type].has(RoadFlag.ONLY_ONE_WAY)


def _nearest_corner(point: GroundPoint) -> Tile:
    return round(point[0]), round(point[1])


def _main_axis(start: GroundPoint, end: GroundPoint) -> int:
    """The axis of a drag or, within one tile, that of the nearest edge."""
    first = tile_of(start)
    return int(abs(end[1] - first[1] - 0.5) > abs(end[0] - first[0] - 0.5))


def _along(axis: int, start: Tile, towards: Tile) -> Tile:
    return (start[0], towards[1]) if axis else (towards[0], start[1])
