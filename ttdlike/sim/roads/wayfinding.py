"""Routes for cars and bicycles, in terms of the world's places and segments."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.lanes import EXIT, Shape
from ttdlike.sim.roads import route_search
from ttdlike.sim.roads.network import Lane, Network
from ttdlike.sim.roads.route_search import ENDED, NO_TURNS, Trips, Ways
from ttdlike.sim.roads.segments import SegmentIndex, lane_and_shape
from ttdlike.sim.roads.street_map import MARGIN, StreetMap, street_map
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.world import World

NOWHERE = -1
_MOST_STAGES = 100


class Routes(NamedTuple):
    """Arrays by trip."""

    start: Ints  # an approach; 0 if there is no route
    turns: Ints
    millis: Ints  # that the traveller expects it to take, with its delays

    def only(self, kept: Ints) -> "Routes":
        return Routes(*(each[kept] for each in self))


def trips_to(goals: Ints, seeds: Ints, by_bicycle: bool = False) -> Trips:
    return Trips(goals.astype(np.int64), seeds.astype(np.int64), by_bicycle)


def doorsteps(world: World, places: Ints) -> Ints:
    """The street place on which trips to and from each place start and end, or `NOWHERE`."""
    streets, found = world.cached(street_map), np.zeros(len(places), np.int64)
    route_search.find_doorsteps(streets, places.astype(np.int64), found)
    tiles = streets.tiles[found]
    return np.where(found, tiles["x"] * world.size + tiles["y"], NOWHERE)


def routes(world: World, origins: Ints, trips: Trips) -> Routes:
    found = np.zeros((len(origins), 3), np.int64)
    route_search.find_routes(world.cached(street_map), trips, origins.astype(np.int64), found)
    return Routes(*found.T)


def first_rows(world: World, found: Routes) -> list[int]:
    """The segment on which each route starts."""
    known, starts = world.cached(_first_rows), found.start.tolist()
    for start in starts:
        if start not in known:
            lane = _lane_of(world, start)
            known[start] = world.cached(SegmentIndex).row_of(lane, _ways(world, lane)[0])
    return [known[start] for start in starts]


def facing_the_other_way(world: World, row: int) -> int:
    """The segment that crosses the same tile from its other end; 0 on a one-way street."""
    lane, shape = lane_and_shape(world, row)
    back = Lane(lane.x, lane.y, lane.level + shape.rise, shape.exit)
    ways = _ways(world, back)
    return world.cached(SegmentIndex).row_of(back, ways[0]) if ways else 0


def lay_paths(world: World, trips: Trips, ids: Ints, path: Ints, route: Ints) -> None:
    """Fill the empty slots of `path[ids]`, using up the turns in `route[ids]`."""
    table = world.segments
    while True:
        ways = Ways(table.x, table.y, table.shape, table.node, table.onward, EXIT, world.nodes.road)
        wanted = np.zeros((len(ids), 2), np.int64)
        route_search.lay_paths(world.cached(street_map), trips, ways, ids, path, route, wanted)
        if not len(stuck := np.flatnonzero(wanted[:, 0])):
            return
        for trip, (row, exit) in zip(stuck.tolist(), wanted[stuck].tolist(), strict=True):
            if not _link(world, row, exit):
                route[ids[trip]] = ENDED
        stuck = stuck[route[ids[stuck]] != ENDED]
        ids, trips = ids[stuck], Trips(trips.goal[stuck], trips.seed[stuck], trips.by_bicycle)


def link_known_segments(world: World) -> None:
    """Fill in `segments.onward` wherever the next segment has a row already."""
    index, network = world.cached(SegmentIndex), world.cached(Network)
    for row in range(1, len(world.segments)):
        lane, shape = lane_and_shape(world, row)
        for way in network.ways_on(lane := lane.after(shape)):
            world.segments.onward[row, way.exit] = index.known_row(lane, way)


def follow_empty_roads(
    world: World, origin: int, goal: int, seed: int = 0
) -> Iterator[tuple[Lane, Shape]]:
    """A car's way tile by tile, if it met with no delay. This changes no state."""
    streets, trip = world.cached(_empty_street_map), trips_to(np.array([goal]), np.array([seed]))
    end, found = doorsteps(world, trip.goal).item(), np.zeros((1, 3), np.int64)
    # A route holds only so many turns, so a long one is found in stages.
    for _ in range(_MOST_STAGES):
        route_search.find_routes(streets, trip, np.array([origin]), found)
        start, turns, _ = found[0].tolist()
        if not start:
            return
        lane, stage = _lane_of(world, start), list[tuple[Lane, Shape]]()
        while len(ways := _ways(world, lane)) == 1 or (ways and turns > NO_TURNS):
            if len(ways) > 1:
                ways, turns = [way for way in ways if way.exit == turns & 3], turns >> 2
            stage.append((lane, ways[0]))
            if world.place_of(lane.tile) == end and not world.cached(Network).span_of(lane):
                yield from stage
                return
            lane = lane.after(ways[0])
        yield from stage[:-1]
        origin, found[0, 0] = world.place_of(stage[-1][0].tile), 0


@kept_until(Edit.ROADS)
def _empty_street_map(world: World) -> StreetMap:
    streets = world.cached(street_map)
    return streets._replace(delay=np.zeros_like(streets.delay))


@kept_until(Edit.ROADS)
def _first_rows(_: World) -> dict[int, int]:
    return {}


def _lane_of(world: World, approach: int) -> Lane:
    x, y, *_ = world.cached(street_map).tiles.item(approach >> 2)
    return Lane(x, y, world.tiles.surface((x, y))[approach & 3], approach & 3)


def _ways(world: World, lane: Lane) -> list[Shape]:
    network, streets = world.cached(Network), world.cached(street_map)
    ways = network.ways_on(lane)
    if network.span_of(lane):
        return ways
    onward = streets.onward[streets.number[lane.x + MARGIN, lane.y + MARGIN]]
    return [way for way in ways if onward[way.exit]]


def _link(world: World, row: int, exit: int) -> bool:
    """Note the segment that follows a row and leaves by this edge, if the map has one."""
    lane, shape = lane_and_shape(world, row)
    lane = lane.after(shape)
    for way in world.cached(Network).ways_on(lane):
        if way.exit == exit:
            onward = world.cached(SegmentIndex).row_of(lane, way)
            world.segments.onward[row, exit] = onward
            return True
    return False
