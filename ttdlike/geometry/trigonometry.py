"""Sines and arctangents that give the same bits on every machine.

Those of numpy and the C library do not, and the lengths of the lanes are part of the game's state.
These sum Taylor's and Euler's series with plain arithmetic.
"""

import numpy as np

from ttdlike.arrays import Floats


def cosine_and_sine(angles: Floats) -> tuple[Floats, Floats]:
    """For angles of up to one turn either way."""
    squares, cosine, sine = angles * angles, np.ones_like(angles), np.ones_like(angles)
    for power in range(40, 0, -2):
        cosine = 1 - cosine * squares / (power * (power - 1))
        sine = 1 - sine * squares / (power * (power + 1))
    return cosine, sine * angles


def arctangent(slope: float) -> float:
    """For slopes from -2 to 2."""
    scale, total = 1 + slope * slope, 1.0
    for even in range(320, 0, -2):
        total = 1 + total * even / (even + 1) * slope * slope / scale
    return total * slope / scale
