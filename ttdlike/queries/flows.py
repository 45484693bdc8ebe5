"""How a sandbox's flows of cars have fared."""

from typing import NamedTuple

import numpy as np

from ttdlike.geometry.lanes import LENGTH_MM
from ttdlike.sim.roads import wayfinding
from ttdlike.sim.roads.network import Network
from ttdlike.sim.roads.physics import Specs, speed_allowed_on
from ttdlike.sim.traffic import cars
from ttdlike.sim.traffic.drivers.motion import DRIVES_OFF_FROM
from ttdlike.world.world import World

_STRIDE_MM = 250


class FlowFigures(NamedTuple):
    arrived: int
    mean_seconds: float | None
    mean_delay_seconds: float | None


def figures_of(world: World, flow: int) -> FlowFigures:
    if not (arrived := world.flows.arrived.item(flow)):
        return FlowFigures(0, None, None)
    mean, alone = world.flows.millis.item(flow) / arrived / 1000, seconds_alone(world, flow)
    return FlowFigures(arrived, mean, None if alone is None else max(mean - alone, 0))


def seconds_alone(world: World, flow: int) -> float | None:
    """A car's time with no traffic and no red lights. None if there is now no way."""
    start, goal = world.flows.start.item(flow), world.flows.goal.item(flow)
    if not (way := list(wayfinding.follow_empty_roads(world, start, goal))):
        return None
    specs, network = world.cached(Specs), world.cached(Network)
    model = cars.models_for(world, "car", np.zeros(1, int)).item()
    length = specs.length.item(model)
    ends = np.cumsum([LENGTH_MM[shape.number] for _, shape in way])
    kmh = (world.road_types[network.road(lane).type].speed_limit / 2 for lane, _ in way)
    limits = np.array([speed_allowed_on(s, each) for (_, s), each in zip(way, kmh, strict=True)])

    # The nose's positions. A limit holds for as long as any of the car is on its tile.
    first = (ends[0] + length) / 2
    nose = np.arange(first, max(ends[-1] - DRIVES_OFF_FROM, first + _STRIDE_MM), _STRIDE_MM)
    under = np.searchsorted(ends[:-1], [nose, nose - length])
    squared = np.minimum(limits[under].min(0), specs.top_speed[model]).astype(float) ** 2
    squared[0] = 0
    gain, loss = (2.0 * rate[model] * nose for rate in (specs.acceleration, specs.braking))
    squared = gain + np.minimum.accumulate(squared - gain)
    squared = np.minimum.accumulate((squared + loss)[::-1])[::-1] - loss
    speed = np.sqrt(squared.clip(0))
    return float((2 * _STRIDE_MM / (speed[1:] + speed[:-1])).sum())
