import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.support import (
    do,
    few_examples,
    flat_world,
    hold_at_its_stop,
    line,
    overlapping,
    poses,
    road,
    wait,
)
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.world.invariants import check


def ring(label):
    """A long straight of this type from x = 6 to 58, and a plain way back."""
    world = flat_world()
    road(world, (58, 9), (60, 9), (60, 12), (3, 12), (3, 9), (6, 9), one_way=True)
    road(world, (6, 9), (58, 9), type=label, one_way=label == "HWYW")
    do(world, BuildDepot((2, 10), "ELRD"))
    return world


def drive(world, seconds):
    """Who reaches the far end first, and how far from the axis each drove on the way."""
    order, offsets = {}, {}
    for _ in range(seconds * 2):
        wait(world, 0.5)
        found = poses(world)
        assert not overlapping(world)
        for line_, (x, y, _) in zip(world.vehicles.line[found.ids], found.position, strict=True):
            if y < 200 and 300 < x < 900:
                offsets.setdefault(line_, set()).add(round(190 - y, 1))
            if x > 1180:
                order.setdefault(line_)
    return list(order), offsets


@pytest.mark.parametrize(
    ("label", "order", "slow_lane", "fast_lane"),
    [("ELRD", [1, 2], 2, 2), ("AVEW", [2, 1], 5.5, 2), ("HWYW", [2, 1], 2, -2)],
)
def test_the_quick_overtake_the_slow_only_where_there_are_two_lanes(
    label, order, slow_lane, fast_lane
):
    world = ring(label)
    stops = [(59, 9), (30, 12)]
    line(world, stops, kind="bus", model="bus_classic")
    line(world, stops)
    world.models = tuple(replace(m, speed_kmh=40) if m.kind == "bus" else m for m in world.models)
    world.drop_caches()
    assert drive(world, 150) == (order, {1: {slow_lane}, 2: {fast_lane}})


def test_a_bus_at_an_avenue_stop_is_passed():
    world = ring("AVEW")
    line(world, [(30, 9), (30, 12)])
    line(world, [(59, 9), (30, 12)])
    hold_at_its_stop(world, 1, 60)
    order, offsets = drive(world, 50)
    assert (order, offsets) == ([2], {1: {5.5}, 2: {2}})


def test_a_trolleybus_changes_lane_only_as_far_as_its_poles_reach():
    world = ring("HWYW")
    world.models = tuple(
        replace(model, poles=model.poles and replace(model.poles, sideways_reach=3.6))
        for model in world.models
    )
    line(world, [(59, 9), (30, 12)])
    assert drive(world, 90)[1] == {1: {2}}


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
