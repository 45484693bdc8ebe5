"""Builds what the journey search reads from the map and the timetable, and asks it questions."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.prices import DEAREST_FARE_PERCENT, USUAL_FARE_PERCENT
from ttdlike.sim.journeys import door_to_door, fares, raptor, rides, thrift, walks
from ttdlike.sim.journeys.catchments import StopWalks, ground_of
from ttdlike.sim.journeys.door_to_door import Journeys
from ttdlike.sim.journeys.raptor import NO_JOURNEY, ByRide, Network, Steps
from ttdlike.sim.journeys.rides import Offers
from ttdlike.sim.journeys.walks import TOO_FAR, Catchments, Ground
from ttdlike.sim.lines.timetable import Timetable, timetable_of
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.people import MOST_RIDES, Failure
from ttdlike.world.world import PLAYER, World

# A ride feels longer once a vehicle is this full, and half as long again when it is packed.
_COMFORTABLE_PERCENT = 60
_LONGEST_CHANGE_TILES = 6
# In `Journeys.felt`: there is a journey, but only at a fare that the traveller will not pay.
_TOO_DEAR = NO_JOURNEY + 1


class Planner:
    """For one timetable and one set of fares: the game's, or some that are only thought about."""

    highest_level = DEAREST_FARE_PERCENT  # of the lines that it may use

    def __init__(self, world: World, timetable: Timetable, fare_levels: Ints | None = None) -> None:
        """`fare_levels` is indexed by company. A line that is only a draft is the player's."""
        self._world, self.timetable, self._count = world, timetable, len(world.stops)
        self.served = np.unique(timetable.calls.stop[timetable.takes_passengers])
        self.fare_levels = np.array(
            world.companies.fare_percent if fare_levels is None else fare_levels
        )
        self.owners = np.full(len(timetable.vehicles), PLAYER)  # by line
        self.owners[: len(world.lines)] = world.lines.owner
        running = self.owners[timetable.calls.line[timetable.takes_passengers]]
        self.levels: list[int] = np.unique(self.fare_levels[running]).tolist()
        self._bargain = fares.bargain_millis(self.fare_levels[self.owners], timetable.vehicles)
        self._on_foot: tuple[int, Catchments, Steps] | None = None
        self._cheaper: dict[int, Planner] = {}

    @cached_property
    def offers(self) -> Offers:
        return _offers(self._world, self.timetable, self.fare_levels[self.owners])

    @cached_property
    def rides(self) -> rides.Rides:
        return rides.combine(self.offers, self._count)

    def up_to(self, level: int) -> "Planner":
        """The planner for someone who will pay no more than this fare level."""
        if level >= max(self.levels, default=0):
            return self
        if level not in self._cheaper:
            self._cheaper[level] = _CheaperPlanner(self, level)
        return self._cheaper[level]

    def by_means(self, ids: Ints) -> Iterator[tuple["Planner", Ints]]:
        """Group citizens by the lines that they will pay for: a planner, and positions in `ids`."""
        if max(self.levels, default=0) <= USUAL_FARE_PERCENT:
            yield self, np.arange(len(ids))
            return
        steps = [USUAL_FARE_PERCENT, *(each for each in self.levels if each > USUAL_FARE_PERCENT)]
        reached = np.searchsorted(steps, thrift.highest_level(self._world, ids), side="right") - 1
        for step in np.unique(reached).tolist():
            yield self.up_to(steps[step]), np.flatnonzero(reached == step)

    @cached_property
    def _ride_keys(self) -> Ints:
        board = np.arange(self._count).repeat(np.diff(self.rides.first))
        return np.append(board * self._count + self.rides.alight[: len(board)], 1 << 60)

    @cached_property
    def by_ride(self) -> ByRide:
        stops, (board, alight) = self._world.stops, np.divmod(self._ride_keys[:-1], self._count)
        tiles = abs(stops.x[board] - stops.x[alight]) + abs(stops.y[board] - stops.y[alight])
        return raptor.by_ride(board, alight, self.rides.felt[: len(board)], tiles, self._count)

    def _walks(self) -> tuple[Ground, Catchments, Steps]:
        """A new building can close a footpath, so these may change while the timetable stands."""
        world, served = self._world, self.served
        ground, stop_walks = world.cached(ground_of), world.cached(StopWalks)
        if not self._on_foot or self._on_foot[0] != stop_walks.edits:
            catchments, places = stop_walks.of(served), np.full(self._count, -1)
            places[served] = world.stops.x[served] * world.size + world.stops.y[served]
            changes = door_to_door.changes_between(
                ground, catchments, places, _LONGEST_CHANGE_TILES
            )
            self._on_foot = stop_walks.edits, catchments, changes
        return ground, *self._on_foot[1:]

    def plan(
        self, starts: Ints, goals: Ints, reach: Ints | int, most_rides: Ints | int = MOST_RIDES
    ) -> Journeys:
        """For trips between places, by people who will walk `reach` tiles at each end."""
        count = len(starts)
        trips = np.full((count, 5), self._bargain, np.int64)
        trips[:, 0], trips[:, 1], trips[:, 2], trips[:, 3] = starts, goals, reach, most_rides
        found = _blank(count)
        if count:
            ground, catchments, changes = self._walks()
            door_to_door.plan(ground, catchments, Network(self.by_ride, changes), trips, found)
        return found

    def plan_for(
        self, ids: Ints, starts: Ints, goals: Ints, reach: Ints, most_rides: Ints | int = MOST_RIDES
    ) -> Journeys:
        """Like `plan`, for these citizens, who take no line that they find too dear."""
        if max(self.levels, default=0) <= USUAL_FARE_PERCENT:
            return self.plan(starts, goals, reach, most_rides)
        found, trips = (
            _blank(len(ids)),
            np.array(np.broadcast_arrays(starts, goals, reach, most_rides)),
        )
        for theirs, these in self.by_means(ids):
            for whole, part in zip(found, theirs.plan(*trips[:, these]), strict=True):
                whole[these] = part
            if theirs is not self:
                stuck = these[found.felt[these] == NO_JOURNEY]
                found.felt[stuck[has_journey(self.plan(*trips[:, stuck]))]] = _TOO_DEAR
        return found

    def find_rides(self, board: Ints | int, alight: Ints) -> Ints:
        """Positions in `rides`, or -1 where no line goes from the one stop to the other."""
        keys = np.asarray(board, np.int64) * self._count + alight
        found = self._ride_keys.searchsorted(keys)
        return np.where(self._ride_keys[found] == keys, found, -1)

    def tiles_to_a_stop(self, places: Ints, reach: int) -> Ints:
        """On foot, to the nearest stop that a line serves; `TOO_FAR` if that is beyond reach."""
        if not len(self.served):
            return np.full(len(places), TOO_FAR)
        ground, catchments, _ = self._walks()
        return walks.tiles_to_nearest_stops(ground, catchments, places.astype(np.int64), reach)


class _CheaperPlanner(Planner):
    """Leaves out the lines above a fare level. The walks are those of the whole network."""

    def __init__(self, whole: Planner, level: int) -> None:
        super().__init__(whole._world, whole.timetable, whole.fare_levels)
        self._whole, self.highest_level = whole, level

    @cached_property
    def offers(self) -> Offers:
        every = self._whole.offers
        kept = self.fare_levels[self.owners[every.line]] <= self.highest_level
        return Offers(*(column[kept] for column in every))

    def _walks(self) -> tuple[Ground, Catchments, Steps]:
        return self._whole._walks()


@kept_until(Edit.LINES)
def _latest(_: World) -> list[Planner]:
    return []


def planner_of(world: World) -> Planner:
    latest, timetable = world.cached(_latest), timetable_of(world)
    is_current = latest and latest[0].timetable is timetable
    if not is_current or latest[0].fare_levels.tobytes() != world.companies.fare_percent.tobytes():
        latest[:] = [Planner(world, timetable)]
    return latest[0]


def has_journey(found: Journeys) -> Bools:
    possible: Bools = found.felt < NO_JOURNEY
    return possible


def failures(found: Journeys) -> Ints:
    """For each trip, why it has no journey, or `Failure.NONE`."""
    near_start, near_goal = found.stops_in_reach.T
    reasons = np.where(near_goal, Failure.NO_CONNECTION.value, Failure.NO_STOP_NEAR_GOAL.value)
    reasons[near_start == 0] = Failure.NO_STOP_NEAR_START.value
    reasons[found.felt == _TOO_DEAR] = Failure.TOO_DEAR.value
    reasons[has_journey(found)] = Failure.NONE.value
    return reasons


def _blank(count: int) -> Journeys:
    widths = 2 * MOST_RIDES, MOST_RIDES + 1, 2
    return Journeys(np.zeros(count, np.int64), *(np.zeros((count, n), np.int32) for n in widths))


def _offers(world: World, timetable: Timetable, levels: Ints) -> Offers:
    """`levels` are the fare levels of the lines."""
    calls, expected = timetable.calls, timetable.expected
    board, alight = calls.pairs
    in_service = timetable.takes_passengers[board]
    board, alight = board[in_service], alight[in_service]
    # Of the run that ends at each call, by how full vehicles left the call before.
    excess = (expected.load_percent[calls.previous] - _COMFORTABLE_PERCENT).clip(0)
    crowding = expected.run * excess // (2 * (100 - _COMFORTABLE_PERCENT))
    ride = timetable.riding_millis(board, alight)
    felt = ride + calls.summed(crowding, board, alight)
    if (levels[calls.line] != USUAL_FARE_PERCENT).any():
        stops = calls.stop[board], calls.stop[alight]
        felt = fares.felt_with_fare(world, felt, *stops, levels[calls.line[board]])
    order = np.lexsort((felt, calls.stop[board] << 32 | calls.stop[alight]))
    board, alight = board[order], alight[order]
    return Offers(
        calls.stop[board],
        calls.stop[alight],
        calls.line[board],
        expected.wait[board],
        ride[order],
        felt[order],
    )
