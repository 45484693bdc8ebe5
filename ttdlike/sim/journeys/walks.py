"""How far it is on foot.

Walks follow streets, whichever way their traffic runs, and the footpaths across a town's open
ground. They cross water only by a bridge. From a door, a private path leads over dry land to any
street within two tiles, or else to the nearest.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.kernels import kernel

TOO_FAR = 100
_PATH_TILES = 2
# How far `walks_from` goes. numba would compile it once more for each plain constant passed to it.
EVERYWHERE, TO_THE_STREET = np.False_, np.True_


class Streets(NamedTuple):
    """The map as a walker needs it."""

    road: Ints  # these four are the tiles' columns
    cover: Ints
    height: Ints
    zone: Ints
    is_open: Bools  # by cover
    span_ends: Ints  # the places of bridge heads and tunnel mouths, sorted
    span_steps: Ints  # [end, x or y]: from each to its other end


class Catchments(NamedTuple):
    """The stops that lines serve, sorted by x, and the walks from every stop."""

    stops: Ints
    x: Ints
    y: Ints
    tiles: Ints  # [stop id] is the `tiles` of its `Walks`


class Walks(NamedTuple):
    """The walks from one tile, within a square round it."""

    left: int
    top: int
    tiles: Ints  # [x - left, y - top]; TOO_FAR beyond reach
    reached: Ints  # [n, x or y], on the map


@kernel
def walks_from(streets: Streets, place: int, reach: int, only_to_the_street: np.bool_) -> Walks:
    """A breadth-first search, with a level for each tile walked."""
    road, cover, height, zone, is_open, span_ends, span_steps = streets
    size, side = len(road), 2 * reach + 1
    left, top = place // size - reach, place % size - reach
    tiles = np.full((side, side), TOO_FAR, np.uint8)
    reached = np.empty((side * side, 2), np.int32)
    tiles[reach, reach], reached[0, 0], reached[0, 1] = 0, left + reach, top + reach
    count, first_unfinished, longest_path = 1, 0, reach
    for walked in range(reach):
        listed, first, first_unfinished = count, first_unfinished, count
        for index in range(first, listed):
            x, y = reached[index, 0], reached[index, 1]
            # A bridge takes a walker several tiles in one step, so its far end is listed early.
            if tiles[x - left, y - top] > walked:
                first_unfinished = min(first_unfinished, index)
            if tiles[x - left, y - top] != walked:
                continue
            on_own_path = not (road[x, y] or (zone[x, y] and is_open[cover[x, y]]))
            if walked >= longest_path if on_own_path else only_to_the_street:
                continue
            span_x = span_y = 0
            span = _first_from(span_ends, x * size + y) if cover[x, y] else len(span_ends)
            if span < len(span_ends) and span_ends[span] == x * size + y:
                span_x, span_y = span_steps[span, 0], span_steps[span, 1]
            for edge in range(4):
                step_x, step_y = edge % 2 * (2 - edge), (1 - edge % 2) * (edge - 1)
                length = max(1, step_x * span_x + step_y * span_y)
                to_x, to_y = x + step_x * length, y + step_y * length
                if walked + length > reach or not (0 <= to_x < size and 0 <= to_y < size):
                    continue
                known = tiles[to_x - left, to_y - top]
                if known <= walked + length:
                    continue
                if road[to_x, to_y]:
                    longest_path = min(longest_path, max(_PATH_TILES, walked + 1))
                elif not (on_own_path or (is_open[cover[to_x, to_y]] and zone[to_x, to_y])) or (
                    _is_water(height, to_x, to_y)
                ):
                    continue
                if known == TOO_FAR:
                    reached[count, 0], reached[count, 1] = to_x, to_y
                    count += 1
                tiles[to_x - left, to_y - top] = walked + length
    return Walks(left, top, tiles, reached[:count])


@kernel
def walk_from_stops(streets: Streets, stops: Ints, places: Ints, tiles: Ints) -> None:
    """Fill in their part of `Catchments.tiles`."""
    reach = tiles.shape[1] // 2
    for index in range(len(stops)):
        walked = walks_from(streets, places[index], reach, EVERYWHERE).tiles
        for x in range(len(walked)):
            for y in range(len(walked)):
                tiles[stops[index], x, y] = walked[x, y]


@kernel
def stops_in_reach(streets: Streets, catchments: Catchments, place: int, reach: int) -> Ints:
    """[n, stop or tiles]. A walk is the path from a door, and then part of a stop's catchment."""
    stops, stop_x, stop_y, from_stops = catchments
    left, top, from_door, path = walks_from(streets, place, reach, TO_THE_STREET)
    first, last = _first_from(stop_x, left), _first_from(stop_x, left + 2 * reach + 1)
    found, count, middle = np.empty((last - first, 2), np.int32), 0, from_stops.shape[1] // 2
    for index in range(first, last):
        if abs(stop_x[index] - left - reach) + abs(stop_y[index] - top - reach) > reach:
            continue
        shortest = np.int64(TOO_FAR)
        for step in range(len(path)):
            x, y = path[step, 0], path[step, 1]
            across, down = x - stop_x[index], y - stop_y[index]
            if abs(across) <= middle and abs(down) <= middle:
                onward = np.int64(from_stops[stops[index], middle + across, middle + down])
                shortest = min(shortest, onward + from_door[x - left, y - top])
        if shortest <= reach:
            found[count, 0], found[count, 1] = stops[index], shortest
            count += 1
    return found[:count]


@kernel
def tiles_between(one: Walks, other: Walks) -> int:
    """From the start of one to the start of the other, by the best tile for them to meet on."""
    shortest, side = np.int64(TOO_FAR), len(one.tiles)
    for index in range(len(other.reached)):
        x, y = other.reached[index, 0], other.reached[index, 1]
        if 0 <= x - one.left < side and 0 <= y - one.top < side:
            there = one.tiles[x - one.left, y - one.top]
            shortest = min(shortest, np.int64(there) + other.tiles[x - other.left, y - other.top])
    return int(shortest)


@kernel
def tiles_to_nearest_stops(
    streets: Streets, catchments: Catchments, places: Ints, reach: int
) -> Ints:
    nearest = np.full(len(places), TOO_FAR, np.int32)
    for index in range(len(places)):
        found = stops_in_reach(streets, catchments, places[index], reach)
        for each in range(len(found)):
            nearest[index] = min(nearest[index], found[each, 1])
    return nearest


@kernel
def _is_water(height: Ints, x: int, y: int) -> bool:
    return bool(height[x, y] | height[x + 1, y] | height[x, y + 1] | height[x + 1, y + 1] == 0)


@kernel
def _first_from(rising: Ints, least: int) -> int:
    """The position of the first value that is at least this, by bisection."""
    low, high = 0, len(rising)
    while low < high:
        middle = (low + high) // 2
        if rising[middle] < least:
            low = middle + 1
        else:
            high = middle
    return low
