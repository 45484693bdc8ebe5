import numpy as np
from msgspec.structs import replace

from tests.support import do, flat_world, line, put_building, road, wait
from ttdlike.cli.reports.travel import ShowTrips
from ttdlike.commands.company.set_chances import SetChances
from ttdlike.commands.history import History, Undo
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.roads.remove_road import RemoveRoad
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import CloseLine, CreateLine, SetStops
from ttdlike.commands.transit.set_line import SetLine
from ttdlike.content.travel import Age, Way
from ttdlike.queries.lines.figures import figures_of
from ttdlike.queries.travel.journeys import journey_between, journey_of
from ttdlike.sim.citizens.modes import reach_on_foot
from ttdlike.sim.lines.timetable import timetable_of
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.invariants import check
from ttdlike.world.state.people import NEVER, Activity, Failure
from ttdlike.world.state.tiles import Cover

HOME, WORK = (8, 8), (48, 8)


def street(people=40, over=200, car=0):
    """Adults who set out along one street, evenly over some seconds. It has no line yet."""
    world = flat_world()
    road(world, (2, 9), (54, 9))
    do(world, BuildDepot((4, 10), "ELRD"))
    town = world.towns.append(x=60, y=60)
    for tile, kind in ((HOME, "cottage"), (WORK, "works")):
        put_building(world, tile, kind, town)
    do(world, SetChances("adult", car=car, taxi=0, bike=0))
    home, due = world.place_of(HOME), 1 + np.arange(people) * over // people
    world.citizens.append(
        people, age=Age.ADULT, town=town, household=1, home=1, work=2, place=home, due=due
    )
    world.citizens.activity[1:] = Activity.INDOORS
    world.drop_caches()
    return world


def one_trip_each(world, seconds):
    citizens = world.citizens
    for _ in range(seconds // 10):
        wait(world, 10)
        citizens.due[(citizens.activity == Activity.INDOORS) & (citizens.set_out > 0)] = NEVER
    check(world)


def ended(world, way):
    return world.ages.ended[:, way].sum()


def gave_up(world):
    return {reason: n for reason, n in ShowTrips().answer(world)["gave_up"].items() if n}


def waiting(world):
    return np.flatnonzero(world.citizens.activity == Activity.WAITING).tolist()


def test_a_journey_pays_one_fare_which_its_lines_share_by_distance():
    whole, split = street(), street()
    line(whole, [(8, 9), (26, 9), (48, 9)], 4)
    line(split, [(8, 9), (26, 9)], 2)
    line(split, [(26, 9), (48, 9)], 4)
    for world in (whole, split):
        one_trip_each(world, 600)
        assert ended(world, Way.TRANSIT) == 40
        assert world.lines.fares.sum() == 40 * (23 + 40)
    assert split.lines.fares[1:].tolist() == [40 * 28, 40 * 35]


def test_riders_let_a_line_that_goes_the_long_way_pass():
    world = street()
    road(world, (12, 9), (12, 60), (44, 60), (44, 9))
    line(world, [(8, 9), (48, 9)], 4)
    do(world, CreateLine((1, (28, 60), 2, (28, 60)), "bus", 8))
    one_trip_each(world, 700)
    assert world.lines.stops_served[2] > 10
    assert world.lines.passengers[1:].tolist() == [40, 0]


def test_riders_board_whichever_of_two_like_lines_comes_first_and_wait_less():
    world = street(over=400)
    line(world, [(8, 9), (48, 9)], 2)
    alone = journey_between(world, (8, 9), (48, 9)).legs[0].wait_seconds
    line(world, [(8, 9), (48, 9)], 2)
    assert journey_between(world, (8, 9), (48, 9)).legs[0].wait_seconds in (
        alone // 2,
        alone // 2 + 1,
    )
    one_trip_each(world, 700)
    assert world.lines.passengers.sum() == 40 and world.lines.passengers[1:].min() > 0


def queue_at_the_first_stop():
    """The one vehicle of line 1 has just gone by."""
    world = street(over=10)
    world.citizens.due[1:] += 40
    line(world, [(8, 9), (44, 9), (48, 9)])
    wait(world, 80)
    assert len(waiting(world)) == 40
    return world


def test_a_queue_outlasts_the_loss_of_the_stop_that_it_was_bound_for():
    world = queue_at_the_first_stop()
    since = world.citizens.since.copy()
    do(world, Demolish((48, 9), (48, 9)))
    assert len(waiting(world)) == 40 and (world.citizens.since == since).all()
    assert set(world.citizens.alight[1:]) == {2}
    one_trip_each(world, 400)
    assert ended(world, Way.TRANSIT) == 40


def test_a_queue_outlasts_an_undo_and_a_road_that_is_cut_and_mended():
    world = queue_at_the_first_stop()
    history = History(world)
    for command in (BuildStop((50, 9)), SetStops(1, (1, 2, 3, 4)), Undo(), Undo()):
        history.execute(command)
    history.execute(RemoveRoad((14, 9), (15, 9)))
    assert len(waiting(world)) == 40
    history.execute(Undo())
    one_trip_each(world, 400)
    assert ended(world, Way.TRANSIT) == 40


def test_those_whose_line_closes_walk_to_another_or_give_up():
    lucky, unlucky = queue_at_the_first_stop(), queue_at_the_first_stop()
    line(lucky, [(12, 9), (48, 9)], 2, "bus")
    for world in (lucky, unlucky):
        do(world, CloseLine(1))
    assert gave_up(unlucky) == {"line_gone": 40}
    assert set(lucky.citizens.activity[1:]) == {Activity.TO_STOP}
    one_trip_each(lucky, 400)
    assert lucky.lines.passengers[2] == 40


def test_passengers_of_a_closed_line_go_on_from_where_it_left_them():
    world = street(over=1)
    line(world, [(8, 9), (48, 9)])
    while world.segments.x[world.vehicles.path[1, 1]] < 28:
        wait(world, 1)
    assert world.vehicles.load[1] == 40
    line(world, [(30, 9), (48, 9)], 2, "bus")
    do(world, CloseLine(1))
    one_trip_each(world, 400)
    assert world.lines.fares[1:].tolist() == [0, 40 * (23 + 18)]


def test_a_change_of_plan_neither_restarts_a_walk_nor_forgets_it():
    world = street(1)
    for _ in range(2):
        line(world, [(14, 9), (48, 9)])
    world.lines.next_from_depot[:] = 1_000
    wait(world, 45)
    do(world, CloseLine(1))
    wait(world, 10)
    assert waiting(world) == [1]
    wait(world, 200)
    assert waiting(world) == [1] and journey_of(world, 1).legs[0].seconds == 7 * 7


def test_full_vehicles_and_absent_ones_are_different_reasons():
    full = street(over=1)
    full.models = tuple(replace(model, capacity=5) for model in full.models)
    line(full, [(8, 9), (48, 9)])
    one_trip_each(full, 400)
    assert gave_up(full) == {"left_behind": 30}
    first = figures_of(full, 1).calls[0]
    assert (first.boarded, first.left_behind) == (10, 35 + 30)

    absent = street(over=1)
    line(absent, [(8, 9), (48, 9)])
    absent.lines.next_from_depot[1] = 1_000
    one_trip_each(absent, 400)
    assert gave_up(absent) == {"waited_too_long": 40}
    assert set(absent.citizens.unserved_stop[1:]) == {1}


def test_with_no_line_they_give_up_at_once():
    one_trip_each(world := street(), 210)
    assert gave_up(world) == {"no_stop_near_start": 40}
    assert set(world.citizens.unserved_why[1:]) == {Failure.NO_STOP_NEAR_START}


def test_a_call_lasts_longer_the_more_people_get_on():
    def dwell(people):
        world = street(people, over=1)
        do(world, SetLine(line(world, [(10, 9), (48, 9)]), even_spacing=False))
        world.lines.next_from_depot[1] = 30
        while not world.vehicles.load[1]:
            wait(world, 0.2)
        return world.vehicles.dwell[1] / STEPS_PER_SECOND

    assert dwell(5) < 4 and 13 < dwell(60) < 15


def test_everyone_walks_seven_tiles_and_fewer_further_and_the_young_and_old_less():
    world, reach = flat_world(), {}
    for age in Age:
        reach[age] = reach_on_foot(world, world.citizens.append(5_000, age=age) + np.arange(5_000))
    assert set(reach[Age.ADULT]) == set(range(7, 15))
    assert all(7 == reach[age].min() < reach[age].max() < 14 for age in (Age.CHILD, Age.SENIOR))


def test_better_service_takes_more_cars_off_the_street_but_only_in_a_responsive_game():
    def drivers(vehicles, responsive):
        world = street(300, over=1_200, car=100)
        world.setup = replace(world.setup, responsive=responsive)
        world.tiles.zone[WORK] = 4
        line(world, [(8, 9), (48, 9)], vehicles)
        one_trip_each(world, 600)
        assert world.ages.rolled[:, :2].sum() == world.ages.rolled.sum() > 140
        return np.count_nonzero(world.citizens.way[world.citizens.set_out > 0] <= Way.ELECTRIC)

    classic, poor, good = drivers(6, False), drivers(1, True), drivers(6, True)
    assert classic > 140 and classic > poor + 10 > good + 30


def test_an_edit_may_build_over_a_house_as_it_strands_passengers():
    world = street(5, over=5)
    put_building(world, (30, 10), "cottage", 1)
    world.drop_caches()
    line(world, [(8, 9), (48, 9)])
    wait(world, 15)
    assert waiting(world)
    plan = CloseLine(1).plan(world)
    plan.change((30, 10), cover=Cover.TREES, detail=81)  # no kind of building has this number
    plan.apply()
    assert (world.buildings.town[3], ended(world, Way.ABANDONED) > 0) == (0, True)


def test_riders_time_their_arrival_for_a_line_that_comes_seldom():
    world = street(over=500)
    world.citizens.due[1:] += 200
    road(world, (54, 9), (54, 60), (10, 60), (10, 20), (40, 20))
    line(world, [(8, 9), (48, 9), (38, 20)])
    assert timetable_of(world).headway(1) > 600_000
    one_trip_each(world, 400)
    assert (world.citizens.since > world.second).sum() > 10 and not waiting(world)
    one_trip_each(world, 1_300)
    assert ended(world, Way.TRANSIT) == 40 and not gave_up(world)
    assert world.calls.waited.sum() / 40 < timetable_of(world).headway(1) / 4_000


def test_riders_of_a_frequent_line_set_out_at_once():
    world = street()
    line(world, [(8, 9), (48, 9)])
    for _ in range(20):
        wait(world, 10)
        assert (world.citizens.since <= world.second).all()
    assert world.stops.boarded.sum()
