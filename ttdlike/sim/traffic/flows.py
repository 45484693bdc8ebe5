"""A sandbox's flows: cars that nobody lives in, sent at random intervals from place to place."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.sim.roads import wayfinding
from ttdlike.sim.traffic import cars
from ttdlike.world.chance import roll
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

_AT_THE_KERB = 2  # one for each lane; the rest wait out of sight
_CHANCES_A_SECOND = 5


def send_cars(world: World) -> None:
    """Call this once a second."""
    flows, vehicles, seed = world.flows, world.vehicles, world.setup.seed
    ids = np.arange(len(flows))
    chances = ids[:, None] * _CHANCES_A_SECOND + np.arange(_CHANCES_A_SECOND)
    rolls = roll(3600 * _CHANCES_A_SECOND, "flow", seed, world.second, chances)
    flows.waiting += (rolls < flows.per_hour[:, None]).sum(1, np.int32)
    at_kerb = np.bincount(vehicles.flow[vehicles.path[:, REAR] == 0], minlength=len(flows))
    if not len(due := ids.repeat(np.minimum(flows.waiting, _AT_THE_KERB - at_kerb).clip(0))):
        return
    seeds = roll(1 << 16, "flow car", seed, world.second, np.arange(len(due)))
    found = wayfinding.routes(world, flows.start[due], wayfinding.trips_to(flows.goal[due], seeds))
    # While the way is cut, cars stay at home.
    np.subtract.at(flows.waiting, due, 1)
    going = np.flatnonzero(found.start)
    ids = cars.put_at_kerb(world, found.only(going), cars.models_for(world, "car", seeds[going]))
    vehicles.flow[ids] = due[going]


def finish(world: World, ids: Ints) -> None:
    """These cars have reached the ends of their paths, which are their goals unless cut off."""
    flows, vehicles, segments = world.flows, world.vehicles, world.segments
    flow, path = vehicles.flow[ids], vehicles.path[ids]
    last = path[np.arange(len(ids)), np.count_nonzero(path, axis=1) - 1]
    ends = segments.x[last] * world.size + segments.y[last]
    there = ends == wayfinding.doorsteps(world, flows.goal[flow])
    np.add.at(flows.arrived, flow[there], 1)
    np.add.at(flows.millis, flow[there], (world.millis - vehicles.left_at[ids[there]]).clip(0))
    cars.take_off(world, ids)
