"""Even spacing and service levels."""

import numpy as np
import pytest

from tests import plain_player
from tests.support import do, flat_world, line, long_seeds, road, wait
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.set_line import Service, SetLine
from ttdlike.queries.lines.figures import figures_of
from ttdlike.queries.travel.journeys import journey_between
from ttdlike.world.clock import DAY, DAYTIME, NIGHT, STEPS_PER_SECOND


def long_line(vehicles, **settings):
    world = flat_world()
    road(world, (2, 9), (50, 9))
    do(world, BuildDepot((4, 10), "ELRD"))
    do(world, SetLine(line(world, [(x, 9) for x in range(7, 48, 8)], vehicles), **settings))
    return world


def unevenness(world, number=1):
    """The standard deviation of the gaps over their mean, averaged over a line's calls."""
    gaps = [call.headways for call in figures_of(world, number).calls if len(call.headways) > 1]
    return np.mean([np.std(each) / np.mean(each) for each in gaps])


def running(world):
    return len(world.vehicles.in_service())


@pytest.mark.parametrize("vehicles", [3, 6])
def test_holding_evens_the_gaps_at_little_cost_and_so_shortens_the_wait(vehicles):
    held, free = long_line(vehicles), long_line(vehicles, even_spacing=False)
    for world in (held, free):
        wait(world, 800)
    assert unevenness(held) < 0.2 < 0.8 < unevenness(free)
    assert figures_of(held, 1).lap_seconds < 1.05 * figures_of(free, 1).lap_seconds
    waits = [journey_between(world, (7, 9), (47, 9)).legs[0].wait_seconds for world in (held, free)]
    assert waits[0] * 1.5 < waits[1]


def test_the_gaps_even_out_again_after_a_vehicle_is_held_up():
    world = long_line(6)
    wait(world, 300)
    world.vehicles.dwell[2] = 70 * STEPS_PER_SECOND
    wait(world, 700)
    latest = [call.headways[-6:] for call in figures_of(world, 1).calls]
    assert max(np.std(gaps) / np.mean(gaps) for gaps in latest) < 0.2


def test_a_held_vehicle_moves_on_rather_than_keep_another_line_waiting():
    world = long_line(2)
    do(world, SetLine(line(world, [(7, 9), (47, 9)], 6, "bus"), even_spacing=False))
    longest = 0
    for _ in range(300):
        wait(world, 1)
        longest = max(longest, world.vehicles.waited.max() / STEPS_PER_SECOND)
    assert world.calls.hold.any() and 3 < longest < 12


@long_seeds(1, 2, 3)
def test_gaps_stay_even_through_the_rush_of_a_town_of_8000(seed):
    held, free = plain_player.grid(8_000, seed), plain_player.grid(8_000, seed)
    lines = range(1, len(held.lines))
    for number in lines:
        do(free, SetLine(number, even_spacing=False))
    for world in (held, free):
        wait(world, DAYTIME + 120)
    assert np.mean([unevenness(held, number) for number in lines]) < 0.35
    laps = [sum(figures_of(world, n).lap_seconds for n in lines) for world in (held, free)]
    assert laps[0] <= 1.15 * laps[1]


def test_spare_vehicles_rest_in_the_depot_at_a_tenth_of_the_cost_and_come_out_for_the_rush():
    world = long_line(5, service=Service(day=60, night=20))
    wait(world, DAYTIME - 1)
    assert running(world) == 5
    wait(world, 301)
    spent = world.lines.running_costs[1]
    wait(world, 60)
    assert running(world) == 3
    assert world.lines.running_costs[1] - spent == pytest.approx(3.2 * 70, abs=4)
    world.millis = (NIGHT - 1) * 1000
    wait(world, DAY - NIGHT)
    assert running(world) == 1
    wait(world, 120)
    assert running(world) == 5


def test_worn_vehicles_are_renewed_even_if_they_are_resting():
    world = long_line(4, service=Service(25, 25, 25))
    wait(world, 10)
    world.millis += 40 * 12 * 60_000
    wait(world, 700)
    assert (world.vehicles.bought[1:] > 40 * 12).all()


def test_spare_vehicles_with_no_depot_to_rest_in_keep_running():
    world = long_line(2)
    wait(world, 60)
    do(world, Demolish((4, 10), (4, 10)))
    do(world, SetLine(1, service=Service(rush=50)))
    wait(world, 150)
    assert running(world) == 2


def test_a_line_with_no_service_is_not_offered():
    world = long_line(2, service=Service(rush=0))
    wait(world, 30)
    assert running(world) == 0 and journey_between(world, (7, 9), (47, 9)).failure
    do(world, SetLine(1, service=Service(rush=1)))
    wait(world, 60)
    assert running(world) == 1 and journey_between(world, (7, 9), (47, 9)).legs
