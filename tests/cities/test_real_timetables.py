"""Published timetables, which are no part of the project. `-s` prints the figures."""

from itertools import pairwise

import numpy as np
import pytest

from tests.cities.test_six_cities import CITIES, FOLDER
from tests.support import JamWatch, long_case, road_types, sweep_case, wait
from ttdlike.cities.pipeline import build_city, read_place, with_driving_side
from ttdlike.cities.site import Order
from ttdlike.content.models import MODELS
from ttdlike.sim.lines.timetable import timetable_of
from ttdlike.world.clock import STEPS_PER_SECOND, day_of
from ttdlike.world.world import Setup

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="../shared/cities is not there")


def run_seconds(world, line, real_calls):
    """From a line's first stop to its last: by the timetable, and as lately measured here."""
    timetable, timed = timetable_of(world), [c for c in real_calls if c[0].second is not None]
    numbers, millis = np.array(timetable.calls.of_line[line]), 0
    for (_, here), (_, there) in pairwise(timed):
        if here != there:
            starts, ends = (numbers[timetable.calls.stop[numbers] == s] for s in (here, there))
            riding = (
                timetable.riding_millis(n, ends) + timetable.expected.dwell[ends] for n in starts
            )
            millis += min(each.min() for each in riding)
    return (timed[-1][0].second - timed[0][0].second if timed else 0), millis // 1000


@pytest.mark.parametrize("size", [long_case(128), sweep_case(256)])
@pytest.mark.parametrize("name", ["newport", "helsinki"])
def test_the_lines_of_a_real_timetable_carry_riders_through_a_morning_rush(name, size):
    order = Order(
        FOLDER / f"{name}.osm.pbf", CITIES[f"{name}.osm.pbf"], FOLDER / f"{name}-gtfs.zip"
    )
    extract = read_place(order, size)
    setup = with_driving_side(Setup(size, year=2020, power=True), extract)
    site = build_city(order, extract, setup, road_types(), MODELS)
    world, watch, longest_stand = site.world, JamWatch(site.world), 0
    for _ in range(day_of(world).daytime // 5):
        wait(world, 5)
        watch.look()
        stand = world.vehicles.waited[world.vehicles.in_service()].max() // STEPS_PER_SECOND
        longest_stand = max(longest_stand, stand)

    carried = world.lines.passengers[1:]
    print(f"\n{name} {size}: {(carried > 0).sum()} of {len(carried)} lines carry {carried.sum()},")
    print(f"longest stand {longest_stand} s, cars left {watch.share_of_cars_left:.1%}")
    times = np.array([run_seconds(world, *each) for each in site.real_calls.items()])
    for line, (real, ours) in zip(site.real_calls, times, strict=True):
        print(f"| {world.lines.title(line)} | {real / 60:.1f} | {ours / 60:.1f} |")
    print("in all", times.sum(0) / 60)
    assert len(carried) >= 5 and (carried > 0).mean() >= 0.9
    assert not watch.tows and watch.share_of_cars_left < 0.01 and longest_stand < 180
