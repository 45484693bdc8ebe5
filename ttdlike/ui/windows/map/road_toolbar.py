"""The road toolbar, with its dropdown of road types."""

from functools import partial
from typing import NamedTuple

import pygame

from ttdlike.commands.land.shape_land import LowerLand, RaiseLand
from ttdlike.commands.roads.roadwork import piece_price
from ttdlike.content.models import kind_name
from ttdlike.content.prices import UPKEEP_DIVISOR, money_text
from ttdlike.content.road_types import RoadFlag, RoadType
from ttdlike.language import tr, translatable
from ttdlike.ui.keys import Control, tooltip_for
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Button, Column, Label, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.tools import construction
from ttdlike.ui.tools.tool import Tool
from ttdlike.ui.tools.traffic_rules import AccessTool, JunctionTool
from ttdlike.ui.windows.transit.shelters import shelter_button
from ttdlike.world.availability import listed_types
from ttdlike.world.world import World


class Entry(NamedTuple):
    tool: Tool
    key: str
    group: str
    number: int = 0


_BUS_LANE = translatable(
    "Drag along a street to keep its kerb lanes for buses. A narrow street is widened."
)
_CLOSE = translatable("Drag along a street to close it to cars that are only passing through.")
_LIFT = translatable("Drag along a bus lane or a transit-only street to open it to all traffic.")

TOOLS = (
    Entry(construction.RoadTool("road_y", 1), "1", "menu", 0),
    Entry(construction.RoadTool("road_x", 0), "2", "menu", 1),
    Entry(construction.RoadTool("autoroad", None), "3", "menu", 2),
    Entry(construction.DemolishTool(), "4", "icon"),
    Entry(construction.DepotTool(), "5", "menu", 3),
    Entry(construction.StopTool("stop", False), "6", "stop"),
    Entry(construction.StopTool("lorry_bay", True), "7", "icon"),
    Entry(construction.StationTool("station", False), "9", "icon"),
    Entry(construction.StationTool("lorry_station", True), "0", "icon"),
    Entry(construction.RemoveTool(), "r", "icon"),
    Entry(construction.ConvertTool(), "c", "menu", 5),
    Entry(construction.BridgeTool(), "b", "icon"),
    Entry(construction.TunnelTool(), "t", "menu", 4),
    Entry(construction.CornerTool("lower", LowerLand), "q", "icon"),
    Entry(construction.CornerTool("raise", RaiseLand), "w", "icon"),
    Entry(construction.LevelTool(), "e", "icon"),
    Entry(construction.SubstationTool(), "u", "icon"),
    Entry(JunctionTool(), "s", "icon"),
    Entry(AccessTool("bus_lane", "bus_lane", _BUS_LANE), "a", "icon"),
    Entry(AccessTool("transit_only", "transit_only", _CLOSE), "z", "icon"),
    Entry(AccessTool("lift_access", "all", _LIFT), "f", "icon"),
)
_TITLES = {
    "road_y": translatable("Road, north-west to south-east"),
    "road_x": translatable("Road, north-east to south-west"),
    "autoroad": translatable("Autoroad: any direction"),
    "demolish": translatable("Demolish"),
    "depot": translatable("Depot"),
    "stop": translatable("Stop"),
    "lorry_bay": translatable("Roadside lorry bay"),
    "station": translatable("Drive-in bus station"),
    "lorry_station": translatable("Drive-in lorry bay"),
    "remove": translatable("Remove road"),
    "convert": translatable("Convert road to the chosen type"),
    "bridge": translatable("Bridge"),
    "tunnel": translatable("Tunnel"),
    "lower": translatable("Lower land"),
    "raise": translatable("Raise land"),
    "level": translatable("Level land"),
    "substation": translatable("Substation, to feed the wire"),
    "junction": translatable("Junction: priority or signals"),
    "bus_lane": translatable("Bus lane"),
    "transit_only": translatable("Transit-only street"),
    "lift_access": translatable("Open a street to all traffic"),
}

_RULES = {
    RoadFlag.NO_DRIVE_THROUGH_STOPS: translatable("No roadside stops"),
    RoadFlag.NO_DRIVE_IN_STOPS: translatable("No drive-in stops"),
    RoadFlag.NO_LEVEL_CROSSINGS: translatable("No level crossings"),
    RoadFlag.NEVER_ONE_WAY: translatable("Never one-way"),
    RoadFlag.ONLY_ONE_WAY: translatable("Always one-way, in the direction you drag"),
}
_TYPES_SHOWN, _SHELTERS_SHOWN = 7, 4
_ROAD_TOOLS = "road_y", "road_x", "autoroad", "one_way", "bridge", "tunnel", "convert", "remove"
_PREMISES_TOOLS = "depot", "stop", "station", "lorry_bay", "lorry_station", "substation"


class RoadToolbar(Window):
    home = (0.0, 0.0)

    def __init__(self, session: Session) -> None:
        self._session = session
        self._dropped_down = False

    def content(self) -> Widget:
        session = self._session
        road_type = session.world.road_types[session.road_type]
        self.title = tr(road_type.toolbar_text) or tr("Road construction")
        icons = {"one_way": session.icons.get("icon", "one_way")} | {
            tool.name: _icon(session, group, tool.name, number, road_type)
            for tool, _, group, number in TOOLS
        }
        scale = session.world.setup.scale
        uses = {tool.name: "\n" + tr(tool.hint, scale=scale) for tool, *_ in TOOLS}
        buttons: dict[str, Widget] = {
            each.name: Button(
                icon=icons[each.name],
                name=each.name,
                tooltip=tooltip_for(session.host.settings, each) + uses.get(each.name, ""),
                active=each.active,
                action=each.action,
            )
            for each in controls(session)
        }

        def group(heading: str, *names: str) -> Widget:
            tools = Row([buttons[name] for name in names], gap=3)
            return Column([Label(heading, theme.QUIET, theme.CAPTION), tools], gap=0)

        dropdown = Button(
            tr("{road_type}   (change\N{HORIZONTAL ELLIPSIS})", road_type=road_type.title),
            name="road_type",
            left=True,
            tooltip="" if self._dropped_down else describe(session.world, session.road_type),
            action=self._drop_down,
        )
        choices = (
            self.page(self._choices(), _TYPES_SHOWN) if self._dropped_down else self._shelters()
        )
        land = group(tr("Land"), "demolish", "lower", "raise", "level")
        rules = group(tr("Traffic rules"), "junction", "bus_lane", "transit_only", "lift_access")
        rows = [
            group(tr("Roads"), *_ROAD_TOOLS),
            group(tr("Depots, stops and power"), *_PREMISES_TOOLS),
            Row([land, rules], gap=14),
        ]
        return Column([*rows, dropdown, *choices], gap=3)

    def close(self) -> None:
        super().close()
        self._session.put_down(*(entry.tool for entry in TOOLS))

    def _choices(self) -> list[Widget]:
        session, types = self._session, self._session.world.road_types
        return [
            Button(
                f"{tr(types[index].menu_text) or types[index].title}, "
                + _tile_price(session.world, index),
                _icon(session, "menu", "", 1, types[index]),
                name=f"type_{types[index].label}",
                active=index == session.road_type,
                left=True,
                tooltip=describe(session.world, index),
                action=partial(self._choose, index),
            )
            for index in listed_types(session.world)
        ]

    def _shelters(self) -> list[Widget]:
        """While a stop tool is in hand, the shelters that it can build, if there is a choice."""
        session, tool = self._session, self._session.tool
        if not isinstance(tool, construction.StopTool) or len(found := tool.shelters(session)) < 2:
            return []
        choose = partial(setattr, session, "shelter")
        row = partial(shelter_button, session, tool.shelter(session), choose)
        return [Label(tr("Shelter"), theme.QUIET), *self.page_of(found, row, _SHELTERS_SHOWN)]

    def _drop_down(self) -> None:
        self._dropped_down = not self._dropped_down

    def _choose(self, road_type: int) -> None:
        self._session.road_type, self._dropped_down = road_type, False


def controls(session: Session) -> list[Control]:
    found = []
    for tool, key, *_ in TOOLS:
        title, take = tr(_TITLES[tool.name]), partial(pick_up, session, tool)
        found.append(Control(tool.name, title, (key,), take, session.tool is tool))
    title = tr("Build one-way, in the direction you drag")
    toggle = partial(_toggle_one_way, session)
    return [*found, Control("one_way", title, ("8",), toggle, session.one_way)]


def pick_up(session: Session, tool: Tool) -> None:
    """Take a tool, or put it down if it is already in hand."""
    _show(session)
    session.tool = None if session.tool is tool else tool


def pick_up_named(session: Session, name: str) -> None:
    pick_up(session, next(entry.tool for entry in TOOLS if entry.tool.name == name))


def _toggle_one_way(session: Session) -> None:
    _show(session)
    session.one_way = not session.one_way


def describe(world: World, index: int) -> str:
    types = world.road_types
    road = types[index]
    kinds = {model.kind for model in world.models if index in types.powering(model.road_type)}
    users = ", ".join(sorted(map(kind_name, kinds)))
    limit, grip = road.speed_limit / 2, road.tractive_effort / 128
    speed = tr("{speed:g} km/h", speed=limit) if limit else tr("No speed limit")
    upkeep = money_text(200 * road.upkeep_factor // UPKEEP_DIVISOR)
    return "\n".join(
        [
            f"{speed}, {_tile_price(world, index)}",
            tr("Rating {rating}, grip {grip:.0%}", rating=road.rating, grip=grip),
            tr("Upkeep {price}/month per 100 tiles", price=upkeep),
            *[tr("Two lanes, so vehicles can overtake")] * (road.lanes > 1),
            tr("Carries: {kinds}", kinds=users) if users else tr("Carries: nothing on sale"),
            *(tr(text) for flag, text in _RULES.items() if road.has(flag)),
        ]
    )


def _icon(
    session: Session, group: str, name: str, number: int, road: RoadType
) -> pygame.Surface | None:
    if group == "icon":
        return session.icons.get(group, name)
    return session.icons.get(group, road.label, number, road.looks_like)


def _tile_price(world: World, index: int) -> str:
    return tr("{price} a tile", price=money_text(2 * piece_price(world.road_types[index])))


def _show(session: Session) -> None:
    if not session.desktop.find(RoadToolbar):
        session.desktop.open(RoadToolbar(session))
