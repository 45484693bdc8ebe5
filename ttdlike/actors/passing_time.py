"""Advances the game: runs the simulation, and pauses it to give towns and rivals their turns."""

from collections.abc import Callable

import numpy as np

from ttdlike.actors import councils, town_growth, town_signals
from ttdlike.actors.rivals import strategy
from ttdlike.geometry.edges import Tile
from ttdlike.sim.citizens import households
from ttdlike.sim.simulation import simulate
from ttdlike.world.clock import MONTH_SECONDS
from ttdlike.world.world import MAX_RIVALS, World

_TURN_MILLIS = 10_000


def advance(world: World, millis: int) -> set[Tile]:
    """Let time pass, and return the tiles that changed meanwhile."""
    end, changed = world.millis + millis, set()
    while (due := _next_part_after(world.millis)) <= end:
        simulate(world, due - world.millis)
        turn, part = divmod(due, _TURN_MILLIS)
        changed |= _PARTS[part](world, turn)
    simulate(world, end - world.millis)
    return changed


def _next_part_after(millis: int) -> int:
    into = millis % _TURN_MILLIS
    return millis - into + min((part for part in _PARTS if part > into), default=_TURN_MILLIS)


def _govern(world: World, _: int) -> set[Tile]:
    if world.second % MONTH_SECONDS == MONTH_SECONDS // 2:
        councils.take_turn(world)
    return town_signals.take_turn(world) if world.second % MONTH_SECONDS == 0 else set()


def _build(world: World, turn: int) -> set[Tile]:
    """Rivals take the odd turns and towns the even."""
    if town := _town_in(world, turn):
        return town_growth.take_turn(world, town)
    if turn % 2 and (rival := turn // 2 % MAX_RIVALS) < len(world.rivals):
        return strategy.take_turn(world, world.rivals[rival])
    return set()


def _move_in(world: World, turn: int) -> set[Tile]:
    if town := _town_in(world, turn):
        town_growth.draw_newcomers(world, town)
    return set()


def _move_house(world: World, turn: int) -> set[Tile]:
    if town := _town_in(world, turn):
        households.reshuffle(world, town)
    return set()


def _town_in(world: World, turn: int) -> int:
    """The town whose turn it is, or 0. Half of the towns' turns go to those that are served."""
    number, is_odd = divmod(turn, 2)
    served = np.flatnonzero(world.towns.carried)
    towns = served if number % 2 and len(served) else np.arange(1, len(world.towns))
    return int(towns[number // 2 % len(towns)]) if turn and len(towns) and not is_odd else 0


# By the millisecond of a turn. The slow parts fall in frames that have little else to do.
_PARTS: dict[int, Callable[[World, int], set[Tile]]] = {
    0: _govern,
    350: _build,
    850: _move_in,
    950: _move_house,
}
