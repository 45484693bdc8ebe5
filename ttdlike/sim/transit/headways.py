"""Even spacing: a vehicle that is running early is held at its stop.

Every stop is a timing point, where it may be held briefly, and a terminus allows longer. It leaves
midway between the vehicle ahead and the one behind, which is the field's even-headway rule. It is
never held much beyond one headway after the one ahead, so a line whose last vehicle is stuck
does not stop to wait for it.
"""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.sim.lines.call_log import last_departure, note_hold_cut_short
from ttdlike.sim.lines.timetable import Timetable
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.state.traffic import LANES_PER_NODE
from ttdlike.world.state.transport import REAR, Manoeuvre
from ttdlike.world.world import World

_LONGEST_HOLD_MILLIS, _LONGEST_AT_A_TERMINUS = 20_000, 90_000
# A vehicle at a stop blocks its lane. It moves on once others have stood behind it for this long.
_SECONDS_FOR_OTHER_LINES, _SECONDS_FOR_CARS = 4, 12
_TILES_OF_QUEUE = 7
_LONGEST_GAP_PERCENT = 110  # of the headway


def hold_millis(world: World, timetable: Timetable, number: int, vehicle: int, dwell: int) -> int:
    """How long a vehicle should stand at a call, beyond the `dwell` that its passengers need."""
    calls = timetable.calls
    call, line = calls.each[number], calls.line.item(number)
    if not world.lines.even_spacing.item(line):
        return 0
    ahead_left_at, ahead = last_departure(world, calls.row.item(number))
    ready, due = (
        world.millis + dwell,
        ahead_left_at + timetable.headway(line) * _LONGEST_GAP_PERCENT // 100,
    )
    if ahead in (0, vehicle) or due <= ready:
        return 0
    if follower_leaves := _follower_leaves(world, timetable, number, vehicle):
        due = min(due, (ahead_left_at + follower_leaves) // 2)
    hold = min(
        max(due - ready, 0), _LONGEST_AT_A_TERMINUS if call.is_terminus else _LONGEST_HOLD_MILLIS
    )
    return hold - hold % STEP_MILLIS


def release_those_in_the_way(world: World) -> None:
    vehicles = world.vehicles
    behind, held, wants_the_call = _queued_behind_held(world)
    seconds = np.where(vehicles.line[behind], _SECONDS_FOR_OTHER_LINES, _SECONDS_FOR_CARS)
    fed_up = ~wants_the_call & (vehicles.waited[behind] > seconds * STEPS_PER_SECOND)
    for vehicle in np.unique(held[fed_up]).tolist():
        note_hold_cut_short(world, vehicle)
        vehicles.dwell[vehicle] = 0


def lines_queueing_to_be_held(world: World) -> Ints:
    behind, _, wants_the_call = _queued_behind_held(world)
    return world.vehicles.line[behind[wants_the_call]]


def _queued_behind_held(world: World) -> tuple[Ints, Ints, Bools]:
    """Pairs of a standing vehicle and a held one in its way, and whether it is the same call."""
    vehicles, lanes = world.vehicles, world.segments.lane
    held = np.flatnonzero((vehicles.dwell > 0) & (vehicles.dwell <= vehicles.hold))
    if not len(held):
        return held, held, held != 0
    standing = np.flatnonzero(vehicles.waited > 0)
    held_in = np.zeros(LANES_PER_NODE * len(world.nodes), np.int32)
    held_in[lanes[vehicles.path[held, REAR]]] = held
    ways = lanes.take(vehicles.path.take(standing, 0)[:, REAR : REAR + _TILES_OF_QUEUE])
    # One that must leave its lane is kept waiting by a vehicle beside it.
    merging = (vehicles.manoeuvre[standing] == Manoeuvre.ASKING.value) & (ways[:, 0] % 2 == 1)
    ways[merging] &= ~1
    which, slot = np.divmod(np.flatnonzero(held_in.take(ways) != 0), _TILES_OF_QUEUE)
    behind, ahead = standing[which], held_in[ways[which, slot]]
    same_call = vehicles.line[behind] == vehicles.line[ahead]
    same_call &= vehicles.aims[behind, REAR + slot] == vehicles.aims[ahead, REAR]
    return behind, ahead, same_call & ~merging[which]


def _follower_leaves(world: World, timetable: Timetable, number: int, vehicle: int) -> int:
    """When the next vehicle is expected to be ready to leave this call; 0 if there is none."""
    calls, expected, onward, at = timetable.calls, timetable.expected, 0, number
    while (before := calls.previous.item(at)) != number:
        left_at, other = last_departure(world, calls.row.item(before))
        if not other:
            return 0
        if other != vehicle:
            draws_up = max(left_at + expected.run.item(at), world.millis)
            return int(draws_up + expected.dwell.item(at) + onward)
        onward += expected.run.item(at) + expected.dwell.item(at)
        at = before
    return 0
