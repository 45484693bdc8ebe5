"""Turns the running counts at each node into the delays and flows that drivers hear of.

`nodes.lost` and `nodes.passed` both fade, so their ratio is the mean delay of the last minute or
two: long enough to span a signal's cycle.
"""

import numpy as np

from ttdlike.sim.roads.street_map import hear_of_delays, street_map
from ttdlike.world.world import World

BULLETIN_SECONDS = 10
ONE_VEHICLE = 256  # in `nodes.passed`
_FADE = 8  # one part in this many goes at each bulletin
_LONGEST_DELAY_MILLIS = 120_000


def publish(world: World) -> None:
    nodes = world.nodes
    each = nodes.lost * float(ONE_VEHICLE) / np.maximum(nodes.passed, ONE_VEHICLE)
    nodes.delay[:] = np.minimum(each, _LONGEST_DELAY_MILLIS)
    nodes.flow[:] = nodes.passed * (3600 // (BULLETIN_SECONDS * _FADE)) // ONE_VEHICLE
    for count in (nodes.lost, nodes.passed):
        count += -count // _FADE
    hear_of_delays(world, world.cached(street_map))
