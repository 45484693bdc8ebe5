"""The calls that lines make in a lap, in order, with the time that the road suggests for each.

A line that goes out and back calls at most of its stops twice, once at each kerb.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.models import Model
from ttdlike.geometry.edges import is_junction, tiles_apart
from ttdlike.sim.lines.circuits import loop_of
from ttdlike.sim.lines.itinerary import Itinerary, itinerary_of
from ttdlike.sim.roads.network import Hop, Network
from ttdlike.sim.roads.routing import millis_per_tile
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.world import World

# What each adds to the time at the speed limit: slowing down, and getting up to speed again.
_CALL_MILLIS, _TURN_MILLIS, _LOOP_MILLIS, _JUNCTION_MILLIS = 7_000, 4_000, 9_000, 500
_TOWN_KMH = 45  # few vehicles get further than this between stops


class Call(NamedTuple):
    hop: Hop
    kerb: int  # tells a line's calls at one stop apart
    along: int  # tiles from the lap's first call
    tiles: int  # from the call before
    forecast_millis: int  # the time to drive those tiles
    is_terminus: bool


class Lap(NamedTuple):
    hops: list[Hop]  # from the line's first stop on
    calls: list[Call]


def lap_along(world: World, loop: list[Hop], model: Model, first_stop: int) -> Lap:
    at = [index for index, hop in enumerate(loop) if hop.stop]
    if not at:
        return Lap([], [])
    # Where a line turns round beyond a stop, the terminus is the call on the way back.
    departing = [
        a for a, b in zip(at, at[1:] + at[:1], strict=True) if loop[a].stop != loop[b].stop
    ]
    start = next((index for index in departing if loop[index].stop == first_stop), at[0])
    hops, at = loop[start:] + loop[:start], sorted((index - start) % len(loop) for index in at)
    far_end = max(
        ((index - start) % len(loop) for index in departing),
        key=lambda index: tiles_apart(hops[0].lane.tile, hops[index].lane.tile),
        default=0,
    )
    millis = [forecast_millis(world, hop, model) for hop in hops]
    calls, seen = [], Counter[tuple[int, int]]()
    for before, index in zip([at[-1] - len(hops), *at], at, strict=False):
        hop, is_terminus = hops[index], index in (0, far_end)
        kerb = hop.lane.entry + 4 * seen[hop.stop, hop.lane.entry]
        seen[hop.stop, hop.lane.entry] += 1
        run = sum(millis[each] for each in range(before + 1, index + 1))
        calls.append(Call(hop, kerb, index, index - before, run, is_terminus))
    return Lap(hops, calls)


def forecast_millis(world: World, hop: Hop, model: Model) -> int:
    """The time to cross a tile with no other traffic, leaving out any time spent standing."""
    road = world.cached(Network).road(hop.lane)
    millis = millis_per_tile(world.road_types[road.type], min(model.speed_kmh, _TOWN_KMH))
    if not hop.shape.is_straight:
        millis += _LOOP_MILLIS if hop.shape.is_loop else _TURN_MILLIS
    return millis + _CALL_MILLIS * bool(hop.stop) + _JUNCTION_MILLIS * is_junction(road.pieces)


@kept_until(Edit.EVERYTHING)
def _laps(_: World) -> WeakKeyDictionary[Itinerary, tuple[list[Hop], Lap]]:
    return WeakKeyDictionary()


def lap_of(world: World, line: int) -> Lap:
    """A line's lap, which is empty if the line cannot go round."""
    itinerary, loop, known = itinerary_of(world, line), loop_of(world, line), world.cached(_laps)
    if itinerary not in known or known[itinerary][0] is not loop:
        first_stop = next(iter(itinerary.stops), 0)
        known[itinerary] = loop, lap_along(world, loop, itinerary.model, first_stop)
    return known[itinerary][1]


class Calls:
    """The calls of many lines, numbered line by line. The arrays are by that number."""

    def __init__(self, world: World, laps: Mapping[int, Lap]) -> None:
        self.laps = laps
        self.each: Sequence[Call] = [call for lap in laps.values() for call in lap.calls]
        counts = np.array([len(lap.calls) for lap in laps.values()], int)
        starts = np.cumsum(counts) - counts
        self.of_line = {
            line: range(start, start + count)
            for line, start, count in zip(laps, starts.tolist(), counts.tolist(), strict=True)
        }
        self.line = np.array(list(laps), int).repeat(counts)
        figures = [(call.hop.stop, call.tiles, call.forecast_millis) for call in self.each]
        self.stop, self.tiles, self.forecast = np.array(figures, np.int64).reshape(-1, 3).T.copy()
        self._first, self._count = starts.repeat(counts), counts.repeat(counts)
        self.previous = self._on_by(np.arange(len(self.each)), -1)
        lines = list(zip(self.line.tolist(), self.each, strict=True))
        self._numbers = {_key(line, call.hop): n for n, (line, call) in enumerate(lines)}
        table = world.calls
        keys = zip(table.line.tolist(), table.stop.tolist(), table.kerb.tolist(), strict=True)
        rows = {key: row for row, key in enumerate(keys)}
        # Each call's row in `world.calls`, or 0 until a vehicle has made the call.
        self.row = np.array([rows.get((n, c.hop.stop, c.kerb), 0) for n, c in lines], int)

    def number_of(self, line: int, hop: Hop) -> int | None:
        """A call's number, or None off the line's circuit, as on the way from the depot."""
        return self._numbers.get(_key(line, hop))

    @cached_property
    def pairs(self) -> tuple[Ints, Ints]:
        """Each call, with each later one that is worth staying aboard for, in order."""
        board = np.arange(len(self.each)).repeat(self._count - 1)
        steps = np.arange(len(board)) - np.searchsorted(board, board) + 1
        alight = self._on_by(board, steps)
        # A rider would not go round to the stop where they got on, or on past their own.
        back_again = np.cumsum(self.stop[alight] == self.stop[board])
        before = np.append(0, back_again)[np.searchsorted(board, board)]
        _, first_visits = np.unique(board << 32 | self.stop[alight], return_index=True)
        kept: Bools = np.zeros(len(board), bool)
        kept[first_visits] = True
        kept &= back_again == before
        return board[kept], alight[kept]

    def ahead_of(self, number: int) -> Ints:
        board, alight = self.pairs
        return alight[board.searchsorted(number) : board.searchsorted(number, "right")]

    def summed(self, amounts: Ints, start: Ints, end: Ints) -> Ints:
        """The sum of an amount over the calls after `start`, up to and including `end`."""
        totals = np.append(0, np.cumsum(amounts))
        lap = totals[self._first[start] + self._count[start]] - totals[self._first[start]]
        sums: Ints = totals[end + 1] - totals[start + 1] + lap * (end <= start)
        return sums

    def _on_by(self, numbers: Ints, steps: Ints | int) -> Ints:
        first = self._first[numbers]
        onward: Ints = first + (numbers - first + steps) % self._count[numbers]
        return onward


def _key(line: int, hop: Hop) -> tuple[int, int, int, int]:
    return line, hop.stop, hop.lane.entry, hop.aim


@kept_until(Edit.LINES)
def calls_of(world: World) -> Calls:
    lines = np.flatnonzero(world.lines.owner).tolist()
    return Calls(world, {line: lap_of(world, line) for line in lines})
