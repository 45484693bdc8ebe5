"""Where the cars of the trains are in 3D at this instant."""

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.geometry import lanes
from ttdlike.geometry.railways import CAR_MM, CARS, REVERSED, track_length
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.world import World

_BOGIE_MM = 4_500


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
    one, other = lanes.point_on(shape, fraction), lanes.point_on(REVERSED[shape], 1 - fraction)
    points = np.concatenate([(one + other)[..., :2] / 2, one[..., 2:]], -1)
    points += np.stack([track.x[row] * TILE, track.y[row] * TILE, track.level[row] * LEVEL], -1)
    chord = points[:, 1] - points[:, 0]
    return points.mean(1), chord / np.linalg.norm(chord, axis=1, keepdims=True)
