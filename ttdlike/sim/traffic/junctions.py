"""Junction control: decides which vehicles may enter a junction.

Level crossings count as junctions, and so do tiles where lanes merge. A vehicle claims its way
across a junction before its nose arrives, and holds the claim until its tail has left. There is
nowhere to wait between adjacent junctions, so they are claimed together as one chain:

    slot        0      1      2      3      4
    segment    road   road   JUNC   JUNC   road
                [=bus=>       ^first        ^beyond

A claim is granted when all of these are true:
- There is room for the whole vehicle from slot `beyond` on, so it will not stop in the junction.
- Its path crosses no path that is already claimed.
- Its path does not cross that of an overdue vehicle, meaning one that has stood for longer than
  `_PATIENCE_STEPS`. This gives side roads their turn. Until a vehicle is overdue, a queue may
  follow its leader across, which carries far more traffic than taking turns would.

When an overdue vehicle is waiting for room in a lane, that room goes to the vehicle that has waited
longest. Otherwise cars would take each gap as it opened, and a bus would wait for ever.
"""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.geometry.lanes import CONFLICTS, MOVE, SHAPES
from ttdlike.sim.roads.physics import GAP, braking_distance
from ttdlike.sim.traffic.level_crossings import closed_nodes
from ttdlike.sim.traffic.lookahead import FAR, SLOTS, Lookahead, slots_from
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.transport import REAR
from ttdlike.world.world import World

_EVERY_MOVE = 0xFFFF
_ASK_EARLY = 6_000
_PATIENCE_STEPS = 15 * STEPS_PER_SECOND
# When vehicles compete for room, the wait of one going straight on counts four times. If room were
# shared evenly at each junction, little would be left for those far back in a queue.
_RIGHT_TO_ROOM = np.array([4 if shape.is_straight else 1 for shape in SHAPES], np.int32)


class _Requests(NamedTuple):
    vehicle: Ints  # a position in `Lookahead.ids`
    first: Ints  # the slot of the first junction in the chain
    beyond: Ints  # the slot after the chain; `len(SLOTS)` if the chain runs off the path

    def only(self, kept: Bools) -> "_Requests":
        return _Requests(self.vehicle[kept], self.first[kept], self.beyond[kept])


def admit(world: World, lookahead: Lookahead) -> None:
    """Grant this step's claims, and record them both in the world and in `lookahead`."""
    requests = _requests(lookahead)
    if not len(requests.vehicle):
        return
    held = lookahead.junction & ~slots_from(lookahead.cleared)
    requests = requests.only(_is_next_for_room(world, lookahead, requests))
    roomy = requests.only(_has_room(world, lookahead, held, requests))
    vehicle, _, beyond = roomy.only(_has_right_of_way(world, lookahead, roomy))
    lookahead.cleared[vehicle] = world.vehicles.cleared[lookahead.ids[vehicle]] = beyond
    lookahead.to_junction[vehicle] = lookahead.stop_line(beyond, vehicle)


def _requests(lookahead: Lookahead) -> _Requests:
    """The claims wanted by vehicles that would soon have to brake for a stop line."""
    vehicle = np.flatnonzero(lookahead.to_junction < braking_distance(lookahead.speed) + _ASK_EARLY)
    junction = lookahead.junction[:, vehicle]
    first = (junction & slots_from(lookahead.cleared[vehicle])).argmax(0)
    beyond = np.where(~junction & slots_from(first), SLOTS, len(SLOTS)).min(0)
    return _Requests(vehicle, first, beyond)


def _is_next_for_room(world: World, lookahead: Lookahead, requests: _Requests) -> Bools:
    """Which requests may go ahead, given that overdue vehicles compete for their exit lanes."""
    vehicle, first, beyond = requests
    waited = world.vehicles.waited[lookahead.ids[vehicle]] * (lookahead.to_junction[vehicle] == 0)
    if not (overdue := waited > _PATIENCE_STEPS).any():
        return np.ones(len(vehicle), bool)
    way_out = lookahead.lane[np.minimum(beyond, len(SLOTS) - 1), vehicle]
    contested = np.zeros(len(world.segments), bool)
    contested[way_out[overdue & (way_out != 0)]] = True
    priority = waited * _RIGHT_TO_ROOM.take(lookahead.shape[first, vehicle])
    strongest = np.zeros(len(contested), priority.dtype)
    np.maximum.at(strongest, way_out, priority * contested[way_out])
    # A vehicle that is already in a junction must be let out of it.
    is_next: Bools = (priority >= strongest[way_out]) | (lookahead.cleared[vehicle] > 0)
    return is_next


def _has_room(world: World, lookahead: Lookahead, held: Bools, requests: _Requests) -> Bools:
    """Whether each requesting vehicle is sure to get its tail as far as slot `beyond`."""
    vehicle, first, beyond = requests
    in_sight = beyond < len(SLOTS)
    way_out = np.minimum(beyond, len(SLOTS) - 1), vehicle
    needed = np.minimum(
        np.where(in_sight, lookahead.start[way_out], FAR), lookahead.to_end[vehicle]
    )

    behind_others = lookahead.gaps.take(vehicle, 1) + lookahead.sure_run().take(
        lookahead.ahead.take(vehicle, 1), mode="clip"
    )
    room_here = np.minimum(behind_others.min(0), lookahead.to_call[vehicle])
    behind_those_beyond = np.where(slots_from(beyond), behind_others, FAR).min(0)
    room_beyond = np.minimum(behind_those_beyond, lookahead.stop_line(beyond, vehicle))
    room_beyond -= _lengths_booked(world, lookahead, held)[lookahead.lane[way_out]]

    # A chain longer than the path can only be claimed piece by piece. The vehicle waits to do that
    # until its path shows as much of the chain as it ever will.
    cannot_see_more = (first <= 1) | held[:, vehicle].any(0)
    roomy: Bools = (np.minimum(room_here, room_beyond) >= needed) & (in_sight | cannot_see_more)
    return roomy


def _lengths_booked(world: World, lookahead: Lookahead, held: Bools) -> Ints:
    """For each lane, the room reserved by vehicles that already hold a claim leading into it."""
    slot, holder = np.divmod(
        np.flatnonzero(held[:-1] & ~lookahead.junction[1:]), len(lookahead.ids)
    )
    booked = np.zeros(len(world.segments), np.int32)
    np.add.at(booked, lookahead.lane[slot + 1, holder], lookahead.length[holder] + np.int32(GAP))
    return booked


def _has_right_of_way(world: World, lookahead: Lookahead, requests: _Requests) -> Bools:
    # These arrays have an element for each junction in each request's chain.
    slot, request = np.nonzero(slots_from(requests.first) & ~slots_from(requests.beyond))
    vehicle = requests.vehicle[request]
    node = world.segments.node[lookahead.path[slot, vehicle]]
    move = MOVE[lookahead.shape[slot, vehicle]]
    waited = world.vehicles.waited[lookahead.ids[vehicle]]
    priority = ((waited.astype(np.int64) + 1) << 32) - vehicle

    taken = moves_held(world)
    taken[closed_nodes(world)] = _EVERY_MOVE
    overdue = _foremost(node, priority * (waited > _PATIENCE_STEPS), len(taken))
    taken[node[overdue]] |= 1 << move[overdue]

    granted = np.ones(len(requests.vehicle), bool)
    granted[request[taken[node] & CONFLICTS[move] != 0]] = False
    # Each junction grants one new claim a step, so that new claims cannot clash with each other.
    granted[request[~_foremost(node, priority * granted[request], len(taken))]] = False
    return granted


def moves_held(world: World) -> Ints:
    """For each node, a bit for each move that is claimed across it."""
    vehicles, segments = world.vehicles, world.segments
    holders = np.flatnonzero(vehicles.cleared != 0)
    rows = vehicles.path.take(holders, 0)[:, REAR:].T[~slots_from(vehicles.cleared[holders])]
    rows = rows[segments.junction[rows] != 0]
    moves = np.zeros(len(segments), np.int32)
    np.bitwise_or.at(moves, segments.node[rows], np.int32(1) << MOVE[segments.shape[rows]])
    return moves


def _foremost(node: Ints, priority: Ints, node_count: int) -> Bools:
    """Which elements have the highest priority at their node. 0 does not compete."""
    highest = np.ones(node_count, np.int64)
    np.maximum.at(highest, node, priority)
    foremost: Bools = priority == highest[node]
    return foremost
