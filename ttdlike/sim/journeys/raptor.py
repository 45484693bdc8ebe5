"""The journey that feels shortest, found in rounds as RAPTOR finds it.

Round k finds the best way to every stop with k rides. It takes each ride from the stops that the
round before improved, and then each change from the stops where those rides end. A way that
already feels longer than the best whole journey is dropped. Lines run to headways rather than to
a clock, so a label is how long the way feels so far, in milliseconds, and not a time of arrival.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.kernels import kernel
from ttdlike.sim.journeys.rides import Rides
from ttdlike.sim.journeys.walks import Streets, stops_reached, tiles_between, walks_from

WALK_SECONDS_PER_TILE = 7
FELT_PER_TILE = 2 * WALK_SECONDS_PER_TILE * 1000  # walking counts twice
FELT_PER_CHANGE = 30_000
LONGEST_CHANGE_TILES = 6
NO_JOURNEY = 1 << 40


class Changes(NamedTuple):
    """The stops that can be walked to from each stop, itself included."""

    first: Ints  # as in `Rides`
    stop: Ints
    tiles: Ints


class Journeys(NamedTuple):
    """A row for each trip."""

    felt: Ints  # NO_JOURNEY if there is none
    legs: Ints  # the stops where each ride begins and ends, padded with 0
    walks: Ints  # tiles: before each ride, and after the last
    stops_in_reach: Ints  # of the start, and of the goal


@kernel
def changes_between(streets: Streets, stop_places: Ints) -> Changes:
    """`stop_places` is by stop, and negative for one that no line serves."""
    first, count = np.zeros(len(stop_places) + 1, np.int64), 0
    most = min(len(streets.stops), (2 * LONGEST_CHANGE_TILES + 1) ** 2) * len(streets.stops)
    stops, tiles = np.empty(most, np.int32), np.empty(most, np.int32)
    for stop in range(len(stop_places)):
        if stop_places[stop] >= 0:
            walks = walks_from(streets, stop_places[stop], LONGEST_CHANGE_TILES)
            near = stops_reached(streets, walks)
            for index in range(len(near)):
                stops[count], tiles[count] = near[index, 0], near[index, 1]
                count += 1
        first[stop + 1] = count
    return Changes(first, stops[:count].copy(), tiles[:count].copy())


@kernel
def plan(streets: Streets, rides: Rides, changes: Changes, trips: Ints, found: Journeys) -> None:
    """`trips` has a row for each: its start, its goal, its reach on foot and its most rides."""
    for trip in range(len(trips)):
        reach = trips[trip, 2]
        from_start = walks_from(streets, trips[trip, 0], reach)
        from_goal = walks_from(streets, trips[trip, 1], reach)
        access, egress = stops_reached(streets, from_start), stops_reached(streets, from_goal)
        found.stops_in_reach[trip, 0], found.stops_in_reach[trip, 1] = len(access), len(egress)
        on_foot, felt = tiles_between(from_start, from_goal), NO_JOURNEY
        if on_foot <= reach:
            found.walks[trip, 0], felt = on_foot, on_foot * FELT_PER_TILE
        if len(access) and len(egress):
            legs, walks = found.legs[trip], found.walks[trip]
            felt = search(rides, changes, access, egress, trips[trip, 3], felt, legs, walks)
        found.felt[trip] = felt


@kernel
def search(
    rides: Rides,
    changes: Changes,
    access: Ints,
    egress: Ints,
    most_rides: int,
    to_beat: int,
    legs: Ints,
    walks: Ints,
) -> int:
    """How long the best journey feels. `legs` and `walks` are filled in if it beats `to_beat`."""
    count = len(rides.first) - 1
    # The best labels so far for being ready to board at each stop, and for getting off there.
    ready, arrived = np.full(count, NO_JOURNEY), np.full(count, NO_JOURNEY)
    # [round, stop]: the stop that each label was reached from, and the walk to a boarding.
    rode_from = np.empty((most_rides, count), np.int32)
    walked_from = np.empty((most_rides + 1, count), np.int32)
    walked = np.empty((most_rides + 1, count), np.int32)
    to_goal = np.full(count, -1)
    for index in range(len(egress)):
        to_goal[egress[index, 0]] = egress[index, 1]
    boarding, alighting = np.zeros(count, np.bool_), np.zeros(count, np.bool_)
    for index in range(len(access)):
        stop, tiles = access[index, 0], access[index, 1]
        # A stop in reach of both ends belongs to the nearer, or people would ride in a circle.
        if not 0 <= to_goal[stop] < tiles:
            ready[stop], walked[0, stop], boarding[stop] = tiles * FELT_PER_TILE, tiles, True
            to_goal[stop] = -1

    best, last_round, last_stop = to_beat, -1, 0
    for round_ in range(most_rides):
        for stop in range(count):
            if boarding[stop] and ready[stop] < best:
                for ride in range(rides.first[stop], rides.first[stop + 1]):
                    end, felt = rides.alight[ride], ready[stop] + rides.felt[ride]
                    if felt < arrived[end] and felt < best:
                        arrived[end], rode_from[round_, end], alighting[end] = felt, stop, True
                        if to_goal[end] >= 0 and felt + to_goal[end] * FELT_PER_TILE < best:
                            best = felt + to_goal[end] * FELT_PER_TILE
                            last_round, last_stop = round_, end
            boarding[stop] = False
        improved = False
        for stop in range(count):
            if alighting[stop] and arrived[stop] + FELT_PER_CHANGE < best:
                for change in range(changes.first[stop], changes.first[stop + 1]):
                    other, tiles = changes.stop[change], changes.tiles[change]
                    felt = arrived[stop] + FELT_PER_CHANGE + tiles * FELT_PER_TILE
                    if felt < ready[other] and felt < best:
                        ready[other], boarding[other], improved = felt, True, True
                        walked_from[round_ + 1, other], walked[round_ + 1, other] = stop, tiles
            alighting[stop] = False
        if not improved:
            break

    if last_round >= 0:
        walks[last_round + 1] = to_goal[last_stop]
    for round_ in range(last_round, -1, -1):
        board = rode_from[round_, last_stop]
        legs[2 * round_], legs[2 * round_ + 1] = board, last_stop
        walks[round_], last_stop = walked[round_, board], walked_from[round_, board]
    return best
