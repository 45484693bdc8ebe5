"""Builds what the journey search reads from the map and the timetable, and asks it questions."""

from functools import cached_property

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.travel import LONGEST_WALK_TILES
from ttdlike.sim.journeys import raptor, rides, walks
from ttdlike.sim.journeys.catchments import StopWalks, streets_of
from ttdlike.sim.journeys.raptor import NO_JOURNEY, Journeys, Steps
from ttdlike.sim.journeys.rides import Offers
from ttdlike.sim.journeys.walks import TOO_FAR, Catchments, Streets
from ttdlike.sim.lines.timetable import Timetable, timetable_of
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.people import MOST_RIDES, Failure
from ttdlike.world.world import World

# A ride feels longer once a vehicle is this full, and half as long again when it is packed.
_COMFORTABLE_PERCENT = 60
_LONGEST_CHANGE_TILES = 6


class Planner:
    """For one timetable: the game's, or one with a line that is only being thought about."""

    def __init__(self, world: World, timetable: Timetable) -> None:
        self._world, self.timetable, self._count = world, timetable, len(world.stops)
        self.served = np.unique(timetable.calls.stop[timetable.takes_passengers])
        self._on_foot: tuple[int, Catchments, Steps] | None = None

    @cached_property
    def rides(self) -> rides.Rides:
        return rides.combine(_offers(self.timetable), self._count)

    @cached_property
    def _ride_keys(self) -> Ints:
        board = np.arange(self._count).repeat(np.diff(self.rides.first))
        return np.append(board * self._count + self.rides.alight[: len(board)], 1 << 60)

    @cached_property
    def least_per_tile(self) -> int:
        """How short a tile can feel, on the quickest ride or on foot."""
        stops, (board, alight) = self._world.stops, np.divmod(self._ride_keys[:-1], self._count)
        tiles = abs(stops.x[board] - stops.x[alight]) + abs(stops.y[board] - stops.y[alight])
        return int((self.rides.felt[: len(tiles)] // tiles).min(initial=raptor.FELT_PER_TILE))

    def _walks(self) -> tuple[Streets, Catchments, Steps]:
        """A new building can close a footpath, so these may change while the timetable stands."""
        world, served = self._world, self.served
        streets, stop_walks = world.cached(streets_of), world.cached(StopWalks)
        if not self._on_foot or self._on_foot[0] != stop_walks.edits:
            catchments, places = stop_walks.of(served), np.full(self._count, -1)
            places[served] = world.stops.x[served] * world.size + world.stops.y[served]
            changes = raptor.changes_between(streets, catchments, places, _LONGEST_CHANGE_TILES)
            self._on_foot = stop_walks.edits, catchments, changes
        return streets, *self._on_foot[1:]

    def plan(
        self, starts: Ints, goals: Ints, reach: Ints | int, most_rides: Ints | int = MOST_RIDES
    ) -> Journeys:
        """For trips between places, by people who will walk `reach` tiles at each end."""
        count = len(starts)
        trips = np.empty((count, 4), np.int64)
        trips[:, 0], trips[:, 1], trips[:, 2], trips[:, 3] = starts, goals, reach, most_rides
        widths = 2 * MOST_RIDES, MOST_RIDES + 1, 2
        found = Journeys(
            np.zeros(count, np.int64), *(np.zeros((count, n), np.int32) for n in widths)
        )
        if count:
            streets, catchments, changes = self._walks()
            by_ride = Steps(self.rides.first, self.rides.alight, self.rides.felt)
            raptor.plan(streets, catchments, by_ride, changes, self.least_per_tile, trips, found)
        return found

    def find_rides(self, board: Ints | int, alight: Ints) -> Ints:
        """Positions in `rides`, or -1 where no line goes from the one stop to the other."""
        keys = np.asarray(board, np.int64) * self._count + alight
        found = self._ride_keys.searchsorted(keys)
        return np.where(self._ride_keys[found] == keys, found, -1)

    def worth_boarding(self, stop: int, ahead: Ints, millis: Ints) -> Ints:
        """Of the stops that a vehicle reaches in these times, those for which it beats waiting.

        This is the test by which `rides.combine` chose the lines, so the waits that it gave hold.
        """
        found = self.find_rides(stop, ahead)
        if not len(self.rides.wait):
            return ahead
        worth: Ints = ahead[(found < 0) | (millis <= self.rides.felt[found])]
        return worth

    def tiles_to_a_stop(self, places: Ints, reach: int = LONGEST_WALK_TILES) -> Ints:
        """On foot, to the nearest stop that a line serves; `TOO_FAR` if that is beyond reach."""
        if not len(self.served):
            return np.full(len(places), TOO_FAR)
        streets, catchments, _ = self._walks()
        return walks.tiles_to_nearest_stops(streets, catchments, places.astype(np.int64), reach)


@kept_until(Edit.LINES)
def _latest(_: World) -> list[Planner]:
    return []


def planner_of(world: World) -> Planner:
    latest, timetable = world.cached(_latest), timetable_of(world)
    if not latest or latest[0].timetable is not timetable:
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
    reasons[has_journey(found)] = Failure.NONE.value
    return reasons


def _offers(timetable: Timetable) -> Offers:
    calls, expected = timetable.calls, timetable.expected
    board, alight = calls.pairs
    in_service = timetable.takes_passengers[board]
    board, alight = board[in_service], alight[in_service]
    # Of the run that ends at each call, by how full vehicles left the call before.
    excess = (expected.load_percent[calls.previous] - _COMFORTABLE_PERCENT).clip(0)
    crowding = expected.run * excess // (2 * (100 - _COMFORTABLE_PERCENT))
    ride = timetable.riding_millis(board, alight)
    felt = ride + calls.summed(crowding, board, alight)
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
