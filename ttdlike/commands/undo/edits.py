"""Putting back the tiles and rows that a plan changed, whichever columns it wrote."""

from typing import Any, NamedTuple

import numpy as np

from ttdlike.commands.command import Plan, Refusal
from ttdlike.geometry.edges import Tile, is_junction
from ttdlike.language import tr
from ttdlike.world.lookup import buildings_by_tile, model_of
from ttdlike.world.spans import Spans
from ttdlike.world.state.regulations import Control, Regulation
from ttdlike.world.state.table import Table
from ttdlike.world.state.tiles import NOBODY, Cover, TileState
from ttdlike.world.state.transport import stop_row
from ttdlike.world.world import World

_Rows = dict[tuple[Table, int], dict[str, Any]]


class Before(NamedTuple):
    """What a plan replaces. Vehicles are left to `trades`."""

    tiles: dict[Tile, TileState]
    heights: dict[Tile, int]
    rows: _Rows
    razed: dict[int, int]  # the town of each building

    @classmethod
    def of(cls, plan: Plan) -> "Before":
        world = plan.world
        rows: _Rows = {}
        for table, row, values in plan.rows:
            if table is world.buildings or (table is world.vehicles and "line" in values):
                continue
            if row < len(table):
                rows.setdefault((table, row), {}).update(_cells(table, row, values))
            else:
                # Rows are never removed. One without an owner is demolished or closed.
                rows[table, row] = {"owner": NOBODY}
        tiles = {tile: world.tiles.get(tile) for tile in plan.tiles}
        razed = [
            world.cached(buildings_by_tile)[tile]
            for tile, state in tiles.items()
            if state.cover == Cover.BUILDING != plan.tiles[tile].cover
        ]
        heights = {corner: world.tiles.height.item(corner) for corner in plan.heights}
        return cls(tiles, heights, rows, {each: world.buildings.town.item(each) for each in razed})


class After(NamedTuple):
    """The state that a plan left behind, which shows what others have changed since."""

    sites: dict[Tile, object]
    rows: _Rows
    lines: dict[int, object]

    @classmethod
    def of(cls, world: World, before: Before, lines_traded_on: set[int]) -> "After":
        rows = {key: _cells(*key, values) for key, values in before.rows.items()}
        opened_or_closed = {
            row for (table, row), cells in rows.items() if table is world.lines and "owner" in cells
        }
        return cls(
            {tile: _site(world, tile) for tile in before.tiles},
            rows,
            {line: _fleet(world, line) for line in lines_traded_on | opened_or_closed},
        )

    def require_unchanged(self, world: World) -> None:
        for tile, site in self.sites.items():
            if _site(world, tile) != site:
                raise Refusal(tr("Others have built here since."), tile)
        for line, fleet in self.lines.items():
            if _fleet(world, line) != fleet:
                raise Refusal(tr("{line} has other vehicles by now.", line=world.lines.title(line)))


def changes_anything(before: Before, after: After) -> bool:
    return bool(before.tiles or after.lines) or any(
        not np.array_equal(value, after.rows[key][name])
        for key, values in before.rows.items()
        for name, value in values.items()
    )


def put_back(plan: Plan, before: Before, after: After) -> None:
    """Add the edits that restore what was there. A cell that has changed since keeps its value."""
    world = plan.world
    plan.tiles = {tile: _with_town_signals(world, tile, old) for tile, old in before.tiles.items()}
    plan.heights = dict(before.heights)
    for building, town in before.razed.items():
        plan.set_row(world.buildings, building, town=town)
    for (table, row), old in before.rows.items():
        if table is world.lines and not world.lines.owner[row] and "owner" not in old:
            continue
        now, left = _cells(table, row, old), after.rows[table, row]
        restored = {name: old[name] for name in old if np.array_equal(now[name], left[name])}
        if table is world.lines and restored.get("owner") == NOBODY:
            restored["stops"] = stop_row([])
        if restored:
            plan.set_row(table, row, **restored)
    _drop_missing_stops(plan)


def _with_town_signals(world: World, tile: Tile, old: TileState) -> TileState:
    """Signals that the town has put up since are no part of the step, so they stay."""
    now, left_to_town = world.tiles.regulation_at(tile), old.regulation.control == Control.AUTO
    if now.control == Control.TOWN_SIGNALS and left_to_town and is_junction(old.road.pieces):
        rules = now._replace(access=old.regulation.access, major=old.regulation.major)
        return old._replace(regulation=rules)
    return old


def _drop_missing_stops(plan: Plan) -> None:
    """No line may call at a stop that the plan removes, or that someone else has demolished."""
    lines, stops = plan.world.lines, plan.world.stops
    owners, calls = stops.owner.copy(), lines.stops.copy()
    for table, row, values in plan.rows:
        if table is stops and "owner" in values:
            owners[row] = values["owner"]
        if table is lines and "stops" in values:
            calls[row] = values["stops"]
    gone = (calls > 0) & (owners[calls.clip(0)] == NOBODY)
    for line in np.flatnonzero(gone.any(1)).tolist():
        plan.set_row(lines, line, stops=stop_row(calls[line, ~gone[line]].tolist()))


def _cells(table: Table, row: int, names: dict[str, Any]) -> dict[str, Any]:
    return {name: getattr(table, name)[row].copy() for name in names}


def _site(world: World, tile: Tile) -> object:
    """A tile's state does not tell the shape of its land, or what passes over or under it."""
    spans = world.cached(Spans)
    passing = spans.over.get(tile), spans.under.get(tile)
    state = world.tiles.get(tile)
    if (rules := state.regulation).control == Control.TOWN_SIGNALS:
        # The town's putting up signals does not count as building here.
        state = state._replace(regulation=Regulation(rules.access, major=rules.major))
    return state, world.tiles.corners(tile), passing


def _fleet(world: World, line: int) -> object:
    size = len(world.vehicles.of_line(line))
    return world.lines.owner.item(line), model_of(world, line).kind, size
