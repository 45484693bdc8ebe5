"""How many of a line's vehicles run: its service level for the hour, and the room on its road."""

from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.lanes import LENGTH_MM
from ttdlike.sim.lines.circuits import Circuit
from ttdlike.sim.roads.network import Hop, Network
from ttdlike.sim.roads.physics import GAP
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.clock import period_of_day
from ttdlike.world.lookup import model_of
from ttdlike.world.world import World


class Room(NamedTuple):
    hops: list[Hop]  # one for each lane of a circuit and of the way to it
    vehicles: int


def vehicles_wanted(world: World) -> Ints:
    """How many vehicles each line should be running. This rounds up, so only 0% stops a line."""
    percent = world.lines.service[:, period_of_day(world)]
    wanted: Ints = -(-world.cached(fleet_sizes) * percent // 100)
    return wanted


@kept_until(Edit.LINES)
def fleet_sizes(world: World) -> Ints:
    return np.bincount(world.vehicles.line, minlength=len(world.lines))


@kept_until(Edit.EVERYTHING)
def _rooms(_: World) -> dict[int, tuple[Circuit, Room]]:
    return {}


def room_on(world: World, circuit: Circuit, line: int) -> int:
    """How many vehicles, of any line, a circuit may hold before depots send it no more."""
    return room_of(world, circuit, line).vehicles


def room_of(world: World, circuit: Circuit, line: int) -> Room:
    # An edit that touches a line's road or model gives it a new circuit.
    if line not in (known := world.cached(_rooms)) or known[line][0] is not circuit:
        known[line] = circuit, _room(world, circuit, model_of(world, line).length_mm)
    return known[line][1]


def _room(world: World, circuit: Circuit, length_mm: int) -> Room:
    standing_room = sum(
        int(LENGTH_MM[shape])
        for lane, shape in {(hop.lane, hop.shape.number) for hop in circuit.loop}
        if not world.cached(Network).needs_claim(lane)
    )
    # Twice a vehicle's standing room: a fuller circuit carries fewer people, not more.
    each = 2 * (length_mm + GAP)
    hops = list({hop.lane: hop for hop in circuit.lead_in + circuit.loop}.values())
    return Room(hops, max(1, standing_room // each))
