from functools import partial
from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace

from tests.support import (
    crossings,
    do,
    flat_world,
    line,
    poses,
    raise_hill,
    refused,
    road,
    shuttle,
    wait,
)
from ttdlike.commands.company.set_rules import SetRules
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.substations import BuildSubstation
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.queries import heat_maps
from ttdlike.queries.lines.health import problem_of
from ttdlike.sim.electric.supply import recent_sags
from ttdlike.world.events import News, TowReason, VehicleTowed


def long_line(vehicles, *substations, amps=3_000, **options):
    world = flat_world()
    do(world, SetRules(power=True))
    road(world, (2, 9), (60, 9), (60, 40))
    road(world, (60, 12), (62, 12))
    do(world, BuildDepot((60, 41), "ELRD"))
    line(world, [(60, 38), (60, 30), (60, 22), (60, 14)], vehicles, **options)
    for tile in substations:
        do(world, BuildSubstation(tile, amps))
    return world


def test_a_line_waits_for_a_substation_only_when_power_is_on():
    world = long_line(2)
    wait(world, 5)
    assert problem_of(world, 1).needs_substation
    assert not len(world.vehicles.on_road())
    do(world, SetRules(power=False))
    wait(world, 5)
    assert len(world.vehicles.on_road()) == 1


def test_a_far_substation_slows_the_line_and_the_view_points_to_its_far_end():
    far, near = long_line(5, (3, 10)), long_line(5, (59, 26))
    driven = [0, 0]
    for _, (index, world) in product(range(150), enumerate((far, near))):
        wait(world, 1)
        driven[index] += world.vehicles.speed.sum()
    assert driven[0] < 0.93 * driven[1]
    (x, y), volts = heat_maps.weakest_point(far)
    assert x == 60 and y > 14 and volts < 450
    assert near.cached(recent_sags).max() < 600 - volts - 100


def distance_driven(world, difficulty="normal"):
    world.setup, driven = replace(world.setup, difficulty=difficulty), 0
    for _ in range(200):
        wait(world, 1)
        driven += world.vehicles.speed.sum()
    return driven


def test_with_a_difficulty_a_starved_motor_does_only_the_work_that_its_current_pays_for():
    far, near = (partial(long_line, 8, at) for at in ((3, 10), (59, 26)))
    assert distance_driven(far()) < 0.85 * distance_driven(far(), "")
    assert distance_driven(near()) > 0.95 * distance_driven(near(), "")


def test_a_hill_far_from_the_substation_lowers_the_voltage():
    lowest = []
    for levels in (0, 8):
        world, sags = flat_world(), []
        raise_hill(world, (44, 64), (0, 64), levels)
        do(world, SetRules(power=True))
        road(world, (2, 9), (50, 9))
        do(world, BuildDepot((28, 10), "ELRD"))
        line(world, [(31, 9), (48, 9)], 1)
        do(world, BuildSubstation((3, 10), 3_000))
        for _ in range(200):
            wait(world, 1)
            found = poses(world)
            on_the_way_up = (abs(found.position[:, 0] - 800) < 70) & (found.heading[:, 0] > 0)
            sags += world.vehicles.sag[found.ids[on_the_way_up]].tolist()
        lowest.append(600 - np.mean(sags))
    assert lowest[1] < lowest[0] - 20


def test_what_substations_supply_is_what_vehicles_draw_and_some_give_back():
    world, least = long_line(6, (59, 20), (59, 33)), 0
    for _ in range(120):
        wait(world, 1)
        assert world.substations.amps.sum() == pytest.approx(world.vehicles.amps.sum(), abs=4)
        least = min(least, world.vehicles.amps.min())
    assert least < -40


def test_an_overload_trips_the_substation_for_a_while(tmp_path):
    world = long_line(6, (59, 26), amps=400, model="trolley_long")
    while not world.substations.trips[1] and world.second < 200:
        wait(world, 1)
    assert any(isinstance(event, News) and "tripped" in event.text for event in world.events)
    save(world, tmp_path / "game")
    twin = load(tmp_path / "game")
    wait(world, 18)
    assert world.vehicles.speed.max() == 0
    wait(world, 5)
    assert world.vehicles.speed.max() > 0
    wait(twin, 23)
    assert twin.digest() == world.digest()


def test_vehicles_under_wire_that_stays_dead_are_towed():
    world = long_line(1, (59, 26))
    wait(world, 30)
    do(world, Demolish((59, 26), (59, 26)))
    wait(world, 60)
    assert [each.reason for each in world.events if isinstance(each, VehicleTowed)] == [
        TowReason.DEAD_WIRE
    ]


def test_current_crosses_bridges_and_tunnels_but_not_to_the_roads_beneath():
    world = crossings()
    do(world, SetRules(power=True))
    do(world, BuildSubstation((32, 10)))
    assert [bool(problem_of(world, number)) for number in (1, 2, 3)] == [False, True, True]


def test_a_substation_needs_wire_beside_it_and_is_in_the_way_of_roads():
    world = shuttle(kind="bus", type="ROAD")
    assert "wires" in refused(world, BuildSubstation((9, 10))).reason
    world = shuttle()
    assert "amps" in refused(world, BuildSubstation((9, 10), 7)).reason
    do(world, BuildSubstation((9, 10)))
    assert "substation" in refused(world, BuildDepot((9, 10), "ELRD")).reason
    assert "company 1" in refused(world, Demolish((9, 10), (9, 10), company=2)).reason
