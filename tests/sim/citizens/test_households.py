import numpy as np

from tests.support import do, flat_world, town_with_line, two_quarters, wait
from ttdlike.commands.land.demolish import Demolish
from ttdlike.content.buildings import BUILDING_INDEX, Purpose
from ttdlike.content.travel import Age
from ttdlike.sim.citizens.appeal import appeal_of
from ttdlike.sim.citizens.destinations import Destinations, errands_for, vacancies
from ttdlike.sim.citizens.households import reshuffle
from ttdlike.world.invariants import check
from ttdlike.world.state.tiles import Cover


def test_households_share_a_home_children_have_a_school_and_nowhere_is_overfull():
    world = flat_world(towns=1)
    citizens, kind = world.citizens, world.cached(Destinations).kind
    assert set(citizens.age[1:]) == set(Age)
    assert (citizens.home == citizens.home[citizens.household]).all()
    assert (citizens.age[citizens.household[citizens.age == Age.CHILD]] >= Age.YOUNG).all()
    assert set(kind[citizens.work[citizens.age == Age.CHILD]]) == {BUILDING_INDEX["school"]}
    assert set(kind[citizens.work[citizens.age == Age.TEEN]]) == {BUILDING_INDEX["college"]}
    assert citizens.work[citizens.age == Age.ADULT].all()
    assert all(vacancies(world, purpose)[1:].min() >= 0 for purpose in list(Purpose)[:4])


def test_a_building_twice_as_attractive_draws_twice_as_many():
    world = two_quarters(20, ["tower"] * 10, ["shop", "shop"])
    world.buildings.appeal[-2:] = 100, 200
    world.citizens.append(9_000, town=1, home=1)
    counts = np.bincount(errands_for(world, np.arange(1, len(world.citizens))))
    assert 1.85 < counts[-1] / counts[-2] < 2.15


def test_stops_and_trees_add_to_a_building_s_appeal_and_works_and_traffic_take_away():
    world = town_with_line()
    every = np.arange(1, len(world.buildings))
    y = world.buildings.place[every] % world.size
    on_the_line = abs(y - world.towns.y[1]) == 1
    before = appeal_of(world, every)
    assert before.transit[on_the_line].mean() > 50 > before.transit[~on_the_line].mean()
    assert before.surroundings.min() < 0 and not before.noise.any()
    world.tiles.cover[(world.tiles.cover == 0) & (world.tiles.road == 0)] = Cover.TREES
    wait(world, 200)
    after = appeal_of(world, every)
    assert after.surroundings.mean() > before.surroundings.mean() + 5
    assert after.noise[on_the_line].mean() < 1.5 * after.noise[~on_the_line].mean() < 0


def test_demolition_moves_residents_and_workers():
    world = flat_world(towns=1)
    (x, y), citizens = world.towns.tile(1), world.citizens
    wait(world, 40)
    population = world.population
    do(world, Demolish((x - 3, y - 3), (x + 3, y + 3)))
    assert world.population == population
    assert world.buildings.town[citizens.home[1:]].all()
    assert world.buildings.town[citizens.work[citizens.work != 0]].all()
    wait(world, 40)
    check(world)


def test_about_two_households_in_a_thousand_move_at_a_turn_and_they_move_whole():
    world, turns, moved = flat_world(towns=1, population=1_500), 200, 0
    citizens = world.citizens
    heads = np.unique(citizens.household[1:])
    for _ in range(turns):
        world.millis += 20_000
        before = citizens.home[heads]
        reshuffle(world, 1)
        moved += np.count_nonzero(citizens.home[heads] != before)
        assert (citizens.home == citizens.home[citizens.household]).all()
    assert 0.0015 < moved / turns / len(heads) < 0.0025
