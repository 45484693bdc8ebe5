import pygame

from ttdlike import language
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
