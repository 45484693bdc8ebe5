"""The search for a car's or a bicycle's route, and the following of it.

Each trip gets an A* search of its own, over the junctions that offer a choice of way. Everyone
misjudges the length of every street a little differently, which spreads traffic over a town's grid.
Drivers add the delays that were lately measured.

A route is stored as its turns alone: two bits each, with the first turn in the lowest bits and a 1
above the last. So it fits in one column, and nothing has to be rebuilt when the map is edited. When
the turns run out, or no longer fit the map, a new search starts from where the vehicle is.
"""

from typing import NamedTuple

from ttdlike.arrays import Ints
from ttdlike.kernels import hot_kernel, inner
from ttdlike.sim.roads.routing import MILLIS_PER_TILE_AT_1_KMH
from ttdlike.sim.roads.street_map import BICYCLE_KMH, MARGIN, USUAL_DELAY, StreetMap
from ttdlike.world.state.transport import REAR

ENDED, NO_TURNS = 0, 1  # a route has ended once the path holds its last segment
_MOST_TURNS = 30
_TURN_MILLIS, _LOOP_MILLIS = 2_000, 9_000
_USUAL_KMH = 60
# Overrating the distance left keeps a search narrow, at the price of a slightly longer route.
_HASTE_PERCENT = 140
# A search gives up after this many junctions, plus some for each tile of distance to the goal.
_SEARCH_LIMIT, _SEARCH_LIMIT_PER_TILE = 1_000, 40
_APPROACH_BITS = 27

# A car may start on a transit-only street and leave it, or enter one and stay there.
_ON_OPEN_ROAD, _LEAVING, _ENTERED = 0, 1, 2
_TRANSIT_ONLY_TIMES = 4

_STEP_X, _STEP_Y = (0, 1, 0, -1), (-1, 0, 1, 0)


class Trips(NamedTuple):
    """Arrays by trip."""

    goal: Ints  # a place
    seed: Ints  # of the traveller's misjudgements
    by_bicycle: bool


class Ways(NamedTuple):
    """What a route needs to know of `world.segments`."""

    x: Ints
    y: Ints
    shape: Ints
    node: Ints
    onward: Ints
    exit_of_shape: Ints
    road_of_node: Ints


@hot_kernel
def find_doorsteps(streets: StreetMap, places: Ints, found: Ints) -> None:
    for trip in range(len(places)):
        found[trip] = _doorstep(streets, places[trip])


@hot_kernel
def find_routes(streets: StreetMap, trips: Trips, origins: Ints, found: Ints) -> None:
    """Fill in `found[trip]`: the approach to start on (0 for no route), turns, and milliseconds."""
    for trip in range(len(origins)):
        start, goal = _doorstep(streets, origins[trip]), _doorstep(streets, trips.goal[trip])
        if start and goal:
            entries, standing = streets.tiles[start].pieces, _LEAVING
            found[trip, 0], found[trip, 1], found[trip, 2] = _search(
                streets, start, entries, standing, goal, trips.seed[trip], trips.by_bicycle
            )


@hot_kernel
def lay_paths(
    streets: StreetMap, trips: Trips, ways: Ways, ids: Ints, path: Ints, route: Ints, wanted: Ints
) -> None:
    """Fill the empty slots of paths from their routes.

    Where that needs a segment that nobody has yet taken, `wanted[trip]` gets the row before it and
    the edge that it leaves by.
    """
    for trip in range(len(ids)):
        vehicle, goal = ids[trip], _doorstep(streets, trips.goal[trip])
        for slot in range(REAR + 1, path.shape[1]):
            if path[vehicle, slot]:
                continue
            row = path[vehicle, slot - 1]
            exit, turns, left = _next_exit(
                streets, ways, row, route[vehicle], goal, trips.seed[trip], trips.by_bicycle
            )
            route[vehicle] = turns
            if turns == ENDED:
                break
            if not ways.onward[row, exit]:
                wanted[trip, 0], wanted[trip, 1] = row, exit
                break
            path[vehicle, slot], route[vehicle] = ways.onward[row, exit], left


@inner
def _next_exit(
    streets: StreetMap, ways: Ways, row: int, turns: int, goal: int, seed: int, by_bicycle: bool
) -> tuple[int, int, int]:
    """The exit from the tile after a segment, and the turns before and after taking it."""
    x, y, heading = ways.x[row], ways.y[row], ways.exit_of_shape[ways.shape[row]]
    if ways.road_of_node[ways.node[row]] != x * (len(streets.number) - 2 * MARGIN) + y:
        return heading, turns, turns  # on a span
    here = streets.number[x + MARGIN, y + MARGIN]
    if here and streets.tiles[here].span_edge == heading:
        return heading, turns, turns
    tile = streets.number[x + _STEP_X[heading] + MARGIN, y + _STEP_Y[heading] + MARGIN]
    entry = heading ^ 2
    exits = _exits(streets, 4 * tile + entry)
    if here == goal or not goal or not exits:
        return 0, ENDED, ENDED
    is_choice = exits & (exits - 1) != 0
    fits = turns > NO_TURNS and exits >> (turns & 3) & 1 != 0
    # A dead end is a sign that the road has been cut since the trip began.
    if (is_choice and not fits) or exits == 1 << entry:
        standing = _LEAVING if streets.tiles[here].transit_only else _ON_OPEN_ROAD
        start, turns, _ = _search(streets, tile, 1 << entry, standing, goal, seed, by_bicycle)
        if not start:
            return 0, ENDED, ENDED
    if is_choice:
        return turns & 3, turns, turns >> 2
    return _only_edge(exits), turns, turns


@inner
def _search(
    streets: StreetMap,
    start: int,
    entries: int,
    standing: int,
    goal: int,
    seed: int,
    by_bicycle: bool,
) -> tuple[int, int, int]:
    labels, heap = streets.labels, streets.heap
    heap[0] = 0
    labels[0].reached += 1
    search = labels[0].reached
    for entry in range(4):
        if entries >> entry & 1:
            label = labels[4 * start + entry]
            label.reached, label.start, label.standing = search, 4 * start + entry, standing
            label.spent = label.turns = label.turn_count = 0
            _push(heap, 4 * start + entry)
    kmh = BICYCLE_KMH if by_bicycle else _USUAL_KMH
    per_tile = MILLIS_PER_TILE_AT_1_KMH // kmh * _HASTE_PERCENT // 100
    if not by_bicycle:
        per_tile += streets.delay[USUAL_DELAY]
    junctions_left = _SEARCH_LIMIT + _SEARCH_LIMIT_PER_TILE * _tiles_apart(streets, start, goal)
    best_start, best_turns, best_millis = 0, ENDED, 0

    while heap[0] and junctions_left:
        # The first street found to reach the goal may be a long way round.
        if best_start and heap[1] >> _APPROACH_BITS >= best_millis:
            break
        approach = _pop(heap) & (1 << _APPROACH_BITS) - 1
        label = labels[approach]
        if label.settled == search:
            continue
        label.settled = search
        junctions_left -= 1
        exits = _exits(streets, approach)
        is_turn = exits & (exits - 1) != 0 and label.turn_count < _MOST_TURNS
        for exit in range(4):
            if not exits >> exit & 1:
                continue
            turns = label.turns | (exit * is_turn) << 2 * label.turn_count
            end, millis, delay, standing = _along_street(
                streets, approach, exit, label.standing, goal, by_bicycle
            )
            if end >> 2 == goal:
                if not best_start or label.spent + millis + delay < best_millis:
                    best_start, best_millis = label.start, label.spent + millis + delay
                    best_turns = turns | 1 << 2 * (label.turn_count + is_turn)
                continue
            misjudged = (end * 40_503 & 0xFFFF | 1) * (seed * 40_503 | 1) >> 9
            spent = label.spent + (millis * (112 + (misjudged & 63)) >> 7) + delay
            other = labels[end]
            is_better = other.reached != search or spent < other.spent
            if end and other.settled != search and is_better:
                other.reached, other.spent, other.start = search, spent, label.start
                other.turns, other.turn_count = turns, label.turn_count + is_turn
                other.standing = standing
                estimate = spent + per_tile * _tiles_apart(streets, end >> 2, goal)
                _push(heap, estimate << _APPROACH_BITS | end)
    return best_start, best_turns, best_millis


@inner
def _along_street(
    streets: StreetMap, approach: int, exit: int, standing: int, goal: int, by_bicycle: bool
) -> tuple[int, int, int, int]:
    """Go on to the goal or the next choice of way.

    Returns that approach (0 if there is none), the time on an empty road, the delay, and the
    standing with regard to transit-only streets.
    """
    millis = delay = 0
    for _ in range(len(streets.labels)):  # one-way streets can form a ring with no way out
        tile = streets.tiles[approach >> 2]
        each = tile.bicycle_millis if by_bicycle else tile.car_millis
        if not by_bicycle:
            delay += streets.delay[approach]
            if tile.transit_only and not tile.is_junction:
                each *= _TRANSIT_ONLY_TIMES
                standing = standing or _ENTERED
            elif not tile.is_junction:
                if standing == _ENTERED:
                    break
                standing = _ON_OPEN_ROAD
        if approach >> 2 == goal:
            return approach, millis, delay, standing
        millis += each * (tile.span_tiles if tile.span_edge == exit else 1)
        if exit != approach & 3 ^ 2:
            millis += _LOOP_MILLIS if exit == approach & 3 else _TURN_MILLIS
        approach = 4 * streets.onward[approach >> 2, exit] + (exit ^ 2)
        exits = _exits(streets, approach)
        if not exits:
            break
        if exits & (exits - 1):
            return approach, millis, delay, standing
        exit = _only_edge(exits)
    return 0, 0, 0, standing


@inner
def _exits(streets: StreetMap, approach: int) -> int:
    """A bit for each edge that may be left by. Only a dead end allows a U-turn."""
    tile, entry = streets.tiles[approach >> 2], 1 << (approach & 3)
    if not tile.pieces & entry:
        return 0
    return int(tile.exits & (entry if tile.pieces == entry else ~entry))


@inner
def _only_edge(bits: int) -> int:
    return (bits >> 1) - (bits >> 3)


@inner
def _tiles_apart(streets: StreetMap, one: int, other: int) -> int:
    here, there = streets.tiles[one], streets.tiles[other]
    return int(abs(here.x - there.x) + abs(here.y - there.y))


@inner
def _doorstep(streets: StreetMap, place: int) -> int:
    """The tile on which trips to and from a place start and end; 0 if it has none."""
    x, y = divmod(place, len(streets.number) - 2 * MARGIN)
    last_resort = 0
    for step in range(len(streets.driveways)):
        tile = streets.number[x + streets.driveways[step, 0], y + streets.driveways[step, 1]]
        if streets.tiles[tile].can_park:
            return int(tile)
        # A car cannot pull out while a bus stands there.
        if streets.tiles[tile].has_stop and not last_resort:
            last_resort = tile
    return int(last_resort)


@inner
def _push(heap: Ints, key: int) -> None:
    """The heap's first element is its size."""
    heap[0] += 1
    at = heap[0]
    while at > 1 and heap[at >> 1] > key:
        heap[at] = heap[at >> 1]
        at >>= 1
    heap[at] = key


@inner
def _pop(heap: Ints) -> int:
    least, last, at = heap[1], heap[heap[0]], 1
    heap[0] -= 1
    while 2 * at <= heap[0]:
        child = 2 * at + (2 * at < heap[0] and heap[2 * at + 1] < heap[2 * at])
        if heap[child] >= last:
            break
        heap[at], at = heap[child], child
    heap[at] = last
    return int(least)
