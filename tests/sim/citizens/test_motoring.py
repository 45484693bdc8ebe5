"""Citizens' own vehicles on the road."""

from itertools import product, starmap

import numpy as np
import pytest
from msgspec.structs import replace

from tests.support import (
    JamWatch,
    do,
    edited_types,
    hold_at_its_stop,
    line,
    long_case,
    longest_wait_seconds,
    overlapping,
    road,
    sweep_case,
    town_with_line,
    two_quarters,
    wait,
)
from ttdlike.app.games import new_game
from ttdlike.cli.bench.scenes import city, open_lines
from ttdlike.commands.company.set_chances import SetChances
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.roads.remove_road import RemoveRoad
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.content.travel import Age, Way
from ttdlike.geometry.edges import NE
from ttdlike.geometry.lanes import SHAPES
from ttdlike.sim.roads.physics import kmh_to_speed
from ttdlike.world.clock import DAY
from ttdlike.world.invariants import check
from ttdlike.world.state.people import Activity, Setback
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape


def set_chances(world, chances):
    for age in Age:
        do(world, SetChances(age.name.lower(), **{"car": 0, "taxi": 0, "bike": 0} | chances))


def commuters(type="ROAD", **chances):
    world = two_quarters(24, ["flats"] * 10, ["office", "school", "works"], type=type)
    set_chances(world, chances)
    return world


def test_cars_electric_cars_taxis_and_bicycles_all_drive_there_without_overlapping():
    world, kinds, cyclists = commuters(car=30, electric_if_car=50, taxi=30, bike=100), set(), 0
    for _ in range(200):
        wait(world, 1)
        kinds |= {
            world.models[model].kind for model in world.vehicles.model[world.vehicles.on_road()]
        }
        cyclists = max(cyclists, np.count_nonzero(world.cyclists.segment))
        assert not overlapping(world)
    assert kinds == {"car", "electric car", "taxi"} and cyclists > 5
    assert (world.ages.ended.sum(0)[: Way.TRANSIT] > 3).all()
    check(world)


@pytest.mark.parametrize(("type", "kmh"), [("COBL", 30), ("ROAD", 60)])
def test_cars_keep_to_the_speed_limit(type, kmh):
    world, fastest = commuters(type, car=20), 0
    for _ in range(120):
        wait(world, 1)
        fastest = max(fastest, world.vehicles.speed.max())
    assert fastest == pytest.approx(kmh_to_speed(kmh), 0.01)


def test_cars_and_bicycles_go_round_rather_than_against_a_one_way_street():
    world, seen = commuters(car=30, bike=30), set()
    road(world, (18, 9), (10, 9), type="ROAD", one_way=True)
    road(world, (10, 9), (10, 16), (18, 16), (18, 9), type="ROAD")
    for _ in range(160):
        wait(world, 2)
        rows = np.append(world.vehicles.path[:, REAR], world.cyclists.segment)
        segments = world.segments
        seen |= {
            (segments.y[r], SHAPES[segments.shape[r]].entry) for r in rows if segments.x[r] == 14
        }
    assert (16, NE) in seen and (9, NE) not in seen
    assert world.ages.ended.sum(0)[[Way.CAR, Way.BIKE]].min() > 3


def test_with_no_path_they_fall_back_on_public_transport_and_then_give_up():
    world = commuters(car=50, bike=100)
    # Wired road is made for trolleybuses only.
    world.road_types = edited_types(ROAD={"powered": (), "compatible": ()})
    world.drop_caches()
    do(world, ConvertRoad((0, 9), (30, 9), "ELRD"))
    wait(world, 60)
    assert world.ages.ended[:, Way.ABANDONED].sum() > 10
    do(world, BuildDepot((12, 10), "ELRD"))
    line(world, [(5, 9), (23, 9)], 2)
    wait(world, 240)
    by_transit = world.citizens.way == Way.TRANSIT
    assert world.ages.ended[:, Way.TRANSIT].sum() > 10
    assert not world.ages.ended[:, : Way.TRANSIT].any()
    assert set(world.citizens.setback[by_transit]) == {Setback.NO_PATH}


def test_cutting_the_road_under_them_loses_nobody():
    world = commuters(car=50, bike=100)
    while len(world.vehicles.on_road()) <= 3:
        wait(world, 1)
        assert world.second < 200
    assert world.cyclists.citizen.any()
    do(world, RemoveRoad((12, 9), (16, 9)))
    check(world)
    for _ in range(30):
        world.citizens.due[world.citizens.activity == Activity.INDOORS] = DAY
        wait(world, 5)
    assert not len(world.vehicles.on_road()) and not world.cyclists.citizen.any()
    check(world)


@pytest.mark.parametrize("traffic", [{"car": 100}, {"bike": 100}])
def test_traffic_holds_up_buses(traffic):
    quiet, busy = (town_with_line(population=1_500) for _ in range(2))
    set_chances(busy, traffic)
    quiet.citizens.due[1:], busy.citizens.due[1:] = DAY, busy.citizens.due[1:] // 2
    for world in (quiet, busy):
        # Holding would make up for some of the delay.
        world.lines.even_spacing[:] = False
        wait(world, 300)
    assert busy.lines.stops_served.sum() < 0.97 * quiet.lines.stops_served.sum()


def assert_keeps_moving(world, seconds):
    jams = JamWatch(world)
    for _ in range(seconds // 480):
        calls, longest_wait = world.lines.stops_served.copy(), 0
        for _ in range(48):
            wait(world, 10)
            jams.look()
            longest_wait = max(longest_wait, longest_wait_seconds(world))
        check(world)  # which counts every trip begun as under way, arrived or abandoned
        assert (world.lines.stops_served > calls)[1:].all()
        assert longest_wait < 270  # a tow would come at 300
        assert not jams.tows
    assert jams.share_of_cars_left < 0.01


@pytest.mark.long
def test_a_town_gets_through_its_morning_rush():
    world = city(6_000, lines=4, buses=16, size=96)
    assert_keeps_moving(world, 960)
    assert not overlapping(world)
    assert (world.citizens.setback == Setback.JAM).mean() < 0.005


_FIRST, *_OTHERS = product((1, 2, 3, 4, 5), ("right", "left"))


@pytest.mark.parametrize(("seed", "side"), [long_case(*_FIRST), *starmap(sweep_case, _OTHERS)])
def test_a_town_of_20_000_with_a_dozen_lines_runs_for_three_days(seed, side):
    setup = Setup(128, seed, sandbox=True, left_hand=side == "left")
    world = new_game(setup, Landscape(hills=1, water=0, towns=1, population=20_000)).world
    open_lines(world, lines=12, buses=72)
    assert_keeps_moving(world, 3 * DAY)


def test_a_driver_who_cannot_pull_out_turns_round_and_goes_the_other_way():
    world = commuters(car=100)
    world.setup = replace(world.setup, sandbox=True)
    road(world, (2, 9), (2, 16), (26, 16), (26, 9), type="ROAD")
    do(world, BuildDepot((3, 8), "ROAD", demolish=True))
    line(world, [(7, 9), (20, 9)], 1, "bus", model="bus_long")
    hold_at_its_stop(world, world.vehicles.of_line(1)[0], 400)
    first_way, turned = {}, set()
    for _ in range(300):
        wait(world, 1)
        drivers, (behind, rear) = world.vehicles.driver, world.vehicles.path[:, : REAR + 1].T
        for car in np.flatnonzero((drivers != 0) & (rear == 0)):
            if first_way.setdefault(drivers[car], behind[car]) != behind[car]:
                turned.add(drivers[car])
    assert turned and not (world.citizens.setback[list(turned)] == Setback.JAM).any()
    assert (world.citizens.activity[list(turned)] == Activity.INDOORS).any()
