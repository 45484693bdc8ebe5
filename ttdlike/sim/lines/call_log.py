"""What was measured at each call of a line: its last departures, and the time that it takes."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.sim.lines.calls import Calls
from ttdlike.sim.roads.network import Hop
from ttdlike.world.state.transport import DEPARTURES_KEPT
from ttdlike.world.world import World

# Each new time moves the mean by one part in this many.
_SMOOTHING = 3
_LONGEST_RUN_MILLIS = 3_600_000


class Departures(NamedTuple):
    """Arrays of [call, departure], oldest first. Every field is 0 where `made` is false."""

    made: Bools
    left_at: Ints  # in the game's milliseconds
    vehicle: Ints
    load: Ints
    boarders: Ints
    waited: Ints  # seconds, by all the boarders together
    refused: Ints  # for want of room


def recent(world: World, rows: Ints, count: int = DEPARTURES_KEPT) -> Departures:
    table = world.calls
    numbers = table.departures[rows, None] + np.arange(-count, 0)
    made, slots = numbers >= 0, (rows[:, None], numbers % DEPARTURES_KEPT)
    columns = (getattr(table, name)[slots].astype(np.int64) for name in Departures._fields[1:])
    return Departures(made, *(column * made for column in columns))


def last_departure(world: World, row: int) -> tuple[int, int]:
    """The time and the vehicle of a call's last departure. The vehicle is 0 if there was none."""
    table = world.calls
    slot = (table.departures.item(row) - 1) % DEPARTURES_KEPT
    return table.left_at.item(row, slot), table.vehicle.item(row, slot)


def note_call(
    world: World, calls: Calls, number: int, vehicle: int, dwell_millis: int, hold_millis: int
) -> None:
    """Log a vehicle that has just drawn up, and will leave after these times."""
    table, vehicles, call = world.calls, world.vehicles, calls.each[number]
    row = _row_of(world, calls, number)
    if table.tiles.item(row) != call.tiles:
        table.set(row, tiles=call.tiles, run=0, expected_run=0)
    if vehicles.last_call.item(vehicle) == calls.row.item(calls.previous.item(number)) != 0:
        run = min(max(world.millis - vehicles.left_at.item(vehicle), 1), _LONGEST_RUN_MILLIS)
        table.run[row] = _smoothed(table.run.item(row) or run, run)
    table.dwell[row] = _smoothed(table.dwell.item(row) or dwell_millis, dwell_millis)
    table.hold[row] = _smoothed(table.hold.item(row), hold_millis)

    slot = row, table.departures.item(row) % DEPARTURES_KEPT
    table.departures[row] += 1
    table.left_at[slot] = vehicles.left_at[vehicle] = world.millis + dwell_millis + hold_millis
    table.vehicle[slot], vehicles.last_call[vehicle] = vehicle, row
    table.load[slot] = vehicles.load.item(vehicle) + vehicles.crates.item(vehicle)
    table.boarders[slot] = table.waited[slot] = table.refused[slot] = 0


def note_boarding(world: World, vehicle: int, boarders: int, waited: int, refused: int) -> None:
    """Add to the departure that a vehicle is about to make."""
    table, row = world.calls, world.vehicles.last_call.item(vehicle)
    slot = row, (table.departures.item(row) - 1) % DEPARTURES_KEPT
    if row and table.vehicle.item(slot) == vehicle:
        table.load[slot] = world.vehicles.load.item(vehicle)
        table.boarders[slot] += boarders
        table.waited[slot] += waited
        table.refused[slot] += refused


def count_passengers(
    world: World, calls: Calls, line: int, hop: Hop, alighted: int, boarded: int, refused: int
) -> None:
    """A call off the circuit counts with the line's first call at the same stop."""
    if (number := calls.number_of(line, hop)) is None:
        number = next((n for n in calls.of_line[line] if calls.stop.item(n) == hop.stop), None)
    if number is not None:
        row = _row_of(world, calls, number)
        world.calls.alighted[row] += alighted
        world.calls.boarded[row] += boarded
        world.calls.left_behind[row] += refused


def note_hold_cut_short(world: World, vehicle: int) -> None:
    table, row = world.calls, world.vehicles.last_call.item(vehicle)
    if row and last_departure(world, row)[1] == vehicle:
        saved = world.vehicles.left_at.item(vehicle) - world.millis
        table.hold[row] = max(0, table.hold.item(row) - max(saved, 0) // _SMOOTHING)
        slot = row, (table.departures.item(row) - 1) % DEPARTURES_KEPT
        table.left_at[slot] = world.vehicles.left_at[vehicle] = world.millis


def _row_of(world: World, calls: Calls, number: int) -> int:
    if not calls.row.item(number):
        line, stop, kerb = calls.line[number], calls.stop[number], calls.each[number].kerb
        calls.row[number] = world.calls.append(line=line, stop=stop, kerb=kerb)
    return int(calls.row.item(number))


def _smoothed(mean: int, latest: int) -> int:
    return (mean * (_SMOOTHING - 1) + latest) // _SMOOTHING
