"""Lowering and raising poles, dewirement, and the speed lost to a low voltage or a sprung pole."""

import numpy as np

from ttdlike.arrays import Bools, Ints, Records
from ttdlike.kernels import hot_kernel
from ttdlike.sim.electric.grid import VOLTS
from ttdlike.sim.electric.motors import FULL_POWER_VOLTS, LOWEST_VOLTS
from ttdlike.sim.electric.overhead import Overhead
from ttdlike.sim.roads.physics import Specs, kmh_to_speed
from ttdlike.world.chance import roll
from ttdlike.world.clock import STEP_MILLIS, STEPS_PER_SECOND
from ttdlike.world.state.transport import REAR, PoleState
from ttdlike.world.world import World

SWITCH_SPEED = kmh_to_speed(30)
_SURE_TO_SPRING = kmh_to_speed(60)
# The steps that poles take to reach each `PoleState`.
MOVING_STEPS = np.array([3_000, 2_000, 500]) // STEP_MILLIS
# A battery vehicle needs this many wired tiles ahead, counting its own, to keep its poles up and to
# raise them at a stop.
TILES_TO_STAY_UP, TILES_TO_GO_UP = 2, 3
_DRIVER_STEPS = 15 * STEPS_PER_SECOND  # that a driver takes to put sprung poles back
_HURRIED_PERCENT, _HURRIED_WHEN_FULL_PERCENT = 4, 30
_COASTING_LOSS = 1_500 // STEPS_PER_SECOND
_ROLLING_CLEAR = 3_000
_LEAST_VOLTS_TO_SPARE = 40


def move(world: World, ids: Ints, state: PoleState) -> None:
    vehicles, step = world.vehicles, world.millis // STEP_MILLIS
    vehicles.set(ids, poles_before=vehicles.poles[ids], poles=state, poles_moved=step)


def has_wire_ahead(world: World, ids: Ints, tiles: int) -> Bools:
    wired = world.cached(Overhead).of_segments().wired
    return np.asarray(wired[world.vehicles.path[ids, REAR : REAR + tiles]].all(1))


def lower_where_wire_ends(world: World, ids: Ints) -> None:
    """Lower the poles of those battery vehicles that are about to run out of wire."""
    up = world.vehicles.poles[ids] != PoleState.STOWED.value
    if len(ending := ids[up & ~has_wire_ahead(world, ids, TILES_TO_STAY_UP)]):
        move(world, ending, PoleState.STOWED)


def tend_at_stops(world: World, ids: Ints) -> None:
    vehicles = world.vehicles
    if len(stowed := ids[vehicles.poles[ids] == PoleState.STOWED.value]):
        _put_on_wire(world, stowed[has_wire_ahead(world, stowed, TILES_TO_GO_UP)])
    if world.setup.dewirement:
        full = 100 * vehicles.load[ids] // world.cached(Specs).capacity[vehicles.model[ids]]
        chance = _HURRIED_PERCENT + (_HURRIED_WHEN_FULL_PERCENT - _HURRIED_PERCENT) * full // 100
        vehicles.hurried[ids] = roll(100, "hurry", world.setup.seed, world.millis, ids) < chance


def risk_switches(world: World, ids: Ints) -> None:
    """These vehicles have just entered a tile. A switch there may spring a hurried one's poles."""
    vehicles, switch = world.vehicles, world.cached(Overhead).of_segments().switch
    ids = ids[switch[vehicles.path[ids, REAR]] & (vehicles.poles[ids] == PoleState.ON_WIRE.value)]
    ids = ids[world.cached(Specs).has_poles[vehicles.model[ids]] & (vehicles.hurried[ids] != 0)]
    if len(ids):
        borne = roll(_SURE_TO_SPRING - SWITCH_SPEED, "spring", world.setup.seed, world.millis, ids)
        move(world, ids[vehicles.speed[ids] > SWITCH_SPEED + borne], PoleState.SPRUNG)


def put_back_sprung(world: World) -> None:
    vehicles = world.vehicles
    if len(ids := np.flatnonzero(vehicles.poles == PoleState.SPRUNG.value)):
        due = vehicles.poles_moved[ids] + _DRIVER_STEPS <= world.millis // STEP_MILLIS
        _put_on_wire(world, ids[due & (vehicles.speed[ids] == 0)])


def hold_back(world: World, drivers: Records) -> None:
    """Reduce `flat_out`, each driver's speed after a step at full power, where power is short."""
    vehicles, specs = world.vehicles, world.cached(Specs)
    columns = vehicles.model, vehicles.poles, vehicles.sag, vehicles.speed, vehicles.cleared
    _hold_back(columns, specs.battery_wh, specs.top_speed, drivers)


@hot_kernel
def _hold_back(
    columns: tuple[Ints, Ints, Ints, Ints, Ints],
    battery_wh: Ints,
    top_speed: Ints,
    drivers: Records,
) -> None:
    models, poles, sags, speeds, cleared = columns
    for vehicle in range(len(models)):
        is_sprung, volts = poles[vehicle] == PoleState.SPRUNG, VOLTS - sags[vehicle]
        if not is_sprung and volts >= FULL_POWER_VOLTS:
            continue
        me, model, speed = drivers[vehicle], models[vehicle], speeds[vehicle]
        if volts > FULL_POWER_VOLTS or battery_wh[model]:
            volts = FULL_POWER_VOLTS
        gain, spare = me.flat_out - speed, max(volts - LOWEST_VOLTS, _LEAST_VOLTS_TO_SPARE)
        gain = min(gain, -(-gain * spare // (FULL_POWER_VOLTS - LOWEST_VOLTS)))
        # Top speed is proportional to voltage. With none, a vehicle only rolls clear of a junction.
        top = 0 if is_sprung else top_speed[model] * volts // FULL_POWER_VOLTS
        if cleared[vehicle]:
            top = max(top, min(speed, _ROLLING_CLEAR))
        me.flat_out = min(speed + gain, max(top, speed - _COASTING_LOSS))


def _put_on_wire(world: World, ids: Ints) -> None:
    move(world, ids, PoleState.ON_WIRE)
    standing = np.maximum(
        world.vehicles.dwell[ids], MOVING_STEPS[PoleState.ON_WIRE] + STEPS_PER_SECOND
    )
    world.vehicles.set(
        ids,
        dwell=standing,
        hold=np.minimum(world.vehicles.hold[ids], world.vehicles.dwell[ids]),
        hurried=0,
    )
