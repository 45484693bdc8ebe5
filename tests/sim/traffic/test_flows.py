"""One crossroads against SUMO's: arms of 400 m, 60 km/h, and cars that all go straight on."""

from functools import cache

import numpy as np
import pytest

from tests.support import crossroads, flows_across, long_case, wait
from ttdlike.cli.reports.traffic import ShowTraffic

HOUR = 3600
SIGNALS, PRIORITY = "signals", "priority"
# The quick tests take a quarter of SUMO's hour.
SPELLS = pytest.mark.parametrize("seconds", [900, long_case(HOUR)])
_FILLING_SECONDS = 60


@cache
def measure(control, main, side, seconds, type="ROAD"):
    """[main or side road] of the cars an hour that an arm carries, and of their delay."""
    world = crossroads(type, control=control, major="x" if control == PRIORITY else None)
    flows_across(world, main, side)
    wait(world, _FILLING_SECONDS)
    early = [flow["arrived"] for flow in ShowTraffic().answer(world)["flows"]]
    wait(world, seconds)
    flows = ShowTraffic().answer(world)["flows"]
    carried = np.subtract([flow["arrived"] for flow in flows], early) * HOUR / seconds
    delays = np.array([flow["mean_delay_seconds"] for flow in flows])
    return carried.reshape(2, 2).mean(1), delays.reshape(2, 2).mean(1)


@SPELLS
def test_saturated_signals_carry_what_sumo_s_do(seconds):
    carried, _ = measure(SIGNALS, 1500, 1500, seconds)
    assert carried == pytest.approx([975, 975], rel=0.2)


@pytest.mark.parametrize(
    ("offered", "sumo_s_delay", "seconds"),
    [(600, 18.6, 900), long_case(600, 18.6, HOUR), long_case(300, 15, HOUR)],
)
def test_signals_with_room_to_spare_delay_cars_as_sumo_s_do(offered, sumo_s_delay, seconds):
    carried, delays = measure(SIGNALS, offered, offered, seconds)
    assert carried.mean() == pytest.approx(offered, rel=0.1)
    assert delays.mean() == pytest.approx(sumo_s_delay, rel=1 / 3)


@SPELLS
def test_a_major_road_is_hardly_delayed_while_its_side_road_waits(seconds):
    carried, (main, side) = measure(PRIORITY, 600, 200, seconds)
    assert carried == pytest.approx([600, 200], rel=0.2)
    assert main < 5 and side > max(10, 3 * main)


@pytest.mark.long
def test_a_side_road_that_is_offered_too_much_backs_up_and_the_major_road_does_not():
    (main, side), (main_delay, side_delay) = measure(PRIORITY, 600, 600, HOUR)
    assert main == pytest.approx(600, rel=0.1) and main_delay < 5
    assert 200 < side < 500 and side_delay > 100


@SPELLS
def test_an_avenue_carries_nearly_twice_what_a_street_does(seconds):
    street, _ = measure(SIGNALS, 1500, 1500, seconds)
    avenue, _ = measure(SIGNALS, 3000, 3000, seconds, "AVEN")
    assert (avenue >= 1.7 * street).all()
