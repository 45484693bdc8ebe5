import numpy as np
import pytest

from tests import plain_player
from tests.support import do, flat_world, line, road, wait
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.roads.bridges_and_tunnels import BuildBridge
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import SetVehicles
from ttdlike.queries.travel.demand import commutes
from ttdlike.queries.travel.journeys import journey_between
from ttdlike.sim.journeys.planner import planner_of
from ttdlike.world.state.people import Failure


def legs(world, start, goal):
    found = journey_between(world, start, goal)
    return found.failure or [(leg.line or "walk", leg.end) for leg in found.legs]


def test_a_walk_goes_round_by_the_street_and_nobody_walks_past_14_tiles():
    world = flat_world()
    road(world, (5, 5), (9, 5), (9, 10), (2, 10))
    assert journey_between(world, (5, 5), (5, 10)).seconds == 13 * 7
    assert journey_between(world, (5, 4), (5, 10)).seconds == 14 * 7
    assert legs(world, (5, 4), (4, 10)) == Failure.NO_STOP_NEAR_START


def test_water_is_crossed_only_by_a_bridge():
    world = flat_world()
    world.tiles.height[20:23] = 0
    road(world, (10, 9), (18, 9))
    road(world, (23, 9), (30, 9))
    assert legs(world, (18, 12), (23, 12)) == Failure.NO_STOP_NEAR_START
    do(world, BuildBridge((19, 9), (22, 9), "ROAD"))
    assert journey_between(world, (18, 12), (23, 12)).seconds == (3 + 5 + 3) * 7


def crossing_lines(stop_at):
    world = flat_world()
    road(world, (2, 9), (45, 9))
    road(world, (40, 4), (40, 50))
    do(world, BuildDepot((4, 10), "ELRD"))
    line(world, [(6, 9), (37, 9)], 4)
    line(world, [stop_at, (40, 48)], 4)
    return world


def test_a_change_is_a_walk_of_up_to_six_tiles():
    assert legs(crossing_lines((40, 12)), (5, 8), (41, 48)) == [
        ("walk", (6, 9)),
        (1, (37, 9)),
        ("walk", (40, 12)),
        (2, (40, 48)),
        ("walk", (41, 48)),
    ]
    assert legs(crossing_lines((40, 13)), (5, 8), (41, 48)) == Failure.NO_CONNECTION


def test_a_stop_in_reach_of_both_ends_may_end_a_ride_but_nobody_rides_in_a_circle():
    world = flat_world()
    road(world, (2, 9), (45, 9))
    road(world, (20, 9), (20, 25))
    do(world, BuildDepot((4, 10), "ELRD"))
    line(world, [(10, 9), (18, 9)], 2)
    assert legs(world, (10, 9), (28, 9)) == [(1, (18, 9)), ("walk", (28, 9))]
    assert legs(world, (20, 19), (28, 9)) == Failure.NO_CONNECTION


def test_each_end_without_a_stop_is_named():
    world = crossing_lines((40, 12))
    assert legs(world, (22, 9), (40, 48)) == Failure.NO_STOP_NEAR_START
    assert legs(world, (6, 9), (40, 30)) == Failure.NO_STOP_NEAR_GOAL
    do(world, SetVehicles(2, 0))
    assert legs(world, (6, 9), (40, 48)) == Failure.NO_STOP_NEAR_GOAL


def test_nearer_stops_that_lead_nowhere_do_not_hide_a_line():
    world = flat_world()
    road(world, (10, 30), (50, 30))
    do(world, BuildDepot((47, 31), "ELRD"))
    line(world, [(22, 30), (44, 30)], 3)
    before = journey_between(world, (22, 32), (44, 31))
    for y, depot in ((29, 28), (31, 32)):
        road(world, (19, y), (25, y))
        do(world, BuildDepot((20, depot), "ELRD"))
        line(world, [(21, y), (22, y), (23, y)])
    assert journey_between(world, (22, 32), (44, 31)) == before
    assert [leg.line for leg in before.legs] == [0, 1, 0]


def test_the_forecast_of_a_ride_is_near_what_is_then_measured():
    world = crossing_lines((40, 12))
    (forecast,) = journey_between(world, (6, 9), (37, 9)).legs
    wait(world, 500)
    (measured,) = journey_between(world, (6, 9), (37, 9)).legs
    riding = [leg.seconds - leg.wait_seconds for leg in (forecast, measured)]
    assert riding[0] != riding[1] and riding[0] == pytest.approx(riding[1], rel=0.25)


def test_each_line_of_a_town_s_grid_leaves_no_commute_worse_and_many_better():
    world = plain_player.grid(3_000, 1)
    fleets, (homes, work) = np.bincount(world.vehicles.line), commutes(world).T
    for number in range(1, len(fleets)):
        do(world, SetVehicles(number, 0))
    felt = planner_of(world).plan(homes, work, 10).felt
    for number in range(1, len(fleets)):
        do(world, SetVehicles(number, fleets.item(number)))
        digest, before, felt = world.digest(), felt, planner_of(world).plan(homes, work, 10).felt
        assert (felt <= before).all() and (felt < before).sum() > 10
        assert world.digest() == digest


def test_the_bound_that_prunes_the_search_and_the_kept_walks_change_no_answer():
    world = plain_player.grid(3_000, 2)
    homes, work = commutes(world).T
    before = planner_of(world).plan(homes, work, 12).felt
    x, y = world.towns.tile(1)
    cleared = [at for at in np.ndindex(20, 20) if world.tiles.cover[x + at[0], y + at[1]] == 3]
    for across, down in cleared[::2]:
        do(world, Demolish(*[(x + across, y + down)] * 2))
    pruned = planner_of(world).plan(homes, work, 12).felt
    assert planner_of(world).by_ride.least_per_tile > 1_000 and (pruned < before).any()
    world.drop_caches()
    by_ride = planner_of(world).by_ride
    by_ride.forwards.least_lost[:] = 0
    planner_of(world).by_ride = by_ride._replace(least_per_tile=0)
    assert (planner_of(world).plan(homes, work, 12).felt == pruned).all()
