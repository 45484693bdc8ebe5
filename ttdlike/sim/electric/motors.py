"""What each electric vehicle asks of the wire, and what its controller makes of the answer.

A vehicle is a current source, as a motor under its controller is. What it gets is rounded to
whole volts and amperes, because the state holds only integers.
"""

from typing import Any, NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints, Records, record
from ttdlike.kernels import hot_kernel, inner
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.sim.roads.physics import PASSENGER_KG, ROLLING_DRAG, SLOPE_DRAG, Specs
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.transport import REAR, PoleState
from ttdlike.world.world import World

# Outside this range a controller cuts its current. A braking vehicle's resistors take the rest.
LOWEST_VOLTS, HIGHEST_VOLTS = 300, 720
FULL_POWER_VOLTS = 540
_DRIVE_PERCENT, _REGENERATION_PERCENT = 85, 60
_AUXILIARY_AMPS, _CHARGING_AMPS = 8, 80
_VOLTS_REGAINED_A_SECOND = 15

_RATING = record(mass=np.int64, watts=np.int64, battery_wh=np.int64, electric=np.bool_)


class Motors(NamedTuple):
    """Columns of `world.vehicles`."""

    line: Ints
    model: Ints
    path: Ints
    poles: Ints
    load: Ints
    speed: Ints
    speed_before: Ints
    charge: Ints
    amps: Ints
    sag: Ints


class Wires(NamedTuple):
    node: Ints  # by segment
    shape: Ints
    climb: Ints  # by shape
    live: Bools  # by node


def motors_of(world: World) -> Motors:
    return Motors(*(getattr(world.vehicles, name) for name in Motors._fields))


@kept_until(Edit.ROADS)
def ratings_of(world: World) -> Records:
    specs, ratings = world.cached(Specs), np.zeros(len(world.models), _RATING)
    ratings["mass"], ratings["watts"] = specs.mass, specs.power // 10**6
    ratings["battery_wh"], ratings["electric"] = specs.battery_wh, specs.electric
    return ratings


@hot_kernel
def ask(motors: Motors, ratings: Records, wires: Wires, demand: Ints) -> int:
    """List the electric vehicles in service, and return how many there are.

    The three rows of `demand` get each one's number, its node and the amperes that it wants.
    """
    count = 0
    for vehicle in range(len(motors.line)):
        row, rating = motors.path[vehicle, REAR], ratings[motors.model[vehicle]]
        if row and motors.line[vehicle] and rating.electric:
            node, wanted = wires.node[row], 0
            if motors.poles[vehicle] == PoleState.ON_WIRE and wires.live[node]:
                wanted = _amps_wanted(motors, vehicle, rating, wires.climb[wires.shape[row]])
            demand[0, count], demand[1, count], demand[2, count] = vehicle, node, wanted
            count += 1
    return count


@inner
def _amps_wanted(motors: Motors, vehicle: int, rating: Any, rise: int) -> int:
    """From the work that a vehicle did in the last second."""
    before, speed = motors.speed_before[vehicle], motors.speed[vehicle]
    mass = rating.mass + motors.load[vehicle] * PASSENGER_KG
    force = mass * (speed - before + ROLLING_DRAG + rise * SLOPE_DRAG)
    watts = min(max(force * (before + speed) // 2_000_000, -rating.watts), rating.watts)
    watts = watts * 100 // _DRIVE_PERCENT if watts > 0 else watts * _REGENERATION_PERCENT // 100
    is_charging = motors.charge[vehicle] < rating.battery_wh
    return int(watts // VOLTS + _AUXILIARY_AMPS + is_charging * _CHARGING_AMPS)


@hot_kernel
def load_nodes(section: Ints, nodes: Ints, amps: Floats, totals: Floats, loads: Floats) -> None:
    """Add these currents to `loads`. `totals` is working space: two zeros for each section."""
    for index in range(len(nodes)):
        totals[section[nodes[index]], int(amps[index] < 0)] += abs(amps[index])
    for index in range(len(nodes)):
        drawn, returned = totals[section[nodes[index]], 0], totals[section[nodes[index]], 1]
        # Rectifiers take nothing back, so braking can only feed other vehicles.
        if returned > drawn and amps[index] < 0:
            amps[index] *= drawn / returned
        loads[nodes[index]] += amps[index]


@hot_kernel
def cut_currents(sag: Floats, nodes: Ints, amps: Floats) -> bool:
    """Halve each current that drives its voltage out of range. Returns whether any did."""
    any_cut = False
    for index in range(len(nodes)):
        volts, current = round(VOLTS - sag[nodes[index]]), amps[index]
        if (current > 0 and volts < LOWEST_VOLTS) or (current < 0 and volts > HIGHEST_VOLTS):
            amps[index], any_cut = current / 2, True
    return any_cut


@hot_kernel
def deliver(
    motors: Motors, demand: Ints, amps: Floats, sag: Floats, live: Bools, holds_down: bool
) -> None:
    """Give each vehicle in `demand` its share of `amps`, and the sag at its node."""
    for index in range(len(amps)):
        vehicle, node, wanted = demand[0, index], demand[1, index], demand[2, index]
        drop = max(sag[node], VOLTS - HIGHEST_VOLTS) if live[node] else VOLTS
        if holds_down:
            drop = max(drop, _held_down(motors.sag[vehicle], wanted, amps[index]))
        is_connected = motors.poles[vehicle] == PoleState.ON_WIRE
        motors.sag[vehicle] = min(round(drop), VOLTS) if is_connected else 0
        motors.amps[vehicle] = round(amps[index])
        motors.speed_before[vehicle] = motors.speed[vehicle]


@inner
def _held_down(before: int, wanted: int, amps: float) -> float:
    """The least sag at a motor, which can do no more work than its current pays for.

    Acceleration goes with the volts above `LOWEST_VOLTS`. A controller that has had to cut its
    current gives up as large a share of those, and wins them back slowly.
    """
    spare = max(min(VOLTS - before, FULL_POWER_VOLTS) - LOWEST_VOLTS, 0)
    if wanted > 0 and amps < wanted:
        return VOLTS - LOWEST_VOLTS - spare * amps / wanted
    if before > VOLTS - FULL_POWER_VOLTS:
        return VOLTS - LOWEST_VOLTS - spare - _VOLTS_REGAINED_A_SECOND
    return VOLTS - HIGHEST_VOLTS
