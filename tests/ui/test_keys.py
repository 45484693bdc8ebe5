import re

import pygame

from tests.support import shuttle
from ttdlike import language
from ttdlike.ui.windows.game.editor import EditorWindow
from ttdlike.ui.windows.transit.new_line import NewLineWindow


def test_a_letters_key_works_in_a_cyrillic_layout(player):
    player.session.desktop.close_all()
    de = ord("\N{CYRILLIC SMALL LETTER DE}")
    player.post(pygame.KEYDOWN, key=de, scancode=pygame.KSCAN_L, mod=0)
    assert player.session.desktop.find(NewLineWindow)


def test_keys_with_nothing_printed_on_them_are_named_in_the_players_language(player):
    assert player.session.key_of("pause") == "F1 or Space"
    language.speak("uk")
    assert player.session.key_of("pause").endswith(" Пробіл")
    assert player.session.key_of("undo") == "Ctrl+Z"


def test_each_tool_of_the_editor_has_a_key_which_its_tooltip_names(player):
    player.press(pygame.K_t, pygame.KMOD_SHIFT)
    assert player.session.tool is None, "outside a sandbox"
    player.play(shuttle())
    player.press(pygame.K_t, pygame.KMOD_SHIFT)
    editor = player.session.desktop.find(EditorWindow)
    names = [each.name for each in editor.content().walk() if each.name.startswith("edit_")]
    assert len(names) == 11
    for name in names:
        shift, key = re.search(r"\((Shift\+)?(.)\)", player.widget(name).tooltip).groups()
        player.press(ord(key.lower()), pygame.KMOD_SHIFT if shift else 0)
        assert [each for each in names if player.widget(each).active] == [name]
