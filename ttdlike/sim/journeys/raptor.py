"""The journey that feels shortest, found in rounds as RAPTOR finds it.

Round k finds the best way to every stop with k rides. It takes each ride from the stops that the
round before improved, and then each change from the stops where those rides end. A way that
cannot beat the best whole journey so far is dropped. Lines run to headways rather than to
a clock, so a label is how long the way feels so far, in milliseconds, and not a time of arrival.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.kernels import kernel
from ttdlike.sim.journeys.walks import (
    EVERYWHERE,
    TO_THE_STREET,
    Catchments,
    Streets,
    stops_in_reach,
    tiles_between,
    walks_from,
)

WALK_SECONDS_PER_TILE = 7
FELT_PER_TILE = 2 * WALK_SECONDS_PER_TILE * 1000  # walking counts twice
FELT_PER_CHANGE = 30_000
NO_JOURNEY = 1 << 36

# A label's low bits are the stop that it was reached from, so one `min` keeps the best of both.
_STOP_BITS = 24
_STOP_MASK, _NO_LABEL = (1 << _STOP_BITS) - 1, NO_JOURNEY << _STOP_BITS


class Steps(NamedTuple):
    """The ways from each stop to others: all its rides, or all its changes."""

    first: Ints  # by stop: its first step. It has one more element, so each stop's is a range
    stop: Ints
    felt: Ints


class Journeys(NamedTuple):
    """A row for each trip."""

    felt: Ints  # NO_JOURNEY if there is none
    legs: Ints  # the stops where each ride begins and ends, padded with 0
    walks: Ints  # tiles: before each ride, and after the last
    stops_in_reach: Ints  # of the start, and of the goal


@kernel
def changes_between(
    streets: Streets, catchments: Catchments, stop_places: Ints, furthest: int
) -> Steps:
    """Staying at a stop is a change too. `stop_places` is -1 for a stop that no line serves."""
    first, count = np.zeros(len(stop_places) + 1, np.int64), 0
    most = min(len(catchments.stops), (2 * furthest + 1) * (2 * furthest + 1)) * len(
        catchments.stops
    )
    stops, felt = np.empty(most, np.int64), np.empty(most, np.int64)
    for stop in range(len(stop_places)):
        if stop_places[stop] >= 0:
            near = stops_in_reach(streets, catchments, stop_places[stop], furthest)
            for index in range(len(near)):
                stops[count], felt[count] = (
                    near[index, 0],
                    FELT_PER_CHANGE + near[index, 1] * FELT_PER_TILE,
                )
                count += 1
        first[stop + 1] = count
    return Steps(first, stops[:count], felt[:count])


@kernel
def plan(
    streets: Streets,
    catchments: Catchments,
    by_ride: Steps,
    changes: Steps,
    least_per_tile: int,
    trips: Ints,
    found: Journeys,
) -> None:
    """`trips` has a row for each: its start, its goal, its reach on foot and its most rides."""
    size, least_to_go = len(streets.road), np.zeros(len(by_ride.first) - 1, np.int64)
    stops, stop_x, stop_y, _ = catchments
    for trip in range(len(trips)):
        start, goal, reach, felt = trips[trip, 0], trips[trip, 1], trips[trip, 2], NO_JOURNEY
        if abs(start // size - goal // size) + abs(start % size - goal % size) <= reach:
            from_start = walks_from(streets, start, reach, EVERYWHERE)
            on_foot = tiles_between(from_start, walks_from(streets, goal, reach, TO_THE_STREET))
            if on_foot <= reach:
                found.walks[trip, 0], felt = on_foot, on_foot * FELT_PER_TILE
        access = stops_in_reach(streets, catchments, start, reach)
        egress = stops_in_reach(streets, catchments, goal, reach)
        found.stops_in_reach[trip, 0], found.stops_in_reach[trip, 1] = len(access), len(egress)
        if len(access) and len(egress) and trips[trip, 3]:
            legs, walks = found.legs[trip], found.walks[trip]
            # No ride covers ground faster than this, and the last walk is slower still.
            last_walk = reach
            for index in range(len(egress)):
                last_walk = min(last_walk, egress[index, 1])
            last_walk *= FELT_PER_TILE - least_per_tile
            goal_x, goal_y = divmod(goal, size)
            for index in range(len(stops)):
                tiles = abs(stop_x[index] - goal_x) + abs(stop_y[index] - goal_y)
                least_to_go[stops[index]] = tiles * least_per_tile + last_walk
            felt = search(
                by_ride, changes, access, egress, least_to_go, trips[trip, 3], felt, legs, walks
            )
        found.felt[trip] = felt


@kernel
def search(
    by_ride: Steps,
    changes: Steps,
    access: Ints,
    egress: Ints,
    least_to_go: Ints,
    most_rides: int,
    to_beat: int,
    legs: Ints,
    walks: Ints,
) -> int:
    """How long the best journey feels. `legs` and `walks` are filled in if it beats `to_beat`."""
    network = by_ride, changes, least_to_go
    best, last_stop = _rounds(
        network, access, egress, len(egress), most_rides, to_beat, legs, walks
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
        best, _ = _rounds(network, first, egress, barred, most_rides, best, legs, walks)
    return best


@kernel
def _rounds(
    network: tuple[Steps, Steps, Ints],
    access: Ints,
    egress: Ints,
    barred: int,  # a position in `egress`
    most_rides: int,
    to_beat: int,
    legs: Ints,
    walks: Ints,
) -> tuple[int, int]:
    """How long the best journey feels, and its last stop."""
    by_ride, changes, least_to_go = network
    count = len(least_to_go)
    # [round, stop]: labels for being ready to board, and for getting off.
    ready, arrived = (
        np.empty((most_rides, count), np.int64),
        np.empty((most_rides, count), np.int64),
    )
    best_ready, best_arrived = np.empty(count, np.int64), np.empty(count, np.int64)
    for stop in range(count):
        best_ready[stop], best_arrived[stop], ready[0, stop] = NO_JOURNEY, NO_JOURNEY, _NO_LABEL
    for index in range(len(access)):
        ready[0, access[index, 0]] = access[index, 1] * FELT_PER_TILE << _STOP_BITS

    best, last_round, last_stop, last_walk = to_beat, -1, 0, 0
    for round_ in range(most_rides):
        before, after = ready[round_], arrived[round_]
        if round_:
            limit, got_off = best - FELT_PER_CHANGE, arrived[round_ - 1]
            _relax(changes, got_off, best_arrived, least_to_go, limit, before)
        if not _relax(by_ride, before, best_ready, least_to_go, best, after):
            break
        for index in range(len(egress)):
            stop, tiles = egress[index, 0], egress[index, 1]
            felt = (after[stop] >> _STOP_BITS) + tiles * FELT_PER_TILE
            if felt < best and index != barred:
                best, last_round, last_stop, last_walk = felt, round_, stop, tiles

    if last_round >= 0:
        _clear(legs)
        _clear(walks)
        walks[last_round + 1] = last_walk
    stop = last_stop
    for round_ in range(last_round, -1, -1):
        board = arrived[round_, stop] & _STOP_MASK
        legs[2 * round_], legs[2 * round_ + 1] = board, stop
        stop, walking = ready[round_, board] & _STOP_MASK, ready[round_, board] >> _STOP_BITS
        if round_:
            walking -= (arrived[round_ - 1, stop] >> _STOP_BITS) + FELT_PER_CHANGE
        walks[round_] = walking // FELT_PER_TILE
    return best, last_stop


@kernel
def _relax(
    steps: Steps, labels: Ints, best: Ints, least_to_go: Ints, limit: int, onward: Ints
) -> bool:
    """Take every ride, or every change, from the stops whose labels beat all earlier rounds'.

    Says whether there was any such stop.
    """
    first, ends, felts = steps
    for stop in range(len(onward)):
        onward[stop] = _NO_LABEL
    any_better = False
    for stop in range(len(labels)):
        felt = labels[stop] >> _STOP_BITS
        if felt < best[stop] and felt + least_to_go[stop] < limit:
            best[stop], any_better = felt, True
            label = felt << _STOP_BITS | stop
            # Unsigned positions spare this innermost loop numba's test for negative ones.
            for step in range(np.uint64(first[stop]), np.uint64(first[stop + 1])):
                end = np.uint64(ends[step])
                onward[end] = min(onward[end], label + (felts[step] << _STOP_BITS))
    return any_better


@kernel
def _clear(values: Ints) -> None:
    for index in range(len(values)):
        values[index] = 0
