"""Even spacing: a vehicle that is running early is held at its stop.

Every stop is a timing point, where it may be held briefly, and a terminus allows longer. It leaves
midway between the vehicle ahead and the one behind, which is the field's even-headway rule. It is
never held beyond one planned headway after the one ahead, so a line whose last vehicle is stuck
does not stop to wait for it.
"""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.sim.lines.call_log import last_departure
from ttdlike.sim.lines.timetable import Timetable
from ttdlike.world.clock import STEP_MILLIS
from ttdlike.world.transport import BEHIND, REAR
from ttdlike.world.world import World

# A vehicle at a stop blocks its lane, so it is held for less with traffic queuing behind it.
# [is at a terminus][has a queue], in milliseconds.
_LONGEST_HOLD = ((15_000, 8_000), (45_000, 20_000))


def hold_millis(
    world: World, timetable: Timetable, number: int, vehicle: int, dwell: int, has_queue: bool
) -> int:
    """How long a vehicle should stand at a call, beyond the `dwell` that its passengers need."""
    calls = timetable.calls
    call, line = calls.each[number], calls.line.item(number)
    if not world.lines.even_spacing.item(line):
        return 0
    ahead_left_at, ahead = last_departure(world, calls.row.item(number))
    ready, due = world.millis + dwell, ahead_left_at + timetable.headway(line)
    if ahead in (0, vehicle) or due <= ready:
        return 0
    if follower_leaves := _follower_leaves(world, timetable, number, vehicle):
        due = min(due, (ahead_left_at + follower_leaves) // 2)
    hold = min(max(due - ready, 0), _LONGEST_HOLD[call.is_terminus][has_queue])
    return hold - hold % STEP_MILLIS


def _follower_leaves(world: World, timetable: Timetable, number: int, vehicle: int) -> int:
    """When the next vehicle is expected to be ready to leave this call; 0 if there is none."""
    calls, expected, onward, at = timetable.calls, timetable.expected, 0, number
    while (before := calls.previous.item(at)) != number:
        left_at, other = last_departure(world, calls.row.item(before))
        if not other:
            return 0
        if other != vehicle:
            draws_up = max(left_at + expected.run.item(at), world.millis)
            return int(draws_up + expected.dwell.item(at) + onward)
        onward += expected.run.item(at) + expected.dwell.item(at)
        at = before
    return 0


def have_queues_behind(world: World, ids: Ints) -> Bools:
    lane, path = world.segments.lane, world.vehicles.path
    behind = lane[path[ids, BEHIND]]
    wanted = np.zeros(len(lane), bool)
    wanted[behind] = True
    taken = lane.take(path[:, REAR])
    queued: Bools = (taken[wanted.take(taken)] == behind[:, None]).sum(1) > 1
    return queued
