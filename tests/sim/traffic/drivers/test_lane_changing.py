import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support import (
    MIDDLE,
    crossroads,
    do,
    few_examples,
    flat_world,
    flow,
    hold_at_its_stop,
    line,
    overlapping,
    poses,
    road,
    sightings,
    slow_down,
    wait,
)
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.roads.set_access import SetAccess
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.world.invariants import check

LANES = -2, 2, 5.5


def ring(label):
    """A long straight of this type from x = 6 to 58, and a plain way back."""
    world = flat_world()
    road(world, (58, 9), (60, 9), (60, 12), (3, 12), (3, 9), (6, 9), one_way=True)
    road(world, (6, 9), (58, 9), type=label, one_way=label == "HWYW")
    do(world, BuildDepot((2, 10), "ELRD"))
    return world


def drive(world, seconds):
    """Who reaches the far end first, and the lanes that each drove in, by metres from the axis."""
    order, offsets = {}, {}
    for _ in range(seconds * 2):
        wait(world, 0.51)
        found = poses(world)
        assert not overlapping(world)
        for line_, (x, y, _) in zip(world.vehicles.line[found.ids], found.position, strict=True):
            lanes, offset = offsets.setdefault(line_, []), round(190 - y, 1)
            if y < 200 and 300 < x < 1100 and offset in LANES and lanes[-1:] != [offset]:
                lanes.append(offset)
            if x > 1180:
                order.setdefault(line_)
    return list(order), offsets


@pytest.mark.parametrize(
    ("label", "order", "slow_lanes", "fast_lanes"),
    [
        ("ELRD", [1, 2], [2], [2]),
        ("AVEW", [2, 1], [5.5], [2, 5.5]),
        ("HWYW", [2, 1], [2], [-2, 2]),
    ],
)
def test_the_quick_overtake_the_slow_only_where_there_are_two_lanes(
    label, order, slow_lanes, fast_lanes
):
    world = ring(label)
    stops = [(59, 9), (30, 12)]
    line(world, stops, kind="bus", model="bus_classic")
    line(world, stops)
    slow_down(world, "bus_classic", 40)
    assert drive(world, 150) == (order, {1: slow_lanes, 2: fast_lanes})


def test_a_bus_at_an_avenue_stop_is_passed():
    world = ring("AVEW")
    line(world, [(30, 9), (30, 12)])
    line(world, [(59, 9), (30, 12)])
    world.lines.next_from_depot[2] = 10
    hold_at_its_stop(world, 1, 60)
    order, offsets = drive(world, 50)
    assert (order, offsets) == ([2], {1: [5.5], 2: [5.5, 2, 5.5]})


@pytest.mark.parametrize(("reach", "passes"), [(3.6, False), (4.5, True)])
def test_a_trolleybus_changes_lane_only_as_far_as_its_poles_reach(reach, passes):
    world = ring("HWYW")
    world.models = tuple(
        replace(model, poles=model.poles and replace(model.poles, sideways_reach=reach))
        for model in world.models
    )
    line(world, [(59, 9), (30, 12)], kind="bus", model="bus_classic")
    line(world, [(59, 9), (30, 12)])
    slow_down(world, "bus_classic", 40)
    order, lanes = drive(world, 130)
    assert (order[0], -2 in lanes[2]) == (2 if passes else 1, passes)


@few_examples
@given(st.integers(0, 2**32))
def test_mixed_traffic_on_an_avenue_that_keeps_changing_never_overlaps(seed):
    world, chance = flat_world(), random.Random(seed)
    road(world, (4, 9), (26, 9), type="AVEW")
    for tile in ((3, 9), (27, 9)):
        do(world, BuildDepot(tile, "ELRD"))
    for kind, model in [("trolleybus", "trolley_classic"), ("trolleybus", None), ("bus", None)]:
        line(world, [(x, 9) for x in chance.sample(range(4, 27), 2)], 7, kind, model=model)
    drive(world, 100)
    for _ in range(12):
        tile = x, _ = chance.randrange(4, 27), 9
        edits = [
            ConvertRoad(tile, tile, chance.choice(["ELRD", "AVEW"])),
            BuildRoad(tile, (x, 10), "AVEW"),
            BuildStop(tile),
            Demolish((x, 10), (x, 10)),
        ]
        chance.choice(edits).execute(world)
        drive(world, 10)
        check(world)
    assert (world.lines.stops_served[1:] > 5).all()


def street_with_a_bus_at_its_stop(left=False):
    """The bus stands at x = 410 for two minutes."""
    world = flat_world(left=left)
    road(world, (4, 9), (36, 9))
    do(world, BuildDepot((16, 10), "ELRD"))
    line(world, [(20, 9), (34, 9)])
    hold_at_its_stop(world, 1, 120)
    return world


@pytest.mark.parametrize(("left", "side"), [(False, 1), (True, -1)])
def test_cars_swing_out_round_a_bus_at_its_stop(left, side):
    world = street_with_a_bus_at_its_stop(left)
    flow(world, (12, 9), (28, 9), 900)
    cars = (seen := sightings(world, 60))[seen.flow != 0]
    assert world.flows.arrived[1] >= 5 and world.vehicles.dwell[1]
    assert side * (190 - cars.y[abs(cars.x - 410) < 5]) == pytest.approx(0.7, abs=0.05)
    assert side * (190 - cars.y[cars.x > 460]) == pytest.approx(2)


def test_cars_wait_behind_a_bus_at_its_stop_while_others_are_coming():
    world = street_with_a_bus_at_its_stop()
    oncoming = flow(world, (26, 9), (14, 9), 7200)
    wait(world, 15)
    behind = flow(world, (12, 9), (28, 9), 900)
    seen = sightings(world, 45)
    assert 390 < seen.x[seen.flow == behind].max() < 404
    world.flows.set(oncoming, per_hour=0, waiting=0)
    sightings(world, 40)
    assert world.flows.arrived[behind] >= 3 and world.vehicles.dwell[1]


def lanes_of(seen):
    """Metres from the axis of the road along y = 30."""
    return set(abs(seen.y - 610).round(1).tolist())


@pytest.mark.parametrize("left", [False, True])
def test_a_lane_is_chosen_for_the_next_turn(left):
    world = crossroads("AVEN", "ROAD", arm=14, left=left)
    near, far = ((30, 38), (30, 22)) if left else ((30, 22), (30, 38))
    near, far, ahead = (flow(world, (16, 30), goal, 400) for goal in (near, far, (40, 30)))
    seen = sightings(world, 450)
    # Weighing each sighting by its speed counts every car alike, however long it waits there.
    at_the_line = seen[(seen.x > 585) & (seen.x < 597)]
    nears, fars = (at_the_line[at_the_line.flow == each] for each in (near, far))
    # One who finds no gap turns from the inner lane, and gives way to the kerb lane.
    assert np.average(abs(nears.y - 610) > 5, weights=nears.speed) > 0.8
    assert np.average(abs(fars.y - 610) < 2.5, weights=fars.speed) > 0.8
    turning_across = seen[(seen.flow == far) & (seen.x > 600) & (seen.x < 603)]
    assert max(lanes_of(turning_across)) < 5
    assert lanes_of(at_the_line[at_the_line.flow == ahead]) >= {5.5}
    assert (world.flows.arrived[1:] >= 5).all()


def test_cars_keep_out_of_a_bus_lane_except_to_turn_or_park():
    world = crossroads("AVEW", "ROAD", arm=20)
    do(world, SetAccess((10, 30), (50, 30), "bus_lane"))
    through, turning = (flow(world, (12, 30), goal, 800) for goal in ((46, 30), (30, 22)))
    do(world, BuildDepot((9, 30), "ELRD"))
    line(world, [(40, 30), (48, 30)], 2)
    seen = sightings(world, 120)
    between = seen[(seen.x > 340) & (seen.x < 840) & (abs(seen.y - 610) < 7)]
    assert lanes_of(between[between.flow == through]) == {2}
    turners = between[between.flow == turning]
    assert lanes_of(turners[turners.x < 490]) == {2}
    assert max(lanes_of(turners[turners.x < 600])) > 3.75  # the line between the lanes
    assert lanes_of(between[(between.line != 0) & (between.to_x > 0)]) == {5.5}
    assert (world.flows.arrived[1:] >= 5).all()


@pytest.mark.parametrize("left", [False, True])
def test_buses_turn_from_bus_lane_to_bus_lane_among_cars(left):
    world, (x, y) = crossroads("AVEW", arm=9, left=left, control="signals"), MIDDLE
    ends = [(x - 9, y), (x, y - 9), (x + 9, y), (x, y + 9)]
    for start, end in (ends[::2], ends[1::2]):
        do(world, SetAccess(start, end, "bus_lane"))
    for number, start in enumerate(ends):
        flow(world, start, ends[(number + 2) % 4], 200)
        flow(world, start, ends[(number + 1) % 4], 100)
    do(world, BuildDepot((x - 10, y), "ELRD"))
    # One line makes near-side turns only, and the other turns across the traffic.
    stops = [(x - 5, y), (x, y - 5), (x + 5, y), (x, y + 5)]
    lines = [line(world, stops[::way], 3, model="trolley_long") for way in (1, -1)]
    seen = sightings(world, 240)
    near_side = seen[seen.line == lines[left]]
    across, along = np.sort(abs(np.array([near_side.x, near_side.y]) - 610), 0)
    assert set(across[(along > 20) & (along < 35)].round()) <= {5, 6}
    assert (world.lines.stops_served[1:] >= 8).all() and world.flows.arrived[1:].all()
