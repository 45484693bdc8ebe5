import pytest

from tests.support import do, flat_world, line, refused, road, shuttle, wait
from ttdlike.commands.transit.lines import CloseLine, CreateLine, SetVehicles
from ttdlike.world.invariants import check


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (CreateLine((1, 1)), "two different stops"),
        (CreateLine((1, 7)), "no stop 7"),
        (CreateLine((1, -1)), "no stop -1"),
        (CreateLine((1, 2) * 33), "at most 64"),
        (CreateLine((1, 2), "bus", model="trolley_classic"), "bus_early, bus_classic"),
        (SetVehicles(2, 1), "no line 2"),
        (SetVehicles(1, 1, company=2), "belongs to company 1"),
    ],
)
def test_refusals(command, cause):
    assert cause in refused(shuttle(), command).reason


@pytest.mark.parametrize(("sandbox", "key"), [(False, "trolley_classic"), (True, "trolley_modern")])
def test_a_line_gets_the_newest_model_on_sale(sandbox, key):
    world = flat_world(sandbox=sandbox)
    road(world, (4, 9), (24, 9))
    line(world, [(8, 9), (21, 9)])
    assert world.models[world.lines.model[1]].key == key


def test_the_vehicle_count_buys_and_sells():
    world = shuttle(2)
    assert do(world, SetVehicles(1, 5)).cost == 3 * 6_500
    wait(world, 100)
    assert len(world.vehicles.on_road()) == 5
    assert do(world, SetVehicles(1, 1)).cost == -4 * 5_525
    assert len(world.vehicles.on_road()) == 1
    do(world, SetVehicles(1, 3))
    assert len(world.vehicles) == 6, "sold vehicles' rows are used again"
    do(world, CloseLine(1))
    wait(world, 5)
    assert not world.vehicles.line.any()
    check(world)
