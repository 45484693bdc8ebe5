from typing import get_args

import pygame

from tests.support import do, town_with_line, wait
from tests.ui.test_legibility import assert_all_fits
from ttdlike.content.campaign import CHAPTERS
from ttdlike.content.scenarios import Goal, Measure
from ttdlike.persist.load import load
from ttdlike.ui.windows.dialogs import Alert
from ttdlike.ui.windows.scenarios.ending import Ending
from ttdlike.worldgen.editing import SetScenario


def fits_a_small_screen(player):
    player.session.desktop.resize((1024, 640))
    assert_all_fits(player.session.desktop)
    player.app.frame(0)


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


def test_the_ending_shows_what_was_built_and_play_can_go_on(player):
    world = town_with_line(population=600)
    goals = tuple(
        Goal(measure, amount, over=1, stars=(amount, amount))
        for measure, amount in (("share", 1), ("wait", 300), ("speed", 5), ("fumes", 10**6))
    )
    do(world, SetScenario("Mine", goals, 2))
    wait(world, 119)
    player.play(world)
    player.click("begin")
    player.watch(2)
    assert player.widget("ending_diagram")
    texts = player.texts(Ending)
    assert texts[texts.index("Vehicles") + 2] == "8" and "Next scenario" not in texts
    fits_a_small_screen(player)
    player.click("ending_results")
    fits_a_small_screen(player)
    player.click("play_on")
    assert player.session.is_running and "3 stars" in player.widget("goals").text


def test_the_editor_sets_every_kind_of_goal_and_the_stars(player):
    player.play(town_with_line(population=300))
    player.click("editor", "save_scenario")
    player.type("Mine")
    player.press(pygame.K_TAB)
    player.type("Be quick.")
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
    assert (world.setup.difficulty, world.setup.rivals) == ("normal", 1)
