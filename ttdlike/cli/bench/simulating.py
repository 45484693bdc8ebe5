"""What a simulated second costs."""

import statistics
from functools import partial

import numpy as np

from ttdlike.actors.passing_time import advance
from ttdlike.cli.bench import scenes
from ttdlike.cli.bench.timing import Figures, millis, rounded, state_megabytes
from ttdlike.world.world import World

_SPELLS, _SPELL_SECONDS = 9, 10


def grid_cost(buses: int, copies: tuple[int, int] = (1, 1)) -> Figures:
    scenes.send_out_gradually(world := scenes.bus_grid(buses, copies=copies))
    return simulation_cost(world)


def simulation_cost(world: World) -> Figures:
    paths, calls = world.vehicles.path.copy(), world.lines.stops_served.sum()
    spells = [_spell(world) for _ in range(_SPELLS)]
    return rounded(
        vehicles=len(world.vehicles.on_road()),
        ms_per_simulated_second=statistics.median(spells),
        moved=int(np.count_nonzero((world.vehicles.path[: len(paths)] != paths).any(1))),
        stops_served=int(world.lines.stops_served.sum() - calls),
        state_mb=state_megabytes(world),
    )


def power_cost(buses: int = 1_000) -> Figures:
    """Two games take turns, so that both meet the same moods of the machine."""
    plain, world = (scenes.bus_grid(buses, "trolleybus") for _ in range(2))
    scenes.power(world)
    for each in (plain, world):
        scenes.send_out_gradually(each)
    turns = [(_spell(plain), _spell(world)) for _ in range(3 * _SPELLS)]
    off, with_power = map(statistics.median, zip(*turns, strict=True))
    return rounded(
        vehicles=len(world.vehicles.on_road()),
        substations=len(world.substations) - 1,
        amps=int(world.substations.amps.sum()),
        ms_without=off,
        ms_with=with_power,
    )


def _spell(world: World) -> float:
    return millis(partial(advance, world, _SPELL_SECONDS * 1000)) / _SPELL_SECONDS
