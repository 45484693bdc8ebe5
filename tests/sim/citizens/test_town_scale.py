import msgspec
import numpy as np
import pytest

from tests.support import road_types, wait
from ttdlike.content.town_scale import TownScale
from ttdlike.content.travel import Age
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.sim.citizens import routine
from ttdlike.sim.citizens.modes import reach_on_foot
from ttdlike.sim.economy.performance import last_day
from ttdlike.world.clock import Period, period_of_day, time_of_day
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape, generate

CITY = TownScale(sure_walk=10, longest_walk=25, day_stretch=2, percent_lived_in=44)


def town(scale):
    setup = Setup(64, sandbox=True, scale=scale)
    return generate(setup, Landscape(towns=1, flat=True), road_types())


@pytest.mark.parametrize(
    ("scale", "sure", "furthest"),
    [(TownScale(), 7, [12, 14, 14, 14, 11]), (CITY, 10, [20, 25, 25, 25, 18])],
)
def test_people_walk_as_far_as_the_map_says_and_the_young_and_old_less(scale, sure, furthest):
    world = town(scale)
    reach = reach_on_foot(world, np.arange(1, len(world.citizens)))
    assert reach.min() == sure
    assert [reach[world.citizens.age[1:] == age].max() for age in Age] == furthest


def test_a_longer_day_slows_the_clock_and_spreads_the_rushes():
    world = town(CITY)
    assert 900 < world.citizens.due[1:].max() < 960
    world.millis = 900_000
    assert (time_of_day(world), period_of_day(world)) == ((8, 52), Period.RUSH)
    world.millis = 4_400_000
    assert period_of_day(world) == Period.NIGHT
    routine.settle(world, np.arange(1, len(world.citizens)))
    assert world.citizens.due[1:].min() >= 4_800 and 5_700 < world.citizens.due.max() < 5_760
    world.millis = 6_000_000
    assert last_day(world) == range(20, 100)


def test_fewer_homes_are_lived_in():
    assert town(CITY).population == pytest.approx(town(TownScale()).population / 2, rel=0.05)


def test_the_scale_is_saved_and_checked(tmp_path):
    world = town(CITY)
    wait(world, 2)
    save(world, tmp_path / "city.ttdlike")
    assert load(tmp_path / "city.ttdlike").setup.scale == CITY
    for wrong in ({"day_stretch": 5}, {"sure_walk": 20}, {"longest_walk": 200}):
        with pytest.raises(msgspec.ValidationError):
            msgspec.convert({"scale": wrong}, Setup)
