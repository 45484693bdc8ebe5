"""What riders and controllers expect of every line: its runs, its headway, its waits and loads.

Vehicles measure these at every call. The figures are published every so often, into columns of
their own, so that the journey planner changes only then, and a loaded game plans the same.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.sim.lines import call_log
from ttdlike.sim.lines.calls import Calls, calls_of
from ttdlike.sim.lines.circuits import Circuit, circuit_of
from ttdlike.sim.lines.problems import Problem
from ttdlike.sim.lines.service import room_on, vehicles_wanted
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.world import World

# Every period of the day begins at a multiple of this.
PUBLISH_SECONDS = 20
USUAL_DWELL_MILLIS = 4_000
_DEPARTURES_JUDGED = 6
_WORST_BUNCHING_PERCENT, _WORST_CRUSH_PERCENT = 250, 300


class Expected(NamedTuple):
    """What is expected at each call. Times are in milliseconds."""

    run: Ints  # from leaving the call before to drawing up here
    dwell: Ints  # for getting off and on
    hold: Ints  # beyond that, to keep vehicles apart
    load_percent: Ints  # on leaving
    wait: Ints  # of someone who comes at random


class Timetable:
    def __init__(self, world: World, calls: Calls, drafts: Mapping[int, int] = {}) -> None:
        """`drafts` are the fleets of lines in `calls` that have not been opened."""
        self.calls, table, row = calls, world.calls, calls.row
        # The next two arrays are indexed by line.
        self.vehicles = np.zeros(len(world.lines) + len(drafts), int)
        self.vehicles[: len(world.lines)] = np.minimum(
            vehicles_wanted(world), _most_vehicles(world)
        )
        self.vehicles[list(drafts)] = list(drafts.values())
        self._unheld_lap = np.zeros(len(self.vehicles), np.int64)

        measured = (table.tiles[row] == calls.tiles) & (table.expected_run[row] != 0)
        run = np.where(measured, table.expected_run[row], calls.forecast)
        dwell = np.where(table.expected_dwell[row], table.expected_dwell[row], USUAL_DWELL_MILLIS)
        hold = table.expected_hold[row].astype(np.int64)
        np.add.at(self._unheld_lap, calls.line, run + dwell)
        self.longest_headway = int((self._unheld_lap // np.maximum(self.vehicles, 1)).max())
        self._whole_lap = calls.summed(run + dwell + hold, *[np.arange(len(row))] * 2)
        # The fleet sets the mean gap at once. How uneven the gaps are has to be measured.
        half_gap = self._whole_lap // (2 * np.maximum(self.vehicles[calls.line], 1))
        wait = half_gap * np.maximum(table.expected_wait_percent[row], 100) // 100 + 1
        # On a new line, the first vehicle has yet to come round to some of its calls.
        reached = table.expected_dwell[row] != 0
        for line in np.unique(calls.line[~reached & (calls.line < len(world.lines))]).tolist():
            numbers = np.array(calls.of_line[line])
            first = _first_arrivals(world, calls, line, (run + dwell)[numbers], reached[numbers])
            wait[numbers] = np.maximum(wait[numbers], first)
        self.expected = Expected(run, dwell, hold, table.expected_load_percent[row], wait)
        self._standing = dwell + hold
        self._leaving = np.cumsum(run + self._standing)  # on one clock for all of a line's calls
        carries_people = world.stops.for_goods[calls.stop] == 0
        self.takes_passengers = carries_people & (self.vehicles[calls.line] > 0)

    def headway(self, line: int) -> int:
        """The gap in milliseconds if the vehicles were evenly spaced and never held."""
        return int(self._unheld_lap.item(line) // max(1, self.vehicles.item(line)))

    def lap_millis(self, line: int) -> int:
        """The time for a lap, including holds, or 0 for a line that cannot go round."""
        numbers = self.calls.of_line.get(line)
        return self._whole_lap.item(numbers[0]) if numbers else 0

    def riding_millis(self, board: Ints | int, alight: Ints) -> Ints:
        """The time from leaving one call to drawing up at a later one."""
        between = self._leaving[alight] - self._leaving[board] - self._standing[alight]
        millis: Ints = between + self._whole_lap[board] * (alight <= board)
        return millis


def _first_arrivals(world: World, calls: Calls, line: int, millis: Ints, reached: Bools) -> Ints:
    """For each of a line's calls that no vehicle has made, how long it will be until one does."""
    start = int(reached.argmax())
    if not reached.any():
        # In an older save, a line is running before any of its calls has been logged.
        is_under_way = world.lines.running[line] > 2
        if is_under_way or isinstance(circuit := circuit_of(world, line), Problem):
            return 0 * millis
        start = calls.number_of(line, next(hop for hop in circuit.loop if hop.stop)) or 0
        start -= calls.of_line[line].start
    coming, arrivals = 0, 0 * millis
    for position in np.roll(np.arange(len(millis)), -start).tolist():
        arrivals[position] = coming = (coming + millis.item(position)) * (not reached[position])
    return arrivals


@kept_until(Edit.LINES)
def _published(_: World) -> list[Timetable]:
    return []


def timetable_of(world: World) -> Timetable:
    if not (published := world.cached(_published)):
        published.append(Timetable(world, world.cached(calls_of)))
    return published[0]


def publish(world: World) -> None:
    table, vehicles, lines = world.calls, world.vehicles, world.lines
    lines.running[:] = np.bincount(vehicles.line[vehicles.in_service()], minlength=len(lines))
    # Publish only the calls that lines still make.
    rows = 1 + np.flatnonzero(np.bincount(world.cached(calls_of).row)[1:])
    table.set(rows, expected_run=table.run[rows], expected_dwell=table.dwell[rows])
    table.expected_hold[rows] = table.hold[rows]
    recent = call_log.recent(world, rows, _DEPARTURES_JUDGED)
    capacity = np.array([model.capacity for model in world.models])[lines.model[table.line[rows]]]
    room = capacity * np.maximum(recent.made.sum(1), 1)
    table.expected_load_percent[rows] = (100 * recent.load.sum(1) // room).clip(max=100)
    boarders, refused = recent.boarders.sum(1), recent.refused.sum(1)
    crush = (100 + 100 * refused // np.maximum(boarders, 1)).clip(max=_WORST_CRUSH_PERCENT)
    table.expected_wait_percent[rows] = _bunching_percent(world, recent) * crush // 100
    world.cached(_published).clear()


def _bunching_percent(world: World, recent: call_log.Departures) -> Ints:
    """How much longer people wait than with even gaps. More of them come in the long gaps."""
    seconds = (np.diff(recent.left_at, append=world.millis) // 1000).clip(0, 10_000) * recent.made
    # The gap that is still open counts once it is already longer than the others were.
    counted = recent.made.copy()
    counted[:, -1] &= seconds[:, -1] * counted.sum(1) > seconds.sum(1)
    seconds *= counted
    percent: Ints = (
        100 * counted.sum(1) * (seconds * seconds).sum(1) // np.maximum(seconds.sum(1) ** 2, 1)
    )
    return percent.clip(100, _WORST_BUNCHING_PERCENT)


def _most_vehicles(world: World) -> Ints:
    """The most that each line can run. If depots cannot supply it, that is those already out."""
    room = world.cached(_room_by_line)
    return np.where(room, room, world.lines.running)


@kept_until(Edit.LINES)
def _room_by_line(world: World) -> Ints:
    rooms = np.zeros(len(world.lines), int)
    for line in np.flatnonzero(world.lines.owner).tolist():
        if isinstance(circuit := circuit_of(world, line), Circuit):
            rooms[line] = room_on(world, circuit, line)
    return rooms
