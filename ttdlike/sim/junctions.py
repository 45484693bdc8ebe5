"""Who may enter a junction.

A vehicle claims its way across before its nose arrives, and holds it until its tail has left.
Adjacent junctions have nowhere to wait between them, so they are claimed as one. A claim needs:

- room to stand beyond, so that nobody comes to rest across another's path;
- no clash with a claim already held;
- no clash with a vehicle that has waited too long, so that a side road gets its turn.

Until then a queue may follow its leader across, which carries far more than taking turns.
"""

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.geometry.lanes import CONFLICTS, MOVE_MASK
from ttdlike.sim.outlook import FAR, GAP, SLOTS, Outlook
from ttdlike.sim.physics import braking_distance
from ttdlike.world.clock import STEPS_PER_SECOND
from ttdlike.world.world import World

_ASK_EARLY = 6_000
_PATIENCE_STEPS = 15 * STEPS_PER_SECOND


def admit(world: World, outlook: Outlook) -> None:
    """Grant what claims can be granted, in the world and in `outlook`."""
    asking = np.flatnonzero(outlook.to_junction < braking_distance(outlook.speed) + _ASK_EARLY)
    if not len(asking):
        return
    junction = outlook.junction[:, asking]
    first = (junction & (outlook.cleared[asking] <= SLOTS)).argmax(0)
    beyond = np.where(~junction & (first < SLOTS), SLOTS, len(SLOTS)).min(0)

    held = outlook.junction & (outlook.cleared > SLOTS)
    roomy = _has_room(world, outlook, held, asking, first, beyond)
    asking, first, beyond = asking[roomy], first[roomy], beyond[roomy]

    # From here on there is an element for each junction that each asker needs.
    slot, asker = np.nonzero((first <= SLOTS) & (beyond > SLOTS))
    vehicle = asking[asker]
    node = world.segments.node[outlook.path[slot, vehicle]]
    move = outlook.shape[slot, vehicle] & MOVE_MASK
    waited = world.vehicles.waited[outlook.ids[vehicle]]
    priority = ((waited.astype(np.int64) + 1) << 32) - vehicle

    taken = _moves_held(world, outlook, held)
    overdue = _foremost(node, priority * (waited > _PATIENCE_STEPS), len(taken))
    taken[node[overdue]] |= 1 << move[overdue]

    granted = np.ones(len(asking), bool)
    granted[asker[taken[node] & CONFLICTS[move] != 0]] = False
    # One newcomer to a junction each step, so that newcomers cannot clash with each other.
    granted[asker[~_foremost(node, priority * granted[asker], len(taken))]] = False
    admitted, beyond = asking[granted], beyond[granted]
    outlook.cleared[admitted] = world.vehicles.cleared[outlook.ids[admitted]] = beyond
    outlook.to_junction[admitted] = outlook.stop_line(beyond, admitted)


def _foremost(node: Ints, priority: Ints, node_count: int) -> Bools:
    """Which elements have the highest priority at their node. 0 does not compete."""
    highest = np.ones(node_count, np.int64)
    np.maximum.at(highest, node, priority)
    foremost: Bools = priority == highest[node]
    return foremost


def _moves_held(world: World, outlook: Outlook, held: Bools) -> Ints:
    """For each node, a bit for each move that is claimed across it."""
    moves = np.zeros(len(world.segments), np.int32)
    bits = np.int32(1) << (outlook.shape[held] & MOVE_MASK)
    np.bitwise_or.at(moves, world.segments.node[outlook.path[held]], bits)
    return moves


def _has_room(
    world: World, outlook: Outlook, held: Bools, asking: Ints, first: Ints, beyond: Ints
) -> Bools:
    """Whether each asker is sure to get its tail as far as slot `beyond`."""
    # Those who already hold a way into a lane will need their own length of it.
    slot, holder = np.nonzero(held[:-1] & ~outlook.junction[1:])
    booked = np.zeros(len(world.segments), np.int32)
    np.add.at(booked, outlook.lane[slot + 1, holder], outlook.length[holder] + np.int32(GAP))

    exit_slot = np.minimum(beyond, len(SLOTS) - 1)
    in_sight = beyond < len(SLOTS)
    needed = np.minimum(
        np.where(in_sight, outlook.start[exit_slot, asking], FAR), outlook.to_end[asking]
    )
    up_to_others = outlook.gaps[:, asking] + outlook.sure_run()[outlook.ahead[:, asking]]
    room_beyond = np.minimum(
        np.where(beyond <= SLOTS, up_to_others, FAR).min(0), outlook.stop_line(beyond, asking)
    )
    room_beyond -= booked[outlook.lane[exit_slot, asking]]
    room = np.minimum(np.minimum(up_to_others.min(0), outlook.to_call[asking]), room_beyond)
    # A chain of junctions longer than the window can only be claimed piece by piece, and that
    # is put off until the window shows as much of it as it ever will.
    cannot_see_more = (first <= 1) | held[:, asking].any(0)
    roomy: Bools = (room >= needed) & (in_sight | cannot_see_more)
    return roomy
