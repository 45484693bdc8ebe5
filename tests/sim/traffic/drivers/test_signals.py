"""Signals that put public transport first, and what they and a bus lane do for a line."""

from itertools import groupby

import numpy as np
import pytest

from tests.support import (
    MIDDLE,
    crossroads,
    do,
    flat_world,
    flow,
    flows_across,
    line,
    longest_wait_seconds,
    mean_kmh,
    poses,
    road,
    wait,
)
from ttdlike.commands import catalogue as c
from ttdlike.geometry.edges import NE
from ttdlike.queries.signals import Aspect, aspects


def lone_trolleybus(leaves_at, transit_first):
    """It leaves its depot, half a minute from the signals, this many seconds into their green.

    Returns the seconds for which it then stands, and those of that green and of the next red.
    """
    world = crossroads("ELRD", control="signals", transit_first=transit_first)
    do(world, c.BuildDepot((20, 31), "ELRD"))

    def lamp():
        return aspects(world, *np.array([[*MIDDLE, NE]]).T).item()

    for aspect in (Aspect.RED, Aspect.GREEN):
        while lamp() != aspect:
            wait(world, 1)
    lamps, stood = [], 0
    for second in range(85):
        if second == leaves_at:
            line(world, [(48, 30), (45, 30)])
        lamps.append(lamp())
        wait(world, 1)
        stood += bool((poses(world).position[:, 0] > 500).any() and longest_wait_seconds(world))
    green, _, red, *_ = (len(list(spell)) for _, spell in groupby(lamps))
    return stood, green, red


def test_signals_hold_a_green_for_a_trolleybus_that_would_just_miss_it():
    stood, green, red = lone_trolleybus(9, transit_first=False)
    assert stood > 20 and (green, red) == (27, 30)
    stood, green, red = lone_trolleybus(9, transit_first=True)
    assert stood == 0 and 27 < green <= 27 + 15 and red == 30


def test_signals_cut_a_red_short_for_a_trolleybus():
    stood, green, red = lone_trolleybus(17, transit_first=False)
    assert stood > 8 and (green, red) == (27, 30)
    stood, green, red = lone_trolleybus(17, transit_first=True)
    assert stood == 0 and green == 27 and 6 < red < 20


def test_cars_get_no_priority_at_such_signals():
    arrivals = []
    for transit_first in (False, True):
        world = crossroads(arm=8, control="signals", transit_first=transit_first)
        flows_across(world, 600, 100, arm=8)
        wait(world, 120)
        arrivals.append(world.flows.millis.tolist())
    assert arrivals[0] == arrivals[1] and all(arrivals[0][1:3])


def jammed_avenue(bus_lane=False, transit_first=False):
    """A line along 1.1 km of avenue, whose five signals are offered more cars than they pass."""
    world, west, east = flat_world(), (4, 30), (60, 30)
    road(world, west, east, type="AVEW")
    for x in range(14, 51, 9):
        road(world, (x, 22), (x, 38), type="ROAD")
        do(world, c.SetJunction((x, 30), "signals", transit_first=transit_first))
        flow(world, (x, 22), (x, 38), 300)
        flow(world, (x, 38), (x, 22), 300)
        # Without cars that join on the way, only the first signal in each direction has a jam.
        flow(world, (x, 22), west, 100)
        flow(world, (x, 38), east, 100)
    if bus_lane:
        do(world, c.SetAccess(west, east, "bus_lane"))
    flow(world, west, east, 2400)
    flow(world, east, west, 2400)
    do(world, c.BuildDepot((3, 30), "ELRD"))
    stops = [do(world, c.BuildStop((x, 30))).created for x in (8, 19, 37, 56)]
    do(world, c.CreateLine((*stops, *stops[-2:0:-1]), "trolleybus", 4))
    return world


@pytest.mark.long
def test_a_bus_lane_and_then_priority_speed_a_line_along_a_jammed_avenue():
    speeds = []
    for levers in ((False, False), (True, False), (True, True)):
        wait(world := jammed_avenue(*levers), 300)
        speeds.append(mean_kmh(world, 900))
        assert (world.flows.waiting[-2:] > 20).all()
    among_cars, in_a_bus_lane, with_priority = speeds
    assert in_a_bus_lane >= 1.3 * among_cars
    assert with_priority >= 1.1 * in_a_bus_lane
