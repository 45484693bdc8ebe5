"""How hard vehicles accelerate and brake, in whole millimetres and seconds."""

import math

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.models import LIFE, NUISANCE, Model
from ttdlike.content.road_types import RoadFlag, RoadTypes
from ttdlike.geometry.lanes import RADIUS_MM, SHAPES, Shape
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.world import World

BRAKING = 2_500
GAP = 2_000  # between standing vehicles
_COMFORTABLE_ACCELERATION = 1_600
_CORNERING = 3_500
_KERB_SPEED = 7_000
_LANE_CHANGE_SPEED = 14_000
_NO_LIMIT = 100_000
# Even a full bus on a dirt hill keeps moving, so that a slope is never a dead end.
_CRAWL = 1_500
_PASSENGER_KG = 70
_ADHESION = 2_400
_ROLLING_DRAG = 100
# A slope is drawn at one in five so that it shows, but is driven as about one in eight.
_SLOPE_DRAG = 1_200
# The levels climbed on each shape. A loop on a slope climbs as much as it falls.
CLIMB = np.array([0 if shape.is_loop else shape.rise for shape in SHAPES], np.int32)


def kmh_to_speed(kmh: float) -> int:
    return int(kmh * 10_000 // 36)


def braking_distance(speed: Ints) -> Ints:
    return speed.astype(np.int64) ** 2 // (2 * BRAKING)


def speed_to_stop_within(distance: Ints) -> Ints:
    # IEEE square roots are exact to the last bit, so this is the same on every machine.
    speed: Ints = np.sqrt(distance * (2.0 * BRAKING)).astype(np.int32)
    return speed


def braking_allowed_on(shape: Shape, limit_kmh: float) -> int:
    """The speed allowed on a segment, as the distance needed to stop from it."""
    speed = min(kmh_to_speed(limit_kmh) or _NO_LIMIT, _NO_LIMIT)
    if shape.halt:
        speed = min(speed, _KERB_SPEED)
    if shape.side_in != shape.side_out:
        speed = min(speed, _LANE_CHANGE_SPEED)
    if not shape.is_straight:
        speed = min(speed, math.isqrt(_CORNERING * int(RADIUS_MM[shape.number])))
    return max(1, speed * speed // (2 * BRAKING))


def draws_current(types: RoadTypes, model: Model) -> bool:
    under_wire = types.named(model.road_type).has(RoadFlag.CATENARY)
    return model.poles is not None or (model.kind == "tram" and under_wire)


@kept_until(Edit.ROADS)
class Specs:
    """The models' figures as arrays, indexed by model."""

    def __init__(self, world: World) -> None:
        models = world.models
        self.length = np.array([model.length_mm for model in models], np.int32)
        self.sections = np.zeros((len(models), max(len(m.bodies) for m in models)), np.int32)
        for row, model in zip(self.sections, models, strict=True):
            row[: len(model.bodies)] = [length for _, length in model.bodies]
        self.top_speed = np.array([kmh_to_speed(model.speed_kmh) for model in models], np.int32)
        self.monthly_cost = np.array([model.monthly_cost for model in models], np.int64)
        self.life = np.array([12 * LIFE.get(model.kind, 1) for model in models])  # months
        self.price = np.array([model.price for model in models], np.int64)
        self.nuisance = np.array([NUISANCE[model.kind] for model in models], np.int32)
        self._power = np.array([model.power_kw * 10**9 for model in models], np.int64)
        self.mass = np.array([model.mass_kg for model in models], np.int64)
        self.capacity = np.array([model.capacity for model in models])
        self.has_poles = np.array([model.poles is not None for model in models])
        self.battery_wh = np.array([model.battery_kwh * 1000 for model in models])
        self.electric = np.array([draws_current(world.road_types, model) for model in models])

    def work_done(self, model: Ints, before: Ints, speed: Ints, load: Ints, rise: Ints) -> Ints:
        """Joules at the wheels, in a second that began at one speed and ended at another."""
        force = (self.mass[model] + load * _PASSENGER_KG) * (
            speed - before + _ROLLING_DRAG + rise * _SLOPE_DRAG
        )
        most = self._power[model] // 10**6
        joules: Ints = (force * (before + speed) // 2_000_000).clip(-most, most)
        return joules

    def flat_out(self, model: Ints, speed: Ints, load: Ints, rise: Ints, grip: Ints) -> Ints:
        """The speed after one step at full power, with nothing in the way."""
        mass = self.mass.take(model) + load * _PASSENGER_KG
        # IEEE division gives the same result on every machine, and is far quicker than `//`.
        pull = np.minimum(self._power.take(model) / (mass * np.maximum(speed, 1)), _ADHESION)
        net = (pull.astype(np.int32) * grip >> 7) - _ROLLING_DRAG - rise * _SLOPE_DRAG
        least = (speed < _CRAWL) * np.int32(_COMFORTABLE_ACCELERATION // 4 + BRAKING) - BRAKING
        acceleration = np.minimum(np.maximum(net, least), _COMFORTABLE_ACCELERATION)
        faster: Ints = np.minimum(
            speed + acceleration // STEPS_PER_SECOND, self.top_speed.take(model)
        )
        return faster
