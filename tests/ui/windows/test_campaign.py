from typing import get_args

import pygame
from msgspec.structs import replace

from tests.support import do, flat_world, town_with_line, wait
from tests.ui.test_legibility import assert_all_fits
from ttdlike.content.campaign import CHAPTERS
from ttdlike.content.prices import money_text
from ttdlike.content.scenarios import Goal, Measure, Scenario
from ttdlike.persist.load import load
from ttdlike.sim.economy.goals import progress
from ttdlike.ui.windows.dialogs import Alert, Question
from ttdlike.ui.windows.game.goals import GoalsWindow
from ttdlike.ui.windows.scenarios.ending import Ending
from ttdlike.ui.windows.scenarios.goal_wording import figure_text, judged_hours_text
from ttdlike.world.state.tallies import Tally
from ttdlike.worldgen.editing import SetScenario


def fits_a_small_screen(player):
    player.session.desktop.resize((1024, 640))
    assert_all_fits(player.session.desktop)
    player.app.frame(0)


def test_a_new_line_offers_only_the_kinds_that_the_scenario_allows(player):
    do(world := flat_world(), SetScenario("Trams", (Goal("passengers", 9),), 5, kinds=("tram",)))
    player.play(world)
    player.click("begin", "new_line", "bus")
    assert player.widget("tram").active and not player.widget("trolleybus").action
    assert player.widget("bus").tooltip == "This town wants no bus lines."


def test_stars_are_kept_between_games_and_the_ending_leads_on(player):
    player.click("scenarios", "load_1_a_first_line")
    assert player.widget("star_rule")
    player.click("begin")
    player.world.lines.append(passengers=400)
    player.watch(2)
    assert player.widget("stars").earned == 3
    player.click("next_scenario")
    assert player.world.scenario.title == "The hill town"
    player.launch()
    player.click("scenarios")
    assert player.widget("stars_1_a_first_line").earned == 3
    assert player.widget("stars_2_the_hill_town").earned == 0
    assert "3 of 12" in player.widget("chapter_1").text


def test_a_spoilt_file_of_stars_is_reported_and_the_game_goes_on(player):
    player.saves.with_name("stars.json").write_text('{"stars": {"A first line (11)": 7}}')
    player.launch()
    assert "stars.json" in player.session.desktop.find(Alert).message
    player.click("ok", "scenarios")
    assert player.widget("stars_1_a_first_line").earned == 0


def test_every_chapter_and_the_longest_briefing_fit(player):
    player.click("new_game", "campaign")
    for number in range(len(CHAPTERS)):
        player.click(f"chapter_{number + 1}")
        fits_a_small_screen(player)
    player.click("load_8_thin_wire")
    fits_a_small_screen(player)
    player.click("begin", "menu", "scenarios", "chapter_2", "load_7_the_last_trams")
    assert "You have 16" in player.widget("inspection").text
    fits_a_small_screen(player)


def test_the_ending_shows_what_was_built_and_play_can_go_on(player):
    world = town_with_line(population=600)
    goals = tuple(
        Goal(measure, amount, over=1, stars=(amount, amount))
        for measure, amount in (("share", 1), ("wait", 300), ("speed", 5), ("fumes", 10**6))
    )
    do(world, SetScenario("Mine", goals, 2, if_won=(story := "Well done! " * 36), if_lost="No."))
    wait(world, 119)
    player.play(world)
    player.click("begin")
    player.watch(2)
    texts = player.texts(Ending)
    assert player.widget("story").text == story.strip()
    assert texts[texts.index("Vehicles") + 2] == "8" and "Next scenario" not in texts
    fits_a_small_screen(player)
    player.click("ending_network")
    assert player.widget("ending_diagram")
    fits_a_small_screen(player)
    player.click("play_on")
    assert player.session.is_running and "3 stars" in player.widget("goals").text


def test_the_judged_months_are_told_as_hours_of_the_day():
    world, scenario = flat_world(), Scenario("Mine", "", (Goal("share", 1),), last_month=29)
    assert judged_hours_text(world, scenario, 8).endswith(
        "16:00 to 19:00. That includes the evening rush."
    )
    assert judged_hours_text(world, replace(scenario, last_month=21), 14).endswith(
        "09:00 to 16:00."
    )
    assert "includes both rushes" in judged_hours_text(world, scenario, 23)
    assert "whole day" in judged_hours_text(world, scenario, 40)


def test_a_slipping_goal_is_marked_and_the_ending_names_the_weakest(player):
    world = town_with_line(population=600)
    wait(world, 60)
    goals = Goal("speed", 1, over=6, stars=(2, 3)), Goal("share", 1, over=6, stars=(1, 100))
    do(world, SetScenario("Mine", goals, 6))
    wait(world, 359)
    player.play(world)
    player.click("begin")
    if not player.session.desktop.find(GoalsWindow):
        player.click("goals")
    assert "morning rush" in player.widget("judged_hours").text
    assert not any("Slipping" in text for text in player.texts(GoalsWindow))
    player.world.tallies.counts[player.world.tallies.month >= 3, Tally.VEHICLE_METRES] = 0
    player.click("goals", "goals")
    assert "Slipping: a star is at risk" in player.texts(GoalsWindow)
    player.watch(2)
    assert player.widget("shortfall").text.endswith("better in: Trips by public transport.")
    texts = player.texts(Ending)
    assert texts[texts.index("At first") + 3] != "0%"
    fits_a_small_screen(player)


def test_a_line_shows_the_speed_that_counts_towards_a_goal(player):
    wait(world := town_with_line(population=600), 120)
    do(world, SetScenario("Mine", (goal := Goal("speed", 60, over=1),), 6))
    wait(world, 60)
    player.play(world)
    player.click("begin", "lines", "line_1")
    assert f" {progress(world, goal)} km/h" in player.widget("fleet_speed").text


def test_the_campaign_opens_on_the_chapter_being_played(player):
    player.click("scenarios", "chapter_2", "load_7_the_last_trams", "begin", "menu", "scenarios")
    assert player.widget("chapter_2").active


def test_an_exchange_of_old_trams_shows_their_ages_its_price_and_a_warning(player):
    player.click("scenarios", "chapter_2", "load_7_the_last_trams", "begin")
    player.world.companies.money[1] = 500_000
    player.click("lines", "line_2", "tab_vehicles")
    assert player.widget(f"age_{player.world.vehicles.of_line(2)[0]}").text == "36 years"
    player.click("replace_vehicles")
    total = player.widget("total_tram_bendy").text
    player.click("model_tram_bendy")
    assert any("start from the depot" in text for text in player.texts(Question))
    before = player.world.companies.money.item(1)
    player.click("yes")
    assert total == f"Exchanging 7 costs {money_text(before - player.world.companies.money[1])}"
    assert [figure_text("fleet_age", years) for years in (1, 2)] == ["1 year", "2 years"]


def test_a_tram_line_is_made_a_trolleybus_line_at_the_price_shown(player):
    player.click("scenarios", "chapter_2", "load_7_the_last_trams", "begin")
    player.world.companies.money[1] = 90_000
    player.click("lines", "line_2", "tab_vehicles")
    offer = player.widget("replace_trams").text
    player.click("replace_trams")
    assert offer.endswith(money_text(90_000 - player.world.companies.money[1]))
    assert player.widget("replace_trams") is None and player.widget("problem") is None


def test_the_editor_sets_every_kind_of_goal_and_the_stars(player):
    player.play(town_with_line(population=300))
    player.click("editor", "save_scenario")
    player.type("Mine")
    player.press(pygame.K_TAB)
    player.type("Be quick.")
    player.press(pygame.K_TAB)
    player.type("Hurrah.")
    player.click("if_lost")
    player.type("Alas.")
    player.click("fare_less", "scrap_after_more")
    player.click("graded", "rivals_more", "difficulty_more", "difficulty_more")
    for measure in get_args(Measure):
        player.click(f"measure_{measure}")
        fits_a_small_screen(player)
    player.click("measure_wait", "amount_2_less", "amount_3_less", "over_less", "add_goal")
    player.click("confirm_save")
    world = load(player.saves / "scenarios" / "Mine.ttdlike")
    assert world.scenario.goals == (
        Goal("wait", 45, over=6, stars=(40, 35)),
        Goal("share", 30, stars=(30, 30)),
    )
    assert world.scenario.briefing == "Be quick."
    assert (world.scenario.if_won, world.scenario.if_lost) == ("Hurrah.", "Alas.")
    assert (world.scenario.highest_fare, world.scenario.scrap_after) == (200, 6)
    assert (world.setup.difficulty, world.setup.rivals) == ("normal", 1)
