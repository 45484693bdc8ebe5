"""What a company would carry and take at another fare level."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.sim.citizens import modes
from ttdlike.sim.economy.performance import last_day, performance_of
from ttdlike.sim.journeys import fares, thrift
from ttdlike.sim.journeys.door_to_door import Journeys
from ttdlike.sim.journeys.planner import Planner, planner_of
from ttdlike.sim.journeys.rides import WAITING_COUNTS
from ttdlike.world.lookup import places_apart
from ttdlike.world.world import World

# Journeys are planned for at most this many citizens, and this many at a time.
_SAMPLE, _BATCH = 2_000, 50
_DRIVING_MILLIS_PER_TILE = 2_500


class Takings(NamedTuple):
    """In a month like those of the last day; before the first has ended, in a thousand trips."""

    rides: float
    fares: float


def forecast_fares(world: World, company: int, *levels: int) -> Iterator[list[Takings] | None]:
    """Plans a sample of the citizens' latest trips again, at each of these fare levels.

    It yields None after each short piece of work, and last the answer. It must be dropped if
    roads or lines are edited meanwhile.
    """
    ids, starts, goals = _sample(world)
    day, timetable = performance_of(world, last_day(world)), planner_of(world).timetable
    scale = (day.trips / day.months if day.trips else 1_000) / max(len(ids), 1)
    answers = []
    for level in levels:
        everyone_s = world.companies.fare_percent.copy()
        everyone_s[company] = level
        planner, rides, usual_fares = Planner(world, timetable, everyone_s), 0.0, 0.0
        for first in range(0, len(ids), _BATCH):
            part = slice(first, first + _BATCH)
            trips = ids[part], starts[part], goals[part]
            found = planner.plan_for(*trips, modes.reach_on_foot(world, ids[part]))
            carried = _shares(world, planner, company, ids[part], found)
            carried *= _chance_of_riding(world, *trips, found)[:, None]
            rides += carried.sum()
            usual_fares += (carried * fares.shares_of_fare(world, found.legs)).sum()
            yield None
        answers.append(Takings(float(rides * scale), float(usual_fares * scale * level / 100)))
    yield answers


def _sample(world: World) -> tuple[Ints, Ints, Ints]:
    """Citizens, and the ends of their latest trips. One who has made none is taken to commute."""
    citizens, places = world.citizens, world.buildings.place
    has_travelled = citizens.origin != citizens.goal
    ids = np.flatnonzero(has_travelled | (citizens.work != 0))
    ids = ids[:: len(ids) // _SAMPLE + 1]
    starts = np.where(has_travelled[ids], citizens.origin[ids], places[citizens.home[ids]])
    return ids, starts, np.where(has_travelled[ids], citizens.goal[ids], places[citizens.work[ids]])


def _chance_of_riding(
    world: World, ids: Ints, starts: Ints, goals: Ints, found: Journeys
) -> Floats:
    car, taxi, bicycle = world.ages.chances[world.citizens.age[ids], :3].T / 100
    motorless = (1 - car) * (1 - taxi)
    chance: Floats = motorless * (1 - bicycle)
    if world.setup.responsive:
        rides = found.legs[:, 0] != 0
        felt = found.felt + fares.felt_millis(fares.fare_for(world, found.legs))
        driving = places_apart(world, starts, goals).astype(np.int64) * _DRIVING_MILLIS_PER_TILE
        leaving = modes.percent_leaving_the_car(world, goals[rides], driving[rides], felt[rides])
        chance[rides] += (1 - motorless[rides]) * leaving / 100
    return chance


def _shares(world: World, planner: Planner, company: int, ids: Ints, found: Journeys) -> Floats:
    """The chance, as [journey, ride], that it is this company whose vehicle each one boards."""
    shares = np.zeros(found.legs[:, ::2].shape)
    for theirs, these in planner.by_means(ids):
        offers = theirs.offers
        keys = offers.board.astype(np.int64) << 32 | offers.alight
        for row, ride in np.argwhere(found.legs[these, ::2]).tolist():
            trip = these.item(row)
            board, alight = found.legs[trip, 2 * ride : 2 * ride + 2].tolist()
            key = board << 32 | alight
            rows = np.arange(*keys.searchsorted([key, key + 1]))
            shares[trip, ride] = _share_of_ride(world, theirs, company, ids[trip : trip + 1], rows)
    return shares


def _share_of_ride(world: World, planner: Planner, company: int, who: Ints, rows: Ints) -> float:
    """The company's share of the vehicles that this citizen would take. `rows` are of offers."""
    offers = planner.offers
    owners = planner.owners[offers.line[rows]]
    is_own = owners == company
    if is_own.all() or not is_own.any():
        return float(is_own.any())
    levels, felt, frequency = planner.fare_levels[owners], offers.felt[rows], 1 / offers.wait[rows]
    fare = fares.fare_between(world, offers.board[rows], offers.alight[rows])
    grudging = felt + thrift.millis_to_save(world, who, fare * (levels - levels.min()))
    # A line is taken if it beats waiting for those that this citizen likes better.
    better = (grudging < grudging[:, None]) * frequency
    taken = frequency * (grudging * better.sum(1) < WAITING_COUNTS + (better * grudging).sum(1))
    return float(taken[is_own].sum() / taken.sum())
