"""Chooses buildings for citizens, with a chance that grows with their room and their appeal."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.buildings import Purpose
from ttdlike.content.travel import Age
from ttdlike.world.chance import roll
from ttdlike.world.lookup import building_types, places_apart, type_numbers
from ttdlike.world.state.tiles import building_kind
from ttdlike.world.world import World

OCCUPATIONS = {
    Purpose.SCHOOL: (Age.CHILD,),
    Purpose.COLLEGE: (Age.TEEN,),
    Purpose.WORK: (Age.YOUNG, Age.ADULT),
}

_ROUNDS = 8
_NEIGHBOUR_TILES = 90
_OUT_OF_TOWN_PERCENT = 8
# Everyone takes the nearest of a few draws, and of one more for each so many tiles of town radius.
_DRAWS = {
    Purpose.HOME: 1,
    Purpose.WORK: 1,
    Purpose.SCHOOL: 2,
    Purpose.COLLEGE: 1,
    Purpose.ERRAND: 1,
}
_RADIUS_PER_DRAW, _MOST_DRAWS = 24, 6


class Destinations:
    """Arrays here are by building."""

    def __init__(self, world: World) -> None:
        self._world = world
        buildings, towns = world.buildings, world.towns
        standing = buildings.town != 0
        details, types = world.tiles.detail.ravel()[buildings.place], world.cached(building_types)
        self.kind = building_kind(details) * standing
        self.type = type_numbers(details, buildings.design) * standing
        self.room = {
            purpose: np.array([each.room.get(purpose, 0) for each in types])[self.type] * standing
            for purpose in Purpose
        }
        self._by_town = np.argsort(buildings.town, kind="stable")
        self._first = np.searchsorted(buildings.town[self._by_town], np.arange(len(towns) + 1))
        apart = abs(towns.x[:, None] - towns.x) + abs(towns.y[:, None] - towns.y)
        apart[:, 0] = world.size * 2 + _NEIGHBOUR_TILES
        np.fill_diagonal(apart, _NEIGHBOUR_TILES)
        self.neighbour = apart.argmin(1)  # for each town; itself if none is near

    def draw(self, purpose: Purpose, room: Ints, towns: Ints, ids: Ints, attempt: int = 0) -> Ints:
        """Draw a building for each citizen, in the given town and near home; 0 if none has room."""
        world = self._world
        weights = np.maximum(room, 0) * world.buildings.appeal
        totals = np.append(0, np.cumsum(weights[self._by_town]))
        low, high = totals[self._first[towns], None], totals[self._first[towns + 1], None]
        keys = world.setup.seed, world.second, attempt, ids[:, None], np.arange(_MOST_DRAWS)
        lots = low + roll(np.maximum(high - low, 1), purpose.name, *keys)
        drawn = self._by_town[np.searchsorted(totals[:-1], lots, side="right") - 1] * (high > low)
        if purpose == Purpose.HOME:
            homes: Ints = drawn[:, 0]
            return homes
        places = world.buildings.place
        apart = places_apart(world, places[drawn], places[world.citizens.home[ids], None])
        draws = _DRAWS[purpose] + world.towns.radius[towns, None] // _RADIUS_PER_DRAW
        nearest = np.where(np.arange(_MOST_DRAWS) < draws, apart, 2 * world.size).argmin(1)
        chosen: Ints = drawn[np.arange(len(ids)), nearest]
        return chosen

    def towns_to_try(self, ids: Ints) -> Ints:
        """The town in which each citizen looks for work, which is mostly their own."""
        world, own = self._world, self._world.citizens.town[ids]
        away = roll(100, "out of town", world.setup.seed, world.second, ids) < _OUT_OF_TOWN_PERCENT
        return np.where(away, self.neighbour[own], own)


def errands_for(world: World, ids: Ints) -> Ints:
    destinations = world.cached(Destinations)
    return destinations.draw(
        Purpose.ERRAND, destinations.room[Purpose.ERRAND], destinations.towns_to_try(ids), ids
    )


def occupied_as(world: World, purpose: Purpose) -> Bools:
    """The citizens who are of an age for this kind of work or school."""
    found: Bools = np.any([world.citizens.age == age.value for age in OCCUPATIONS[purpose]], 0)
    return found


def occupants(world: World, purpose: Purpose) -> Ints:
    citizens = world.citizens
    users = citizens.home if purpose == Purpose.HOME else citizens.work[occupied_as(world, purpose)]
    return np.bincount(users, minlength=len(world.buildings))


def vacancies(world: World, purpose: Purpose) -> Ints:
    free: Ints = world.cached(Destinations).room[purpose] - occupants(world, purpose)
    return free


def allot(
    world: World,
    purpose: Purpose,
    towns: Ints,
    ids: Ints,
    sizes: Ints | int = 1,
    among: Ints | None = None,
) -> Ints:
    """Find a building with room for each party, or 0. A party whose draw is full draws again."""
    destinations, free = world.cached(Destinations), vacancies(world, purpose)
    if among is not None:
        free *= np.isin(np.arange(len(free)), among)
    chosen, sizes = np.zeros(len(ids), int), np.broadcast_to(sizes, len(ids))
    for attempt in range(_ROUNDS):
        if not len(seeking := np.flatnonzero(chosen == 0)):
            break
        drawn = destinations.draw(purpose, free, towns[seeking], ids[seeking], attempt)
        order = np.argsort(drawn, kind="stable")
        seeking, drawn = seeking[order], drawn[order]
        before = np.append(0, np.cumsum(sizes[seeking]))
        fits = before[1:] - before[np.searchsorted(drawn, drawn)] <= free[drawn]
        chosen[seeking[fits]] = drawn[fits]
        np.subtract.at(free, drawn[fits], sizes[seeking[fits]])
    return chosen
