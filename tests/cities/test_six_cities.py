"""Published extracts, which are no part of the project. `-s` prints the figures."""

from pathlib import Path

import numpy as np
import pytest

from tests.cities.driving import Drive, bend_share, distance_ratios
from tests.support import road_types
from ttdlike.cities.pipeline import build_city, read_place
from ttdlike.cities.site import Order
from ttdlike.content.models import MODELS
from ttdlike.world.world import Setup

FOLDER = Path(__file__).parents[3] / "shared/cities"
CITIES = {
    "vancouver.osm.pbf": (49.2635, -123.1010),
    "prague.osm.pbf": (50.1271, 14.4805),
    "moscow.osm.gz": (55.8150, 37.6014),
    "newport.osm.pbf": (51.5877, -2.9984),
    "helsinki.osm.pbf": (60.1691, 24.9463),
    "monaco.osm.pbf": (43.7369, 7.4207),
}

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="../shared/cities is not there")


@pytest.mark.long
@pytest.mark.parametrize("size", [128, 256])
@pytest.mark.parametrize("name", CITIES)
def test_a_real_city_is_one_network_of_long_runs_and_true_distances(name, size):
    elevation = (FOLDER / "N43E007.hgt.zip",) if name.startswith("monaco") else ()
    order = Order(FOLDER / name, CITIES[name], elevation=elevation)
    extract = read_place(order, size)
    world = build_city(order, extract, Setup(size), road_types(), MODELS).world
    drive = Drive(world)
    joined, bends = drive.joined_share(), bend_share(world)
    # The real one-way streets are ignored, which can only make the real distances shorter.
    median, worst = np.percentile(distance_ratios(world, extract, drive, False), [50, 95])
    print(f"{name} {size}: {len(drive.lanes)} {joined:.1%} {bends:.1%} {median:.2f} {worst:.2f}")
    assert extract.left_hand == name.startswith("newport")
    assert joined >= 0.95 and not drive.traps()
    assert bends <= 0.12
    assert 1 / 1.2 <= median <= 1.2 and worst <= 1.5
