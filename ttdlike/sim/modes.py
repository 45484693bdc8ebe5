"""The rolls by which a citizen chooses how to travel."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.travel import CHANCES, Age, Mode
from ttdlike.world.chance import roll

_TABLE = np.array([CHANCES[age] for age in Age])


def roll_modes(ages: Ints, cycling_encouraged: Bools, *keys: int | Ints) -> Ints:
    """A `Mode` for each trip: car, then taxi, then bicycle, stopping at the first success."""
    car, taxi, bike, bike_if_encouraged, electric = _TABLE[ages - min(Age)].T
    by_car = roll(100, "car", *keys) < car
    return np.select(
        [
            by_car & (roll(100, "electric", *keys) < electric),
            by_car,
            roll(100, "taxi", *keys) < taxi,
            roll(100, "bike", *keys) < np.where(cycling_encouraged, bike_if_encouraged, bike),
        ],
        [Mode.ELECTRIC, Mode.CAR, Mode.TAXI, Mode.BIKE],
        Mode.NONE,
    )
