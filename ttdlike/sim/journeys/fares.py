"""Fares. A journey pays one, however many rides it has, and its rides share it by distance.

The fare is a flat part, and a part for the straight distance from the first stop to the last. So
neither a detour nor a forced change earns more.
"""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.prices import BASE_FARE, FARE_PER_TILE
from ttdlike.world.state.people import MOST_RIDES
from ttdlike.world.world import World

# How long a dollar feels to someone who compares a journey with driving.
_MILLIS_PER_DOLLAR = 1_000


def fare_for(world: World, legs: Ints) -> Ints:
    """The fare of each journey, given as a row of `citizens.legs`."""
    last = legs[np.arange(len(legs)), np.maximum(np.count_nonzero(legs, 1) - 1, 0)]
    fares: Ints = BASE_FARE + _tiles_between(world, legs[:, 0], last) * FARE_PER_TILE
    return fares


def felt_millis(fares: Ints) -> Ints:
    return fares * _MILLIS_PER_DOLLAR


def pay_for_ride(world: World, ids: Ints, stop: int) -> int:
    """Take the share of their fare that is due from passengers getting off, and return the sum.

    What is still unpaid is shared among this ride and those planned after it, so that a journey
    which was planned again on the way still pays one fare.
    """
    citizens = world.citizens
    legs, ride, each = citizens.legs[ids], citizens.rides_made[ids].astype(int), np.arange(len(ids))
    tiles = _tiles_between(world, legs[:, ::2], legs[:, 1::2])
    carried = _tiles_between(world, citizens.stop[ids], np.array(stop))
    to_come = (tiles * (np.arange(MOST_RIDES) >= ride[:, None])).sum(1)
    unpaid = np.maximum(fare_for(world, legs) - citizens.fare_paid[ids], 0)
    due = unpaid * np.minimum(carried, tiles[each, ride]) // np.maximum(to_come, 1)
    citizens.fare_paid[ids] += due
    return int(due.sum())


def _tiles_between(world: World, one: Ints, other: Ints) -> Ints:
    stops = world.stops
    across, down = stops.x[one] - stops.x[other], stops.y[one] - stops.y[other]
    tiles: Ints = (np.sqrt(across * across + down * down) + 0.5).astype(np.int32)
    return tiles
