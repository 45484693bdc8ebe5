"""How a line has been running, call by call."""

from typing import NamedTuple

import numpy as np

from ttdlike.geometry.edges import Tile
from ttdlike.geometry.lanes import LENGTH_MM
from ttdlike.sim.lines import call_log
from ttdlike.sim.lines.timetable import timetable_of
from ttdlike.world.world import World


class CallFigures(NamedTuple):
    stop: int
    along: int  # tiles from the lap's first call
    # These counts run from when the line first called here.
    boarded: int
    alighted: int
    left_behind: int
    # These cover the last departures. A mean is 0 until there is something to average.
    mean_load: float  # on leaving
    mean_wait_seconds: float
    lately_left_behind: int
    headways: list[float]  # seconds, oldest first
    departures: list[tuple[float, int]]  # the second of the game, and the vehicle


class LineFigures(NamedTuple):
    lap_seconds: float  # with stops and holding; 0 if it cannot go round
    speed_kmh: float
    route: list[Tile]
    calls: list[CallFigures]


class Waits(NamedTuple):
    """The waits at one stop, for all its lines. The first two fields cover recent departures."""

    mean_seconds: int
    lately_left_behind: int
    left_behind: int


def waits_at(world: World, stop: int) -> Waits:
    calls = timetable_of(world).calls
    recent = call_log.recent(world, calls.row[calls.stop == stop])
    mean = round(recent.waited.sum() / max(recent.boarders.sum(), 1))
    ever = world.calls.left_behind[world.calls.stop == stop].sum()
    return Waits(mean, int(recent.refused.sum()), int(ever))


def figures_of(world: World, line: int) -> LineFigures:
    timetable, table = timetable_of(world), world.calls
    if not (numbers := timetable.calls.of_line.get(line)):
        return LineFigures(0, 0, [], [])
    lap, rows = timetable.calls.laps[line], timetable.calls.row[numbers.start : numbers.stop]
    recent, calls = call_log.recent(world, rows), []
    # A vehicle that is standing at a stop has been logged with the time at which it will leave.
    gone = recent.made & (recent.left_at <= world.millis)
    for index, (call, row) in enumerate(zip(lap.calls, rows.tolist(), strict=True)):
        made = recent.made[index]
        seconds, vehicles = recent.left_at[index, made] / 1000, recent.vehicle[index, made]
        calls.append(
            CallFigures(
                call.hop.stop,
                call.along,
                table.boarded.item(row),
                table.alighted.item(row),
                table.left_behind.item(row),
                round(float(recent.load[index].sum() / max(made.sum(), 1)), 1),
                round(float(recent.waited[index].sum() / max(recent.boarders[index].sum(), 1)), 1),
                int(recent.refused[index].sum()),
                (np.diff(recent.left_at[index, gone[index]]) / 1000).tolist(),
                list(zip(seconds.tolist(), vehicles.tolist(), strict=True)),
            )
        )
    lap_seconds = timetable.lap_millis(line) / 1000
    metres = int(LENGTH_MM[[hop.shape.number for hop in lap.hops]].sum()) / 1000
    route = [hop.lane.tile for hop in lap.hops]
    return LineFigures(round(lap_seconds, 1), round(3.6 * metres / lap_seconds, 1), route, calls)
