"""The network diagram's grid."""

import random
from itertools import pairwise

import pytest

from tests.support import do, flat_world, line, road
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.queries.diagram_layout import diagram_of

STREETS = range(6, 55, 12)


def grid_of_streets():
    world = flat_world()
    for at in STREETS:
        road(world, (2, at), (58, at), type="ROAD")
        road(world, (at, 2), (at, 58), type="ROAD")
    do(world, BuildDepot((3, 7), "ROAD"))
    return world


def test_lines_that_cross_near_their_stops_meet_at_one_station():
    world = grid_of_streets()
    line(world, [(4, 30), (29, 30), (56, 30)], kind="bus")
    line(world, [(30, 4), (30, 32), (30, 56)], kind="bus")
    stations, paths = diagram_of(world, 1)
    *ends, crossing = sorted(stations, key=lambda station: len(station.lines))
    assert (sorted(crossing.stops), crossing.lines, crossing.tile) == ([2, 5], {1, 2}, (30, 30))
    assert sorted(end.ends_lines for end in ends) == [[1], [1], [2], [2]]
    assert len({x for x, _ in paths[1]}) == len({y for _, y in paths[2]}) == 1
    assert not diagram_of(world, 2).paths


@pytest.mark.parametrize("seed", range(4))
def test_any_lines_run_at_45_and_90_degrees_through_all_their_stations(seed):
    world, chance = grid_of_streets(), random.Random(seed)
    kerbs = [(along, at) for at in STREETS for along in range(4, 57) if along not in STREETS]
    kerbs += [kerb[::-1] for kerb in kerbs]
    for _ in range(8):
        line(world, chance.sample(kerbs, chance.randint(2, 6)), kind="bus")
    digest = world.digest()
    stations, paths = diagram_of(world, 1)
    assert len(paths) == 8 and len({station.cell for station in stations}) == len(stations)
    cell_of = {stop: station.cell for station in stations for stop in station.stops}
    for number, path in paths.items():
        assert {max(abs(a - x), abs(b - y)) for (a, b), (x, y) in pairwise(path)} == {1}
        assert {cell_of[stop] for stop in world.lines.stop_list(number)} <= set(path)
    assert world.digest() == digest
