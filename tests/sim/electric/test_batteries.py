import numpy as np
import pytest

from tests.support import do, flat_world, label_at, line, poses, refused, road, tangle, wait
from ttdlike.commands.land.districts import PaintDistrict, SetDistrict
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.wiring import WireLine
from ttdlike.content.prices import RECOVERY
from ttdlike.queries.lines.health import forecast_of, problem_of
from ttdlike.world.clock import DAY, STEP_MILLIS
from ttdlike.world.events import TowReason, VehicleTowed
from ttdlike.world.state.transport import PoleState


def battery_line(wired_tiles, vehicles=1):
    """57 tiles from end to end, wired from the depot's end."""
    world = flat_world()
    road(world, (3, 9), (59, 9), type="ROAD")
    if wired_tiles:
        do(world, ConvertRoad((3, 9), (2 + wired_tiles, 9), "ELRD"))
    do(world, BuildDepot((4, 10), "ROAD"))
    line(world, [(x, 9) for x in (6, 18, 32, 45, 57)], vehicles, model="battery_rigid")
    return world


def towed(world):
    return [event for event in world.events if isinstance(event, VehicleTowed)]


@pytest.mark.parametrize("seconds", [560, pytest.param(DAY, marks=pytest.mark.long)])
def test_with_a_third_wired_it_runs_on_and_keeps_to_its_forecast(seconds):
    world, lowest, states = battery_line(19), 45_000, set()
    assert problem_of(world, 1) is None
    for _ in range(seconds):
        wait(world, 1)
        lowest = min(lowest, world.vehicles.charge[1])
        states.add(world.vehicles.poles[1])
    assert not towed(world)
    assert states == {PoleState.ON_WIRE, PoleState.STOWED}
    assert 100 * lowest // 45_000 == min(forecast_of(world, 1).percent) < 60


def test_with_too_little_wire_the_warning_comes_first_and_recovery_costs():
    world = battery_line(0)
    assert "flat after 1 lap" in problem_of(world, 1).text
    while not towed(world) and world.second < 600:
        costs = world.lines.running_costs[1]
        wait(world, 1)
    assert towed(world)[0].reason is TowReason.FLAT_BATTERY
    assert world.lines.running_costs[1] - costs >= RECOVERY
    assert 10 < world.lines.stops_served[1] < 20


def test_a_small_loss_each_lap_is_foreseen():
    laps = [forecast_of(battery_line(tiles), 1).laps for tiles in range(6, 16)]
    failing = [count for count in laps if count is not None]
    assert failing == sorted(failing) and failing[-1] > 3 and laps[-1] is None


def test_wiring_a_battery_line_adds_only_enough():
    world = battery_line(0)
    plan = do(world, WireLine(1))
    assert problem_of(world, 1) is None
    assert 5 < len(plan.tiles) < 57 / 3


def test_poles_go_down_and_up_without_a_jump_and_only_up_at_a_stop():
    world = battery_line(19)
    wait(world, 20)
    arms, raised = [], 0
    for _ in range(4_400):
        before = world.vehicles.poles[1]
        wait(world, 0.05)
        if world.vehicles.poles[1] < before:
            raised += 1
            assert world.vehicles.dwell[1] > 0
        moving = world.millis - STEP_MILLIS * world.vehicles.poles_moved[1] < 3_500
        poles = poses(world).poles() if moving else None
        arms.append(poles.tips - poles.bases if poles else np.full((1, 2, 3), np.nan))
    assert raised == 1
    assert 0.05 < np.nanmax(np.linalg.norm(np.diff(arms, axis=0), axis=-1)) < 0.3


def test_no_wire_may_hang_in_a_district_that_bans_it():
    world = battery_line(0)
    district = do(world, PaintDistrict((0, 0), (25, 20))).created
    do(world, SetDistrict(district, no_wires=True))
    assert "No wire may hang" in refused(world, ConvertRoad((3, 9), (30, 9), "ELRD")).reason
    do(world, WireLine(1))
    assert problem_of(world, 1) is None
    assert {label_at(world, (x, 9)) for x in range(3, 26)} == {"ROAD"}


def test_a_line_with_nowhere_to_charge_is_told_to_leave_the_district():
    world = battery_line(0)
    do(world, SetDistrict(do(world, PaintDistrict((0, 0), (60, 20))).created, no_wires=True))
    problem = problem_of(world, 1)
    assert not problem.lack and "add stops where wire is allowed" in problem.text


@pytest.mark.parametrize("seed", range(8))
def test_the_wire_on_offer_is_enough_through_bends_and_junctions(seed):
    world, tiles = tangle(seed)
    do(world, ConvertRoad((0, 0), (30, 30), "ROAD"))
    line(world, tiles, model="battery_rigid")
    assert problem_of(world, 1).lack == "wire"
    for _ in range(2):  # The route may move onto the first lot.
        do(world, WireLine(1))
    assert problem_of(world, 1) is None
