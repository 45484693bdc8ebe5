"""How far it is on foot.

Walks follow streets, whichever way their traffic runs, and the footpaths across a town's open
ground. They cross water only by a bridge. From a door, a private path leads over dry land to any
street within two tiles, or else to the nearest.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.kernels import hot_kernel, inner, kernel

TOO_FAR = 100
_PATH_TILES = 2
# How far `walk_from` goes. numba would compile it once more for each plain constant passed to it.
EVERYWHERE, TO_THE_STREET = np.False_, np.True_


class Ground(NamedTuple):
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
    """Room for the walks from one tile, which is the middle of a square."""

    tiles: Ints  # TOO_FAR beyond reach
    reached: Ints  # [n, x or y], on the map; the first is the tile itself
    total: Ints  # one element: how many were reached


@kernel
def room_for_walks(side: int) -> Walks:
    tiles = np.full((side, side), TOO_FAR, np.uint8)
    return Walks(tiles, np.zeros((side * side, 2), np.int64), np.zeros(1, np.int64))


@hot_kernel
def walk_from(
    ground: Ground, place: int, reach: int, only_to_the_street: np.bool_, walks: Walks
) -> None:
    """A breadth-first search, with a level for each tile walked. It replaces what `walks` held."""
    road, cover, height, zone, is_open, span_ends, span_steps = ground
    (tiles, reached, _), size, middle = walks, len(road), len(walks.tiles) // 2
    for index in range(walks.total[0]):
        x, y = reached[index, 0] - reached[0, 0], reached[index, 1] - reached[0, 1]
        tiles[middle + x, middle + y] = TOO_FAR
    tiles[middle, middle], reached[0, 0], reached[0, 1] = 0, place // size, place % size
    left, top = reached[0, 0] - middle, reached[0, 1] - middle
    count, first_unfinished, longest_path = 1, 0, reach
    reach = min(reach, middle)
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
    walks.total[0] = count


@kernel
def walk_from_stops(ground: Ground, stops: Ints, places: Ints, tiles: Ints) -> None:
    """Fill in their part of `Catchments.tiles`."""
    side = tiles.shape[1]
    walks = room_for_walks(side)
    for index in range(len(stops)):
        walk_from(ground, places[index], side // 2, EVERYWHERE, walks)
        for x in range(side):
            for y in range(side):
                tiles[stops[index], x, y] = walks.tiles[x, y]


@hot_kernel
def stops_in_reach(catchments: Catchments, door: Walks, reach: int, found: Ints) -> int:
    """Fill in `found` as [n, stop or tiles], and say how many there are.

    A walk is the path from a door to the street, and then part of a stop's catchment.
    """
    (stops, stop_x, stop_y, from_stops), path, count = catchments, door.reached, 0
    door_x, door_y, middle = path[0, 0], path[0, 1], from_stops.shape[1] // 2
    first, last = _first_from(stop_x, door_x - reach), _first_from(stop_x, door_x + reach + 1)
    for index in range(first, last):
        if abs(stop_x[index] - door_x) + abs(stop_y[index] - door_y) > reach:
            continue
        shortest = np.int64(TOO_FAR)
        for step in range(door.total[0]):
            x, y = path[step, 0], path[step, 1]
            across, down = x - stop_x[index], y - stop_y[index]
            if abs(across) <= middle and abs(down) <= middle:
                onward = np.int64(from_stops[stops[index], middle + across, middle + down])
                shortest = min(shortest, onward + _tiles_to(door, x, y))
        if shortest <= reach:
            found[count, 0], found[count, 1] = stops[index], shortest
            count += 1
    return count


@hot_kernel
def tiles_between(one: Walks, other: Walks) -> int:
    """From the start of one to the start of the other, by the best tile for them to meet on."""
    shortest, middle = np.int64(TOO_FAR), len(one.tiles) // 2
    for index in range(other.total[0]):
        x, y = other.reached[index, 0], other.reached[index, 1]
        if abs(x - one.reached[0, 0]) <= middle and abs(y - one.reached[0, 1]) <= middle:
            shortest = min(shortest, _tiles_to(one, x, y) + _tiles_to(other, x, y))
    return int(shortest)


@kernel
def tiles_to_nearest_stops(
    ground: Ground, catchments: Catchments, places: Ints, reach: int
) -> Ints:
    nearest, door = (
        np.full(len(places), TOO_FAR, np.int32),
        room_for_walks(catchments.tiles.shape[1]),
    )
    found = np.empty((len(catchments.stops), 2), np.int64)
    for index in range(len(places)):
        walk_from(ground, places[index], reach, TO_THE_STREET, door)
        for each in range(stops_in_reach(catchments, door, reach, found)):
            nearest[index] = min(nearest[index], found[each, 1])
    return nearest


@inner
def _tiles_to(walks: Walks, x: int, y: int) -> np.int64:
    middle = len(walks.tiles) // 2
    return np.int64(walks.tiles[middle + x - walks.reached[0, 0], middle + y - walks.reached[0, 1]])


@inner
def _is_water(height: Ints, x: int, y: int) -> bool:
    return bool(height[x, y] | height[x + 1, y] | height[x, y + 1] | height[x + 1, y + 1] == 0)


@inner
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
