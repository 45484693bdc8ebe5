import pytest

from tests.support import do, flat_world, put_building, refused, road, wait
from ttdlike.commands.transit.build_stop import BuildStop
from ttdlike.commands.transit.depots_and_stations import BuildDepot, BuildStation
from ttdlike.commands.transit.lines import CreateLine
from ttdlike.sim.transit.goods import crates_waiting
from ttdlike.world.invariants import check


def haul(far_end="shop"):
    world = flat_world()
    town = world.towns.append()
    for tile, kind in (((5, 6), "works"), ((30, 6), far_end)):
        put_building(world, tile, kind, town)
    road(world, (4, 9), (32, 9), type="ROAD")
    do(world, BuildDepot((9, 10), "ROAD"))
    do(world, BuildStation((5, 10), "ROAD", goods=True))
    do(world, BuildStop((30, 9), goods=True))
    return world


def test_lorries_take_all_that_a_works_makes_to_a_shop_for_money():
    world = haul()
    do(world, CreateLine((1, 2), "lorry", 2))
    wait(world, 600)
    delivered = world.lines.crates[1]
    assert delivered > 30
    assert delivered + world.vehicles.crates.sum() + crates_waiting(world, 1) == pytest.approx(
        60, abs=1
    )
    assert world.lines.fares[1] == delivered * 26 * 2
    check(world)


def test_nothing_is_paid_where_there_is_no_shop():
    world = haul("cottage")
    do(world, CreateLine((1, 2), "lorry", 2))
    wait(world, 300)
    assert world.vehicles.crates.sum() > 0 == world.lines.fares[1]


def test_bays_share_a_works_and_are_not_for_passengers():
    world = haul()
    do(world, BuildStop((7, 9), goods=True))
    wait(world, 200)
    assert [crates_waiting(world, bay) for bay in (1, 2, 3)] == [10, 0, 10]
    assert "lorries only" in refused(world, CreateLine((1, 2), "bus")).reason


def test_a_worn_lorry_is_renewed_though_nobody_takes_its_crates():
    world = haul("cottage")
    do(world, CreateLine((1, 2), "lorry", 1, "lorry_classic"))
    wait(world, 110)
    (lorry,) = world.vehicles.of_line(1)
    crates, world.vehicles.retiring[lorry] = world.vehicles.crates[lorry], True
    wait(world, 200)
    assert world.models[world.vehicles.model[lorry]].key == "lorry_modern"
    assert world.vehicles.crates[lorry] == crates > 0
