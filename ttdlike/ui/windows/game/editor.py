"""The map editor's window, and the keys of its tools."""

from functools import partial

from ttdlike.content.buildings import BUILDINGS
from ttdlike.language import number, tr, translatable
from ttdlike.ui.keys import Control, tooltip_for
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.rows import chooser, labelled
from ttdlike.ui.kit.widgets import Button, Column, Row, Widget
from ttdlike.ui.kit.window import Window
from ttdlike.ui.session import Session
from ttdlike.ui.tools import editing
from ttdlike.ui.windows.map import road_toolbar
from ttdlike.ui.windows.scenarios.designer import ScenarioDialog
from ttdlike.world.world import World
from ttdlike.worldgen.town_planning import placeable

_POPULATIONS = (200, 500, 1_000, 2_000, 3_000, 5_000, 10_000)
# Each button's text, by its tool's name. Those that are not in `_KEYS` are the road toolbar's.
_ROWS = (
    {
        "raise": translatable("Raise"),
        "lower": translatable("Lower"),
        "level": translatable("Level"),
        "flood": translatable("Water"),
    },
    {
        "trees": translatable("Trees"),
        "conifers": translatable("Conifers"),
        "demolish": translatable("Clear"),
    },
    {"found_town": translatable("Found a town"), "grow_town": translatable("Grow a town")},
    {"add_quarter": translatable("Add a quarter"), "put_buildings": translatable("Buildings")},
)
_KEYS = {
    "flood": "shift+w",
    "trees": "shift+t",
    "conifers": "shift+c",
    "found_town": "shift+n",
    "grow_town": "shift+r",
    "add_quarter": "shift+q",
    "put_buildings": "shift+b",
}


class EditorWindow(Window):
    home = (1.0, 0.0)
    title = translatable("Map editor")

    def __init__(self, session: Session) -> None:
        self._session = session
        self._founder, self._builder = editing.FoundingTool(), editing.BuildingTool()
        tools = (
            *(entry.tool for entry in road_toolbar.TOOLS),
            *map(editing.PlantingTool, ("trees", "conifers")),
            editing.FloodTool(),
            editing.GrowingTool(),
            editing.QuarterTool(self._founder),
            self._founder,
            self._builder,
        )
        self._tools = {tool.name: tool for tool in tools if any(tool.name in r for r in _ROWS)}

    def content(self) -> Widget:
        session, size = self._session, partial(setattr, self._founder, "population")
        named = {each.name: each for each in (*road_toolbar.controls(session), *controls(session))}
        rows: list[Widget] = [
            Row([self._button(named[name], text) for name, text in row.items()], gap=4)
            for row in _ROWS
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
        self._session.put_down(*self._tools.values())

    def pick_up(self, name: str) -> None:
        """Take a tool, or put it down if it is already in hand."""
        tool = self._tools[name]
        self._session.tool = None if self._session.tool is tool else tool

    def _button(self, control: Control, text: str) -> Widget:
        tool, keys = self._tools[control.name], tooltip_for(self._session.host.settings, control)
        return Button(
            tr(text),
            name=f"edit_{tool.name}",
            tooltip=f"{keys}\n{tr(tool.hint)}",
            grow=True,
            active=self._session.tool is tool,
            action=partial(self.pick_up, tool.name),
        )


def controls(session: Session) -> list[Control]:
    return [
        Control(
            name,
            tr("Editor: {tool}", tool=tr(text)),
            (_KEYS[name],),
            partial(_pick_up, session, name) if session.world.setup.sandbox else None,
        )
        for row in _ROWS
        for name, text in row.items()
        if name in _KEYS
    ]


def _pick_up(session: Session, name: str) -> None:
    if not (window := session.desktop.find(EditorWindow)):
        session.desktop.open(window := EditorWindow(session))
    window.pick_up(name)


def _building_title(world: World, key: str) -> str:
    kind, design = placeable(world)[key]
    return key if design else tr(BUILDINGS[kind].title)
