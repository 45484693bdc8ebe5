"""What a simulated second costs."""

import statistics
from functools import partial

import numpy as np

from ttdlike.actors.passing_time import advance
from ttdlike.cli.bench import scenes
from ttdlike.cli.bench.timing import Figures, millis, rounded, state_megabytes
from ttdlike.world.clock import MONTH_SECONDS
from ttdlike.world.world import World

# Two whole months are timed and their mean is taken, so that the monthly work is counted.
_SPELL_SECONDS = 10
_SPELLS = 2 * MONTH_SECONDS // _SPELL_SECONDS
# By then the depots have sent out all the buses that the streets have room for.
_WARM_UP_MILLIS = 450_000


def grid_cost(buses: int, copies: tuple[int, int] = (1, 1)) -> Figures:
    advance(world := scenes.bus_grid(buses, copies=copies), _WARM_UP_MILLIS)
    return simulation_cost(world)


def simulation_cost(world: World) -> Figures:
    paths, calls = world.vehicles.path.copy(), world.lines.stops_served.sum()
    spells = [_spell(world) for _ in range(_SPELLS)]
    return rounded(
        vehicles=len(world.vehicles.on_road()),
        ms_per_simulated_second=statistics.mean(spells),
        moved=int(np.count_nonzero((world.vehicles.path[: len(paths)] != paths).any(1))),
        stops_served=int(world.lines.stops_served.sum() - calls),
        state_mb=state_megabytes(world),
    )


def power_cost(buses: int = 1_000) -> Figures:
    """Two games take turns, so that other load on the machine slows both alike."""
    plain, world = (scenes.bus_grid(buses, "trolleybus") for _ in range(2))
    scenes.power(world)
    for each in (plain, world):
        advance(each, _WARM_UP_MILLIS)
    turns = [(_spell(plain), _spell(world)) for _ in range(2 * _SPELLS)]
    off, with_power = map(statistics.mean, zip(*turns, strict=True))
    return rounded(
        vehicles=len(world.vehicles.on_road()),
        substations=len(world.substations) - 1,
        amps=int(world.substations.amps.sum()),
        ms_without=off,
        ms_with=with_power,
    )


def _spell(world: World) -> float:
    return millis(partial(advance, world, _SPELL_SECONDS * 1000)) / _SPELL_SECONDS
