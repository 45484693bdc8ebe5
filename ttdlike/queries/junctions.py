"""How each arm of a junction is faring: its queue, its delay and its lamp."""

from typing import NamedTuple

import numpy as np

from ttdlike.geometry.edges import EDGES_OF, Tile, neighbour, opposite
from ttdlike.geometry.lanes import SHAPES
from ttdlike.queries.signals import Aspect, aspects
from ttdlike.queries.streets import Site, follow, nodes_at, streets_meet
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

_CRAWLING = 2_000  # mm/s


class Arm(NamedTuple):
    is_way_in: bool
    queue: int  # vehicles that are standing or crawling, other than at a stop
    delay_seconds: float  # lately, for each vehicle, since the junction before
    per_hour: int
    aspect: Aspect | None  # None without signals


def arms_of(world: World, junction: Tile) -> dict[int, Arm]:
    """The arms, by the edge at which each joins."""
    return {
        edge: _arm(world, junction, edge) for edge in EDGES_OF[world.tiles.road_at(junction).pieces]
    }


def _arm(world: World, junction: Tile, edge: int) -> Arm:
    if world.tiles.no_exit.item(neighbour(junction, edge)) >> opposite(edge) & 1:
        return Arm(False, 0, 0.0, 0, None)
    # Walking upstream, the edge that leads on is the one by which the traffic came in.
    upstream = follow(world, here := Site(junction), edge)
    entries = {here: edge} | {site: way for site, way in upstream if not streets_meet(world, site)}
    sites, nodes = nodes_at(world, set(entries)), world.nodes
    ways_in = {(node, entries[site]) for node, site in sites.items()}
    delay = sum(nodes.delay.item(way) for way in ways_in) / 1000
    flow = sum(nodes.flow.item(node, edge) for node, site in sites.items() if site == here)
    return Arm(True, _queue(world, ways_in), delay, flow, _aspect(world, junction, edge))


def _queue(world: World, ways_in: set[tuple[int, int]]) -> int:
    vehicles, segments, ids = world.vehicles, world.segments, world.vehicles.on_road()
    rows = vehicles.path[ids[(vehicles.speed[ids] < _CRAWLING) & (vehicles.dwell[ids] == 0)], REAR]
    rows = rows[np.isin(segments.node[rows], [node for node, _ in ways_in])]
    queuing = zip(segments.node[rows].tolist(), segments.shape[rows].tolist(), strict=True)
    return sum((node, SHAPES[shape].entry) in ways_in for node, shape in queuing)


def _aspect(world: World, junction: Tile, edge: int) -> Aspect | None:
    if not world.tiles.regulation_at(junction).has_signals:
        return None
    x, y, entry = np.array([[*junction, edge]]).T
    return Aspect(aspects(world, x, y, entry).item())
