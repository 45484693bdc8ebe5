"""The journey that feels shortest, found in rounds as RAPTOR finds it.

Round k finds the best way to every stop with k rides. It takes each ride from the stops that the
round before improved, and then each change from the stops where those rides end. The last ride is
found once, backwards from the goal. So whole journeys are known a round sooner, and a way that
cannot beat the best of them is dropped. Lines run to headways rather than to a clock, so a label is
how long the way feels so far, in milliseconds, and not a time of arrival.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.kernels import hot_kernel, inner, kernel
from ttdlike.sim.journeys.walks import Catchments

WALK_SECONDS_PER_TILE = 7
FELT_PER_TILE = 2 * WALK_SECONDS_PER_TILE * 1000  # walking counts twice
FELT_PER_CHANGE = 30_000
NO_JOURNEY = 1 << 36

# A label's low bits are the stop that it was reached from, so one `min` keeps the best of both.
_STOP_BITS = 24
_STOP_MASK, _NO_LABEL = (1 << _STOP_BITS) - 1, NO_JOURNEY << _STOP_BITS
_READY, _OFF, _FROM_THE_GOAL = range(3)


class Steps(NamedTuple):
    """The ways from each stop to others: all its rides, or all its changes."""

    first: Ints  # by stop: its first step. It has one more element, so each stop's is a range
    stop: Ints
    felt: Ints
    least_lost: Ints  # by stop: what any of its steps adds to the least that its tiles could feel


class ByRide(NamedTuple):
    forwards: Steps
    backwards: Steps  # from the stop where each ends
    least_per_tile: int  # how short a tile can feel, on the quickest ride or on foot


class Network(NamedTuple):
    by_ride: ByRide
    changes: Steps


class Search(NamedTuple):
    """Room for one search at a time.

    Phase 2k is being ready for ride k, and 2k + 1 is getting off it. The last two phases are the
    last walk and the last ride.
    """

    labels: Ints  # [phase, stop]; all are `_NO_LABEL` between searches
    marked: Ints  # [phase, n]: the stops that have a label, so that no others are looked at
    counts: Ints  # by phase: how many are marked
    best: Ints  # [kind of label, stop]: the best of the rounds so far
    x: Ints  # by stop
    y: Ints


class Goal(NamedTuple):
    x: int
    y: int
    least_per_tile: int


def by_ride(board: Ints, alight: Ints, felt: Ints, tiles: Ints, stop_count: int) -> ByRide:
    """From columns of rides, sorted by `board`. `tiles` is how far apart each one's stops are."""
    least_per_tile = int((felt // tiles).min(initial=FELT_PER_TILE))
    least_lost = np.full(stop_count, NO_JOURNEY)
    np.minimum.at(least_lost, board, felt - tiles * least_per_tile)
    stops, order = np.arange(stop_count + 1), alight.argsort(kind="stable")
    return ByRide(
        Steps(board.searchsorted(stops), alight, felt, least_lost),
        Steps(alight[order].searchsorted(stops), board[order], felt[order], 0 * least_lost),
        least_per_tile,
    )


@kernel
def room_for_search(catchments: Catchments, stop_count: int, phases: int) -> Search:
    x, y = np.zeros(stop_count, np.int64), np.zeros(stop_count, np.int64)
    for index in range(len(catchments.stops)):
        stop = catchments.stops[index]
        x[stop], y[stop] = catchments.x[index], catchments.y[index]
    labels = np.full((phases, stop_count), _NO_LABEL, np.int64)
    marked, counts = np.empty((phases, stop_count + 1), np.uint32), np.zeros(phases, np.int64)
    return Search(labels, marked, counts, np.full((3, stop_count), NO_JOURNEY, np.int64), x, y)


@hot_kernel
def search(
    trip: tuple[Network, Goal],
    room: Search,
    access: Ints,
    egress: Ints,
    most_rides: int,
    to_beat: int,
    legs: Ints,
    walks: Ints,
) -> int:
    """How long the best journey feels. `legs` and `walks` are filled in if it beats `to_beat`."""
    best, last_stop = _rounds(
        trip, room, access, egress, len(egress), most_rides, to_beat, legs, walks
    )
    if best == to_beat or legs[0] != last_stop:
        return best
    # Nobody rides in a circle. Each stop is tried as the first, without letting it be the last.
    _clear(legs)
    _clear(walks)
    best = to_beat
    for index in range(len(access)):
        barred = 0
        while barred < len(egress) and egress[barred, 0] != access[index, 0]:
            barred += 1
        first = access[index : index + 1]
        best, _ = _rounds(trip, room, first, egress, barred, most_rides, best, legs, walks)
    return best


@hot_kernel
def _rounds(
    trip: tuple[Network, Goal],
    room: Search,
    access: Ints,
    egress: Ints,
    barred: int,  # a position in `egress`
    most_rides: int,
    to_beat: int,
    legs: Ints,
    walks: Ints,
) -> tuple[int, int]:
    """How long the best journey feels, and its last stop."""
    (network, goal), labels = trip, room.labels
    last = len(labels) - 1
    _begin(room, 0, access, len(access))
    _begin(room, last - 1, egress, barred)
    _relax(network.by_ride.backwards, room, last - 1, _FROM_THE_GOAL, goal, NO_JOURNEY)

    # Every way ends with a change and one of those rides, which add at least this to its least.
    ending = NO_JOURNEY
    for index in range(room.counts[last]):
        stop = room.marked[last, index]
        more = (labels[last, stop] >> _STOP_BITS) - _least_to_go(room, stop, goal)
        ending = min(ending, FELT_PER_CHANGE + more)

    best, last_round, board = to_beat, -1, 0
    for round_ in range(most_rides):
        if round_:
            _relax(network.by_ride.forwards, room, 2 * round_ - 2, _READY, goal, best - ending)
            _relax(network.changes, room, 2 * round_ - 1, _OFF, goal, best - ending)
        if not room.counts[2 * round_]:
            break
        for index in range(room.counts[last]):
            stop = room.marked[last, index]
            felt = (labels[2 * round_, stop] >> _STOP_BITS) + (labels[last, stop] >> _STOP_BITS)
            if felt < best:
                best, last_round, board = felt, round_, stop

    alight = last_stop = labels[last, board] & _STOP_MASK
    if last_round >= 0:
        _clear(legs)
        _clear(walks)
        walks[last_round + 1] = (labels[last - 1, last_stop] >> _STOP_BITS) // FELT_PER_TILE
    for round_ in range(last_round, -1, -1):
        legs[2 * round_], legs[2 * round_ + 1] = board, alight
        ready = labels[2 * round_, board]
        alight, walking = ready & _STOP_MASK, ready >> _STOP_BITS
        if round_:
            got_off = labels[2 * round_ - 1, alight]
            board = got_off & _STOP_MASK
            walking -= (got_off >> _STOP_BITS) + FELT_PER_CHANGE
        walks[round_] = walking // FELT_PER_TILE
    _unmark(room)
    return best, last_stop


@inner
def _begin(room: Search, phase: int, near: Ints, left_out: int) -> None:
    """Label the stops that are a walk from one end of the trip."""
    for index in range(len(near)):
        if index != left_out:
            room.labels[phase, near[index, 0]] = near[index, 1] * FELT_PER_TILE << _STOP_BITS
            room.marked[phase, room.counts[phase]] = near[index, 0]
            room.counts[phase] += 1


@inner
def _relax(steps: Steps, room: Search, phase: int, kind: int, goal: Goal, limit: int) -> None:
    """Take every ride, or every change, from the stops whose labels beat all earlier rounds'."""
    first, ends, felts, least_lost = steps
    labels, onward, best = room.labels[phase], room.labels[phase + 1], room.best[kind]
    marked, reached, count = room.marked[phase], room.marked[phase + 1], np.uint64(0)
    for index in range(room.counts[phase]):
        stop = marked[index]
        felt = labels[stop] >> _STOP_BITS
        if (felt < best[stop]) & (felt + least_lost[stop] + _least_to_go(room, stop, goal) < limit):
            best[stop], label = felt, felt << _STOP_BITS | np.int64(stop)
            # Unsigned positions spare this innermost loop numba's test for negative ones.
            for step in range(np.uint64(first[stop]), np.uint64(first[stop + 1])):
                end = np.uint64(ends[step])
                known, reached[count] = onward[end], end
                count += np.uint64(known == _NO_LABEL)
                onward[end] = min(known, label + (felts[step] << _STOP_BITS))
    room.counts[phase + 1] = count


@inner
def _least_to_go(room: Search, stop: int, goal: Goal) -> int:
    return int(abs(room.x[stop] - goal.x) + abs(room.y[stop] - goal.y)) * goal.least_per_tile


@inner
def _unmark(room: Search) -> None:
    for phase in range(len(room.counts)):
        kind = _FROM_THE_GOAL if phase == len(room.counts) - 2 else phase % 2
        for index in range(room.counts[phase]):
            stop = room.marked[phase, index]
            room.labels[phase, stop] = _NO_LABEL
            room.best[kind, stop] = NO_JOURNEY
        room.counts[phase] = 0


@inner
def _clear(values: Ints) -> None:
    for index in range(len(values)):
        values[index] = 0
