"""Advances the game: runs the simulation, and pauses it to give towns and rivals their turns."""

import numpy as np

from ttdlike.actors import councils, town_growth, town_signals
from ttdlike.actors.rivals import strategy
from ttdlike.geometry.edges import Tile
from ttdlike.sim.simulation import simulate
from ttdlike.world.clock import MONTH_SECONDS
from ttdlike.world.world import MAX_RIVALS, World

_TURN_MILLIS = 10_000


def advance(world: World, millis: int) -> set[Tile]:
    """Let time pass, and return the tiles that changed meanwhile."""
    end, changed = world.millis + millis, set()
    while (turn := world.millis // _TURN_MILLIS + 1) * _TURN_MILLIS <= end:
        simulate(world, turn * _TURN_MILLIS - world.millis)
        changed |= _take_turn(world, turn)
        if world.second % MONTH_SECONDS == 0:
            changed |= town_signals.take_turn(world)
        elif world.second % MONTH_SECONDS == MONTH_SECONDS // 2:
            councils.take_turn(world)
    simulate(world, end - world.millis)
    return changed


def _take_turn(world: World, turn: int) -> set[Tile]:
    """Rivals take the odd turns and towns the even. Half of the latter go to served towns."""
    number, is_odd = divmod(turn, 2)
    if is_odd:
        rival = number % MAX_RIVALS
        return (
            strategy.take_turn(world, world.rivals[rival]) if rival < len(world.rivals) else set()
        )
    served = np.flatnonzero(world.towns.carried)
    towns = served if number % 2 and len(served) else np.arange(1, len(world.towns))
    return (
        town_growth.take_turn(world, towns.item(number // 2 % len(towns))) if len(towns) else set()
    )
