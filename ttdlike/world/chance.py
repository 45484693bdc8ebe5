"""Chance without a generator: a roll is a hash of the seed and of what it decides.

So there is no random state to save, and no roll depends on how many came before it.
"""

import zlib
from collections.abc import Iterable
from functools import reduce
from itertools import takewhile

import numpy as np

from ttdlike.arrays import Ints

_ALL_BITS = 2**64 - 1
# These are the constants of SplitMix64.
_INCREMENT, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
# numpy takes longer to convert a plain integer than to work through a few hundred elements.
_IN_ARRAYS = tuple(np.array(each, np.uint64) for each in (_INCREMENT, _FIRST, _SECOND, 30, 27, 31))


def roll(sides: int | Ints, topic: str, *keys: int | Ints) -> Ints:
    """Numbers in [0, sides), one for each element of the broadcast `keys`."""
    # Plain integers are far quicker than arrays of one element.
    plain = list(takewhile(lambda key: isinstance(key, int), keys))
    state = np.array([_hash(topic, map(int, plain))], np.uint64)
    for key in keys[len(plain) :]:
        state = _mix_in_place(state + np.asarray(key).astype(np.uint64))
    rolls: Ints = (state >> 1).view(np.int64) % sides
    return rolls


def roll_one(sides: int, topic: str, *keys: int) -> int:
    return (_hash(topic, map(int, keys)) >> 1) % sides


def _hash(topic: str, keys: Iterable[int]) -> int:
    return reduce(lambda state, key: _mixed(state + key), keys, zlib.crc32(topic.encode()))


def _mixed(state: int) -> int:
    state = state + _INCREMENT & _ALL_BITS
    state = (state ^ state >> 30) * _FIRST & _ALL_BITS
    state = (state ^ state >> 27) * _SECOND & _ALL_BITS
    return state ^ state >> 31


def _mix_in_place(state: Ints) -> Ints:
    increment, first, second, first_shift, second_shift, last_shift = _IN_ARRAYS
    state += increment
    state ^= state >> first_shift
    state *= first
    state ^= state >> second_shift
    state *= second
    state ^= state >> last_shift
    return state


def weighted(weights: Ints, topic: str, *keys: int | Ints) -> Ints:
    """Positions in `weights`, each drawn with a chance in proportion to its weight."""
    totals = np.cumsum(weights)
    return np.searchsorted(totals, roll(int(totals[-1]), topic, *keys), side="right")
