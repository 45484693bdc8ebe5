"""Fares. A journey pays one, however many rides it has, and its rides share it by distance.

The usual fare is a flat part, and a part for the straight distance from the first stop to the
last. So neither a detour nor a forced change earns more. Each company charges its own *level*, a
percentage, on its share of that.
"""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.prices import BASE_FARE, FARE_PER_TILE, USUAL_FARE_PERCENT
from ttdlike.world.state.people import MOST_RIDES
from ttdlike.world.world import World

# How long a dollar feels to someone who compares a journey with driving.
_MILLIS_PER_DOLLAR = 1_000
# A ride feels this much longer, for each tile and each percent above the usual fare.
_MILLIS_PER_TILE_AND_PERCENT = 40
# Walking all the way feels this much longer, for each percent by which fares are below the usual.
_BARGAIN_MILLIS_PER_PERCENT = 1_200


def fare_for(world: World, legs: Ints) -> Ints:
    """The usual fare of each journey, given as a row of `citizens.legs`."""
    last = legs[np.arange(len(legs)), np.maximum(np.count_nonzero(legs, 1) - 1, 0)]
    return fare_between(world, legs[:, 0], last)


def fare_between(world: World, first: Ints, last: Ints) -> Ints:
    fares: Ints = BASE_FARE + _tiles_between(world, first, last) * FARE_PER_TILE
    return fares


def shares_of_fare(world: World, legs: Ints) -> Ints:
    """The usual fare of each journey, shared out as [journey, ride]."""
    tiles = _tiles_between(world, legs[:, ::2], legs[:, 1::2]).cumsum(1, dtype=np.int64)
    so_far = fare_for(world, legs)[:, None] * tiles // np.maximum(tiles[:, -1:], 1)
    shares: Ints = np.diff(so_far, prepend=0)
    return shares


def felt_millis(fares: Ints) -> Ints:
    return fares * _MILLIS_PER_DOLLAR


def felt_with_fare(
    world: World, millis: Ints, board: Ints, alight: Ints, level: Ints | int
) -> Ints:
    """How long rides feel at a fare level: longer above the usual one, and shorter below it."""
    tiles = _tiles_between(world, board, alight).astype(np.int64)
    felt: Ints = millis + tiles * (level - USUAL_FARE_PERCENT) * _MILLIS_PER_TILE_AND_PERCENT
    return np.maximum(felt, 0)


def bargain_millis(levels: Ints, vehicles: Ints) -> int:
    """Where fares are low, people hop on for a few stops. The arguments are by line."""
    discount = ((USUAL_FARE_PERCENT - levels).clip(0) * vehicles).sum()
    return int(discount * _BARGAIN_MILLIS_PER_PERCENT // max(vehicles.sum(), 1))


def pay_for_ride(world: World, ids: Ints, stop: int, company: int) -> int:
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
    return int(due.sum() * world.companies.fare_percent[company] // 100)


def _tiles_between(world: World, one: Ints, other: Ints) -> Ints:
    stops = world.stops
    across, down = stops.x[one] - stops.x[other], stops.y[one] - stops.y[other]
    tiles: Ints = (np.sqrt(across * across + down * down) + 0.5).astype(np.int32)
    return tiles
