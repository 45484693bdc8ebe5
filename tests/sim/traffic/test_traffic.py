import random
from itertools import permutations

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support import (
    crossroads,
    do,
    few_examples,
    flat_world,
    flow,
    hold_at_its_stop,
    line,
    longest_wait_seconds,
    overlapping,
    poses,
    raise_hill,
    road,
    shuttle,
    sightings,
    tangle,
    wait,
)  # fmt: skip
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.set_line import SetLine
from ttdlike.sim.lines import service
from ttdlike.world.events import VehicleTowed
from ttdlike.world.invariants import check


def drive_apart(world, seconds):
    for _ in range(seconds * 2):
        wait(world, 0.51)
        assert not overlapping(world)


def tows(world):
    return [event for event in world.events if isinstance(event, VehicleTowed)]


def speeds_by_tile(world, seconds, towards_x):
    fastest = {}
    for _ in range(seconds * 10):
        wait(world, 0.1)
        found = poses(world)
        if len(found.ids) and found.heading[0, 0] * towards_x > 0.9:
            tile = int(found.position[0, 0] // 20)
            fastest[tile] = max(fastest.get(tile, 0), world.vehicles.speed[1] * 0.0036)
    return fastest


@pytest.mark.parametrize(("kind", "label"), [("trolleybus", "ELRD"), ("bus", "ROAD")])
def test_a_depot_sends_out_the_line_which_keeps_right_and_turns_in_the_loops(kind, label):
    world = shuttle(3, kind, label)
    do(world, SetLine(1, even_spacing=False))
    seen = []
    for _ in range(300):
        wait(world, 0.51)
        found = poses(world)
        seen += np.column_stack([found.position, found.heading]).tolist()
    x, y, _, heading_x, *_ = np.array(seen).T
    open_road = (x > 200) & (x < 400)
    assert set(y[open_road & (heading_x > 0)].round(6)) == {188}
    assert set(y[open_road & (heading_x < 0)].round(6)) == {192}
    assert (x.min(), x.max()) == pytest.approx((85, 495), abs=1)
    assert len(world.vehicles.on_road()) == 3
    assert world.lines.stops_served[1] >= 12


@pytest.mark.parametrize(("label", "kerb"), [("ELRD", 3.66), ("AVEW", 5.5)])
def test_on_a_left_hand_map_vehicles_drive_and_call_on_the_left(label, kerb):
    world = crossroads(label, arm=10, left=True)
    ends = [(20, 30), (30, 20), (40, 30), (30, 40)]
    for start, goal in permutations(ends, 2):
        flow(world, start, goal, 60)
    do(world, BuildDepot((19, 30), "ELRD"))
    line(world, [(24, 30), (30, 25), (36, 30), (30, 35)], 3)
    seen = sightings(world, 200)
    x, y = seen.x - 610, seen.y - 610
    to_the_left = y * seen.to_x.round() - x * seen.to_y.round()
    on_an_arm = (np.hypot(x, y) > 20) & (np.hypot(x, y) < 170)
    assert to_the_left[on_an_arm].min() > 0.5
    assert to_the_left[(seen.dwell > 0) & (seen.speed == 0)] == pytest.approx(kerb, abs=0.05)
    assert world.lines.stops_served[1] >= 8 and world.flows.arrived.sum() > 20


def test_the_speed_limit_of_each_road_type_holds():
    world = shuttle(1, "bus", "ROAD")
    do(world, ConvertRoad((16, 9), (19, 9), "DIRT"))
    fastest = speeds_by_tile(world, 60, +1)
    assert 50 < max(fastest.values()) <= 60
    assert 39 < fastest[17] <= 40


def test_hills_slow_a_vehicle_and_dirt_slows_it_more():
    def speed_near_the_top(levels, label):
        world = flat_world()
        raise_hill(world, (20, 30), (5, 14), levels)
        road(world, (4, 9), (28, 9), type=label)
        do(world, BuildDepot((6, 10), label))
        line(world, [(13, 9), (27, 9)], kind="bus", model="bus_classic")
        return speeds_by_tile(world, 90, +1)[19]

    assert 5 < speed_near_the_top(5, "DIRT") < speed_near_the_top(5, "ROAD") - 5
    assert speed_near_the_top(5, "ROAD") < speed_near_the_top(0, "ROAD") - 15


def test_vehicles_queue_behind_one_that_is_loading():
    world = shuttle(4)
    hold_at_its_stop(world, 1, 90)
    drive_apart(world, 60)
    assert poses(world).position[:2, 0] == pytest.approx([170, 157], abs=0.1)
    assert not world.vehicles.speed.any()
    assert not tows(world)


def test_a_line_s_vehicles_do_not_stay_in_a_bunch():
    world = flat_world()
    road(world, (2, 9), (50, 9))
    do(world, BuildDepot((4, 10), "ELRD"))
    line(world, [(x, 9) for x in (6, 16, 26, 36, 46)], 4)
    wait(world, 500)
    arrivals = {}
    for _ in range(600):
        wait(world, 0.51)
        found = poses(world)
        for vehicle in found.ids[(abs(found.position[:, 0] - 420) < 6) & (found.heading[:, 0] > 0)]:
            arrivals.setdefault(vehicle, world.second)
    assert np.diff(sorted(arrivals.values())).min() > 45


def test_one_way_streets_are_obeyed():
    world = flat_world()
    road(world, (5, 5), (15, 5), (15, 10), (5, 10), (5, 5), one_way=True)
    do(world, BuildDepot((4, 7), "ELRD"))
    # The second stop is just behind the first, so the only way there is all the way round.
    line(world, [(10, 5), (8, 5)])
    headings = set()
    for _ in range(150):
        wait(world, 1)
        (x, y, _), (heading_x, *_) = poses(world).position[0], poses(world).heading[0]
        if 130 < x < 290:
            headings.add((int(y // 20), round(heading_x)))
    assert headings == {(5, 1), (10, -1)}


def test_every_arm_of_a_busy_crossroads_gets_its_turn():
    world = flat_world()
    road(world, (4, 15), (26, 15))
    road(world, (15, 4), (15, 26))
    ends = [(7, 15), (15, 23), (23, 15), (15, 7)]
    for tile in [(5, 16), (16, 25), (25, 16), (16, 5)]:
        do(world, BuildDepot(tile, "ELRD"))
    for one, other in [(0, 2), (1, 3), (2, 1), (3, 0)]:
        line(world, [ends[one], ends[other]], 7)
    longest_wait = 0
    for _ in range(400):
        drive_apart(world, 1)
        longest_wait = max(longest_wait, longest_wait_seconds(world))
    assert len(world.vehicles.on_road()) == 28
    assert (world.lines.stops_served[1:] > 30).all()
    assert longest_wait < 60
    assert not tows(world)


@few_examples
@given(st.integers(0, 2**32))
@example(3921)  # A bus passes another at a stop just before a bend, as a third comes round it.
def test_crowded_random_streets_neither_overlap_nor_seize(seed):
    world, stops = tangle(seed)
    chance = random.Random(seed)
    for kind in ("trolleybus", "bus", "trolleybus"):
        line(world, chance.sample(stops, 3), 10, kind)
    drive_apart(world, 240)
    served = world.lines.stops_served.copy()
    drive_apart(world, 150)
    assert (world.lines.stops_served > served)[1:].all()
    check(world)


@pytest.mark.long
def test_a_depot_holds_back_what_the_route_has_no_room_for():
    world = shuttle(200)
    wait(world, 700)
    served = world.lines.stops_served[1]
    drive_apart(world, 60)
    assert len(world.vehicles.on_road()) == 30
    assert world.lines.stops_served[1] > served + 15
    assert not tows(world)


@pytest.mark.long
@pytest.mark.parametrize("depots_hold_back", [True, False])
def test_lines_that_share_a_small_ring_keep_moving(depots_hold_back, monkeypatch):
    if not depots_hold_back:
        room = service._room
        monkeypatch.setattr(service, "_room", lambda *asked: room(*asked)._replace(vehicles=100))
    world = flat_world()
    road(world, (5, 5), (8, 5), (8, 8), (5, 8), (5, 5), one_way=True)
    do(world, BuildDepot((4, 6), "ELRD"))
    for _ in range(6):
        line(world, [(7, 5), (6, 8)], 8)
    served = []
    for _ in range(8):
        drive_apart(world, 90)
        served.append(world.lines.stops_served.sum())
    assert bool(tows(world)) != depots_hold_back
    assert (np.diff(served) > 0).all()
    assert np.count_nonzero(world.vehicles.line) == 48


def test_how_time_is_divided_makes_no_difference():
    whole, pieces = shuttle(), shuttle()
    wait(whole, 34)
    for _ in range(2000):
        wait(pieces, 0.017)
    assert whole.digest() == pieces.digest()


def test_a_line_comes_to_a_stop_from_the_side_that_lets_it_go_on():
    world = flat_world()
    road(world, (10, 10), (30, 10), (30, 20), (10, 20))
    road(world, (10, 20), (10, 10), one_way=True)
    do(world, BuildDepot((20, 9), "ELRD"))
    # The first stop is nearest from the east, but from there the one-way street bars the way.
    line(world, [(15, 10), (25, 20)])
    wait(world, 300)
    assert world.lines.stops_served[1] >= 4


def test_an_articulated_bus_gets_round_a_bend_between_two_junctions():
    world = flat_world()
    road(world, (4, 9), (12, 9), (12, 17))
    road(world, (11, 7), (11, 9))
    road(world, (12, 10), (14, 10))
    do(world, BuildDepot((5, 10), "ELRD"))
    line(world, [(7, 9), (12, 15)], 3, model="trolley_long")
    drive_apart(world, 240)
    assert world.lines.stops_served[1] >= 18
    assert not tows(world)
