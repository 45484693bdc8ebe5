import numpy as np
import pytest
from msgspec.structs import replace

from tests.support import do, flat_world, line, refused, road, shuttle, town_with_line, wait
from ttdlike.cli.reports.finances import ShowFinances
from ttdlike.commands.company.set_loan import SetLoan
from ttdlike.commands.roads.build_road import BuildRoad
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.lines import SetAutoreplace, SetVehicles
from ttdlike.content.prices import SANDBOX_MONEY
from ttdlike.sim import driving
from ttdlike.sim.economy.calendar import begin_month
from ttdlike.sim.economy.finances import accounts, line_profits, operating_profit
from ttdlike.sim.economy.news import of_the_month
from ttdlike.sim.transit import fleet
from ttdlike.world.clock import MONTH_SECONDS
from ttdlike.world.events import News
from ttdlike.world.invariants import check
from ttdlike.world.state.accounts import Heading


def news(world):
    return [event.text for event in world.events if isinstance(event, News)]


def empty_line(year=1960, vehicles=2):
    world = flat_world(sandbox=False, year=year)
    road(world, (4, 9), (24, 9))
    do(world, BuildDepot((6, 10), "ELRD"))
    line(world, [(8, 9), (21, 9)], vehicles)
    return world


def test_a_month_s_accounts_name_every_dollar():
    world = empty_line()
    do(world, SetLoan(20_000))
    wait(world, 120)
    assert accounts(world, 1, range(-1, 2)).tolist() == [
        [0, 0, 0, 0, 0, 0, 0, 0],
        [0, 0, 0, -156, -14, -100, -10_000, -5_540],
        [0, 0, 0, -156, -14, -100, 0, 0],
    ]
    assert world.companies.money[1] == 120_000 + world.statements.amounts.sum()
    assert [operating_profit(world, 1, range(n, 2)) for n in (0, 1, 2)] == [-540, -270, 0]


def test_a_day_s_accounts_are_its_last_forty_months_and_the_day_before_has_the_forty_before():
    world = empty_line(vehicles=0)
    assert line_profits(world, 1) == [None, None]
    do(world, SetVehicles(1, 1))
    for month in range(95):
        fleet.earn(world, 1, Heading.FARES, month, (8, 9))
        world.millis += 60_000
        begin_month(world)
    report = ShowFinances().answer(world)
    days = report["last_day"], report["day_before"]
    assert [day["fares"] for day in days] == [sum(range(55, 95)), sum(range(15, 55))]
    assert line_profits(world, 1) == [day["fares"] + day["running_costs"] for day in days]
    assert days[0]["operating_profit"] == line_profits(world, 1)[0] - 40 * 14
    assert (days[1]["months"], report["fare_percent"]) == (40, 100)


def test_fares_are_booked_to_the_company_the_line_and_the_vehicle():
    world = town_with_line(population=1_500)
    wait(world, 300)
    booked = world.statements.amounts.sum(0) + world.companies.this_month[1]
    assert (fares := booked[Heading.FARES]) == world.lines.fares.sum() > 1_000
    assert (
        world.lines.profits.sum()
        == world.vehicles.profit.sum()
        == fares - world.lines.running_costs.sum()
    )
    assert world.companies.money[1] == SANDBOX_MONEY + booked.sum()


def test_a_fare_taken_as_a_month_turns_belongs_to_the_new_month(monkeypatch):
    world = empty_line()
    wait(world, MONTH_SECONDS - 0.5)
    monkeypatch.setattr(driving, "drive", lambda _: fleet.earn(world, 1, Heading.FARES, 7, (8, 9)))
    wait(world, 0.5)
    assert world.lines.profits[1, 1] == world.companies.this_month[1, Heading.FARES] == 7
    assert world.statements.amounts[:, Heading.FARES].sum() == 0


def test_the_loan_has_steps_and_limits():
    world = flat_world(sandbox=False)
    assert "steps of $10,000, up to $200,000" in refused(world, SetLoan(210_000)).reason
    assert "steps of" in refused(world, SetLoan(5)).reason
    do(world, SetLoan(200_000))
    assert world.companies.money[1] == 300_000
    world.companies.money[1] = 9_999
    assert "To repay $10,000" in refused(world, SetLoan(190_000)).reason


def test_a_hard_game_lends_less():
    world = flat_world(sandbox=False)
    world.setup = replace(world.setup, difficulty="hard")
    do(world, SetLoan(largest := world.setup.terms.largest_loan))
    assert f"up to ${largest:,}" in refused(world, SetLoan(largest + 10_000)).reason


def test_the_bank_lends_at_the_last_moment_what_gets_a_company_out_of_the_red():
    world = empty_line()
    world.companies.money[1] = -15_000
    wait(world, 300)
    assert ["in the red" in text for text in news(world)] == [True] * 5
    assert "in 1 month the" in news(world)[-1] and not world.companies.loan[1]
    wait(world, 60)
    assert "lent you $20,000" in news(world)[-1]
    assert world.companies.loan[1] == 20_000 and 0 < world.companies.money[1] < 5_000
    assert not world.companies.months_in_the_red[1]


@pytest.mark.parametrize(("loan", "months"), [(200_000, 6), (190_000, 7)])
def test_bankruptcy_comes_only_when_all_credit_is_used(loan, months):
    world = empty_line()
    do(world, SetLoan(loan))
    world.companies.money[1] = -50_000
    wait(world, 60 * (months - 1))
    assert "no credit left" in news(world)[-1] and "in 1 month the" in news(world)[-1]
    assert not world.companies.bankrupt[1]
    wait(world, 60)
    assert news(world)[-1] == "Company 1 is bankrupt."
    assert not len(world.vehicles.on_road())
    assert "bankrupt" in refused(world, BuildRoad((4, 20), (8, 20), "DIRT")).reason
    check(world)


def test_old_vehicles_cost_more_to_run_and_fetch_less():
    world, one = shuttle(1), np.array([1])
    assert (fleet.running_cost(world, one), fleet.resale_value(world, one)) == (70, 5_525)
    world.millis += 12 * 720_000
    assert (fleet.running_cost(world, one), fleet.resale_value(world, one)) == (91, 2_925)
    assert do(world, SetVehicles(1, 0)).cost == -2_925


def test_worn_vehicles_are_renewed_one_at_a_time_unless_that_is_switched_off():
    renewing, keeping = empty_line(vehicles=3), empty_line(vehicles=3)
    do(keeping, SetAutoreplace(1, False))
    for world in (renewing, keeping):
        wait(world, 60)
        world.millis += 25 * 720_000 - 120_000
    running = []
    for _ in range(80):
        wait(renewing, 10)
        running.append(len(renewing.vehicles.on_road()))
    wait(keeping, 60)
    assert {renewing.models[model].key for model in renewing.vehicles.model[1:]} == {
        "trolley_square"
    }
    assert min(running) >= 2
    assert "Line 1 has worn-out vehicles, which are dear to run." in news(keeping)
    assert not keeping.vehicles.retiring.any()
    check(renewing)


@pytest.mark.long
def test_the_news_tells_of_a_crowd_and_of_a_line_that_loses_money():
    crowded, empty = town_with_line(vehicles=1), empty_line()
    crowded.citizens.due[1:] = 100
    wait(crowded, 180)
    wait(empty, 720)
    assert any("people are waiting at" in text for text in news(crowded))
    assert news(empty) == ["Line 1 lost $1,874 in the last year."]


@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_new_model_is_announced_unless_a_pack_has_withdrawn_it(withdrawn):
    world = flat_world(year=1960)
    novelty = replace(world.models[0], name="Novelty", year=1960, withdrawn=withdrawn)
    world.models = (*world.models, novelty)
    assert any("Novelty" in each.text for each in of_the_month(world)) != withdrawn
