"""Undo and redo. A step back is a `Plan` like any other, made from what the step replaced.

Undo refunds whatever has not been used, and redo costs what undo refunded. Going back and forth
therefore never makes or loses money.
"""

from collections import defaultdict, deque
from typing import NamedTuple

from ttdlike.commands.command import Command, Plan, Refusal
from ttdlike.commands.undo.construction import Construction
from ttdlike.commands.undo.edits import After, Before, changes_anything, put_back
from ttdlike.commands.undo.trades import Ledger, Trade, net_cost, reverse_trades
from ttdlike.content.prices import money_text
from ttdlike.language import tr
from ttdlike.world.state.accounts import Heading
from ttdlike.world.state.usage import Usage
from ttdlike.world.world import PLAYER, World

# Undo is for mistakes, so it reaches back only this far. A redo does not start the time again.
UNDO_SECONDS = 300
_STEPS_KEPT = 100


class Undo(Command, frozen=True, tag="undo"):
    """Take back the last step. Only a `History` can do so: this command has no plan."""


class Redo(Command, frozen=True, tag="redo"):
    """Repeat the step that was last undone. Only a `History` can do so."""


_Direction = type[Undo | Redo]


class _Step(NamedTuple):
    before: Before
    after: After
    trades: list[Trade]
    construction: Construction
    first_done: int  # the second of the game
    expires: int  # the second of the game


class History:
    """Each company's steps to undo and redo. They are not saved, so a loaded game has none."""

    def __init__(self, world: World) -> None:
        self._world, self._ledger = world, Ledger()
        self._steps: dict[tuple[int, _Direction], deque[_Step]] = defaultdict(
            lambda: deque(maxlen=_STEPS_KEPT)
        )

    def can(self, direction: _Direction, company: int = PLAYER) -> bool:
        steps = self._steps.get((company, direction))
        return self._world.second <= steps[-1].expires if steps else False

    def can_any(self) -> bool:
        """Whether any company can undo or redo anything."""
        return any(self.can(direction, company) for company, direction in self._steps)

    def clear(self) -> None:
        self._steps.clear()

    def execute(self, command: Command) -> Plan | Refusal:
        self._note_use()
        if isinstance(command, Undo | Redo):
            return self._take_step(type(command), command.company)
        plan = command.plan(self._world)
        if isinstance(plan, Refusal):
            return plan
        if plan.then or plan.scenario:
            self.clear()
            plan.apply()
        elif command.undoable:
            self._do(plan)
        else:
            plan.apply()
        return plan

    def _do(self, plan: Plan) -> None:
        trades, now = self._ledger.trades_in(plan), self._world.second
        construction = Construction(plan, plan.cost - net_cost(trades))
        before, after = self._apply(plan, trades)
        if changes_anything(before, after):
            self._steps[plan.company, Redo].clear()
            step = _Step(before, after, trades, construction, now, now + UNDO_SECONDS)
            self._steps[plan.company, Undo].append(step)

    def _take_step(self, direction: _Direction, company: int) -> Plan | Refusal:
        if not self.can(direction, company):
            if direction is Undo:
                return Refusal(tr("There is nothing to undo."))
            return Refusal(tr("There is nothing to redo."))
        world, step = self._world, self._steps[company, direction][-1]
        plan = Plan(world, company, heading=Heading.VEHICLES)
        try:
            step.after.require_unchanged(world)
            put_back(plan, step.before, step.after)
            trades = reverse_trades(plan, step.trades)
        except Refusal as refusal:
            # The steps behind this one may depend on it.
            self._steps[company, direction].clear()
            return refusal
        _settle(plan, step.construction, direction)
        if unaffordable := plan.unaffordable():
            return unaffordable
        self._steps[company, direction].pop()
        before, after = self._apply(plan, trades)
        opposite, since = (Redo, world.second) if direction is Undo else (Undo, step.first_done)
        self._steps[company, opposite].append(
            step._replace(before=before, after=after, trades=trades, expires=since + UNDO_SECONDS)
        )
        return plan

    def _apply(self, plan: Plan, trades: list[Trade]) -> tuple[Before, After]:
        before = Before.of(plan)
        plan.apply()
        self._ledger.enter(trades)
        return before, After.of(self._world, before, {trade.values["line"] for trade in trades})

    def _note_use(self) -> None:
        """Charge the steps that stand with what has been used since the last command."""
        world = self._world
        self._ledger.note_use(world.usage.vehicles)
        for company in [each for each, direction in self._steps if direction is Undo]:
            driven = world.usage.tiles_driven(company)
            called_at = world.usage.tiles_called_at(company)
            for step in self._steps[company, Undo]:
                if world.second <= step.expires:
                    step.construction.note_use(world, driven, called_at)
        world.usage = Usage(world.segments)


def _settle(plan: Plan, construction: Construction, direction: _Direction) -> None:
    plan.spent_on_building = -construction.refund if direction is Undo else construction.refund
    plan.cost += plan.spent_on_building
    if direction is Undo and (used := construction.price - construction.refund):
        plan.side_effects.append(
            tr("{used} is not refunded, for what has been used.", used=money_text(used))
        )
