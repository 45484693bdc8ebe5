"""How every line has done in the last few minutes, and which warnings that earns it."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.edges import Tile
from ttdlike.language import translatable
from ttdlike.queries.lines.voltage import shortage_of
from ttdlike.sim.lines import call_log
from ttdlike.sim.lines.timetable import timetable_of
from ttdlike.sim.roads.segments import lane_and_shape
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.state.transport import REAR
from ttdlike.world.world import World

RECENT_MINUTES = 5
# A line is jammed if one run loses this long against an empty road, or a vehicle stands for it.
JAM_SECONDS = 40
# A line is overfull if it leaves behind this many people, and this many per 100 that it takes.
_LEFT_BEHIND, _LEFT_BEHIND_PERCENT = 10, 5
# A line is empty if its vehicles are less full than this even on leaving their busiest call.
_EMPTY_PERCENT = 10
# A line is bunched if the standard deviation of its gaps is this much of their mean.
_BUNCHED_PERCENT = 50
# A line is not called empty or bunched until each call has had about this many departures.
_DEPARTURES_TO_JUDGE = 3


class Ailment(Enum):
    JAMMED = translatable("Jammed")
    OVERFULL = translatable("Overfull")
    EMPTY = translatable("Empty")
    BUNCHED = translatable("Bunched")
    UNDERPOWERED = translatable("Short of power")


class Delay(NamedTuple):
    seconds: int
    tile: Tile
    stop: int  # the next one; 0 for a vehicle that is standing in traffic now
    run: tuple[Tile, ...]  # the tiles over which the time is lost


class Performance(NamedTuple):
    """How a line did over the last `RECENT_MINUTES`. Only the profit covers the last year."""

    riders_a_minute: float
    load_percent: int  # the mean on leaving a call
    peak_load_percent: int  # the same, at the busiest call
    left_behind: int
    gap_seconds: int  # 0 until one has been measured
    gap_spread_seconds: int  # the standard deviation
    profit: int
    ailments: tuple[Ailment, ...]


class _Recent:
    """Sums for all lines at once, so that a list of hundreds costs little more than one."""

    def __init__(self, world: World) -> None:
        self.second, self.timetable = world.second, timetable_of(world)
        calls, count = self.timetable.calls, len(world.lines)
        log, period = call_log.recent(world, calls.row), RECENT_MINUTES * 60_000
        lately = log.made & (log.left_at > world.millis - period)

        def by_line(amounts: Ints | Floats) -> Floats:
            return np.bincount(calls.line, amounts, count).astype(float)

        # The log of a frequent line does not reach back over the whole period.
        millis = np.where(lately[:, 0], np.maximum(world.millis - log.left_at[:, 0], 1), period)
        boarders, loads = (log.boarders * lately).sum(1), (log.load * lately).sum(1)
        self.boarders, self.riders = by_line(boarders), by_line(boarders * 60_000 / millis)
        self.refused = by_line((log.refused * lately).sum(1))
        self.departures, self.loads = by_line(lately.sum(1)), by_line(loads)
        self.peak = np.zeros(count)
        np.maximum.at(self.peak, calls.line, loads / np.maximum(lately.sum(1), 1))
        measured = lately[:, 1:] & log.made[:, :-1]
        gaps = np.diff(log.left_at) * measured / 1000
        self.gaps, self.gap_sum = by_line(measured.sum(1)), by_line(gaps.sum(1))
        self.gap_squares = by_line((gaps * gaps).sum(1))
        self.lost_millis = (self.timetable.expected.run - calls.forecast) * lately.any(1)
        ids = world.vehicles.in_service()
        self.stuck = ids[world.vehicles.waited[ids] >= JAM_SECONDS * STEPS_PER_SECOND]
        self.known: dict[int, Performance] = {}


def _latest(_: World) -> list[_Recent]:
    return []


def _recent(world: World) -> _Recent:
    if not (latest := world.cached(_latest)) or latest[0].second != world.second:
        latest[:] = [_Recent(world)]
    return latest[0]


def performance_of(world: World, line: int) -> Performance:
    """How a line is doing. The answer is worked out once in each second of the game."""
    if line not in (recent := _recent(world)).known:
        recent.known[line] = _judged(world, recent, line)
    return recent.known[line]


def worst_delay(world: World, line: int) -> Delay | None:
    """The vehicle that has stood too long, or else the run that loses most time, if any does."""
    recent, vehicles = _recent(world), world.vehicles
    stuck = recent.stuck[vehicles.line[recent.stuck] == line]
    if len(stuck := stuck[vehicles.waited[stuck] >= JAM_SECONDS * STEPS_PER_SECOND]):
        vehicle = stuck.item(vehicles.waited[stuck].argmax())
        lane, _ = lane_and_shape(world, vehicles.path.item(vehicle, REAR))
        return Delay(vehicles.waited.item(vehicle) // STEPS_PER_SECOND, lane.tile, 0, (lane.tile,))
    calls = recent.timetable.calls
    worst = max(calls.of_line.get(line, ()), key=recent.lost_millis.item, default=None)
    if worst is None or (seconds := recent.lost_millis.item(worst) // 1000) <= 0:
        return None
    call = calls.each[worst]
    hops = calls.laps[line].hops
    run = tuple(hops[call.along - back].lane.tile for back in range(max(call.tiles, 1)))
    return Delay(seconds, run[call.tiles // 2], call.hop.stop, run)


def _judged(world: World, recent: _Recent, line: int) -> Performance:
    capacity = max(world.models[world.lines.model.item(line)].capacity, 1)
    departures, gaps = recent.departures.item(line), max(recent.gaps.item(line), 1)
    peak, refused = round(100 * recent.peak.item(line) / capacity), int(recent.refused[line])
    gap = recent.gap_sum.item(line) / gaps
    spread = max(recent.gap_squares.item(line) / gaps - gap * gap, 0) ** 0.5
    calls, delay = recent.timetable.calls.of_line.get(line, range(0)), worst_delay(world, line)
    # A long line with one vehicle has few recent departures, so count all that it has ever made.
    made = world.calls.departures[recent.timetable.calls.row[calls.start : calls.stop]].sum()
    settled = departures > 0 and made >= _DEPARTURES_TO_JUDGE * len(calls)
    several = recent.timetable.vehicles[line] > 1
    signs = {
        Ailment.JAMMED: delay and delay.seconds >= JAM_SECONDS,
        Ailment.OVERFULL: refused
        >= max(_LEFT_BEHIND, recent.boarders[line] * _LEFT_BEHIND_PERCENT / 100),
        Ailment.EMPTY: settled and peak < _EMPTY_PERCENT,
        Ailment.BUNCHED: settled and several and 100 * spread > _BUNCHED_PERCENT * gap,
        Ailment.UNDERPOWERED: shortage_of(world, line),
    }
    return Performance(
        round(recent.riders.item(line), 1),
        round(100 * recent.loads.item(line) / max(departures, 1) / capacity),
        peak,
        refused,
        round(gap),
        round(spread),
        int(world.lines.profits[line].sum()),
        tuple(ailment for ailment, shown in signs.items() if shown),
    )
