import numpy as np
import pytest

from tests.support import road_types
from ttdlike.sim.roads import wayfinding
from ttdlike.world.invariants import check
from ttdlike.world.state.tiles import TOWN, Cover, owners_of
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import MAX_POPULATION, Landscape, generate


def make(size=64, seed=1, **landscape):
    return generate(Setup(size, seed), Landscape(**landscape), road_types())


def test_the_seed_decides_the_map():
    assert make().digest() == make().digest()
    assert (make().tiles.height != make(seed=2).tiles.height).any()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("amount", range(4))
def test_every_setting_gives_a_sound_map_with_a_town_worth_serving(seed, amount):
    world = make(97, seed, hills=amount, water=amount)
    check(world)
    homes = world.citizens.home[world.citizens.town == 1]
    assert len(homes) > 1_000
    goals = world.buildings.place[homes[500::20]]
    origins = world.buildings.place[homes[::20]][: len(goals)]
    assert wayfinding.routes(world, origins, wayfinding.trips_to(goals, goals)).start.all()
    assert set(owners_of(world.tiles.road[world.tiles.road != 0])) == {TOWN}


def test_hills_and_water_do_what_they_say():
    tops = [make(128, hills=hills, water=0).tiles.height.max() for hills in range(4)]
    wet = [(make(128, water=water).tiles.height == 0).mean() for water in range(4)]
    assert tops[0] == 1 and tops == sorted(set(tops))
    assert wet == pytest.approx([0, 0.12, 0.25, 0.45], abs=0.02)
    assert set(np.unique(make(128).tiles.cover)) == {
        Cover.GRASS,
        Cover.TREES,
        Cover.FIELD,
        Cover.BUILDING,
        Cover.RAIL,
    }


def test_a_flat_map_without_towns_is_empty():
    world = make(flat=True, towns=0)
    assert set(np.unique(world.tiles.height)) == {1}
    assert not (world.tiles.cover.any() or world.tiles.road.any() or world.population)


@pytest.mark.parametrize(("size", "towns"), [(64, 2), (64, 5), (256, 40)])
def test_towns_shrink_to_fit_and_have_different_names(size, towns):
    world = make(size, towns=towns)
    assert len({world.towns.title(town) for town in range(1, len(world.towns))}) == towns


@pytest.mark.parametrize("population", [800, 6_000])
def test_the_first_town_has_about_the_population_asked_for(population):
    assert make(96, towns=1, population=population).population == pytest.approx(population, 0.25)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("population", [7_600, 50_000, MAX_POPULATION])
def test_a_first_town_too_large_for_the_map_shrinks_to_fit(population):
    check(world := make(64, population=population))
    assert len(world.towns) == 2 and world.population > 3_000
