"""Whole journeys: the walks at each end and between rides, joined to the search for the rides."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.kernels import hot_kernel, kernel
from ttdlike.sim.journeys.raptor import (
    FELT_PER_CHANGE,
    FELT_PER_TILE,
    NO_JOURNEY,
    Goal,
    Network,
    Search,
    Steps,
    room_for_search,
    search,
)
from ttdlike.sim.journeys.walks import (
    EVERYWHERE,
    TO_THE_STREET,
    Catchments,
    Ground,
    Walks,
    room_for_walks,
    stops_in_reach,
    tiles_between,
    walk_from,
)


class Journeys(NamedTuple):
    """A row for each trip."""

    felt: Ints  # NO_JOURNEY if there is none
    legs: Ints  # the stops where each ride begins and ends, padded with 0
    walks: Ints  # tiles: before each ride, and after the last
    stops_in_reach: Ints  # of the start, and of the goal


@kernel
def changes_between(
    ground: Ground, catchments: Catchments, stop_places: Ints, furthest: int
) -> Steps:
    """Staying at a stop is a change too. `stop_places` is -1 for a stop that no line serves."""
    first, count = np.zeros(len(stop_places) + 1, np.int64), 0
    most = min(len(catchments.stops), (2 * furthest + 1) * (2 * furthest + 1)) * len(
        catchments.stops
    )
    stops, felt = np.empty(most, np.int64), np.empty(most, np.int64)
    door, near = room_for_walks(catchments.tiles.shape[1]), _room_for_stops(catchments)
    for stop in range(len(stop_places)):
        if stop_places[stop] >= 0:
            walk_from(ground, stop_places[stop], furthest, TO_THE_STREET, door)
            for index in range(stops_in_reach(catchments, door, furthest, near)):
                stops[count], felt[count] = (
                    near[index, 0],
                    FELT_PER_CHANGE + near[index, 1] * FELT_PER_TILE,
                )
                count += 1
        first[stop + 1] = count
    return Steps(first, stops[:count], felt[:count], np.zeros(len(stop_places), np.int64))


@kernel
def plan(
    ground: Ground,
    catchments: Catchments,
    network: Network,
    trips: Ints,
    found: Journeys,
) -> None:
    """`trips` has a row for each: its start, its goal, its reach on foot, its most rides, and
    by how much a ride may feel longer than walking all the way and still be taken.
    """
    side, stop_count = catchments.tiles.shape[1], len(network.changes.first) - 1
    at_start = room_for_walks(side), _room_for_stops(catchments)
    at_goal = room_for_walks(side), _room_for_stops(catchments)
    between = room_for_search(catchments, stop_count, found.legs.shape[1] + 1)
    _plan_each(ground, catchments, network, trips, found, (at_start, at_goal, between))


@hot_kernel
def _plan_each(
    ground: Ground,
    catchments: Catchments,
    network: Network,
    trips: Ints,
    found: Journeys,
    rooms: tuple[tuple[Walks, Ints], tuple[Walks, Ints], Search],
) -> None:
    size, ((from_start, near_start), (from_goal, near_goal), room) = len(ground.road), rooms
    for trip in range(len(trips)):
        start, goal, reach, felt = trips[trip, 0], trips[trip, 1], trips[trip, 2], NO_JOURNEY
        walk_from(ground, start, reach, TO_THE_STREET, from_start)
        walk_from(ground, goal, reach, TO_THE_STREET, from_goal)
        access = near_start[: stops_in_reach(catchments, from_start, reach, near_start)]
        egress = near_goal[: stops_in_reach(catchments, from_goal, reach, near_goal)]
        found.stops_in_reach[trip, 0], found.stops_in_reach[trip, 1] = len(access), len(egress)
        if abs(start // size - goal // size) + abs(start % size - goal % size) <= reach:
            walk_from(ground, start, reach, EVERYWHERE, from_start)
            on_foot = tiles_between(from_start, from_goal)
            if on_foot <= reach:
                found.walks[trip, 0], felt = on_foot, on_foot * FELT_PER_TILE
        if len(access) and len(egress) and trips[trip, 3]:
            aim = network, Goal(goal // size, goal % size, network.by_ride.least_per_tile)
            legs, walks = found.legs[trip], found.walks[trip]
            to_beat = min(felt + trips[trip, 4], NO_JOURNEY)
            riding = search(aim, room, access, egress, trips[trip, 3], to_beat, legs, walks)
            felt = riding if riding < to_beat else felt
        found.felt[trip] = felt


@kernel
def _room_for_stops(catchments: Catchments) -> Ints:
    return np.empty((len(catchments.stops), 2), np.int64)
