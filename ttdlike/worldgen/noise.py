"""Smooth random fields, in integers so that every machine makes the same map."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.world.chance import roll

ONE = 1024


def smooth_noise(size: int, wavelength: int, topic: str, seed: int) -> Ints:
    """A square of values in [0, ONE) that drift over about `wavelength` cells."""
    knots = np.arange(size // wavelength + 2)
    field = roll(ONE, topic, seed, wavelength, knots[:, None], knots).astype(np.int32)
    before, offset = np.divmod(np.arange(size), wavelength)
    blend = (offset**2 * (3 * wavelength - 2 * offset) * 256 // wavelength**3).astype(np.int32)
    # `field[:, before]` would lie the other way in memory, which slows everything made from it.
    field = field.take(before, 1) + (np.diff(field, axis=1).take(before, 1) * blend >> 8)
    noise: Ints = np.diff(field, axis=0)[before]
    noise *= blend[:, None]
    noise >>= 8
    noise += field[before]
    return noise


def layered_noise(size: int, layers: dict[int, int], topic: str, seed: int) -> Ints:
    """The weighted mean of noise at several wavelengths: {wavelength: weight}."""
    total = np.zeros((size, size), np.int32)
    for wavelength, weight in layers.items():
        total += smooth_noise(size, wavelength, topic, seed) * weight
    return total // sum(layers.values())


def share_below(field: Ints, percent: int) -> int:
    """The value that about `percent` of a field lies below."""
    step = len(field) // 256 + 1
    sample = np.sort(field[::step, ::step], axis=None)
    return int(sample[(len(sample) - 1) * percent // 100])
