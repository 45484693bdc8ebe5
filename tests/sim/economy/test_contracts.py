"""Contracts: the needs that they name, and how they are met or failed."""

import io

import pytest

from tests.support import do, flat_world, flow, line, refused, road, two_quarters, wait
from ttdlike.cli.script import run_script
from ttdlike.commands import catalogue as c
from ttdlike.content.contracts import Need, Stage
from ttdlike.content.scenarios import Goal, Scenario
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.queries.needs import finding
from ttdlike.sim.economy.council import Concern, opinions
from ttdlike.world.clock import DAY, EVENING_RUSH, MONTH_SECONDS, NIGHT, day_of, month_number
from ttdlike.world.state.accounts import Heading

SCHOOL = 40, 8


def town():
    """Homes at one end of a street, too far to walk from the school and the works at the other."""
    return two_quarters(40, ["tower"] * 20, ["school", "works", "works", "office", "college"])


def serve(world, kind="bus", vehicles=4):
    do(world, c.BuildDepot((20, 10), "ROAD" if kind == "bus" else "ELRD"))
    number = line(world, [(6, 9), (40, 9)], vehicles, kind)
    if kind != "bus":
        do(world, c.WireLine(number))
    return number


def shown(world):
    (answer,) = run_script(world, io.StringIO('{"show": "contracts"}'))
    return answer["contracts"]


def offer(world, need, place=0, amount=10, months=12, found=0):
    terms = {"amount": amount, "months": months, "found": found, "reward": 8_000}
    until = month_number(world) + 14
    return world.contracts.append(
        town=1, need=need, place=place, stage=Stage.OFFERED, until=until, **terms
    )


def paid(world):
    return world.statements.amounts[:, Heading.CONTRACTS].sum()


@pytest.mark.long
def test_a_school_that_pupils_cannot_reach_is_offered_and_a_line_to_it_earns_the_reward(tmp_path):
    wait(world := town(), 7 * MONTH_SECONDS)
    (offered,) = shown(world)
    assert (offered["state"], offered["need"], offered["at"]) == ("offered", "school", SCHOOL)
    assert "pupils of the school in the south-west" in offered["text"]
    assert offered["text"] in world.news[-1].text
    do(world, c.AcceptContract(1))
    serve(world)
    wait(world, 10 * MONTH_SECONDS)
    save(world, tmp_path / "game")
    twin = load(tmp_path / "game")
    for each in (world, twin):
        wait(each, 20 * MONTH_SECONDS)
    assert world.digest() == twin.digest()
    assert (shown(world)[0]["state"], paid(world)) == ("met", offered["reward"])
    assert opinions(world, 1, 1)[Concern.CONTRACTS_MET].points == 5


def test_a_town_that_is_served_lacks_nothing():
    serve(world := town(), "trolleybus", 6)
    wait(world, 14 * MONTH_SECONDS)
    assert shown(world) == []


def test_a_contract_is_failed_at_its_deadline_and_an_offer_lapses():
    world = town()
    taken, left = offer(world, Need.WORKS, months=3), offer(world, Need.ESTATE)
    world.contracts.until[left] = 3
    do(world, c.AcceptContract(taken))
    wait(world, 3 * MONTH_SECONDS - 1)
    assert [(each["state"], each["months_left"]) for each in shown(world)] == [
        ("accepted", 1),
        ("offered", 1),
    ]
    wait(world, 1)
    assert ([each["state"] for each in shown(world)], paid(world)) == (["failed"], -2_000)
    assert opinions(world, 1, 1)[Concern.CONTRACTS_FAILED].points == -8
    assert refused(world, c.AcceptContract(left)).reason == "This offer has lapsed."


def test_the_news_warns_of_a_deadline_and_says_how_far_there_is_to_go():
    do(world := town(), c.AcceptContract(offer(world, Need.WORKS, amount=70, months=11)))
    wait(world, MONTH_SECONDS)
    assert any("10 months are left. You have carried 0 of 70" in each.text for each in world.news)


def test_no_contract_outlasts_a_scenario():
    world = town()
    world.scenario = Scenario("Soon over", "", (Goal("passengers", 1),), last_month=4)
    do(world, c.AcceptContract(offer(world, Need.WORKS, months=40)))
    assert shown(world)[0]["months_left"] == 5


def test_only_so_many_contracts_can_be_held_and_each_by_one_company():
    world = town()
    ids = [offer(world, Need.WORKS) for _ in range(4)]
    for contract in ids[:3]:
        do(world, c.AcceptContract(contract))
    assert "3 contracts at once" in refused(world, c.AcceptContract(ids[3])).reason
    assert "already taken" in refused(world, c.AcceptContract(ids[0])).reason
    for missing in (0, -1, 5, 2**70):
        assert "no contract" in refused(world, c.AcceptContract(missing)).reason


def test_riders_count_only_at_the_site_and_for_the_company_that_carries_them():
    serve(world := town())
    school, nowhere, theirs = (
        offer(world, Need.SCHOOL, world.place_of(tile), 1_000) for tile in (SCHOOL, (30, 8), SCHOOL)
    )
    for contract in (school, nowhere):
        do(world, c.AcceptContract(contract))
    world.contracts.set(theirs, stage=Stage.ACCEPTED, company=2)
    wait(world, 8 * MONTH_SECONDS)
    assert 10 < world.contracts.reached[school] < world.lines.passengers[1]
    assert world.contracts.reached[[nowhere, theirs]].tolist() == [0, 0]


@pytest.mark.long
def test_a_night_service_counts_only_the_night():
    serve(world := town())
    do(world, c.AcceptContract(night := offer(world, Need.NIGHT, amount=1_000, months=50)))
    wait(world, 8 * MONTH_SECONDS)
    assert (world.contracts.reached[night], world.lines.passengers[1] > 50) == (0, True)
    wait(world, NIGHT - world.second)
    before = world.lines.passengers[1]
    wait(world, DAY - NIGHT)
    assert world.contracts.reached[night] == world.lines.passengers[1] - before > 0


@pytest.mark.parametrize(("remedy", "outcome"), [("wire", "met"), ("withdraw", "failed")])
def test_fumes_are_cut_by_going_electric_and_not_by_withdrawing_the_service(remedy, outcome):
    world = town()
    world.tiles.zone[:] = 3
    number = serve(world)
    wait(world, 4 * MONTH_SECONDS)
    found = finding(world, 1, Need.FUMES)
    fumes = offer(world, Need.FUMES, amount=found.amount, found=found.found, months=10)
    do(world, c.AcceptContract(fumes))
    do(world, c.CloseLine(number))
    if remedy == "wire":
        do(world, c.BuildDepot((22, 10), "ELRD"))
        do(world, c.WireLine(line(world, [(6, 9), (40, 9)], 4)))
    wait(world, 11 * MONTH_SECONDS)
    assert shown(world)[0]["state"] == outcome


def test_a_company_without_the_fumes_cannot_take_the_reward_for_them():
    world = town()
    assert "not yours" in refused(world, c.AcceptContract(offer(world, Need.FUMES))).reason


@pytest.mark.long
@pytest.mark.parametrize(("remedied", "outcome"), [(False, "accepted"), (True, "met")])
def test_a_jam_is_found_where_it_is_and_its_contract_is_met_by_clearing_it(remedied, outcome):
    world = flat_world()
    world.towns.append(x=20, y=20)
    world.tiles.zone[:] = 1
    road(world, (4, 20), (40, 20))
    road(world, (24, 16), (24, 24))
    do(world, c.SetJunction((24, 20), "signals", cycle_seconds=120))
    do(world, c.BuildDepot((5, 21), "ELRD"))
    line(world, [(7, 20), (38, 20)], 6)
    flow(world, (12, 20), (32, 20), 1_500)
    wait(world, 5 * MONTH_SECONDS)
    found = finding(world, 1, Need.JAM)
    x, y = world.tile_at(found.place)
    assert 12 <= x <= 24 and y == 20 and found.found < 10
    jam = offer(
        world, Need.JAM, found.place, found.amount, day_of(world).months + found.extra_months
    )
    do(world, c.AcceptContract(jam))
    if remedied:
        do(world, c.SetJunction((24, 20), "priority", "x"))
    wait(world, EVENING_RUSH + 8 * MONTH_SECONDS - world.second)
    assert shown(world)[0]["state"] == outcome
    assert shown(world)[0]["reached"] > 0
