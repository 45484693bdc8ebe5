"""Goals and stars, on made-up tallies and on a small town."""

import pytest

from tests.support import do, flat_world, refused, shuttle, town_with_line, wait
from ttdlike.cli.reports.scenario import ShowScenario
from ttdlike.commands.catalogue import (
    BuildBridge,
    BuildSubstation,
    ConvertRoad,
    RaiseLand,
    SetAutoreplace,
    SetFares,
    SetVehicles,
)
from ttdlike.content.campaign import Records
from ttdlike.content.scenarios import Goal
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.sim.economy.council import rating
from ttdlike.sim.economy.finances import accounts
from ttdlike.sim.economy.goals import judge, progress
from ttdlike.world import tallying
from ttdlike.world.state.accounts import Heading
from ttdlike.world.state.tallies import Tally
from ttdlike.worldgen.editing import AgeVehicles, SetScenario


def begun(*goals, months=6, **rules):
    world = flat_world(towns=1, population=200)
    do(world, SetScenario("Test", goals, months, **rules))
    return world


def month(world, company=1, **counts):
    """Pass a month in which only this happened."""
    for name, amount in counts.items():
        tallying.count(world, 1, company, Tally[name.upper()], amount)
    world.millis += 60_000
    judge(world)


def test_a_mean_counts_only_once_its_whole_run_has_passed():
    world = begun(goal := Goal("wait", 30, over=3))
    for _ in range(2):
        month(world, boarded=10, seconds_waited=100)
    assert progress(world, goal) == 10 and not world.scenario.outcome
    month(world, boarded=10, seconds_waited=1_000)
    assert progress(world, goal) == 40 and not world.scenario.outcome
    for _ in range(3):
        month(world, boarded=10, seconds_waited=10)
    assert world.scenario.outcome == "won"


@pytest.mark.parametrize("goal", [Goal("fumes", 100, over=4), Goal("wait", 100, over=4)])
def test_an_upper_limit_is_not_met_by_running_next_to_nothing(goal):
    world = begun(goal)
    for number in range(6):
        month(world, boarded=number % 2)
    assert progress(world, goal) is None and world.scenario.outcome == "lost"


@pytest.mark.parametrize(
    ("goal", "counts", "shown"),
    [
        (Goal("wait", 30, over=2), {"seconds_waited": 60_001}, 30.1),
        (Goal("share", 50, over=2), {"trips": 100_001, "by_transit": 50_000}, 49.9),
        (Goal("speed", 18, over=2), {"vehicle_seconds": 10_000, "vehicle_metres": 49_999}, 17.9),
        (Goal("fumes", 100, over=2), {"fumes": 201}, 101),
    ],
)
def test_rounding_never_makes_a_goal_look_reached(goal, counts, shown):
    world = begun(goal, months=2)
    month(world, boarded=1_000, **counts)
    month(world, boarded=1_000)
    assert progress(world, goal) == shown and world.scenario.outcome == "lost"


def test_profit_is_by_the_month_and_leaves_out_investment():
    world = begun(goal := Goal("profit", 500, over=2), months=2)
    for number, fares in enumerate((400, 599)):
        amounts = [0] * len(Heading)
        amounts[Heading.FARES], amounts[Heading.VEHICLES] = fares, -9_000
        world.statements.append(company=1, month=number, amounts=amounts)
        month(world, boarded=1)
    assert progress(world, goal) == 499 and world.scenario.outcome == "lost"


def test_a_rival_s_riders_are_not_the_player_s():
    goals = Goal("passengers", 50), Goal("market_share", 50, over=1), Goal("rating", 99)
    world = begun(*goals, rivals=1, rival_money=1_234, difficulty="normal", loan=20_000)
    assert world.companies.money[2] == 1_234 and world.companies.loan[1] == 20_000
    assert world.setup.power and list(world.rivals) == [2]
    tallying.count(world, 1, 2, Tally.BOARDED, 90)
    month(world, boarded=10)
    assert [progress(world, goal) for goal in goals] == [10, 10, rating(world, 1, 1)]


@pytest.mark.parametrize(("idle", "stars"), [(0, 3), (1, 3), (2, 2), (3, 2), (4, 1), (5, 1)])
def test_a_race_gives_more_stars_for_winning_sooner(idle, stars):
    world = begun(Goal("wait", 30, over=1), star_months=(4, 2))
    for _ in range(idle):
        month(world)
    assert ShowScenario().answer(world)["stars"] == 0
    month(world, boarded=1)
    assert ShowScenario().answer(world)["stars"] == stars


@pytest.mark.parametrize(("waited", "stars"), [(10, 2), (20, 2), (21, 1), (31, 0)])
def test_graded_goals_wait_for_the_end_and_the_weakest_decides(waited, stars, tmp_path):
    goals = Goal("wait", 30, over=1, stars=(20, 10)), Goal("fumes", 9, over=1, stars=(5, 0))
    world = begun(*goals, months=2)
    month(world, boarded=1)
    assert not world.scenario.outcome
    month(world, boarded=1, seconds_waited=waited, fumes=5)
    month(world, boarded=1, seconds_waited=999)
    save(world, tmp_path / "game")
    answer = ShowScenario().answer(load(tmp_path / "game"))
    assert (answer["stars"], answer["outcome"]) == (stars, "won" if stars else "lost")
    assert answer["goals"][0]["reached"] == waited


def test_real_service_reaches_goals_of_service():
    world = town_with_line(population=1_000)
    goals = Goal("share", 5, over=3), Goal("speed", 10, over=3), Goal("wait", 90, over=3)
    do(world, SetScenario("Test", goals, 4))
    wait(world, 179)
    assert not world.scenario.outcome
    wait(world, 1)
    assert world.scenario.outcome == "won" and progress(world, Goal("fumes", 0, over=3)) > 0


def test_aged_vehicles_are_saved_and_count_against_a_goal(tmp_path):
    do(world := shuttle(), AgeVehicles(1, 20))
    save(world, tmp_path / "old")
    world = load(tmp_path / "old")
    assert progress(world, Goal("fleet_age", 20)) == 20
    world.millis += 60_000
    assert progress(world, Goal("fleet_age", 20)) == 21


@pytest.mark.parametrize(
    ("goal", "rules", "reason"),
    [
        (Goal("passengers", 0), {}, "at least 1"),
        (Goal("share", 50, stars=(90, 101)), {}, "above 100"),
        (Goal("wait", 30, stars=(40, 20)), {}, "Each star"),
        (Goal("wait", 30, over=25), {}, "does not fit"),
        (Goal("wait", 30, town=1), {}, "town that does not exist"),
        (Goal("wait", 30, stars=(20, 10)), {"star_months": (9, 6)}, "not both"),
        (Goal("wait", 30), {"star_months": (6, 9)}, "Each star"),
        (Goal("wait", 30), {"loan": 10**6}, "bank lends"),
        (Goal("wait", 30), {"largest_substation": 7}, "one of"),
    ],
)
def test_a_scenario_that_makes_no_sense_is_refused(goal, rules, reason):
    assert reason in refused(flat_world(), SetScenario("Test", (goal,), 24, **rules)).reason


def test_fixed_land_forbids_bridges_and_earthworks_until_the_end():
    do(world := flat_world(), BuildBridge((9, 19), (12, 19), "ROAD"))
    do(world, SetScenario("Test", (Goal("worth", 10**6),), 1, fixed_land=True))
    widen = ConvertRoad((8, 19), (13, 19), "AVEW")
    commands = BuildBridge((9, 9), (12, 9), "ROAD"), RaiseLand((30, 30)), widen
    assert all("stay as they are" in refused(world, each).reason for each in commands)
    do(world, ConvertRoad((8, 19), (13, 19), "ELRD"))
    wait(world, 60)
    for command in commands:
        do(world, command)


def test_only_a_better_result_replaces_the_best():
    records = Records()
    for idle, best in ((2, 2), (5, 2), (0, 3)):
        world = begun(Goal("wait", 30, over=1), star_months=(4, 2))
        for boarded in [0] * idle + [1]:
            month(world, boarded=boarded)
        records.note(world.scenario, 1)
        assert (records.best(world.scenario, 1), records.best(world.scenario, 2)) == (best, 0)


def test_a_weak_supply_allows_only_small_substations():
    world = shuttle()
    do(world, SetScenario("Test", (Goal("worth", 10**6),), 1, largest_substation=400))
    assert "400 A at most" in refused(world, BuildSubstation((12, 10), 1_200)).reason
    do(world, BuildSubstation((12, 10), 400))


def test_the_designer_s_spending_is_not_in_the_player_s_accounts():
    wait(world := shuttle(), 60)
    before = accounts(world, 1, range(1))[0]
    assert before[Heading.VEHICLES] and before[Heading.CONSTRUCTION]
    do(world, SetScenario("Test", (Goal("passengers", 9),), 6))
    after = accounts(world, 1, range(1))[0]
    assert not after[Heading.VEHICLES] and not after[Heading.CONSTRUCTION]
    assert after[Heading.RUNNING_COSTS] == before[Heading.RUNNING_COSTS] < 0


def test_fares_are_held_down_until_the_scenario_ends():
    world = begun(Goal("passengers", 9), months=1, highest_fare=40)
    assert world.companies.fare_percent[1] == 40
    assert "40%" in refused(world, SetFares(45)).reason
    do(world, SetFares(40))
    month(world)
    do(world, SetFares(100))


def test_the_inspector_scraps_only_the_worn_out_and_only_on_the_day(tmp_path):
    do(world := shuttle(3), AgeVehicles(1, 30))
    do(world, SetAutoreplace(1, on=False))
    do(world, SetVehicles(1, 4))
    goals = (Goal("passengers", 9),)
    assert "before" in refused(world, SetScenario("Test", goals, 6, scrap_after=7)).reason
    do(world, SetScenario("Test", goals, 6, scrap_after=3))
    wait(world, 60)
    assert any("In 2 months" in getattr(each, "text", "") for each in world.events)
    save(world, tmp_path / "game")
    wait(world := load(tmp_path / "game"), 119)
    assert len(world.vehicles.of_line(1)) == 4
    wait(world, 5)
    assert world.vehicles.of_line(1).tolist() == [4]
    save(world, tmp_path / "game")
    assert load(tmp_path / "game").digest() == world.digest()
