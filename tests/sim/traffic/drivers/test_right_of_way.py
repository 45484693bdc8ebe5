"""Who may be in a junction together, and who must wait outside it."""

import numpy as np
import pytest

from tests.support import crossroads, do, flow, road, sightings
from ttdlike.commands import catalogue as c

WEST, NORTH, EAST, SOUTH = (24, 30), (30, 24), (36, 30), (30, 36)


def in_the_junction(seen, reach=10):
    return seen[(abs(seen.x - 610) < reach) & (abs(seen.y - 610) < reach)]


@pytest.mark.parametrize(
    ("one", "other", "together"),
    [
        ((WEST, EAST), (EAST, WEST), True),
        ((WEST, NORTH), (EAST, SOUTH), True),
        ((WEST, NORTH), (NORTH, WEST), True),
        ((WEST, EAST), (NORTH, SOUTH), False),
        ((WEST, SOUTH), (EAST, WEST), False),
    ],
)
def test_only_movements_that_do_not_cross_share_a_junction(one, other, together):
    world = crossroads(arm=6, control="priority")
    flows = [flow(world, *ends, 900) for ends in (one, other)]
    inside = in_the_junction(sightings(world, 80), reach=7)
    shared = np.intersect1d(*(inside.second[inside.flow == each] for each in flows))
    assert bool(len(shared)) == together
    assert (world.flows.arrived[1:] >= 3).all()


@pytest.mark.parametrize("control", ["priority", "signals"])
def test_nobody_stands_in_a_junction_whose_exit_is_full(control):
    world = crossroads(arm=8, control=control)
    # A red of two minutes backs the queue up through the junction.
    road(world, (34, 28), (34, 32), type="ROAD")
    do(world, c.SetJunction((34, 30), "signals", cycle_seconds=240))
    queueing, crossing = flow(world, (22, 30), (38, 30), 1800), flow(world, NORTH, SOUTH, 600)
    seen = sightings(world, 240, every=1)
    standing = seen[(seen.flow == queueing) & (seen.speed == 0)]
    assert np.count_nonzero((standing.x > 620) & (standing.x < 632)) > 30
    assert np.count_nonzero((standing.x > 590) & (standing.x < 600)) > 30
    # A car is 4.2 m long, so with its middle this far out, none of it is in the junction.
    assert in_the_junction(seen, reach=12).speed.all()
    assert world.flows.arrived[crossing] > 20
