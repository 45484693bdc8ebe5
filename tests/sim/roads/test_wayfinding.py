"""The ways that cars choose."""

import pytest

from tests.support import do, flat_world, flow, line, road, sightings, wait
from ttdlike.commands import catalogue as c

WEST, EAST = (6, 9), (34, 9)


def street_with_a_way_round():
    world = flat_world()
    road(world, (4, 9), (36, 9))
    road(world, (12, 9), (12, 14), (28, 14), (28, 9))
    return world


def ways_taken(seen):
    """The rows of tiles along which these vehicles passed x = 17."""
    return set((seen.y[abs(seen.x - 350) < 20] // 20).tolist())


@pytest.mark.parametrize(("start", "goal"), [(12, 28), (28, 12)])
def test_cars_set_off_towards_their_goal_rather_than_round_the_loop_behind_them(start, goal):
    road(world := flat_world(), (4, 9), (36, 9))
    flow(world, (start, 9), (goal, 9), 1800)
    seen = sightings(world, 15, every=1)
    assert set(seen.to_x.round().tolist()) == {1 if goal > start else -1}


def test_a_transit_only_street_admits_buses_and_the_cars_that_have_business_on_it():
    world = street_with_a_way_round()
    through = flow(world, WEST, EAST, 600)
    assert ways_taken(sightings(world, 50, every=1)) == {9}
    do(world, c.SetAccess((13, 9), (27, 9), "transit_only"))
    wait(world, 30)
    bound_for_it, leaving = flow(world, WEST, (22, 9), 400), flow(world, (20, 9), WEST, 400)
    do(world, c.BuildDepot((5, 10), "ELRD"))
    line(world, [(8, 9), (32, 9)])
    arrived, seen = world.flows.arrived.copy(), sightings(world, 110, every=1)
    assert ways_taken(seen[seen.flow == through]) == {14}
    for admitted in (seen.flow == bound_for_it, seen.flow == leaving, seen.line != 0):
        assert ways_taken(seen[admitted]) == {9}
    assert (world.flows.arrived > arrived + 2)[1:].all()


def test_cars_go_round_a_delay_once_it_is_measured_and_come_back_when_it_is_gone():
    world = street_with_a_way_round()
    road(world, (20, 7), (20, 11))
    flow(world, WEST, EAST, 900)
    assert ways_taken(sightings(world, 60, every=1)) == {9}
    do(world, c.SetJunction((20, 9), "signals", cycle_seconds=240))
    assert 14 in ways_taken(sightings(world, 200, every=1))
    do(world, c.SetJunction((20, 9), "priority", "x"))
    wait(world, 300)
    assert ways_taken(sightings(world, 40, every=1)) == {9}
