"""Batteries drain and charge by the tile, whatever the traffic, so a forecast is exact."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.content.models import Model
from ttdlike.sim.electric import poles
from ttdlike.sim.electric.grid import VOLTS, Grid
from ttdlike.sim.electric.overhead import Overhead
from ttdlike.sim.roads.network import Hop
from ttdlike.sim.roads.physics import CLIMB, Specs
from ttdlike.world.state.transport import BEHIND, PoleState
from ttdlike.world.world import World

# A tile counts as 100 m, so a rigid vehicle's 45 kWh take it 150 tiles.
_WH_PER_TONNE = 24
_UPHILL_TIMES, _CHARGING_TIMES = 3, 6
_LAPS_FORECAST = 3


class Forecast(NamedTuple):
    """The charge along one lap of a line: the lap on which it runs out, or else a typical one."""

    hops: Sequence[Hop]
    percent: list[int]  # on leaving each
    charging: list[bool]
    laps: int | None  # that a vehicle completes before it is flat; None if it never is


def range_in_tiles(model: Model) -> int:
    return model.battery_kwh * 1_000_000 // (model.mass_kg * _WH_PER_TONNE)


def leave_tiles(world: World, ids: Ints) -> Ints:
    """Drain or charge batteries for the tile just left. Returns the vehicles that are now flat."""
    vehicles, specs, model = world.vehicles, world.cached(Specs), world.vehicles.model[ids]
    charging = (vehicles.poles[ids] == PoleState.ON_WIRE.value) & (vehicles.sag[ids] < VOLTS)
    shape = world.segments.shape[vehicles.path[ids, BEHIND]]
    charge = vehicles.charge[ids] + _gain(specs.mass[model], shape, charging)
    vehicles.charge[ids] = charge.clip(0, specs.battery_wh[model])
    poles.lower_where_wire_ends(world, ids)
    flat: Ints = ids[charge <= 0]
    return flat


def forecast(
    world: World, model: Model, lead_in: list[Hop], loop: list[Hop], more: Bools | None = None
) -> Forecast:
    """Predict the charge round a line. `more` marks hops of the loop to count as wired and live."""
    hops = lead_in + loop
    place, wired, _ = world.cached(Overhead).of_hops(hops)
    live = world.cached(Grid).is_fed(place) if world.setup.power else wired
    if more is not None:
        wired, live = (
            each | np.append(np.zeros(len(lead_in), bool), more) for each in (wired, live)
        )
    # The extra lap lets the last tiles of the forecast see the wire ahead of them.
    order = np.append(
        np.arange(len(lead_in)), np.tile(np.arange(len(loop)) + len(lead_in), _LAPS_FORECAST + 1)
    )
    up = _poles_up(wired[order].tolist(), [bool(hops[index].stop) for index in order])
    order = order[: -len(loop)]
    charging = np.array(up[: len(order)]) & live[order]
    gains = _gain(model.mass_kg, np.array([hop.shape.number for hop in hops])[order], charging)
    full, totals = model.battery_kwh * 1000, np.cumsum(gains)
    # Whatever would have gone beyond full is lost.
    charge = full + totals - np.maximum.accumulate(totals.clip(0))
    lap, laps = _LAPS_FORECAST - 1, None
    if (charge <= 0).any():
        lap = laps = max(0, int((charge <= 0).argmax()) - len(lead_in)) // len(loop)
    elif (loss := int(charge[-1 - len(loop)] - charge[-1])) > 0:
        laps = lap - -int(charge[-len(loop) :].min()) // loss
    shown = slice(first := len(lead_in) + lap * len(loop), first + len(loop))
    # 0% means flat, so any charge at all counts as 1%.
    percent = np.maximum(100 * charge[shown] // full, charge[shown] > 0)
    return Forecast(loop, percent.tolist(), charging[shown].tolist(), laps)


def _poles_up(wired: list[bool], calls: list[bool]) -> list[bool]:
    up, found = True, []
    for index, is_call in enumerate(calls):
        up &= all(wired[index : index + poles.TILES_TO_STAY_UP])
        up |= is_call and all(wired[index : index + poles.TILES_TO_GO_UP])
        found.append(up)
    return found


def _gain(mass: Ints | int, shape: Ints, charging: Bools) -> Ints:
    """The watt-hours gained on a tile, negative when draining. Going downhill uses none."""
    times = np.array([0, -1, -_UPHILL_TIMES])[CLIMB[shape] + 1]
    gain: Ints = np.where(charging, _CHARGING_TIMES, times) * (mass * _WH_PER_TONNE // 1000)
    return gain
