"""Time as a player sees it: the simulation, with turns for those who build by themselves."""

from ttdlike.commands import town_growth
from ttdlike.geometry.edges import Tile
from ttdlike.sim.simulation import simulate
from ttdlike.world.world import World

_TURN_MILLIS = 20_000


def advance(world: World, millis: int) -> set[Tile]:
    """Let time pass, and return the tiles that changed meanwhile."""
    end, changed = world.millis + millis, set()
    while (turn := world.millis // _TURN_MILLIS + 1) * _TURN_MILLIS <= end:
        simulate(world, turn * _TURN_MILLIS - world.millis)
        if len(world.towns) > 1:
            changed |= town_growth.take_turn(world, 1 + turn % (len(world.towns) - 1))
    simulate(world, end - world.millis)
    return changed
