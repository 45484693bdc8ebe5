"""Level crossings, which close to road traffic while a train is on them or coming."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.geometry.railways import TRAIN_MM
from ttdlike.sim.roads.segments import SegmentIndex
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.state.transport import PATH_SLOTS, REAR
from ttdlike.world.world import World

# A crossing closes this far ahead of a train, so the train can stop if it does not clear in time.
_WARNING_MM = 190_000
_CROSSING_MM = 20_000
_CLEAR_MM = 10_000  # more than a train's stride, since it is drawn up to a step late


@kept_until(Edit.ROADS)
class Crossings:
    def __init__(self, world: World) -> None:
        track = world.track
        self.rows = np.flatnonzero(world.tiles.road[track.x[1:], track.y[1:]]) + 1
        self.train, self.start = track.train[self.rows], track.start[self.rows]
        nodes = np.stack([track.x, track.y, track.level], 1)[self.rows]
        self.nodes = [(x, y, level) for x, y, level in nodes.tolist()]


def closed_crossings(world: World) -> Bools:
    """For each of the `Crossings`, whether a train is on it or coming."""
    distance = to_crossings(world)
    train = world.cached(Crossings).train
    leaving = world.trains.dwell[train] < 5 * STEPS_PER_SECOND
    reach = np.where(leaving, _WARNING_MM, 0)
    closed: Bools = (distance < reach) & (distance > -(TRAIN_MM + _CROSSING_MM + _CLEAR_MM))
    return closed


def closed_nodes(world: World) -> list[int]:
    """The junctions that no vehicle may claim just now."""
    nodes = world.cached(Crossings).nodes
    if not nodes:
        return []
    index = world.cached(SegmentIndex)
    return [index.node_number(nodes[each]) for each in np.flatnonzero(closed_crossings(world))]


def to_crossings(world: World) -> Ints:
    """The distance from each crossing's train to it; negative once the train has entered it."""
    crossings = world.cached(Crossings)
    along = world.trains.along[crossings.train]
    ahead, behind = crossings.start - along - TRAIN_MM, along - crossings.start - _CROSSING_MM
    distance: Ints = np.where(world.trains.backwards[crossings.train], behind, ahead)
    return distance


def blocked_crossings(world: World) -> Bools:
    """For each crossing, whether a train is coming while a road vehicle still holds a claim."""
    distance, vehicles = to_crossings(world), world.vehicles
    coming: Bools = (distance >= 0) & (distance < _WARNING_MM)
    if not coming.any():
        return coming
    held, holders = np.zeros(len(world.nodes), bool), np.flatnonzero(vehicles.cleared)
    claimed = np.arange(PATH_SLOTS - REAR) < vehicles.cleared[holders, None]
    held[world.segments.node[vehicles.path[holders, REAR:][claimed]]] = True
    index = world.cached(SegmentIndex)
    nodes = np.array([index.node_number(node) for node in world.cached(Crossings).nodes])
    blocked: Bools = coming & held[nodes] & (nodes != 0)
    return blocked
