"""Trains. Each railway has one, which shuttles between its ends."""

import numpy as np

from ttdlike.sim.traffic.level_crossings import Crossings, blocked_crossings, to_crossings
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.world import World

_TOP_SPEED, _ACCELERATION = 16_000, 800
_DWELL_STEPS = 40 * STEPS_PER_SECOND


def run(world: World) -> None:
    trains = world.trains
    if len(trains) == 1:
        return
    room = to_end = np.where(
        trains.backwards, trains.along - trains.first, trains.last - trains.along
    )
    crossings = world.cached(Crossings)
    if crossings.nodes and (blocked := blocked_crossings(world)).any():
        room = to_end.copy()
        np.minimum.at(room, crossings.train[blocked], to_crossings(world)[blocked])
    braked = np.sqrt(room * (2.0 * _ACCELERATION)).astype(np.int64)
    speed = np.minimum(trains.speed + _ACCELERATION // STEPS_PER_SECOND, _TOP_SPEED)
    speed = np.minimum(np.minimum(speed, braked), room * STEPS_PER_SECOND) * (trains.dwell == 0)

    turning = (to_end == 0) & (trains.last > 0)
    trains.speed[:] = speed
    trains.along[:] += speed // STEPS_PER_SECOND * np.where(trains.backwards, -1, 1)
    trains.dwell[:] = np.where(turning, _DWELL_STEPS, np.maximum(trains.dwell - 1, 0))
    trains.backwards[:] ^= turning
