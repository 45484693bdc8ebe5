"""What a line's owner should be told: that it cannot run, or that its batteries will not last."""

from bisect import bisect_left

import numpy as np

from ttdlike.content.models import Model
from ttdlike.geometry.edges import Tile
from ttdlike.language import tr, tr_count
from ttdlike.sim.electric.batteries import Forecast, forecast
from ttdlike.sim.electric.grid import Grid
from ttdlike.sim.electric.overhead import Overhead
from ttdlike.sim.electric.poles import TILES_TO_GO_UP
from ttdlike.sim.lines.circuits import Circuit, circuit_of
from ttdlike.sim.lines.problems import Problem
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.lookup import lines_of, model_of, trolley_types
from ttdlike.world.state.tiles import TYPE_SHIFT
from ttdlike.world.world import World

# Wire is suggested until this much charge is always left.
RESERVE_PERCENT = 15


@kept_until(Edit.LINES)
def _known(_: World) -> dict[int, tuple[Forecast, Problem | None]]:
    return {}


def problem_of(world: World, line: int) -> Problem | None:
    found = circuit_of(world, line)
    if isinstance(found, Problem):
        return found
    return _battery_health(world, line, found)[1] if model_of(world, line).battery_kwh else None


def problems_of(world: World, company: int) -> dict[int, Problem]:
    """By line, for those of a company that have one."""
    if company not in (known := world.cached(_problems)):
        found = ((line, problem_of(world, line)) for line in lines_of(world, company))
        known[company] = {line: problem for line, problem in found if problem}
    return known[company]


def _problems(_: World) -> dict[int, dict[int, Problem]]:
    return {}


def forecast_of(world: World, line: int) -> Forecast | None:
    """The forecast of a line's battery charge, or None unless it is a battery line that can run."""
    found = circuit_of(world, line)
    if isinstance(found, Problem) or not model_of(world, line).battery_kwh:
        return None
    return _battery_health(world, line, found)[0]


def wire_for_charging(world: World, model: Model, circuit: Circuit) -> tuple[Tile, ...]:
    """The wire that a battery line lacks. It runs onward from a stop, a wired one if any."""
    loop = circuit.loop
    place, wired, _ = world.cached(Overhead).of_hops(loop)
    allowed = world.districts.no_wires[world.tiles.district.ravel()[place]] == 0
    calls = [index for index, hop in enumerate(loop) if hop.stop]
    start = max(calls, key=lambda index: (allowed[index], wired[index]))
    order = np.roll(place, 1 - start)[np.roll(allowed, 1 - start)]
    had = np.isin(world.tiles.road.ravel()[place] >> TYPE_SHIFT, [*world.cached(trolley_types)])

    def with_wire_on(tiles: int) -> Forecast:
        # Wire turns across a junction only between two roads that have it.
        has = had | np.isin(place, order[:tiles])
        return forecast(world, model, *circuit, has & np.roll(has, 1) & np.roll(has, -1))

    def lasts(tiles: int) -> bool:
        found = with_wire_on(tiles)
        return found.laps is None and min(found.percent) >= RESERVE_PERCENT

    if (enough := bisect_left(range(len(order) + 1), True, key=lasts)) > len(order):
        return ()
    # Wire that comes before any stop is no use, since the poles cannot go up to it.
    charging = np.array(with_wire_on(enough).charging)
    useful = np.any([np.roll(charging, ahead) for ahead in range(-1, TILES_TO_GO_UP + 1)], axis=0)
    lacking = place[np.isin(place, order[:enough]) & useful & ~had]
    return tuple(map(world.tile_at, dict.fromkeys(lacking.tolist())))


def _battery_health(world: World, line: int, circuit: Circuit) -> tuple[Forecast, Problem | None]:
    known, model = world.cached(_known), model_of(world, line)
    if line not in known:
        found = forecast(world, model, *circuit)
        known[line] = found, None if found.laps is None else _warning(world, model, circuit, found)
    return known[line]


def _warning(world: World, model: Model, circuit: Circuit, found: Forecast) -> Problem:
    lowest = found.hops[int(np.argmin(found.percent))]
    text = tr("Its batteries will go flat on the first lap.")
    if found.laps:
        text = tr_count(
            "Its batteries will go flat after {count} lap.",
            "Its batteries will go flat after {count} laps.",
            found.laps,
        )
    text += " " + tr("They charge under wire, from a stop onward.")
    place, wired, _ = world.cached(Overhead).of_hops(circuit.loop)
    at_stops = wired & np.array([bool(hop.stop) for hop in circuit.loop])
    if world.setup.power and (dead := at_stops & ~world.cached(Grid).is_fed(place)).any():
        tile = world.tile_at(place[dead].item(0))
        text += " " + tr("No substation feeds that.")
        return Problem(text, (tile,), needs_substation=True)
    if tiles := wire_for_charging(world, model, circuit):
        return Problem(text, tiles, "wire")
    advice = tr("Too little of the line may be wired: add stops where wire is allowed.")
    return Problem(f"{text} {advice}", (lowest.lane.tile,))
