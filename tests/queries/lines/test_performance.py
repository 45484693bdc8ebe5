import numpy as np

from tests.support import do, ladder, town_with_line, wait
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.transit.lines import CloseLine, SetVehicles
from ttdlike.commands.transit.set_line import Service, SetLine
from ttdlike.queries.lines.drafts import draft_of, lap_for, lap_seconds
from ttdlike.queries.lines.figures import figures_of
from ttdlike.queries.lines.performance import Ailment, performance_of, worst_delay
from ttdlike.queries.lines.riders import count_riders, estimate
from ttdlike.queries.lines.waypoints import route_of
from ttdlike.queries.lines.whereabouts import InDepot, in_depot, queues_of, tiles_along
from ttdlike.sim.lines.calls import calls_of
from ttdlike.sim.lines.timetable import publish
from ttdlike.sim.transit.stops import waiting_at_stops
from ttdlike.world.clock import STEPS_PER_SECOND


def logged(gaps=(30, 30), load=20, boarders=5, refused=0):
    """A line whose every call has had eight departures like these."""
    world = ladder()
    world.millis += 300_000
    left_at = world.millis - 1000 * np.cumsum(gaps * 4)[::-1]
    for call in world.cached(calls_of).each:
        row = world.calls.append(line=1, stop=call.hop.stop, kerb=call.kerb, tiles=call.tiles)
        world.calls.set(row, departures=8, load=load, boarders=boarders, refused=refused, vehicle=1)
        world.calls.left_at[row, :8] = left_at
    world.drop_caches()
    return world


def test_a_healthy_line_has_its_figures_and_no_warning():
    done = performance_of(logged(), 1)
    assert (done.riders_a_minute, done.gap_seconds, done.gap_spread_seconds) == (64, 30, 0)
    assert done.load_percent == done.peak_load_percent > 10 and not done.ailments


def test_each_warning_has_its_own_cause():
    assert performance_of(logged(refused=1), 1).ailments == (Ailment.OVERFULL,)
    assert performance_of(logged(load=2), 1).ailments == (Ailment.EMPTY,)
    assert performance_of(logged(gaps=(5, 55)), 1).ailments == (Ailment.BUNCHED,)
    world = logged()
    world.calls.run[3] = 90_000
    publish(world)
    assert performance_of(world, 1).ailments == (Ailment.JAMMED,)
    assert worst_delay(world, 1).stop == world.calls.stop[3]


def test_old_troubles_and_a_new_line_give_no_warning():
    world = logged(refused=9, load=2)
    world.millis += 300_000
    assert not performance_of(world, 1).ailments
    wait(world := ladder(), 20)
    assert not performance_of(world, 1).ailments


def test_a_vehicle_that_stands_in_traffic_is_a_jam():
    wait(world := ladder(1), 5)
    world.vehicles.waited[1] = 50 * STEPS_PER_SECOND
    assert performance_of(world, 1).ailments == (Ailment.JAMMED,)
    assert worst_delay(world, 1).seconds == 50


def test_why_vehicles_are_in_the_depot():
    world = ladder(4)
    do(world, SetLine(1, service=Service(rush=50, day=50)))
    wait(world, 3)
    parked = in_depot(world, 1)
    assert (parked.resting, parked.due_out) == (2, 1)
    wait(world, parked.next_in_seconds + 1)
    assert in_depot(world, 1) == InDepot(resting=2)
    do(world, SetVehicles(1, 400))
    assert in_depot(world, 1).without_room > 100
    do(world := ladder(4), ConvertRoad((30, 30), (30, 30), "ROAD"))
    assert in_depot(world, 1) == InDepot(shut_in=4)


def test_a_vehicle_moves_along_the_lap_as_it_does_along_the_road():
    wait(world := ladder(1), 25)
    route, first = figures_of(world, 1).route, tiles_along(world, 1)[1]
    wait(world, 10)
    along, row = tiles_along(world, 1)[1], world.vehicles.path[1, 1]
    assert along > first and route[int(along)] == (world.segments.x[row], world.segments.y[row])


def test_queues_are_those_of_the_stops_and_asking_changes_nothing():
    world = town_with_line()
    do(world, CloseLine(2))
    wait(world, 100)
    before = world.digest()
    assert 0 < sum(queues_of(world, 1)) == waiting_at_stops(world).sum()
    assert performance_of(world, 1).riders_a_minute and tiles_along(world, 1)
    assert world.digest() == before


def test_a_draft_wins_new_riders_only_where_there_is_no_line_yet():
    world = town_with_line()
    route = route_of(world, 1)
    lap = lap_for(world, route, draft_of(world, route).loop)
    assert abs(lap_seconds(lap) - figures_of(world, 1).lap_seconds) <= 1
    *_, beside_it = count_riders(world, lap, 12)
    do(world, CloseLine(1))
    before = world.digest()
    *steps, in_its_place = count_riders(world, lap, 12)
    assert len(steps) > 3 and world.digest() == before
    assert beside_it.newly_served == 0 < in_its_place.newly_served <= in_its_place.commuters


def test_riders_are_told_no_more_precisely_than_the_sample_knows_them():
    samples = (0, 1.0), (2, 0.6), (453, 0.6), (83, 14.9)
    assert [estimate(np.full(*each)) for each in samples] == [0, 1, 270, 1_200]
