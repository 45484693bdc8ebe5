"""Who would ride a line that has not been opened."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.sim.citizens.modes import reach_on_foot
from ttdlike.sim.journeys.door_to_door import Journeys
from ttdlike.sim.journeys.planner import Planner, has_journey, planner_of
from ttdlike.sim.lines.calls import Calls, Lap, calls_of
from ttdlike.sim.lines.timetable import Timetable
from ttdlike.world.world import World

# Journeys are planned for at most this many commuters, and this many at a time.
_SAMPLE, _BATCH = 1_500, 25
_STEPS = 1, 5, 10, 50, 100, 500, 1_000


class Riders(NamedTuple):
    commuters: int
    newly_served: int  # the riders who have no journey today


def count_riders(world: World, lap: Lap, vehicles: int) -> Iterator[Riders | None]:
    """Plans commutes as the game would with the line open, counting those with no vehicle to hand.

    It yields None after each short piece of work, and last the answer. It must be dropped if
    roads or lines are edited meanwhile.
    """
    citizens, line, today = world.citizens, len(world.lines), planner_of(world)
    calls = Calls(world, {**world.cached(calls_of).laps, line: lap})
    yield None
    planner = Planner(world, Timetable(world, calls, drafts={line: vehicles}))
    yield None
    rides = planner.rides
    yield None
    everyone = np.flatnonzero(citizens.work)
    ids = everyone[:: len(everyone) // _SAMPLE + 1]
    homes, works = (world.buildings.place[end[ids]] for end in (citizens.home, citizens.work))
    reach, weights = reach_on_foot(world, ids), _chance_of_no_vehicle(world, ids)
    riding, unserved = np.zeros((2, len(ids)), bool)

    def plan(by: Planner, part: Ints) -> Journeys:
        return by.plan_for(ids[part], homes[part], works[part], reach[part])

    def takes_the_line(found: Journeys) -> Bools:
        taken = planner.find_rides(found.legs[:, ::2], found.legs[:, 1::2])
        takes: Bools = (np.append(rides.line, 0)[taken] == line).any(1) & has_journey(found)
        return takes

    for start in range(0, len(ids), _BATCH):
        part = np.arange(start, min(start + _BATCH, len(ids)))
        part = part[takes_the_line(plan(planner, part))]
        riding[part] = True
        unserved[part] = ~has_journey(plan(today, part))
        yield None
    scale = len(everyone) / max(len(ids), 1)
    commuters, newly_served = (estimate(scale * weights[each]) for each in (riding, unserved))
    yield Riders(commuters, min(newly_served, commuters))


def estimate(people: Floats) -> int:
    """The sum of what each one in a sample stands for, in steps about as large as its error."""
    error = float(np.sqrt((people * people).sum()))
    step = max(each for each in _STEPS if each <= max(2 * error, 1))
    return step * round(float(people.sum()) / step)


def _chance_of_no_vehicle(world: World, ids: Ints) -> Floats:
    car_taxi_and_bicycle = world.ages.chances[world.citizens.age[ids], :3]
    chance: Floats = (1 - car_taxi_and_bicycle / 100).prod(1)
    return chance
