"""What helps a newcomer: the toolbar's words, tooltips, keys and hints."""

from collections import Counter

import pygame
import pytest
from msgspec.structs import replace

from tests.support import do, town_with_line, wait
from ttdlike.commands.company.set_fares import SetFares
from ttdlike.language import LANGUAGES, speak
from ttdlike.ui import hints
from ttdlike.ui.controls import on_toolbar
from ttdlike.ui.windows.company.fares import FaresWindow
from ttdlike.ui.windows.game.editor import EditorWindow
from ttdlike.ui.windows.game.hint import HintWindow
from ttdlike.ui.windows.map.road_toolbar import TOOLS
from ttdlike.ui.windows.network.reasons import ReasonsWindow
from ttdlike.ui.windows.toolbar import Toolbar


@pytest.fixture
def newcomer(player):
    player.app.settings.hints = True
    player.click("continue")
    return player


def hint_shown(player):
    return (words := player.widget("hint")) and words.text


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_toolbar_fits_the_smallest_screen_with_its_words(player, code):
    speak(code)
    (desktop := player.session.desktop).resize((1024, 640))
    assert all(player.widget(control.name) for control in on_toolbar(player.session))
    assert player.widget("council").caption and desktop.find(Toolbar).shrunk_to == 1


def test_every_tool_has_a_key_of_its_own_which_its_tooltip_gives(player):
    session = player.session
    player.click("road")
    for name in [*(each.name for each in on_toolbar(session)), *(e.tool.name for e in TOOLS)]:
        assert f"({session.key_of(name)})" in player.widget(name).tooltip
    chords = Counter(chord for control in session.controls() for chord in control.chords)
    assert max(chords.values()) == 1


@pytest.mark.parametrize("sandbox", [False, True])
def test_the_editor_s_key_works_only_in_a_sandbox(player, sandbox):
    player.world.setup = replace(player.world.setup, sandbox=sandbox)
    player.press(pygame.K_e, pygame.KMOD_SHIFT)
    assert bool(player.session.desktop.find(EditorWindow)) == sandbox


def test_a_hint_comes_when_it_is_needed_and_never_again(newcomer):
    assert not hint_shown(newcomer)
    newcomer.click("finances")
    assert "Shift+F forecasts" in hint_shown(newcomer)
    newcomer.click("take_hint")
    assert newcomer.session.desktop.find(FaresWindow) and not hint_shown(newcomer)
    newcomer.launch()
    newcomer.click("continue", "finances")
    assert newcomer.app.settings.hints and not hint_shown(newcomer)


def test_hints_can_be_turned_off_and_on_again_from_the_start(newcomer):
    newcomer.click("finances", "no_hints", "reasons")
    assert not hint_shown(newcomer)
    newcomer.press(pygame.K_F2)
    newcomer.click("hints")
    assert "Shift+F forecasts" in hint_shown(newcomer)


def test_a_hint_about_the_town_waits_for_a_quiet_moment(newcomer):
    do(world := town_with_line(), SetFares(400))
    wait(world, 70)
    newcomer.play(world)
    prompter = hints.Prompter(newcomer.session)
    for second in range(1, 30):
        prompter.update(1_000)
        assert second >= 20 or not hint_shown(newcomer)
    assert "giving up their trips" in hint_shown(newcomer)
    newcomer.click("take_hint")
    assert newcomer.session.desktop.find(ReasonsWindow)


def test_the_hint_about_jams_leads_to_the_view_that_it_names(newcomer):
    jams = next(hint for hint in hints.ON_HAPPENING if hint.name == "jams")
    hints.Prompter(newcomer.session).give(jams)
    newcomer.click("take_hint")
    assert newcomer.widget("view_lost_time").active


def test_the_share_who_give_up_waits_for_a_whole_month(player):
    wait(world := town_with_line(), 20)
    player.play(world)
    assert world.ages.ended.any() and player.widget("gave_up").text == "Who rides?"
    wait(player.world, 45)
    assert player.widget("gave_up").text.endswith("% give up")


def test_every_hint_can_be_judged_and_names_real_controls(player):
    names = {control.name for control in player.session.controls()}
    for hint in (*hints.ON_DOING, *hints.ON_HAPPENING):
        hint.is_due(player.session)
        player.session.desktop.open(HintWindow(player.session, hint.text, hint.leads_to))
        assert "{" not in hint_shown(player) and hint.leads_to in {"", *names}
