"""How hard vehicles accelerate and brake, in whole millimetres and seconds."""

import math

import numpy as np

from ttdlike.content.models import LIFE, NUISANCE, Model
from ttdlike.content.road_types import RoadTypes
from ttdlike.geometry.lanes import RADIUS_MM, SHAPES, Shape
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.traffic import FASTEST
from ttdlike.world.world import World

GAP = 2_000  # between standing vehicles
PASSENGER_KG = 70
ROLLING_DRAG = 100
# A slope is drawn at one in five so that it shows, but is driven as about one in eight.
SLOPE_DRAG = 1_200
# Acceleration and braking. A vehicle with standing passengers or a load is driven more gently.
_AS_A_CAR, _AS_A_BUS = (2_400, 4_000), (1_600, 2_500)
_CORNERING = 3_500
_KERB_SPEED = 7_000
# The levels climbed on each shape. A loop on a slope climbs as much as it falls.
CLIMB = np.array([0 if shape.is_loop else shape.rise for shape in SHAPES], np.int32)


def kmh_to_speed(kmh: float) -> int:
    return int(kmh * 10_000 // 36)


def speed_allowed_on(shape: Shape, limit_kmh: float) -> int:
    speed = min(kmh_to_speed(limit_kmh) or FASTEST, FASTEST)
    if shape.halt:
        speed = min(speed, _KERB_SPEED)
    if not shape.is_straight:
        speed = min(speed, math.isqrt(_CORNERING * int(RADIUS_MM[shape.number])))
    return speed


def draws_current(types: RoadTypes, model: Model) -> bool:
    under_wire = types.named(model.road_type).is_wired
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
        self.power = np.array([model.power_kw * 10**9 for model in models], np.int64)
        self.is_car = np.array([model.kind not in LIFE for model in models])
        self.acceleration, self.braking = np.where(self.is_car[:, None], _AS_A_CAR, _AS_A_BUS).T
        self.mass = np.array([model.mass_kg for model in models], np.int64)
        self.capacity = np.array([model.capacity for model in models])
        self.has_poles = np.array([model.poles is not None for model in models])
        self.battery_wh = np.array([model.battery_kwh * 1000 for model in models])
        self.electric = np.array([draws_current(world.road_types, model) for model in models])
