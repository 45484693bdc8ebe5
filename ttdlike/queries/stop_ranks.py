"""Which stops matter most, for when there is no room to name them all."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.sim.lines.calls import calls_of
from ttdlike.world.world import World


def stops_by_importance(world: World) -> Ints:
    """The stops that lines call at: termini and interchanges first, and then the busiest."""
    calls, count = world.cached(calls_of), len(world.stops)
    lines = np.bincount(np.unique(calls.line * count + calls.stop) % count, minlength=count)
    is_terminus = np.zeros(count, int)
    is_terminus[[call.hop.stop for call in calls.each if call.is_terminus]] = 1
    order = np.lexsort((-world.stops.boarded, -(lines + is_terminus)))
    return order[lines[order] > 0]
