import numpy as np
import pytest

from tests.support import do, flat_world, line, poses, railway, refused, road, road_types, wait
from ttdlike.commands.land.demolish import Demolish
from ttdlike.commands.land.shape_land import RaiseLand
from ttdlike.commands.roads.bridges_and_tunnels import BuildBridge
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.roads.remove_road import RemoveRoad
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.queries.train_poses import car_poses
from ttdlike.sim.traffic.level_crossings import closed_crossings
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.invariants import check
from ttdlike.world.state.tiles import Cover
from ttdlike.world.world import Setup
from ttdlike.worldgen.generate import Landscape, generate


@pytest.fixture
def world():
    world = flat_world()
    railway(world)
    road(world, (20, 10), (20, 20))
    do(world, BuildDepot((21, 10), "ELRD"))
    yield world
    check(world)


def test_a_train_closes_its_crossing_and_road_vehicles_wait_for_it(world):
    line(world, [(20, 12), (20, 18)], 10)
    passages = waits = 0
    for _ in range(1200):
        wait(world, 0.51)
        cars, _ = car_poses(world)
        if (abs(cars[:, 0] - 410) < 16.5).any():
            passages += 1
            assert closed_crossings(world).all()
            distance = abs(poses(world).position[:, 1] - 310)
            assert (distance > 15).all()
            waits += (distance < 17).any()
    assert waits > passages / 2 > 10
    assert world.lines.stops_served[1] > 80


def test_a_train_stops_for_a_vehicle_that_is_stuck_on_the_crossing(world):
    line(world, [(20, 12), (20, 18)])
    while not (len(poses(world).ids) and abs(poses(world).position[0, 1] - 310) < 2):
        wait(world, 0.1)
    world.vehicles.dwell[1] = 200 * STEPS_PER_SECOND
    wait(world, 190)
    assert world.trains.speed[1] == 0
    assert abs(car_poses(world)[0][:, 0] - 410).min() == pytest.approx(16.75, abs=0.1)
    wait(world, 30)
    assert world.trains.speed[1] > 0


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (BuildRoad((30, 12), (30, 18), "HWAY", True), "cannot have a level crossing"),
        (BuildRoad((30, 12), (30, 15), "ROAD"), "cannot end on the railway"),
        (BuildRoad((30, 15), (33, 15), "ROAD"), "right angle"),
        (BuildStop((20, 15)), "level crossing"),
        (BuildDepot((21, 15), "ROAD"), "railway is in the way"),
        (Demolish((30, 15), (30, 15)), "not yours"),
        (RaiseLand((30, 15)), "move the rail"),
    ],
)
def test_refusals(world, command, cause):
    assert cause in refused(world, command).reason


def test_a_highway_bridges_the_railway_and_a_crossing_is_removed_whole(world):
    do(world, BuildBridge((30, 14), (30, 16), "HWAY", True))
    do(world, RemoveRoad((20, 15), (20, 17)))
    assert (world.tiles.road[20, 15], world.tiles.cover[20, 15]) == (0, Cover.RAIL)


@pytest.mark.parametrize("seed", range(3))
def test_generated_trains_run_smoothly_from_town_to_town_on_their_track(seed):
    world = generate(Setup(128, seed), Landscape(), road_types())
    world.citizens.due[:] = 10**6
    before, turns = car_poses(world)[0], set()
    for _ in range(400):
        wait(world, 0.51)
        cars, _ = car_poses(world)
        assert (world.tiles.cover[*(cars[:, :2] // 20).astype(int).T] == Cover.RAIL).all()
        assert np.linalg.norm(cars - before, axis=1).max() < 8.5
        before = cars
        turns.update(world.trains.backwards[1:])
    assert turns == {0, 1}
