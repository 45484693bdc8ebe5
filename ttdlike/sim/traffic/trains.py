"""Trains, and the level crossings that they close.

Each railway has one train, which shuttles between its ends. All the railways are laid end to end
on one axis of millimetres, so a train is an interval on it and a crossing another.
"""

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.geometry import lanes
from ttdlike.geometry.lanes import SHAPES
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.sim.roads.segments import SegmentIndex
from ttdlike.sim.traffic.lookahead import slots_from
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.transport import REAR
from ttdlike.world.world import World

CARS = ("locomotive", "coach", "coach")
CAR_MM = 13_500
TRAIN_MM = len(CARS) * CAR_MM

_TOP_SPEED, _ACCELERATION = 16_000, 800
_DWELL_STEPS = 40 * STEPS_PER_SECOND
# Enough to stop in, should a crossing not clear in time.
_WARNING_MM = 190_000
_CROSSING_MM = 20_000
_CLEAR_MM = 5_000
_BOGIE_MM = 4_500
_REVERSED = np.array([lanes.Shape(s.exit, s.entry, rise=-s.rise).number for s in SHAPES])


@kept_until(Edit.ROADS)
class Crossings:
    def __init__(self, world: World) -> None:
        track = world.track
        self.rows = np.flatnonzero(world.tiles.road[track.x[1:], track.y[1:]]) + 1
        self.train, self.start = track.train[self.rows], track.start[self.rows]
        places = np.stack([track.x, track.y, track.level], 1)[self.rows]
        self.places = [(x, y, level) for x, y, level in places.tolist()]


def closed_crossings(world: World) -> Bools:
    """For each of the `Crossings`, whether a train is on it or coming."""
    distance = _to_crossings(world)
    train = world.cached(Crossings).train
    leaving = world.trains.dwell[train] < 5 * STEPS_PER_SECOND
    reach = np.where(leaving, _WARNING_MM, 0)
    closed: Bools = (distance < reach) & (distance > -(TRAIN_MM + _CROSSING_MM + _CLEAR_MM))
    return closed


def closed_nodes(world: World) -> list[int]:
    """The junctions that no vehicle may claim just now."""
    places = world.cached(Crossings).places
    if not places:
        return []
    index = world.cached(SegmentIndex)
    return [index.node_number(places[each]) for each in np.flatnonzero(closed_crossings(world))]


def run(world: World) -> None:
    trains = world.trains
    if len(trains) == 1:
        return
    room = to_end = np.where(
        trains.backwards, trains.along - trains.first, trains.last - trains.along
    )
    crossings = world.cached(Crossings)
    if crossings.places and (blocked := _blocked_crossings(world)).any():
        room = to_end.copy()
        np.minimum.at(room, crossings.train[blocked], _to_crossings(world)[blocked])
    braked = np.sqrt(room * (2.0 * _ACCELERATION)).astype(np.int64)
    speed = np.minimum(trains.speed + _ACCELERATION // STEPS_PER_SECOND, _TOP_SPEED)
    speed = np.minimum(np.minimum(speed, braked), room * STEPS_PER_SECOND) * (trains.dwell == 0)

    turning = (to_end == 0) & (trains.last > 0)
    trains.speed[:] = speed
    trains.along[:] += speed // STEPS_PER_SECOND * np.where(trains.backwards, -1, 1)
    trains.dwell[:] = np.where(turning, _DWELL_STEPS, np.maximum(trains.dwell - 1, 0))
    trains.backwards[:] ^= turning


def car_poses(world: World) -> tuple[Floats, Floats]:
    """The position and heading of each of `CARS`, train after train."""
    trains, track = world.trains, world.track
    to_come = 1 - world.millis % STEP_MILLIS / STEP_MILLIS
    stride = trains.speed // STEPS_PER_SECOND * np.where(trains.backwards, -1, 1)
    middles = (trains.along - stride * to_come)[1:, None] + (np.arange(len(CARS)) + 0.5) * CAR_MM
    bogies = middles.reshape(-1, 1) + np.array([-_BOGIE_MM, _BOGIE_MM])
    row = np.searchsorted(track.start, bogies, side="right") - 1
    shape = track.shape[row]
    fraction = ((bogies - track.start[row]) / track_length(shape)).clip(0, 1)
    # The track runs midway between where a road's two lanes would.
    one, other = lanes.point_on(shape, fraction), lanes.point_on(_REVERSED[shape], 1 - fraction)
    points = np.concatenate([(one + other)[..., :2] / 2, one[..., 2:]], -1)
    points += np.stack([track.x[row] * TILE, track.y[row] * TILE, track.level[row] * LEVEL], -1)
    chord = points[:, 1] - points[:, 0]
    return points.mean(1), chord / np.linalg.norm(chord, axis=1, keepdims=True)


def track_length(shape: Ints) -> Ints:
    length: Ints = (lanes.LENGTH_MM[shape] + lanes.LENGTH_MM[_REVERSED[shape]]) // 2
    return length


def _to_crossings(world: World) -> Ints:
    """From its train's leading end to each crossing; negative once the train has entered it."""
    crossings = world.cached(Crossings)
    along = world.trains.along[crossings.train]
    ahead, behind = crossings.start - along - TRAIN_MM, along - crossings.start - _CROSSING_MM
    distance: Ints = np.where(world.trains.backwards[crossings.train], behind, ahead)
    return distance


def _blocked_crossings(world: World) -> Bools:
    """Those that a train is coming to while a road vehicle still holds them."""
    distance, vehicles = _to_crossings(world), world.vehicles
    coming: Bools = (distance >= 0) & (distance < _WARNING_MM)
    if not coming.any():
        return coming
    held = np.zeros(len(world.segments), bool)
    held[world.segments.node[vehicles.path[:, REAR:].T[~slots_from(vehicles.cleared)]]] = True
    index = world.cached(SegmentIndex)
    nodes = np.array([index.node_number(place) for place in world.cached(Crossings).places])
    blocked: Bools = coming & held[nodes] & (nodes != 0)
    return blocked
