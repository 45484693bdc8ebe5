"""What a simulated second costs."""

import statistics
from functools import partial

import numpy as np

from ttdlike.actors.passing_time import advance
from ttdlike.cli.bench import scenes
from ttdlike.cli.bench.timing import Figures, millis, rounded, state_megabytes
from ttdlike.errors import GameError
from ttdlike.world.clock import MONTH_SECONDS
from ttdlike.world.world import World

# Two whole months are timed and their mean is taken, so that the monthly work is counted.
_SPELL_SECONDS = 10
_SPELLS = 2 * MONTH_SECONDS // _SPELL_SECONDS
# By then the depots have sent out all the buses that the streets have room for.
_WARM_UP_MILLIS = 450_000
# SUMO's warm-up. Ours goes on until the streets hold enough cars, but no longer than the second.
_CARS_WARM_UP_SECONDS, _LONGEST_WARM_UP_SECONDS = 300, 600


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


def car_cost(blocks: int, cars_a_second: float, least_cars: int, least_kmh: float) -> Figures:
    """Fewer cars would be less work, and so would cars that stand in a jam."""
    world = scenes.car_grid(blocks, cars_a_second)
    _fill_streets(world, least_cars)
    vehicles, warm_up, arrived = world.vehicles, world.second, world.flows.arrived.sum()
    costs, cars, speeds = [], 0, 0
    # Look every second, since longer spells would keep step with the signals.
    for _ in range(_SPELLS * _SPELL_SECONDS):
        costs.append(millis(partial(advance, world, 1000)))
        cars += len(ids := vehicles.on_road())
        speeds += int(vehicles.speed[ids].sum())
    mean_cars, kmh = round(cars / len(costs)), speeds / max(cars, 1) * 0.0036
    if mean_cars < least_cars or kmh < least_kmh:
        raise GameError(
            f"the grid of cars is not comparable: it has {mean_cars:,} cars at {kmh:.1f} km/h,"
            f" and needs {least_cars:,} at {least_kmh:.1f}"
        )
    return rounded(
        cars=mean_cars,
        mean_kmh=round(kmh, 1),
        arrived=int(world.flows.arrived.sum() - arrived),
        warm_up_s=warm_up,
        ms_per_simulated_second=statistics.mean(costs),
    )


def _fill_streets(world: World, least_cars: int) -> None:
    """As in SUMO, cars go on gathering while they are timed, and it is their mean that counts."""
    counts = []
    while world.second < _LONGEST_WARM_UP_SECONDS:
        advance(world, _SPELL_SECONDS * 1000)
        counts.append(cars := len(world.vehicles.on_road()))
        if world.second >= _CARS_WARM_UP_SECONDS:
            # Halfway through the timing, they will have grown by more than in the last 50 seconds.
            gain = cars - counts[-_SPELLS // 2]
            if cars + gain >= least_cars:
                return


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
