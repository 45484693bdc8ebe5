"""Questions that take too long to answer in one frame, and are answered a part at a time.

A survey gives its latest answer at once, and notes what it has yet to find out. The interface calls
`advance` in every frame. How fresh an answer is depends on timing, so nothing that changes the game
may use one.
"""

from dataclasses import dataclass

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.queries.travel.demand import failures_today, lately_let_down
from ttdlike.sim.journeys.planner import Planner, planner_of
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.people import Failure
from ttdlike.world.world import World

MOST_TRIPS_SAMPLED = 2_500
TRIPS_A_STEP, WALKS_A_STEP = 80, 600
# Redrawing a view costs more than a step does, so it is told of new walks only so often.
_WALKS_A_VERSION = 3_000
_SECONDS_FRESH = 3
# These failures happen on a journey that exists, so the planner cannot tell when they are mended.
_POOR_SERVICE = Failure.WAITED_TOO_LONG, Failure.LEFT_BEHIND


@dataclass(frozen=True, eq=False)
class AbandonedTrips:
    """A sample of each citizen's last abandoned trip, if it was in the last day."""

    ends: Ints  # [trip, origin or goal]
    stop: Ints  # where the trip was given up, or 0
    reason: Ints  # why it would fail on today's network; `Failure.NONE` if it is mended
    weight: float = 1.0  # how many trips each one stands for

    def count(self, reason: Failure) -> int:
        return round(self.weight * int(np.count_nonzero(self.reason == reason.value)))

    @property
    def unserved(self) -> Ints:
        """The ends of the trips that are not mended."""
        ends: Ints = self.ends[self.reason != Failure.NONE.value]
        return ends


@kept_until(Edit.EVERYTHING)
class TripSurvey:
    """Plans abandoned trips again, on the network as it is now."""

    def __init__(self, world: World) -> None:
        self._world, nothing = world, np.zeros(0, int)
        self._latest = AbandonedTrips(nothing.reshape(0, 2), nothing, nothing)
        self.has_answer = False
        self._planner: Planner | None = None
        self._begun_at, self._weight = 0, 1.0
        self._sample, self._verdicts = nothing, nothing

    @property
    def is_busy(self) -> bool:
        return len(self._verdicts) < len(self._sample)

    def trips(self) -> AbandonedTrips:
        """The latest answer. It stays the same object until there is a newer one."""
        world, planner = self._world, planner_of(self._world)
        is_old = planner is not self._planner or world.second >= self._begun_at + _SECONDS_FRESH
        if is_old and not self.is_busy:
            ids = lately_let_down(world)
            # Sampling by id picks the same people each time, so that the map holds still.
            stride = max(1, -(-len(ids) // MOST_TRIPS_SAMPLED))
            self._sample, self._verdicts = ids[ids % stride == 0], ids[:0]
            self._planner, self._begun_at = planner, world.second
            self._weight = len(ids) / max(len(self._sample), 1)
            self._step()
        return self._latest

    def advance(self) -> None:
        if self.is_busy:
            self._step()

    def _step(self) -> None:
        citizens, ids = self._world.citizens, self._sample
        asked = ids[len(self._verdicts) :][:TRIPS_A_STEP]
        self._verdicts = today = np.append(self._verdicts, failures_today(self._world, asked))
        if not self.is_busy:
            then, has_journey = citizens.unserved_why[ids], today == Failure.NONE.value
            stands = np.where(has_journey, np.isin(then, _POOR_SERVICE), then == Failure.LINE_GONE)
            ends, stops = citizens.unserved[ids], citizens.unserved_stop[ids]
            self._latest = AbandonedTrips(ends, stops, np.where(stands, then, today), self._weight)
            self.has_answer = True


@kept_until(Edit.LINES)
def _until_lines_change(_: World) -> object:
    return object()


@kept_until(Edit.EVERYTHING)
class WalkSurvey:
    """Measures the walk to a served stop from the places that have been asked about."""

    def __init__(self, world: World) -> None:
        self._world, self._measured = world, 0
        self._network: object = None
        # These arrays are indexed by place. They stay empty until a view asks about some places.
        self._tiles_plus_one = self._is_fresh = self._queue = np.zeros(0, int)

    @property
    def is_busy(self) -> bool:
        return bool(len(self._queue))

    @property
    def version(self) -> object:
        """A value that changes whenever the survey has new answers worth asking for."""
        world = self._world
        served = planner_of(world).served.tobytes()
        if (network := (world.cached(_until_lines_change), served)) != self._network:
            self._network, self._is_fresh = network, np.zeros(world.size**2, bool)
        return network, self._measured // _WALKS_A_VERSION

    def tiles_to_a_stop(self, places: Ints) -> Ints:
        """The last measured walk from each place, or -1 if it has not been measured.

        With no stop in reach, the walk is longer than anyone would make.
        """
        _ = self.version
        if not len(self._tiles_plus_one):
            self._tiles_plus_one = np.zeros(self._world.size**2, np.int8)
        self._queue = places[~self._is_fresh[places]]
        tiles: Ints = self._tiles_plus_one[places] - 1
        return tiles

    def advance(self) -> None:
        if self.is_busy:
            places, self._queue = np.split(self._queue, [WALKS_A_STEP])
            longest = self._world.setup.scale.longest_walk
            tiles = planner_of(self._world).tiles_to_a_stop(places, longest)
            too_far = self._world.setup.scale.longest_walk + 1
            self._tiles_plus_one[places] = tiles.clip(max=too_far) + 1
            self._is_fresh[places] = True
            self._measured += len(places) if self.is_busy else _WALKS_A_VERSION


def advance(world: World) -> None:
    world.cached(TripSurvey).advance()
    world.cached(WalkSurvey).advance()


def are_busy(world: World) -> bool:
    return world.cached(TripSurvey).is_busy or world.cached(WalkSurvey).is_busy
