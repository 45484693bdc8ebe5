"""Riders look up a line that comes seldom, and time their arrival at its stop."""

from collections.abc import Iterator

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.sim.journeys.planner import planner_of
from ttdlike.sim.lines.timetable import Timetable
from ttdlike.world.world import World

SELDOM_SECONDS = 300  # between vehicles
# A rider means to be this early, and earlier by a share of the time that the vehicle has to go.
_EARLY_SECONDS, _EARLY_PERCENT = 30, 20


def seconds_to_spare(world: World, board: Ints, alight: Ints, walk_seconds: Ints) -> Ints:
    """How long before each rider need begin the walk to the stop. It is 0 for a frequent ride."""
    spare = np.zeros(len(board), np.int64)
    for rider, timetable, line in _seldom_rides(world, board, alight):
        walk = walk_seconds.item(rider)
        at_the_stop = world.millis + 1000 * walk
        wait = _millis_to_next(world, timetable, line, board[rider], alight[rider], at_the_stop)
        early = _EARLY_SECONDS + (walk + wait // 1000) * _EARLY_PERCENT // 100
        spare[rider] = max(0, wait // 1000 - early)
    return spare


def _seldom_rides(world: World, board: Ints, alight: Ints) -> Iterator[tuple[int, Timetable, int]]:
    """The position of each ride that comes seldom, counting all its lines, and its chief line."""
    planner = planner_of(world)
    if planner.timetable.longest_headway <= 1000 * SELDOM_SECONDS:
        return
    found = planner.find_rides(board, alight)
    riders = np.flatnonzero(found >= 0)
    for rider in riders[2 * planner.rides.wait[found[riders]] > 1000 * SELDOM_SECONDS].tolist():
        line = planner.rides.line.item(found[rider])
        # A frequent line has long waits too when it is bunched or full, but no times to look up.
        if planner.timetable.headway(line) > 1000 * SELDOM_SECONDS:
            yield rider, planner.timetable, line


def _millis_to_next(
    world: World, timetable: Timetable, line: int, board: int, alight: int, start: int
) -> int:
    """From the millisecond `start` until a vehicle is due for this ride; 0 if none has set out."""
    calls, vehicles = timetable.calls, world.vehicles
    numbers = np.array(calls.of_line[line])
    here, there = (numbers[calls.stop[numbers] == stop] for stop in (board, alight))
    kerb = min(here.tolist(), key=lambda call: timetable.riding_millis(call, there).min())
    ids = vehicles.of_line(line)
    ids = ids[vehicles.last_call[ids] != 0]
    which, last = np.nonzero(vehicles.last_call[ids, None] == calls.row[numbers])
    if not len(which):
        return 0
    due = vehicles.left_at[ids[which]] + timetable.riding_millis(numbers[last], np.array([kerb]))
    # One that is late may come at any moment. One that comes too soon is caught on its next lap.
    return int(((np.maximum(due, world.millis) - start) % timetable.lap_millis(line)).min())
