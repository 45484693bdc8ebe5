"""Trips that public transport has let down, and who a new line could carry."""

from collections.abc import Sequence

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import Tile
from ttdlike.sim.citizens.modes import reach_on_foot
from ttdlike.sim.journeys.planner import Planner, failures, planner_of
from ttdlike.world.lookup import places_apart
from ttdlike.world.state.people import Failure
from ttdlike.world.world import World

_MOST_TRIPS_PLANNED = 1_000


class _Verdicts:
    """What the planner has said of citizens' abandoned trips, while its timetable stands."""

    def __init__(self, world: World) -> None:
        self.planner: Planner | None = None
        self.trip = np.zeros(len(world.citizens), np.int64)  # each judged trip's `unserved_until`
        self.failure = np.zeros(len(world.citizens), np.int64)


def lately_let_down(world: World) -> Ints:
    """The citizens who have abandoned a trip in the last day."""
    return np.flatnonzero(world.citizens.unserved_until > world.second)


def failures_today(world: World, ids: Ints) -> Ints:
    """Why each citizen's abandoned trip has no journey on today's network, or `Failure.NONE`."""
    citizens, planner, known = world.citizens, planner_of(world), world.cached(_Verdicts)
    if len(known.trip) < len(citizens) or known.planner is not planner:
        known.planner = planner
        known.trip, known.failure = np.zeros((2, len(citizens)), np.int64)
    asked = ids[known.trip[ids] != citizens.unserved_until[ids]]
    starts, goals = citizens.unserved[asked].T
    found = planner.plan_for(asked, starts, goals, reach_on_foot(world, asked))
    known.failure[asked] = failures(found)
    known.trip[asked] = citizens.unserved_until[asked]
    return known.failure[ids]


def unserved_trips(world: World) -> Ints:
    """The ends [trip, origin or goal] of abandoned trips, for a day or until they are served.

    Only each citizen's last one counts.
    """
    ids = lately_let_down(world)
    # In a city only a sample is planned, so that no frame has to plan every trip.
    stride = len(ids) // _MOST_TRIPS_PLANNED + 1
    failing = ids[::stride][failures_today(world, ids[::stride]) != Failure.NONE.value]
    unserved: Ints = world.citizens.unserved[failing.repeat(stride)]
    return unserved


def commutes(world: World) -> Ints:
    citizens = world.citizens
    ends = np.stack([citizens.home, citizens.work], 1)[citizens.work != 0]
    trips: Ints = world.buildings.place[ends]
    return trips


def trips_served(world: World, trips: Ints, stops: Sequence[Tile]) -> int:
    """Roughly how many trips are too long to walk, and have these stops near both their ends."""
    reach = world.setup.scale.sure_walk
    walks = np.full(trips.shape, reach + 1)
    for stop in stops:
        np.minimum(walks, places_apart(world, trips, np.array(world.place_of(stop))), out=walks)
    apart = places_apart(world, trips[:, 0], trips[:, 1])
    helped = (walks <= reach).all(1) & (walks.sum(1) < apart)
    return int((helped & (apart > reach)).sum())
