"""The one path for every change: plan it, then apply the plan.

`Command.plan` changes nothing, so the ghost under the cursor, the click and a script line all
get the same answer from the same code.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Annotated, Any, ClassVar, NamedTuple

from msgspec import Meta, Struct

from ttdlike.commands import consent, regulation_upkeep, scenario_limits
from ttdlike.content.prices import money_text
from ttdlike.content.road_types import RoadTypes
from ttdlike.content.scenarios import Scenario
from ttdlike.geometry.edges import Area, Tile
from ttdlike.geometry.slopes import CORNER_OFFSETS, Corners
from ttdlike.language import tr, translatable
from ttdlike.sim.simulation import adjust_to_edit
from ttdlike.world.availability import buildable_types
from ttdlike.world.caches import Edit
from ttdlike.world.state.accounts import Heading
from ttdlike.world.state.table import Table
from ttdlike.world.state.tiles import MAX_COMPANY, NOBODY, TOWN, Cover, TileState, tile_text
from ttdlike.world.world import PLAYER, Setup, World

_SCENERY = (Cover.GRASS, Cover.TREES, Cover.FIELD, Cover.BUILDING)
_BELONGS_TO_RIVAL = {
    "road": translatable("This road belongs to company {company}."),
    "junction": translatable("This junction belongs to company {company}."),
    "stop": translatable("This stop belongs to company {company}."),
    "depot": translatable("This depot belongs to company {company}."),
    "substation": translatable("This substation belongs to company {company}."),
}


class Refusal(Exception):
    """Why a command cannot be carried out. Raised while drafting, and returned by `plan`."""

    def __init__(self, reason: str, tile: Tile | None = None) -> None:
        super().__init__(
            tr("Tile {tile}: {reason}", tile=tile_text(tile), reason=reason) if tile else reason
        )
        self.reason = reason
        self.tile = tile


class RowEdit(NamedTuple):
    table: Table
    row: int  # a row one past the last adds a new row
    values: dict[str, Any]


@dataclass
class Plan:
    """Edits and their cost. Reading a plan gives the map as it would be after those edits."""

    world: World
    company: int
    cost: int = 0
    heading: Heading = Heading.CONSTRUCTION
    spent_on_building: int = 0  # the part of the cost that is construction, whatever the heading
    tiles: dict[Tile, TileState] = field(default_factory=dict)
    heights: dict[Tile, int] = field(default_factory=dict)  # by corner
    rows: list[RowEdit] = field(default_factory=list)
    painted: list[tuple[Area, int]] = field(default_factory=list)  # with a district
    created: int | None = None  # the id of a new stop, depot, line or district
    side_effects: list[str] = field(default_factory=list)
    demolished: list[str] = field(default_factory=list)  # in words, for a list
    more_types: RoadTypes | None = None  # the world's, and some that it combines from them
    setup: Setup | None = None
    scenario: Scenario | None = None
    # The editor's work is too large to plan, so it is a function that returns the changed tiles.
    then: Callable[[], Iterable[Tile]] | None = None

    @property
    def types(self) -> RoadTypes:
        return self.more_types or self.world.road_types

    def state(self, tile: Tile) -> TileState:
        self.require_on_map(tile)
        return self.tiles.get(tile) or self.world.tiles.get(tile)

    def change(self, tile: Tile, **fields: Any) -> None:
        state = self.state(tile)
        if (changed := state._replace(**fields)) != state:
            self.tiles[tile] = changed

    def touch(self, tile: Tile) -> None:
        """Count a tile as edited because the land of it, or a span across it, changes."""
        self.tiles[tile] = self.state(tile)

    def level(self, corner: Tile) -> int:
        return self.heights.get(corner, self.world.tiles.height.item(corner))

    def corners(self, tile: Tile) -> Corners:
        north, west, south, east = (
            self.level((tile[0] + x, tile[1] + y)) for x, y in CORNER_OFFSETS
        )
        return north, west, south, east

    def set_row(self, table: Table, row: int, **values: Any) -> None:
        self.rows.append(RowEdit(table, row, values))

    def create(self, table: Table, **values: Any) -> int:
        self.created = len(table)
        self.set_row(table, self.created, **values)
        return self.created

    def area(self, one: Tile, other: Tile) -> Area:
        """The rectangle with these corners, both of which must be on the map."""
        self.require_on_map(one)
        self.require_on_map(other)
        (left, right), (top, bottom) = sorted((one[0], other[0])), sorted((one[1], other[1]))
        return slice(left, right + 1), slice(top, bottom + 1)

    def require_on_map(self, tile: Tile) -> None:
        if not self.world.tiles.contains(tile):
            raise Refusal(tr("That is off the map."), tile)

    def require_not_a_rivals(self, noun: str, owner: int, tile: Tile) -> None:
        if self.is_rival(owner):
            raise Refusal(tr(_BELONGS_TO_RIVAL[noun], company=owner), tile)

    def require_sandbox(self, reason: str) -> None:
        if not self.world.setup.sandbox:
            raise Refusal(reason)

    def is_rival(self, owner: int) -> bool:
        return NOBODY < owner <= MAX_COMPANY and owner != self.company

    def road_type(self, label: str) -> int:
        """The type with this label, if it can be built today."""
        types = self.world.road_types
        index = types.find(label if types.find(label) is not None else label.strip().upper())
        if index is None:
            known = ", ".join(road.label for road in types)
            raise Refusal(
                tr("There is no road type {label!r}. There are: {known}.", label=label, known=known)
            )
        if index not in buildable_types(self.world):
            raise Refusal(tr("{road} has not been invented yet.", road=types[index].title))
        return index

    def require_free_rules(self) -> None:
        if self.world.scenario and not self.world.scenario.outcome:
            raise Refusal(tr("The scenario sets the rules."))

    def drop_lapsed_regulations(self) -> None:
        """Do this once the roads are final: half-built, a tile may seem to have no room."""
        for tile, state in list(self.tiles.items()):
            if state.regulation.pack():
                lost = regulation_upkeep.losses(self.types, state)
                self.side_effects += [text for text in lost if text not in self.side_effects]
                self.change(tile, regulation=regulation_upkeep.surviving(self.types, state))

    def unaffordable(self) -> Refusal | None:
        """Why the company cannot pay for the plan, if it cannot."""
        companies = self.world.companies
        if companies.bankrupt[self.company]:
            return Refusal(tr("The company is bankrupt."))
        money = companies.money.item(self.company)
        if self.cost > max(money, 0) and not self.world.setup.sandbox:
            return Refusal(
                tr(
                    "That costs {cost}; you have {money}.",
                    cost=money_text(self.cost),
                    money=money_text(money),
                )
            )
        return None

    def apply(self) -> None:
        world, edit = self.world, self._depth()
        routes_stand = not self.heights and all(
            _only_adds_stop(world.tiles.get(tile), new) for tile, new in self.tiles.items()
        )
        world.road_types, world.setup = self.types, self.setup or world.setup
        if self.company != TOWN:
            world.companies.book(self.company, Heading.CONSTRUCTION, -self.spent_on_building)
            world.companies.book(self.company, self.heading, self.spent_on_building - self.cost)
            if not world.setup.sandbox:
                consent.note_demolitions(world, self.company, self.tiles)
        for tile, state in self.tiles.items():
            world.tiles.put(tile, state)
        for corner, level in self.heights.items():
            world.tiles.height[corner] = level
        for table, row, values in self.rows:
            if row == len(table):
                table.append()
            table.set(row, **values)
        for area, district in self.painted:
            world.tiles.district[area] = district
        lines = [
            row for table, row, values in self.rows if table is world.lines and "stops" in values
        ]
        world.scenario = self.scenario or world.scenario
        adjust_to_edit(world, self.tiles, lines, edit, routes_stand)
        if self.then:
            self.tiles |= {tile: world.tiles.get(tile) for tile in self.then()}

    def _depth(self) -> Edit:
        world = self.world
        changes = [(world.tiles.get(tile), new) for tile, new in self.tiles.items()]
        roadwork = [change for change in changes if not _only_sets_junction(*change)]
        built = any(each.road.pieces or each.cover not in _SCENERY for each in chain(*roadwork))
        if built or self.heights or self.setup:
            return Edit.ROADS
        # A district may forbid the wire that a line was told to add, and its problems name stops.
        tables = world.lines, world.vehicles, world.districts, world.stops
        of_lines = any(table in tables for table, _, _ in self.rows)
        if of_lines or self.painted:
            return Edit.LINES
        return Edit.JUNCTIONS if len(roadwork) < len(changes) else Edit.SCENERY


def _only_sets_junction(old: TileState, new: TileState) -> bool:
    same_access = old.regulation.access == new.regulation.access
    return old != new and same_access and old._replace(regulation=new.regulation) == new


def _only_adds_stop(old: TileState, new: TileState) -> bool:
    is_new_stop = (old.cover, new.cover) == (Cover.GRASS, Cover.STOP)
    return is_new_stop and old._replace(cover=new.cover, detail=new.detail) == new


class Command(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="do"):
    """A player's action. Its tag and fields are also its line in a script."""

    company: Annotated[int, Meta(ge=1, le=MAX_COMPANY)] = PLAYER
    # Undo puts back any tiles and rows that a plan edits, unless its command says no here.
    undoable: ClassVar[bool] = True

    def plan(self, world: World) -> Plan | Refusal:
        if self.company not in (PLAYER, *world.rivals) and not world.setup.sandbox:
            return Refusal(
                tr("Company {company} can act only in a sandbox game.", company=self.company)
            )
        plan = Plan(world, self.company)
        # An empty plan costs nothing, so this refuses only the bankrupt, whatever they ask for.
        if refusal := plan.unaffordable():
            return refusal
        try:
            self.draft(plan)
        except Refusal as refused:
            return refused
        plan.drop_lapsed_regulations()
        if reason := scenario_limits.objection(world, plan.tiles, plan.heights):
            return Refusal(reason)
        if objection := consent.objection(world, self.company, plan.tiles):
            return Refusal(*objection)
        return plan.unaffordable() or plan

    def execute(self, world: World) -> Plan | Refusal:
        plan = self.plan(world)
        if isinstance(plan, Plan):
            plan.apply()
        return plan

    def draft(self, plan: Plan) -> None:
        """Add this command's edits and cost to `plan`, or raise a `Refusal`."""
        raise NotImplementedError
