"""A morning rush in each published extract. `-s` prints the figures."""

import numpy as np
import pytest

from tests.cities.test_six_cities import CITIES, FOLDER
from tests.support import long_case, sweep_case, wait
from ttdlike.app.games import real_game
from ttdlike.cities.site import Order
from ttdlike.world.clock import day_of
from ttdlike.world.state.people import Setback
from ttdlike.world.world import Setup

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="../shared/cities is not there")


@pytest.mark.parametrize(
    "name", [(long_case if name.startswith("prague") else sweep_case)(name) for name in CITIES]
)
def test_the_streets_carry_the_scaled_population_through_a_rush(name):
    elevation = (FOLDER / "N43E007.hgt.zip",) if name.startswith("monaco") else ()
    game, summary = real_game(Order(FOLDER / name, CITIES[name], elevation=elevation), Setup(128))
    world, kmh, jammed = game.world, [], 0
    for _ in range(day_of(world).daytime // 60):
        wait(world, 60)
        vehicles, ids = world.vehicles, world.vehicles.on_road()
        kmh.append(vehicles.speed[ids[vehicles.driver[ids] != 0]].mean() * 0.0036)
        jammed = max(jammed, np.count_nonzero(world.citizens.setback == Setback.JAM))
    print(f"{name}: {min(kmh):.0f} km/h, {jammed} in jams. {summary.notes[-1]}")
    assert min(kmh) > 12 and jammed <= world.population // 1000
