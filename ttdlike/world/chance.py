"""Chance without a generator: a roll is a hash of the seed and of what it decides.

So there is no random state to save, and no roll depends on how many came before it.
"""

import zlib

import numpy as np

from ttdlike.arrays import Ints


def roll(sides: int | Ints, topic: str, *keys: int | Ints) -> Ints:
    """Numbers in [0, sides), one for each element of the broadcast `keys`."""
    state = np.array([zlib.crc32(topic.encode())], np.uint64)
    for key in keys:
        # The SplitMix64 finaliser.
        state = state + np.asarray(key).astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        state = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        state = (state ^ state >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
        state ^= state >> np.uint64(31)
    rolls: Ints = (state >> np.uint64(1)).astype(np.int64) % sides
    return rolls


def roll_one(sides: int, topic: str, *keys: int) -> int:
    return int(roll(sides, topic, *keys)[0])


def weighted(weights: Ints, topic: str, *keys: int | Ints) -> Ints:
    """Positions in `weights`, each drawn with a chance in proportion to its weight."""
    totals = np.cumsum(weights)
    return np.searchsorted(totals, roll(int(totals[-1]), topic, *keys), side="right")
