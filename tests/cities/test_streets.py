import math
import random

import numpy as np
import pytest

from tests.cities.driving import Drive, road_tiles
from tests.cities.sketch import Sketch
from tests.support import do, label_at, line, wait
from ttdlike.commands.command import Plan
from ttdlike.commands.roads.road_rules import broken_rule
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.geometry.edges import ALONG_X, NE, STRAIGHTS, SW, is_junction
from ttdlike.world.lookup import street_name
from ttdlike.world.spans import Spans
from ttdlike.world.state.regulations import Access
from ttdlike.world.state.tiles import TOWN, Cover
from ttdlike.worldgen.noise import ONE, layered_noise

GRID_TILES = 10 * 41 - 25


def left_out(site):
    return {each.what: each.count for each in site.summary.left_out}


def river(xs):
    height = np.ones((65, 65), int)
    height[xs] = 0
    return height


def test_a_grid_at_an_angle_is_turned_onto_the_axes_and_keeps_its_names():
    site = Sketch().grid().laid()
    assert site.extract.frame.turn == pytest.approx(20, abs=0.2)
    assert len(road_tiles(site.world)) == site.summary.made["road_tiles"] == GRID_TILES
    assert [street_name(site.world, t) for t in ((20, 15), (15, 20), (15, 15))] == [
        "x20",
        "y20",
        None,
    ]


def test_a_diagonal_street_is_a_few_long_runs_and_no_staircase():
    sketch = Sketch().grid((4, 58))
    way = sketch.street((4, 4), (58, 58), highway="secondary")
    site = sketch.laid()
    assert (
        sum(site.world.tiles.road_at(t).pieces not in STRAIGHTS for t in site.way_tiles[way]) < 20
    )
    assert len(site.way_tiles[way]) > 90
    assert max(abs(x - y) for x, y in site.way_tiles[way]) <= 6


@pytest.mark.parametrize(
    ("tags", "year", "label"),
    [
        ({}, 1990, "ROAD"),
        ({"surface": "gravel"}, 1960, "DIRT"),
        ({"surface": "sett"}, 1960, "COBL"),
        ({"highway": "secondary", "lanes": "2"}, 1990, "ASPH"),
        ({"highway": "secondary", "lanes": "4"}, 1960, "AVEN"),
        ({"highway": "secondary", "lanes": "4"}, 1920, "ROAD"),
        ({"highway": "secondary", "lanes": "many"}, 1960, "ROAD"),
        ({"highway": "primary", "trolley_wire": "yes"}, 1960, "AVEW"),
        ({"trolley_wire": "forward"}, 1960, "ELRD"),
        ({"trolley_wire": "disused"}, 1960, "ROAD"),
        ({"trolley_wire": "no"}, 1960, "ROAD"),
        ({"railway": "tram", "trolley_wire": "yes"}, 1960, "ELTR"),
    ],
)
def test_the_road_type_follows_the_tags_and_the_year(tags, year, label):
    world = Sketch().grid(y30=tags).laid(year=year).world
    assert label_at(world, (25, 30)) == label


def test_a_trolleybus_can_run_at_once_on_the_streets_of_a_trolleybus_route():
    sketch = Sketch().grid((10, 30, 50))
    way = sketch.street((4, 20), (10, 20), (30, 20), (50, 20), (58, 20), name="Wire Street")
    sketch.relation(way, type="route", route="trolleybus")
    world = sketch.laid().world
    do(world, BuildDepot((13, 21), "ELRD"))
    line(world, [(17, 20), (45, 20)])
    wait(world, 120)
    assert world.lines.stops_served[1] >= 2
    assert [world.stops.title(stop) for stop in (1, 2)] == ["Wire Street", "Wire Street 2"]


def test_a_dual_carriageway_with_a_tramway_between_becomes_one_avenue():
    sketch, xs = Sketch(), (10, 30, 50)
    for x in xs:
        sketch.street((x, 10), (x, 29.2), (x, 31.1), (x, 50))
    for y, way in ((29.2, -1), (31.1, 1)):
        sketch.street(*[(x, y) for x in xs][::way], highway="secondary", oneway="yes", name="Dual")
    for y in (30, 30.3):
        sketch.way((10, y), (50, y), railway="tram")
    world = sketch.laid().world
    (tile,) = (tile for tile in road_tiles(world) if tile[0] == 21)
    road = world.road_types[world.tiles.road_at(tile).type]
    assert (road.lanes, road.is_track, world.tiles.no_exit.any()) == (2, True, False)


@pytest.mark.parametrize(("radius", "junctions"), [(1, 1), (4, 4)])
def test_a_small_roundabout_is_one_junction_and_a_large_one_a_one_way_ring(radius, junctions):
    sketch, angles = Sketch(), [n * math.tau / 12 for n in range(12)]
    ring = [(30 + radius * math.cos(a), 30 + radius * math.sin(a)) for a in angles]
    sketch.street(*ring, ring[0], junction="roundabout", highway="tertiary")
    for point, end in zip(ring[::3], ((56, 30), (30, 56), (4, 30), (30, 4)), strict=True):
        sketch.street(point, end, highway="tertiary")
    world = sketch.laid().world
    assert sum(is_junction(world.tiles.road_at(t).pieces) for t in road_tiles(world)) == junctions
    assert world.tiles.no_exit.any() == (junctions > 1)
    assert Drive(world).joined_share() == 1


@pytest.mark.parametrize(("value", "barred"), [("yes", NE), ("-1", SW)])
def test_a_one_way_street_runs_its_real_way(value, barred):
    world = Sketch().grid(y30={"oneway": value}).laid().world
    assert {world.tiles.no_exit[x, 30] for x in range(11, 50)} == {1 << barred}


def test_one_way_streets_that_would_strand_someone_are_two_way():
    sketch = Sketch().grid(**{f"y{n}": {"oneway": "yes"} for n in range(10, 60, 10)})
    sketch.street((50, 30), (60, 30), oneway="yes")
    site = sketch.laid()
    drive = Drive(site.world)
    assert (drive.joined_share(), drive.traps()) == (1, [])
    assert site.world.tiles.no_exit.any() and not site.world.tiles.no_exit[55, 30]
    assert left_out(site)["one-way blocks"] > 1


def test_signals_at_stop_lines_go_to_their_junction_and_a_crossings_go_nowhere():
    sketch = Sketch().grid()
    for point in ((19.3, 20), (20, 20.7), (35, 40)):
        sketch.node(point, highway="traffic_signals")
    tiles = (world := sketch.laid().world).tiles
    assert [t for t in road_tiles(world) if tiles.regulation_at(t).has_signals] == [(20, 20)]


def test_bus_lanes_and_streets_for_buses_only():
    lanes, buses = {"busway:right": "lane"}, {"access": "no", "bus": "yes"}
    tiles = Sketch().grid(y20=lanes, y40=buses).laid().world.tiles
    accesses = [tiles.regulation_at((25, y)).access for y in (20, 30, 40)]
    assert accesses == [Access.BUS_LANE, Access.ALL, Access.TRANSIT_ONLY]


def test_a_service_road_is_laid_only_where_it_reaches_new_ground():
    sketch = Sketch().grid((10, 50))
    far = sketch.street((10, 10), (30, 10), (30, 40), highway="service")
    near = sketch.street((10, 50), (11, 48), (11, 20), highway="service")
    assert {far, near} & sketch.laid().way_tiles.keys() == {far}


def test_a_river_is_bridged_and_stays_a_river():
    site = Sketch().grid((10, 50)).laid(river(slice(26, 36)))
    assert site.summary.made["bridges"] == 2
    assert not site.world.tiles.height[27:35].any()
    assert Drive(site.world).distances_from((10, 10))[50, 10] == 40


@pytest.mark.parametrize(("key", "side"), [("bridge", "over"), ("tunnel", "under")])
def test_streets_that_do_not_meet_cross_at_two_levels(key, side):
    sketch = Sketch().grid((10, 30, 50))
    sketch.street((10, 30), (20, 30), (20, 18), highway="tertiary")
    sketch.street((10, 40), (50, 40))
    sketch.street((20, 30), (20, 38), highway="tertiary")
    sketch.street((20, 38), (20, 42), highway="tertiary", **{key: "yes"})
    sketch.street((20, 42), (20, 50), highway="tertiary")
    world = sketch.laid().world
    assert getattr(world.cached(Spans), side)[20, 40].cover == Cover[key.upper()]
    assert world.tiles.road_at((20, 40)).pieces == ALONG_X
    assert Drive(world).joined_share() == 1


def test_a_part_that_is_cut_off_is_joined_if_it_is_near_and_otherwise_left_out():
    sketch = Sketch().grid((10, 20, 30))
    sketch.street((34, 10), (34, 30))
    sketch.street((58, 50), (58, 56))
    site = sketch.laid()
    assert site.world.tiles.road[34, 20] and not site.world.tiles.road[58].any()
    assert Drive(site.world).joined_share() == 1
    assert left_out(site)["road tiles"] == 6


def tangle(seed):
    """Random streets of every kind, on steep land with lakes."""
    chance, sketch = random.Random(seed), Sketch()
    points = [(chance.uniform(-5, 69), chance.uniform(-5, 69)) for _ in range(50)]
    kinds = (
        {"oneway": "yes"}, {"bridge": "yes"}, {"tunnel": "yes"}, {"railway": "tram"},
        {"highway": "motorway"}, {"junction": "roundabout"}, {"highway": "busway"},
        {"trolley_wire": "yes"}, {"busway": "lane"}, {"highway": "service"}, {"surface": "sett"},
    )  # fmt: skip
    for _ in range(chance.choice((4, 30, 70))):
        start = chance.choice(points)
        near = sorted(points, key=lambda point: math.dist(point, start))[:9]
        sketch.street(
            start, *chance.choices(near, k=3), **chance.choice(kinds) | chance.choice(kinds)
        )
    height = (layered_noise(65, {13: 3, 5: 1}, "hills", seed) * 24 // ONE - 8).clip(0)
    for _ in range(16):
        for view in (height, height.T):
            view[1:] = np.minimum(view[1:], view[:-1] + 1)
            view[:-1] = np.minimum(view[:-1], view[1:] + 1)
    return sketch.laid(height).world


@pytest.mark.parametrize("seed", range(12))
def test_any_tangle_becomes_one_network_that_keeps_the_rules_of_building(seed):
    drive = Drive(world := tangle(seed))
    assert (drive.joined_share(), drive.traps()) == (1, [])
    assert {broken_rule(Plan(world, TOWN), tile) for tile in road_tiles(world)} == {""}


def test_a_wide_river_that_is_crossed_aslant_gets_a_straight_bridge_and_no_island():
    sketch = Sketch().grid((4, 10, 16)).grid((46, 52, 58))
    sketch.street((16, 16), (46, 46), highway="primary", bridge="yes")
    world = sketch.laid(river(slice(22, 42))).world
    assert not world.tiles.height[24:40].any()
    assert world.tiles.road[4, 4] and world.tiles.road[58, 58] and Drive(world).joined_share() == 1
