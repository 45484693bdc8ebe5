"""Chance without a generator: a roll is a hash of the seed and of what it decides.

So there is no random state to save, and no roll depends on how many came before it.
"""

import zlib
from collections.abc import Iterable
from functools import reduce
from itertools import takewhile
from typing import TypeVar

import numpy as np

from ttdlike.arrays import Ints

_ALL_BITS = 2**64 - 1
# These are the constants of SplitMix64.
_INCREMENT, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB

State = TypeVar("State", int, Ints)


def roll(sides: int | Ints, topic: str, *keys: int | Ints) -> Ints:
    """Numbers in [0, sides), one for each element of the broadcast `keys`."""
    # Plain integers are far quicker than arrays of one element.
    plain = list(takewhile(lambda key: isinstance(key, int), keys))
    state = np.array([_hash(topic, map(int, plain))], np.uint64)
    for key in keys[len(plain) :]:
        state = _mixed(state + np.asarray(key).astype(np.uint64))
    rolls: Ints = (state >> 1).view(np.int64) % sides
    return rolls


def roll_one(sides: int, topic: str, *keys: int) -> int:
    return (_hash(topic, map(int, keys)) >> 1) % sides


def _hash(topic: str, keys: Iterable[int]) -> int:
    return reduce(lambda state, key: _mixed(state + key), keys, zlib.crc32(topic.encode()))


def _mixed(state: State) -> State:
    state = state + _INCREMENT & _ALL_BITS
    state = (state ^ state >> 30) * _FIRST & _ALL_BITS
    state = (state ^ state >> 27) * _SECOND & _ALL_BITS
    mixed: State = state ^ state >> 31
    return mixed


def weighted(weights: Ints, topic: str, *keys: int | Ints) -> Ints:
    """Positions in `weights`, each drawn with a chance in proportion to its weight."""
    totals = np.cumsum(weights)
    return np.searchsorted(totals, roll(int(totals[-1]), topic, *keys), side="right")
