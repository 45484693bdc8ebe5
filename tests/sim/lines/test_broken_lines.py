"""Lines that cannot run say why, and edits under running ones lose nothing."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import (
    do,
    few_examples,
    flat_world,
    label_at,
    line,
    overlapping,
    poses,
    refused,
    road,
    shuttle,
    tangle,
    wait,
)  # fmt: skip
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.roads.remove_road import RemoveRoad
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import SetStops
from ttdlike.commands.transit.wiring import WireLine
from ttdlike.sim.lines.circuits import Circuit, circuit_of
from ttdlike.sim.lines.service import room_of
from ttdlike.world.invariants import check
from ttdlike.world.state.transport import REAR


def running(world):
    return len(world.vehicles.on_road())


def test_a_gap_in_the_wire_holds_the_line_and_is_named():
    world = shuttle()
    do(world, ConvertRoad((12, 9), (13, 9), "ROAD"))
    wait(world, 30)
    problem = circuit_of(world, 1)
    assert running(world) == 0
    assert problem.tiles == ((12, 9), (13, 9))
    assert problem.text == "No wire on tile [12, 9], on the way to Stop 2. 2 tiles lack it in all."

    assert do(world, WireLine(1)).cost == 280
    wait(world, 60)
    assert running(world) == 3
    assert do(world, WireLine(1)).cost == 0


@pytest.mark.parametrize("tile", [(6, 10), (7, 9), (24, 9)], ids=["depot", "lead-in", "loop"])
def test_the_depot_and_the_turning_loop_need_wire_too(tile):
    world = shuttle()
    do(world, ConvertRoad(tile, tile, "ROAD"))
    assert circuit_of(world, 1).tiles == (tile,)


def test_tram_wire_cannot_feed_a_trolleybus_and_wiring_keeps_the_track():
    world = shuttle()
    do(world, ConvertRoad((12, 9), (12, 9), "TRAM"))
    assert circuit_of(world, 1).tiles == ((12, 9),)
    do(world, WireLine(1))
    assert label_at(world, (12, 9)) == "ELTR"
    assert isinstance(circuit_of(world, 1), Circuit)


def test_a_missing_road_or_depot_is_named():
    world = flat_world()
    road(world, (4, 9), (11, 9))
    road(world, (14, 9), (20, 9))
    line(world, [(8, 9), (17, 9)])
    assert "no depot" in circuit_of(world, 1).text
    do(world, BuildDepot((6, 10), "ELRD"))
    text = "No road leads from Stop 1 to Stop 2: the way ends at tile [11, 9]."
    assert circuit_of(world, 1).text == text
    assert refused(world, WireLine(1)).reason == text


@pytest.mark.parametrize("moment", range(40, 130, 15))
def test_removing_road_under_a_running_line_loses_no_vehicle(moment):
    world = shuttle()
    wait(world, moment)
    do(world, RemoveRoad((11, 9), (18, 9)))
    for _ in range(100):
        wait(world, 1)
        assert all(
            world.tiles.road[int(x // 20), int(y // 20)] for x, y, _ in poses(world).position
        )
    assert len(world.vehicles.of_line(1)) == 3

    road(world, (11, 9), (18, 9))
    wait(world, 120)
    served = world.lines.stops_served[1]
    wait(world, 120)
    assert running(world) == 3
    assert world.lines.stops_served[1] >= served + 9


def test_trolleybuses_stop_short_of_wire_that_is_taken_down_and_go_on_when_it_is_back():
    world = shuttle(1)
    wait(world, 25)
    do(world, ConvertRoad((17, 9), (17, 9), "ROAD"))
    wait(world, 25)
    assert world.vehicles.speed[1] == 0
    assert poses(world).position[0, 0] < 17 * 20 - 5
    do(world, ConvertRoad((17, 9), (17, 9), "ELRD"))
    wait(world, 25)
    assert world.lines.stops_served[1] == 2


def test_a_conversion_may_not_strand_a_trolleybus_on_the_tile():
    world = shuttle(1)
    wait(world, 30)
    tile = int(poses(world).position[0, 0] // 20), 9
    assert refused(world, ConvertRoad(tile, tile, "ROAD")).tile == tile
    do(world, ConvertRoad(tile, tile, "ELTR"))


def test_vehicles_drive_home_when_their_line_loses_a_stop():
    world = shuttle(2)
    wait(world, 40)
    do(world, Demolish((21, 9), (21, 9)))
    wait(world, 150)
    assert running(world) == 0
    assert not world.events
    assert "two stops" in circuit_of(world, 1).text

    do(world, SetStops(1, (1, do(world, BuildStop((15, 9))).created)))
    wait(world, 40)
    assert running(world) == 2


@few_examples
@given(st.integers(0, 2**32))
def test_random_edits_under_traffic_break_nothing(seed):
    world, stops = tangle(seed)
    line(world, stops[:4], 6)
    line(world, stops[2:], 6, "bus")
    wait(world, 100)
    chance = random.Random(seed)
    for _ in range(60):
        x, y = tile = tuple(chance.choice(np.argwhere(world.tiles.road).tolist()))
        other = chance.choice([(x + 2, y), (x, y + 1), (x - 1, y), tile])
        label = chance.choice(["ELRD", "AVEW", "AVEW", "ROAD", "HWYW"])
        command = chance.choice(
            [
                BuildRoad(tile, other, label, chance.random() < 0.3),
                BuildRoad(tile, other, "ELRD"),
                RemoveRoad(tile, other),
                ConvertRoad(tile, other, label),
                Demolish(tile, tile),
                BuildDepot(other, "ELRD"),
                BuildStop(tile),
                WireLine(1),
            ]
        )
        before = world.digest()
        command.plan(world)
        assert world.digest() == before
        command.execute(world)
        for _ in range(3):
            check(world)
            assert np.isfinite(poses(world).poles().tips).all()
            assert not overlapping(world)
            wait(world, 1)
    assert np.count_nonzero(world.vehicles.line) == 12


def test_a_trolleybus_just_short_of_lost_wire_stays_and_its_trailing_poles_count():
    world = shuttle(1)
    wait(world, 30)
    while not 500 < world.vehicles.along[1] < 2_500:
        wait(world, 0.1)
    x = world.segments.x.item(world.vehicles.path[1, REAR])
    assert "stranded" in refused(world, ConvertRoad((x - 1, 9), (x - 1, 9), "ROAD")).reason
    do(world, ConvertRoad((x + 1, 9), (x + 1, 9), "ROAD"))
    wait(world, 10)
    assert poses(world).position[0, 0] == pytest.approx(20 * (x + 1) - 5.5)


def test_vehicles_take_up_a_new_stop_at_once():
    world = shuttle(1)
    wait(world, 28)
    assert poses(world).position[0, 0] < 280
    do(world, SetStops(1, (1, do(world, BuildStop((17, 9))).created, 2)))
    while not world.vehicles.dwell[1]:
        wait(world, 0.1)
    wait(world, 1)
    assert poses(world).position[0, 0] == pytest.approx(350, abs=0.1)


def test_a_new_stop_costs_no_search_but_a_new_branch_is_seen():
    world = shuttle()
    before = circuit_of(world, 1)
    do(world, BuildStop((12, 9)))
    assert circuit_of(world, 1) is before
    room = room_of(world, before, 1)
    for x in (9, 10, 11, 13, 14):
        do(world, BuildRoad((x, 9), (x, 11), "ROAD"))
    assert room_of(world, circuit_of(world, 1), 1).vehicles < room.vehicles
