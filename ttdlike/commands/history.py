"""Undo and redo of building. A step back is a `Plan` like any other, made from what it replaced."""

from collections import deque
from typing import NamedTuple

import numpy as np

from ttdlike.commands.command import Command, Plan, Refusal, RowEdit
from ttdlike.geometry.edges import Tile
from ttdlike.world.lookup import buildings_by_tile
from ttdlike.world.tiles import NOBODY, Cover, TileState
from ttdlike.world.transport import stop_row
from ttdlike.world.world import World

# Undoing refunds the whole price, so it is for mistakes and not for what has been used.
UNDO_SECONDS = 300
_STEPS_KEPT = 100


class Undo(Command, frozen=True, tag="undo"):
    """It has no plan of its own: only a `History` can carry it out."""


class Redo(Command, frozen=True, tag="redo"):
    """The same, for the step that was last undone."""


class _Step(NamedTuple):
    back: Plan
    # As it left them: they must still be so.
    tiles: dict[Tile, TileState]
    rows: list[RowEdit]
    second: int


class History:
    """It is no part of the world, so a loaded game starts with none."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._steps = {kind: deque[_Step](maxlen=_STEPS_KEPT) for kind in (Undo, Redo)}

    def can(self, kind: type[Undo | Redo]) -> bool:
        steps = self._steps[kind]
        return bool(steps) and self._world.second - steps[-1].second <= UNDO_SECONDS

    def clear(self) -> None:
        for steps in self._steps.values():
            steps.clear()

    def execute(self, command: Command) -> Plan | Refusal:
        if isinstance(command, Undo | Redo):
            plan = self._plan_step(type(command), command.company)
        else:
            plan = command.plan(self._world)
        if isinstance(plan, Refusal):
            return plan
        if plan.then or plan.scenario or (plan.tiles and _changes_a_fleet(plan)):
            self.clear()
        elif plan.tiles:
            if not isinstance(command, Undo | Redo):
                self._steps[Redo].clear()
            step = _Step(_way_back(plan), dict(plan.tiles), plan.rows, self._world.second)
            self._steps[Redo if isinstance(command, Undo) else Undo].append(step)
        plan.apply()
        return plan

    def _plan_step(self, kind: type[Undo | Redo], company: int) -> Plan | Refusal:
        if not self.can(kind):
            return Refusal(f"There is nothing to {kind.__name__.lower()}.")
        back, tiles, rows, _ = self._steps[kind][-1]
        if back.company != company and not self._world.setup.sandbox:
            return Refusal(f"That was the work of company {back.company}.")
        for tile, state in tiles.items():
            if self._world.tiles.get(tile) != state:
                # Earlier steps may depend on this one.
                self.clear()
                return Refusal("Others have built here since.", tile)
        if refusal := back.unaffordable():
            return refusal
        self._steps[kind].pop()
        _spare_lines(back, rows)
        return back


def _changes_a_fleet(plan: Plan) -> bool:
    """Its vehicles or its model, which a line has even with no vehicles."""
    return any(table is plan.world.vehicles or "model" in values for table, _, values in plan.rows)


def _way_back(plan: Plan) -> Plan:
    world = plan.world
    back = Plan(world, plan.company, -plan.cost, plan.heading)
    back.tiles = {tile: world.tiles.get(tile) for tile in plan.tiles}
    back.heights = {corner: world.tiles.height.item(corner) for corner in plan.heights}
    for table, row, values in plan.rows:
        if row == len(table):
            back.set_row(table, row, owner=NOBODY)
        elif table is not world.buildings:
            back.set_row(table, row, **{name: getattr(table, name)[row].copy() for name in values})
    for tile, state in back.tiles.items():
        if state.cover == Cover.BUILDING != plan.tiles[tile].cover:
            building = world.cached(buildings_by_tile)[tile]
            back.set_row(world.buildings, building, town=world.buildings.town[building])
    return back


def _spare_lines(back: Plan, done: list[RowEdit]) -> None:
    """Lines may have been changed since. They keep their changes, less any stop that goes."""
    lines, stops = back.world.lines, back.world.stops
    left_as = {row: values["stops"] for table, row, values in done if table is lines}
    back.rows = [
        edit
        for edit in back.rows
        if edit.table is not lines
        or (lines.owner[edit.row] and np.array_equal(lines.stops[edit.row], left_as[edit.row]))
    ]
    gone = [row for table, row, values in back.rows if table is stops and not values["owner"]]
    for line in np.flatnonzero(np.isin(lines.stops, gone).any(1)).tolist():
        kept = [stop for stop in lines.stop_list(line) if stop not in gone]
        back.set_row(lines, line, stops=stop_row(kept))
