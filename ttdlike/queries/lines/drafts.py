"""A line that is only being thought about: its way round, its lap, and who would ride it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.geometry.edges import Tile
from ttdlike.queries.lines.waypoints import Route
from ttdlike.sim.citizens.modes import reach_on_foot
from ttdlike.sim.journeys.planner import Planner, has_journey, planner_of
from ttdlike.sim.journeys.raptor import Journeys
from ttdlike.sim.lines.calls import Calls, Lap, calls_of, lap_along
from ttdlike.sim.lines.circuits import Circuit, check_roads, loop_without_depot, unpowered_tiles
from ttdlike.sim.lines.timetable import USUAL_DWELL_MILLIS, Timetable
from ttdlike.sim.roads.network import Hop
from ttdlike.world.world import World

# Journeys are planned for at most this many commuters, and this many at a time.
_SAMPLE, _BATCH = 1_500, 25
_STEPS = 1, 5, 10, 50, 100, 500, 1_000


class Draft(NamedTuple):
    loop: list[Hop]  # empty if no road leads round
    unpowered: tuple[Tile, ...]  # would need wire or track
    needs_depot: bool
    obstacle: str = ""  # why no road leads round


class Riders(NamedTuple):
    commuters: int
    newly_served: int  # those of them who have no journey today


def draft_of(world: World, route: Route) -> Draft:
    """The way that a line would go once it had been given all that its window would ask for."""
    found = check_roads(world, route.owner, route.as_built(world))
    if isinstance(found, Circuit):
        return Draft(found.loop, (), needs_depot=False)
    if not found.lack and not found.needs_depot:
        return Draft([], (), False, found.text)
    for thrifty in (False, True):
        itinerary = route.if_wired(world, thrifty)
        loop = loop_without_depot(itinerary)
        bare = tuple(unpowered_tiles(world, itinerary, Circuit([], loop)))
        if found.needs_depot:
            return Draft(loop, bare, True, "" if loop else "No road leads round all its stops.")
        if set(bare) <= set(found.tiles):
            break
    return Draft(loop, found.tiles, needs_depot=False)


def lap_for(world: World, route: Route, loop: list[Hop]) -> Lap:
    first_stop = next((point for point in route.points if isinstance(point, int)), 0)
    return lap_along(world, loop, route.model, first_stop)


def lap_seconds(lap: Lap) -> int:
    """On an empty road."""
    return sum(call.forecast_millis + USUAL_DWELL_MILLIS for call in lap.calls) // 1000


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

    def takes_the_line(found: Journeys) -> Bools:
        taken = planner.find_rides(found.legs[:, ::2], found.legs[:, 1::2])
        takes: Bools = (np.append(rides.line, 0)[taken] == line).any(1) & has_journey(found)
        return takes

    for start in range(0, len(ids), _BATCH):
        part = np.arange(start, min(start + _BATCH, len(ids)))
        part = part[takes_the_line(planner.plan(homes[part], works[part], reach[part]))]
        riding[part] = True
        unserved[part] = ~has_journey(today.plan(homes[part], works[part], reach[part]))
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
