"""Undo refunds only what has not been used, and going back and forth makes no money."""

import pytest

from tests.support import do, flat_world, line, road, shuttle, wait
from ttdlike.commands import catalogue as c
from ttdlike.commands.history import History, Redo, Undo
from ttdlike.content import prices
from ttdlike.world.invariants import check
from ttdlike.world.lookup import model_of


def test_a_depot_that_has_sent_vehicles_out_is_not_refunded_and_is_redone_for_nothing():
    history = History(world := flat_world())
    road(world, (4, 9), (24, 9))
    line(world, [(8, 9), (21, 9)])
    price = history.execute(c.BuildDepot((6, 10), "ELRD")).cost
    wait(world, 5)
    undone = history.execute(Undo())
    assert undone.side_effects == [f"${price:,} is not refunded, for what has been used."]
    assert [undone.cost, history.execute(Redo()).cost, history.execute(Undo()).cost] == [0, 0, 0]


@pytest.mark.parametrize("command", [c.BuildDepot((14, 10), "ELRD"), c.BuildStop((14, 9))])
def test_what_vehicles_only_drive_past_is_refunded_in_full(command):
    history = History(world := shuttle())
    wait(world, 40)
    price = history.execute(command).cost
    wait(world, 60)
    undone = history.execute(Undo())
    assert (undone.cost, undone.side_effects) == (-price, [])


def test_a_stop_that_has_been_served_is_not_refunded():
    history = History(world := shuttle())
    history.execute(c.BuildStop((14, 9)))
    history.execute(c.SetStops(1, (1, 3, 2)))
    wait(world, 60)
    history.execute(Undo())
    assert history.execute(Undo()).cost == 0 and not world.stops.owner[3]


@pytest.mark.parametrize(("power", "refund"), [(True, 0), (False, prices.SUBSTATIONS[400])])
def test_a_substation_is_refunded_until_it_supplies_current(power, refund):
    history = History(world := shuttle())
    do(world, c.SetRules(power=power))
    history.execute(c.BuildSubstation((12, 10)))
    wait(world, 10)
    assert history.execute(Undo()).cost == -refund


@pytest.mark.parametrize(("company", "tiles_refunded"), [(1, 10), (2, 11)])
def test_a_road_loses_the_share_of_the_tiles_that_its_owner_drove_on(company, tiles_refunded):
    history = History(world := shuttle())
    price = history.execute(c.BuildRoad((14, 9), (14, 19), "ELRD", company=company)).cost
    wait(world, 60)
    refund = price * tiles_refunded // 11
    assert history.execute(Undo(company=company)).cost == -refund
    assert history.execute(Redo(company=company)).cost == refund


def test_driving_before_the_work_was_done_does_not_count():
    history = History(world := shuttle(3, "bus", "ROAD"))
    wait(world, 60)
    price = history.execute(c.ConvertRoad((4, 9), (24, 9), "ELRD")).cost
    assert history.execute(Undo()).cost == -price


@pytest.mark.parametrize(("seconds", "percent"), [(2, 100), (40, 85)])
def test_a_vehicle_that_has_served_goes_back_at_resale_value(seconds, percent):
    history = History(world := shuttle(vehicles=0))
    history.execute(c.SetVehicles(1, 1))
    wait(world, seconds)
    value = model_of(world, 1).price * percent // 100
    costs = [history.execute(step).cost for step in (Undo(), Redo(), Undo())]
    assert costs == [-value, value, -value]
    check(world)


def test_selling_a_vehicle_and_buying_it_back_in_another_row_does_not_make_it_new():
    history = History(world := shuttle(vehicles=0))
    price = history.execute(c.SetVehicles(1, 1)).cost
    wait(world, 40)
    history.execute(c.SetVehicles(1, 0))
    history.execute(c.CreateLine((1, 2), company=2))
    assert history.execute(Undo()).cost == price * 85 // 100
    assert history.execute(Undo()).cost == -price * 85 // 100
    assert [len(world.vehicles.of_line(each)) for each in (1, 2)] == [0, 1]
    check(world)
