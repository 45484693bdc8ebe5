import pytest

from tests.support import do, flat_world, label_at, ladder, line, refused, road, wait
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.wiring import RerouteLine
from ttdlike.queries.lines.health import problem_of
from ttdlike.queries.lines.waypoints import (
    route_of,
    with_detour,
    with_stop,
    with_waypoint_moved,
    without,
)
from ttdlike.queries.lines.whereabouts import tiles_along
from ttdlike.sim.lines.circuits import loop_of


def detour(world, grabbed, to):
    before = world.digest()
    route = with_detour(world, route_of(world, 1), loop_of(world, 1), grabbed, to)
    assert world.digest() == before
    do(world, RerouteLine(1, route.points))
    return route


def calls(world):
    return [hop.stop for hop in loop_of(world, 1) if hop.stop]


def passes(world, tile):
    return [hop.lane.tile for hop in loop_of(world, 1)].count(tile)


@pytest.mark.parametrize("kind", ["trolleybus", "bus"])
def test_a_detour_moves_both_directions_and_keeps_every_call(kind):
    world = ladder(kind=kind)
    before = calls(world)
    route = detour(world, (30, 30), (30, 34))
    assert route.points == (1, 2, (30, 34), 3, 4, 3, (30, 34), 2)
    assert (passes(world, (30, 34)), passes(world, (30, 30))) == (2, 0)
    assert sorted(calls(world)) == sorted(before) and not problem_of(world, 1)
    assert label_at(world, (30, 34)) == ("ELRD" if kind == "trolleybus" else "ROAD")


def test_a_vehicle_beyond_a_new_waypoint_carries_on_instead_of_turning_back_for_it():
    world = ladder(1)
    while world.segments.x[world.vehicles.path[1, 1]] < 38:
        wait(world, 1)
    detour(world, (30, 30), (30, 34))
    before = tiles_along(world, 1)[1]
    wait(world, 10)
    assert tiles_along(world, 1)[1] > before


def test_a_detour_on_a_circular_line_is_one_waypoint():
    world = flat_world()
    road(world, (10, 10), (30, 10), (30, 20), (10, 20), (10, 10))
    road(world, (15, 10), (15, 6), (25, 6), (25, 10))
    do(world, BuildDepot((9, 12), "ELRD"))
    line(world, [(12, 10), (28, 10), (20, 20)])
    assert detour(world, (20, 10), (20, 6)).points == (1, (20, 6), 2, 3)


def test_removing_a_waypoint_removes_the_stops_that_were_repeated_for_it():
    world = ladder()
    assert without(world, detour(world, (30, 30), (30, 34)), (30, 34)).points == (1, 2, 3, 4)


def test_a_waypoint_moves_in_both_directions_and_outlasts_changes_of_stops():
    world = ladder()
    route = with_waypoint_moved(detour(world, (30, 30), (30, 34)), (30, 34), (31, 34))
    assert route.points.count((31, 34)) == 2 and (30, 34) not in route.points
    shorter = without(world, route, 1)
    assert shorter.points == route.points[1:] and with_stop(world, shorter, 1) == route


def test_a_detour_by_a_road_that_joins_nothing_is_refused():
    road(world := ladder(), (20, 40), (24, 40))
    refused(world, RerouteLine(1, (1, (22, 40), 4)))
