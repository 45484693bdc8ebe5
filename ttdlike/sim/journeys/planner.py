"""Builds what the journey search reads from the map and the timetable, and asks it questions."""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.travel import LONGEST_WALK_TILES
from ttdlike.geometry.edges import STEPS
from ttdlike.sim.journeys import raptor, rides, walks
from ttdlike.sim.journeys.raptor import NO_JOURNEY, Changes, Journeys
from ttdlike.sim.journeys.rides import Offers
from ttdlike.sim.journeys.walks import TOO_FAR, Streets
from ttdlike.sim.lines.timetable import Timetable, timetable_of
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.people import MOST_RIDES, Failure
from ttdlike.world.tiles import Cover, SpanEnd
from ttdlike.world.world import World

# A ride feels longer once a vehicle is this full, and half as long again when it is packed.
_COMFORTABLE_PERCENT = 60
_OPEN_GROUND = np.array([cover in (Cover.GRASS, Cover.TREES) for cover in Cover])


class Planner:
    """For one timetable: the game's, or one with a line that is only being thought about."""

    def __init__(self, world: World, timetable: Timetable, earlier: "Planner | None" = None):
        self.timetable, self._count = timetable, len(world.stops)
        served = np.unique(timetable.calls.stop[timetable.takes_passengers])
        places = world.stops.x[served].astype(np.int64) * world.size + world.stops.y[served]
        order, tiles = np.argsort(places, kind="stable"), world.tiles
        span_ends, span_steps = world.cached(_spans)
        self.streets = Streets(
            tiles.road,
            tiles.cover,
            tiles.height,
            tiles.zone,
            _OPEN_GROUND,
            span_ends,
            span_steps,
            places[order],
            served[order],
        )
        self._changes: Changes | None = None
        if earlier and np.array_equal(earlier.streets.stops, self.streets.stops):
            self._changes = earlier._changes
        self._rides: rides.Rides | None = None
        self._ride_keys = np.zeros(0, int)

    @property
    def rides(self) -> rides.Rides:
        if self._rides is None:
            self._rides = found = rides.combine(_offers(self.timetable), self._count)
            board = np.arange(self._count).repeat(np.diff(found.first))
            self._ride_keys = np.append(board * self._count + found.alight[: len(board)], 1 << 60)
        return self._rides

    @property
    def changes(self) -> Changes:
        if self._changes is None:
            places = np.full(self._count, -1)
            places[self.streets.stops] = self.streets.stop_places
            self._changes = raptor.changes_between(self.streets, places)
        return self._changes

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
            raptor.plan(self.streets, self.rides, self.changes, trips, found)
        return found

    def find_rides(self, board: Ints | int, alight: Ints) -> Ints:
        """Positions in `rides`, or -1 where no line goes from the one stop to the other."""
        _ = self.rides
        keys = np.asarray(board, np.int64) * self._count + alight
        found = self._ride_keys.searchsorted(keys)
        return np.where(self._ride_keys[found] == keys, found, -1)

    def worth_boarding(self, stop: int, ahead: Ints, millis: Ints) -> Ints:
        """Of the stops that a vehicle reaches in these times, those for which it beats waiting."""
        found = self.find_rides(stop, ahead)
        if not len(self.rides.wait):
            return ahead
        by_waiting = self.rides.wait[found] + self.rides.ride[found]
        worth: Ints = ahead[(found < 0) | (millis <= by_waiting)]
        return worth

    def tiles_to_a_stop(self, places: Ints, reach: int = LONGEST_WALK_TILES) -> Ints:
        """On foot, to the nearest stop that a line serves; `TOO_FAR` if that is beyond reach."""
        if not len(self.streets.stops):
            return np.full(len(places), TOO_FAR)
        return walks.tiles_to_nearest_stops(self.streets, places.astype(np.int64), reach)


@kept_until(Edit.LINES)
def _latest(_: World) -> list[Planner]:
    return []


def planner_of(world: World) -> Planner:
    latest, timetable = world.cached(_latest), timetable_of(world)
    if not latest or latest[0].timetable is not timetable:
        latest[:] = [Planner(world, timetable, *latest)]
    return latest[0]


def compile_kernels(world: World) -> None:
    """Have every kernel compiled, or read from the cache, before it is needed in a frame."""
    planner, corner = planner_of(world), np.zeros(1, np.int64)
    planner.plan(corner, corner, 1)
    walks.tiles_to_nearest_stops(planner.streets, corner, 1)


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


@kept_until(Edit.ROADS)
def _spans(world: World) -> tuple[Ints, Ints]:
    tiles = world.tiles.span_ends()
    ends = [SpanEnd.unpack(world.tiles.detail.item(tile)) for tile in tiles]
    steps = np.array([np.multiply(STEPS[end.edge], end.distance) for end in ends], np.int64)
    return np.array(list(map(world.place_of, tiles)), np.int64), steps.reshape(-1, 2)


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
