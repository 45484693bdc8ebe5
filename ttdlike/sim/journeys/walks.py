"""How far it is on foot.

Walks follow streets, whichever way their traffic runs, and the footpaths across a town's open
ground. They cross water only by a bridge. From a door, a private path leads over dry land to any
street within two tiles, or else to the nearest.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.kernels import kernel

TOO_FAR = 10_000
_PATH_TILES = 2
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Streets(NamedTuple):
    """The map as a walker needs it. The lists of places are sorted."""

    road: Ints  # these four are the tiles' columns
    cover: Ints
    height: Ints
    zone: Ints
    is_open: Bools  # by cover
    span_ends: Ints  # the places of bridge heads and tunnel mouths
    span_steps: Ints  # [end, x or y]: from each to its other end
    stop_places: Ints  # of the stops that some line serves
    stops: Ints


class Walks(NamedTuple):
    """The walks from one tile, within a square round it."""

    left: int
    top: int
    tiles: Ints  # [x - left, y - top]; TOO_FAR beyond reach
    reached: Ints  # [n, x or y], on the map


@kernel
def walks_from(streets: Streets, place: int, reach: int) -> Walks:
    size, side = len(streets.road), 2 * reach + 1
    start_x, start_y = divmod(place, size)
    left, top = start_x - reach, start_y - reach
    tiles = np.full((side, side), TOO_FAR, np.int16)
    reached = np.empty((side * side, 2), np.int32)
    tiles[reach, reach], reached[0, 0], reached[0, 1] = 0, start_x, start_y
    count, first_unfinished, longest_path = 1, 0, reach
    # A bridge takes a walker several tiles in one step, so tiles are not listed in order.
    for walked in range(reach):
        listed, first, first_unfinished = count, first_unfinished, count
        for index in range(first, listed):
            x, y = reached[index, 0], reached[index, 1]
            if tiles[x - left, y - top] > walked:
                first_unfinished = min(first_unfinished, index)
            if tiles[x - left, y - top] != walked:
                continue
            on_own_path = not _is_public(streets, x, y)
            if on_own_path and walked >= longest_path:
                continue
            span_x, span_y = _span_step(streets, x, y)
            for step_x, step_y in _STEPS:
                length = max(1, step_x * span_x + step_y * span_y)
                to_x, to_y = x + step_x * length, y + step_y * length
                if walked + length > reach or not (0 <= to_x < size and 0 <= to_y < size):
                    continue
                if streets.road[to_x, to_y] != 0:
                    longest_path = min(longest_path, max(_PATH_TILES, walked + 1))
                elif _is_water(streets.height, to_x, to_y) or not (
                    on_own_path or _is_public(streets, to_x, to_y)
                ):
                    continue
                known = tiles[to_x - left, to_y - top]
                if known == TOO_FAR:
                    reached[count, 0], reached[count, 1] = to_x, to_y
                    count += 1
                tiles[to_x - left, to_y - top] = min(known, walked + length)
    return Walks(left, top, tiles, reached[:count])


@kernel
def stops_reached(streets: Streets, walks: Walks) -> Ints:
    """[n, stop or tiles]"""
    found, count = np.empty((len(walks.reached), 2), np.int32), 0
    for index in range(len(walks.reached)):
        x, y = walks.reached[index, 0], walks.reached[index, 1]
        if streets.cover[x, y] and streets.road[x, y]:
            position = _position_in(streets.stop_places, x * len(streets.road) + y)
            if position >= 0:
                found[count, 0] = streets.stops[position]
                found[count, 1] = walks.tiles[x - walks.left, y - walks.top]
                count += 1
    return found[:count]


@kernel
def tiles_between(one: Walks, other: Walks) -> int:
    """From the start of one to the start of the other, by the best tile for them to meet on."""
    shortest, side = TOO_FAR, len(one.tiles)
    for index in range(len(other.reached)):
        x, y = other.reached[index, 0], other.reached[index, 1]
        if 0 <= x - one.left < side and 0 <= y - one.top < side:
            there = one.tiles[x - one.left, y - one.top]
            shortest = min(shortest, there + other.tiles[x - other.left, y - other.top])
    return shortest


@kernel
def tiles_to_nearest_stops(streets: Streets, places: Ints, reach: int) -> Ints:
    nearest = np.full(len(places), TOO_FAR, np.int32)
    for index in range(len(places)):
        found = stops_reached(streets, walks_from(streets, places[index], reach))
        for each in range(len(found)):
            nearest[index] = min(nearest[index], found[each, 1])
    return nearest


@kernel
def _span_step(streets: Streets, x: int, y: int) -> tuple[int, int]:
    if streets.cover[x, y] and streets.road[x, y]:
        position = _position_in(streets.span_ends, x * len(streets.road) + y)
        if position >= 0:
            return streets.span_steps[position, 0], streets.span_steps[position, 1]
    return 0, 0


@kernel
def _is_public(streets: Streets, x: int, y: int) -> bool:
    return bool(streets.road[x, y] or (streets.zone[x, y] and streets.is_open[streets.cover[x, y]]))


@kernel
def _is_water(height: Ints, x: int, y: int) -> bool:
    return not (height[x, y] or height[x + 1, y] or height[x, y + 1] or height[x + 1, y + 1])


@kernel
def _position_in(places: Ints, place: int) -> int:
    """By bisection; -1 if it is not there."""
    low, high = 0, len(places)
    while low < high:
        middle = (low + high) // 2
        if places[middle] < place:
            low = middle + 1
        else:
            high = middle
    return low if low < len(places) and places[low] == place else -1
