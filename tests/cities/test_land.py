import numpy as np
import pytest

from tests.cities.building import box, imported, left_out
from tests.cities.sketch import Sketch
from tests.support import wait
from ttdlike.cities.land.drawing import coverage
from ttdlike.world.state.tiles import CONIFERS, Cover


def town():
    return Sketch().grid((10, 20, 30))


def water_at(sketch, *tiles):
    return list(map(imported(sketch).world.tiles.is_water, tiles))


def test_coverage_is_the_area_within_a_ring_even_where_it_leaves_the_map():
    triangle = np.array([(1, 1), (7, 1), (1, 7), (1, 1)], float)
    assert coverage([triangle], 8).sum() == pytest.approx(18)
    assert coverage([triangle[::-1]], 8)[2, 2] == -1
    assert coverage([triangle - 3], 8).sum() == pytest.approx(2)


@pytest.mark.parametrize("ends", [(-20, 90), (4, 60)], ids=["whole", "cut short"])
def test_the_sea_lies_to_the_right_of_a_coast_that_comes_in_pieces(ends):
    sketch = town()
    sketch.way((45, 30), (45, ends[1]), natural="coastline")
    sketch.way((45, ends[0]), (45, 30), natural="coastline")
    sketch.way(*box((54, 20), (58, 24)), natural="coastline")
    sea, land = [(47, 30), (62, 1), (62, 62)], [(43, 30), (1, 62), (56, 22)]
    assert water_at(sketch, *sea, *land) == [True] * 3 + [False] * 3


def test_a_tidal_river_whose_banks_end_unevenly_floods_nothing_else():
    sketch = town()
    sketch.way((40, -20), (40, 40), natural="coastline")
    sketch.way((5, 62), (46, 55), (46, 41), (46, -20), natural="coastline")
    tiles = (43, 20), (55, 20), (35, 20), (30, 50), (43, 48), (20, 63)
    assert water_at(sketch, *tiles) == [True] + [False] * 5


def test_a_lake_is_put_together_from_its_members_and_keeps_its_island():
    sketch, ring = town(), box((40, 40), (56, 56))
    shores = sketch.way(*ring[:3]), sketch.way(*ring[2:][::-1])
    island = sketch.way(*box((46, 46), (50, 50)))
    sketch.relation(*shores, island, type="multipolygon", natural="water")
    sketch.relations[-1] = sketch.relations[-1].replace(
        f'{island}" role="', f'{island}" role="inner'
    )
    assert water_at(sketch, (42, 42), (54, 54), (48, 48), (38, 48)) == [True, True, False, False]


def test_a_river_runs_where_it_is_open_and_a_stream_is_reported():
    sketch = town()
    sketch.way((45, -5), (45, 30), waterway="river")
    sketch.way((45, 30), (45, 70), waterway="river", tunnel="culvert")
    sketch.way((55, 5), (55, 60), waterway="stream")
    site = imported(sketch)
    assert list(map(site.world.tiles.is_water, [(45, 9), (45, 50), (55, 9)])) == [
        True,
        False,
        False,
    ]
    assert left_out(site, "streams and ditches") == 1


def test_woods_fields_and_pitches_are_where_they_are_mapped():
    sketch = town()
    sketch.way(*box((40, 2), (60, 20)), landuse="forest", leaf_type="needleleaved")
    sketch.way(*box((45, 8), (50, 12)), leisure="pitch")
    sketch.way(*box((40, 40), (60, 60)), landuse="farmland")
    tiles = imported(sketch).world.tiles
    assert (tiles.cover[52:61, 2:21] == Cover.TREES).all()
    assert (tiles.detail[52:61, 2:21] & CONIFERS).all()
    assert (tiles.cover[45:51, 8:13] == Cover.GRASS).all()
    assert (tiles.cover[40:61, 40:61] == Cover.FIELD).all()


def test_two_tracks_become_one_railway_that_crosses_streets_and_has_a_train():
    sketch = town()
    for y in (25, 25.3):
        sketch.way((-5, y), (70, y), railway="rail")
    sketch.way((-5, 45), (70, 45), railway="rail", tunnel="yes")
    sketch.way((-5, 55), (70, 55), railway="rail", service="siding")
    world = imported(sketch).world
    x, y = np.nonzero(world.tiles.cover == Cover.RAIL)
    assert (len(x), set(y), len(world.trains)) == (64, {25}, 2)
    assert np.count_nonzero(world.tiles.road[x, y]) == 3
    wait(world, 5)
    assert world.trains.speed[1] > 0


def test_a_railway_breaks_off_at_water_and_begins_again_beyond():
    sketch = town()
    sketch.way((-5, 50), (70, 50), railway="rail")
    sketch.way(*box((28, 38), (34, 62)), natural="water")
    world = imported(sketch).world
    rails = world.tiles.cover[:, 47:54] == Cover.RAIL
    assert len(world.trains) == 3 and rails[5].any() and rails[60].any() and not rails[31].any()
