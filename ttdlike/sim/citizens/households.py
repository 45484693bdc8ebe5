"""Citizens moving in, moving house, and finding work or a school."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.buildings import Purpose
from ttdlike.content.travel import HOUSEHOLDS
from ttdlike.sim.citizens.destinations import (
    OCCUPATIONS,
    Destinations,
    allot,
    occupied_as,
    vacancies,
)
from ttdlike.world.chance import roll, roll_one, weighted
from ttdlike.world.clock import day_of
from ttdlike.world.state.people import Activity
from ttdlike.world.world import World

_MOVERS_PER_THOUSAND = 2
_PERCENT_FILLED_AT_OPENING, _MOST_PERCENT_TRANSFERRED = 80, 25

_SIZES = np.array([len(members) for members in HOUSEHOLDS])
_MEMBERS = np.array([(*ages, *[0] * (max(_SIZES) - len(ages))) for ages in HOUSEHOLDS])
_SHARES = np.array(list(HOUSEHOLDS.values()))


def fill_homes(world: World, attempt: int = 0, among: Ints | None = None) -> None:
    """Bring households to every town with homes to spare. They soon set out, unless it is late.

    With `among`, they move into those buildings only.
    """
    citizens, seed, destinations = world.citizens, world.setup.seed, world.cached(Destinations)
    room = np.zeros(len(world.towns), np.int64)
    np.add.at(room, world.buildings.town, destinations.room[Purpose.HOME])
    wanted = room * world.setup.scale.percent_lived_in // 100
    wanted -= np.bincount(citizens.town, minlength=len(room))
    counts = np.maximum(wanted, 0) * _SHARES.sum() // (_SHARES * _SIZES).sum()
    towns = np.arange(len(room)).repeat(counts)
    numbers = len(citizens) + np.arange(len(towns))
    kinds = weighted(_SHARES, "household", seed, world.second, attempt, numbers)
    homes = allot(world, Purpose.HOME, towns, numbers, _SIZES[kinds], among)
    if not homes.any():
        return
    towns, kinds, homes = towns[homes != 0], kinds[homes != 0], homes[homes != 0]
    sizes, ages = _SIZES[kinds], _MEMBERS[kinds].ravel()
    ids = len(citizens) + np.arange(sizes.sum())
    place = world.buildings.place[homes].repeat(sizes)
    day = day_of(world)
    now = world.second % day.seconds
    first_outing = world.second + (day.seconds - now) * (now >= day.evening_rush)
    citizens.append(
        len(ids),
        age=ages[ages != 0],
        town=towns.repeat(sizes),
        household=(ids[0] + np.cumsum(sizes) - sizes).repeat(sizes),
        home=homes.repeat(sizes),
        activity=Activity.INDOORS,
        place=place,
        origin=place,
        goal=place,
        due=first_outing + roll(day.daytime, "departure", seed, world.second, ids),
    )
    find_work(world, ids)


def find_work(world: World, ids: Ints) -> None:
    """Find each citizen a job or a school. Anyone who finds nothing keeps what they have."""
    citizens, destinations = world.citizens, world.cached(Destinations)
    for purpose in OCCUPATIONS:
        seeking = ids[occupied_as(world, purpose)[ids]]
        own = citizens.town[seeking]
        first_choice = destinations.towns_to_try(seeking) if purpose == Purpose.WORK else own
        unplaced = np.ones(len(seeking), bool)
        for towns in (first_choice, own, destinations.neighbour[own]):
            if unplaced.any():
                found = allot(world, purpose, towns[unplaced], seeking[unplaced])
                citizens.set(seeking[unplaced][found != 0], work=found[found != 0], commute=0)
                unplaced[unplaced] = found == 0


def reshuffle(world: World, town: int) -> None:
    """A few households move, a few workers change jobs, and those without look again."""
    citizens = world.citizens
    is_local = citizens.town == town
    # A household has the number of its first member.
    moving = _restless(world, is_local, "move").take(citizens.household)
    _move_house(world, np.flatnonzero(moving))
    jobless = is_local & (citizens.work == 0)
    find_work(world, np.flatnonzero(moving | jobless | _restless(world, is_local, "change_job")))


def _restless(world: World, among: Bools, topic: str) -> Bools:
    """A few citizens, drawn by lot. A roll for each would take too long in a city."""
    ids, keys = np.flatnonzero(among), (world.setup.seed, world.second)
    count = (len(ids) * _MOVERS_PER_THOUSAND + roll_one(1000, topic, *keys)) // 1000
    drawn = np.zeros_like(among)
    drawn[ids[roll(max(len(ids), 1), topic, *keys, np.arange(count))]] = True
    return drawn


def transfer(world: World, town: int, purpose: Purpose, buildings: Ints) -> int:
    """Fill new works or a new school, first with those who have none. Returns how many came."""
    citizens, room = world.citizens, world.cached(Destinations).room[purpose][buildings]
    ids = np.flatnonzero(occupied_as(world, purpose) & (citizens.town == town))
    luck = roll(1 << 30, "transfer", world.setup.seed, world.second, ids)
    ids = ids[np.lexsort((luck, citizens.work[ids] != 0))]
    desks = buildings.repeat(room * _PERCENT_FILLED_AT_OPENING // 100)
    desks = desks[: len(ids) * _MOST_PERCENT_TRANSFERRED // 100]
    citizens.set(ids[: len(desks)], work=desks, commute=0)
    return len(desks)


def rehouse(world: World) -> None:
    """Find a new home or job for citizens whose own has been demolished."""
    citizens, gone = world.citizens, world.buildings.town == 0
    gone[0] = False
    _move_house(world, np.flatnonzero(gone[citizens.home]), must=True)
    jobless = np.flatnonzero(gone[citizens.work])
    citizens.work[jobless] = 0
    find_work(world, jobless)


def shortage(world: World, town: int, purpose: Purpose) -> int:
    """How many more jobs or desks a town needs than it has."""
    idle = occupied_as(world, purpose) & (world.citizens.work == 0) & (world.citizens.town == town)
    return int(idle.sum() - vacancies(world, purpose)[world.buildings.town == town].sum())


def _move_house(world: World, members: Ints, must: bool = False) -> None:
    citizens, destinations = world.citizens, world.cached(Destinations)
    heads, which, sizes = np.unique(
        citizens.household[members], return_inverse=True, return_counts=True
    )
    homes = allot(world, Purpose.HOME, citizens.town[heads], heads, sizes)
    if must:
        squeeze_in = destinations.draw(
            Purpose.HOME, destinations.room[Purpose.HOME], citizens.town[heads], heads
        )
        homes = np.where(homes, homes, squeeze_in)
    place_of = world.buildings.place
    indoors = citizens.activity[members] == Activity.INDOORS.value
    at_home = members[indoors & (citizens.place[members] == place_of[citizens.home[members]])]
    citizens.home[members] = np.where(homes, homes, citizens.home[heads])[which]
    citizens.place[at_home] = place_of[citizens.home[at_home]]
