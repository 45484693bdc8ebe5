import numpy as np
import pytest

from tests.support import do, flat_world, label_at, line, road, shuttle, wait
from ttdlike.commands import catalogue as c
from ttdlike.commands.command import Plan
from ttdlike.commands.history import UNDO_SECONDS, History, Redo, Undo
from ttdlike.world.invariants import check
from ttdlike.world.lookup import model_of
from ttdlike.world.state.accounts import Heading


def map_and_money(world):
    return [*(array.tobytes() for array in world.tiles.arrays().values()), world.companies.money[1]]


def go_back_and_forth(history, world, describe, states):
    for step, expected in (
        (Undo(), states[-2::-1]),
        (Redo(), states[1:]),
        (Undo(), states[-2::-1]),
    ):
        for state in expected:
            assert isinstance(history.execute(step), Plan)
            assert describe(world) == state
            check(world)


def test_every_kind_of_building_is_undone_and_redone_with_its_money():
    world = flat_world(towns=1, sandbox=False)
    history, states, (x, y) = History(world), [map_and_money(world)], world.towns.tile(1)
    for command in (
        c.BuildRoad((1, 2), (9, 2), "ELRD"),
        c.BuildDepot((2, 3), "ELRD"),
        c.BuildStop((5, 2)),
        c.BuildSubstation((6, 3)),
        c.BuildSubstation((6, 3), 1_200),
        c.BuildBridge((9, 2), (13, 2), "ELRD"),
        c.RaiseLand((60, 60)),
        c.ConvertRoad((x - 2, y), (x + 2, y), "ELRD"),
        c.Demolish((x - 1, y - 1), (x + 2, y + 2)),
        c.Demolish((1, 1), (14, 4)),
    ):
        assert isinstance(history.execute(command), Plan)
        states.append(map_and_money(world))
    go_back_and_forth(history, world, map_and_money, states)
    assert history.execute(Undo()).reason == "There is nothing to undo."


def test_a_stop_leaves_and_rejoins_its_line():
    world = shuttle()
    history = History(world)
    history.execute(c.Demolish((8, 9), (8, 9)))
    history.execute(Undo())
    assert world.lines.stop_list(1) == [1, 2]
    history.execute(c.BuildStop((14, 9)))
    line(world, [(8, 9), (14, 9), (21, 9)])
    history.execute(Undo())
    assert world.lines.stop_list(2) == [1, 2]
    check(world)


@pytest.mark.parametrize("cause", ["Others have built", "nothing to undo"])
def test_it_is_refused_once_others_have_built_there_or_it_is_old(cause):
    world = flat_world()
    (history := History(world)).execute(c.BuildRoad((1, 2), (9, 2), "ROAD"))
    if cause == "nothing to undo":
        wait(world, UNDO_SECONDS + 1)
    else:
        road(world, (4, 2), (4, 6), company=2)
    roads = world.tiles.road.copy()
    assert cause in history.execute(Undo()).reason
    assert np.array_equal(world.tiles.road, roads)


def test_new_building_ends_the_chance_to_redo():
    history = History(world := flat_world())
    for command in (c.BuildRoad((1, 2), (9, 2), "ROAD"), Undo(), c.RaiseLand((20, 20))):
        history.execute(command)
    do(world, c.SetLoan(10_000))
    assert history.can(Undo) and not history.can(Redo)


@pytest.mark.parametrize("vehicles", [0, 2])
def test_electrifying_a_line_is_undone_with_its_wire_and_its_accounts(vehicles):
    history = History(world := shuttle(vehicles, "bus", "ROAD"))
    accounts = world.companies.this_month[1].tolist()
    assert isinstance(history.execute(c.ElectrifyLine(1)), Plan)
    history.execute(Undo())
    assert (label_at(world, (12, 9)), model_of(world, 1).kind) == ("ROAD", "bus")
    assert world.companies.this_month[1].tolist() == accounts
    history.execute(Redo())
    assert (label_at(world, (12, 9)), model_of(world, 1).kind) == ("ELRD", "trolleybus")


def test_electrifying_books_its_wire_as_construction():
    world = shuttle(2, "bus", "ROAD")
    world.companies.this_month[:] = 0
    plan = do(world, c.ElectrifyLine(1))
    vehicles, building = world.companies.this_month[1, [Heading.VEHICLES, Heading.CONSTRUCTION]]
    assert vehicles < 0 and building < 0 and vehicles + building == -plan.cost


def test_a_step_is_refused_as_a_command_is_without_money_or_once_bankrupt():
    history = History(world := flat_world(sandbox=False))
    history.execute(c.BuildRoad((1, 2), (9, 2), "ROAD"))
    history.execute(Undo())
    world.companies.money[1] = 5
    assert history.execute(Redo()).reason == "That costs $640; you have $5."
    world.companies.bankrupt[1] = True
    assert history.execute(Redo()).reason == "The company is bankrupt."
    assert history.can(Redo)


def test_a_company_cannot_undo_another_s_work():
    history = History(world := flat_world(sandbox=False))
    history.execute(c.BuildRoad((1, 2), (9, 2), "ROAD"))
    assert history.execute(Undo(company=2)).reason == "There is nothing to undo."
    assert world.tiles.road[5, 2]


def test_in_a_sandbox_each_company_undoes_its_own_work():
    history = History(world := flat_world())
    history.execute(c.BuildRoad((5, 10), (15, 10), "ROAD"))
    history.execute(c.BuildRoad((5, 20), (15, 20), "ROAD", company=2))
    history.execute(Undo())
    assert (label_at(world, (10, 10)), label_at(world, (10, 20))) == (None, "ROAD")
    assert history.can(Undo, 2) and not history.can(Redo, 2)


@pytest.mark.parametrize(
    "later",
    [c.RaiseLand((20, 20), company=2), c.BuildBridge((16, 20), (24, 20), "ROAD", company=2)],
)
def test_it_is_refused_once_others_have_shaped_the_land_or_bridged_it(later):
    history = History(world := flat_world())
    do(world, c.RaiseLand((20, 20)))
    history.execute(c.LowerLand((20, 20)))
    assert isinstance(history.execute(later), Plan)
    assert history.execute(Undo()).reason == "Others have built here since."


def test_redoing_does_not_start_the_five_minutes_again():
    history = History(world := flat_world())
    history.execute(c.BuildRoad((1, 2), (9, 2), "ROAD"))
    wait(world, 240)
    history.execute(Undo())
    history.execute(Redo())
    wait(world, 60)
    assert history.can(Undo)
    wait(world, 1)
    assert history.execute(Undo()).reason == "There is nothing to undo."


def lines_and_money(world):
    lines, vehicles = world.lines, world.vehicles
    return world.companies.money[1], [
        (
            lines.stop_list(line),
            lines.model[line],
            lines.autoreplace[line],
            sorted(zip(vehicles.model[fleet], vehicles.bought[fleet], strict=True)),
        )
        for line in np.flatnonzero(lines.owner)
        for fleet in [vehicles.of_line(line)]
    ]


def test_every_change_to_a_line_is_undone_and_redone_with_its_money():
    world = shuttle(3, "bus", "ROAD")
    do(world, c.BuildStop((14, 9)))
    wait(world, 130)
    history, states = History(world), [lines_and_money(world)]
    for command in (
        c.CreateLine((1, 3), "bus", 2),
        c.SetStops(1, (1, 3, 2)),
        c.SetVehicles(1, 5),
        c.SetVehicles(1, 1),
        c.SetAutoreplace(1, False),
        c.ReplaceVehicles(2, "bus_early"),
        c.ElectrifyLine(1),
        c.CloseLine(2),
        c.CloseLine(1),
    ):
        assert isinstance(history.execute(command), Plan)
        states.append(lines_and_money(world))
    go_back_and_forth(history, world, lines_and_money, states)


def test_any_edit_of_a_row_is_undone_but_not_a_loan_or_a_change_of_rules():
    history = History(world := shuttle())
    name = world.stops.title(1)
    for command in (*[c.Rename("Market", stop=1)] * 2, c.SetLoan(10_000), c.SetRules(power=True)):
        history.execute(command)
    history.execute(Undo())
    assert (world.stops.title(1), world.companies.loan[1], world.setup.power) == (
        name,
        10_000,
        True,
    )
    assert not history.can(Undo)
    history.execute(Redo())
    assert world.stops.title(1) == "Market"


def test_a_reopened_line_leaves_out_a_stop_that_has_gone():
    history = History(world := shuttle())
    do(world, c.BuildStop((14, 9), company=2))
    do(world, c.SetStops(1, (1, 3, 2)))
    history.execute(c.CloseLine(1))
    history.execute(c.Demolish((14, 9), (14, 9), company=2))
    history.execute(Undo())
    assert world.lines.stop_list(1) == [1, 2]
    check(world)


def test_a_line_is_not_unmade_once_its_fleet_has_changed_otherwise():
    history = History(world := shuttle())
    history.execute(c.CreateLine((1, 2), vehicles=0))
    do(world, c.SetVehicles(2, 1))
    assert history.execute(Undo()).reason == "Line 2 has other vehicles by now."
