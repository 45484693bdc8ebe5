from types import SimpleNamespace

import pygame
import pytest

from ttdlike.cli.bench.processes import run_python
from ttdlike.ui.kit import display
from ttdlike.ui.windows.game.help import HelpWindow


def dense_window(monkeypatch, density):
    """A window as macOS, Windows or Wayland gives one: measured in points, and drawn in pixels."""
    pixels = pygame.Surface((round(1280 * density), round(720 * density)), depth=32)
    window = SimpleNamespace(size=(1280, 720), get_surface=lambda: pixels, flip=lambda: None)
    monkeypatch.setattr(display, "_window", window)


@pytest.mark.parametrize("density", [1.25, 2])
def test_on_a_dense_screen_a_button_is_as_large_and_where_it_was(player, monkeypatch, density):
    button = player.widget("help").rect
    dense_window(monkeypatch, density)
    player.app.frame(0)
    assert player.widget("help").rect.height == round(button.height * density)
    player.drag_points(button.center, button.center)
    assert player.session.desktop.find(HelpWindow)


def test_the_steps_of_a_drag_add_up_to_where_the_pointer_went(monkeypatch):
    dense_window(monkeypatch, 1.5)
    moves = [
        display.in_pixels(pygame.Event(pygame.MOUSEMOTION, pos=(x, 10), rel=(1, 0)))
        for x in range(1, 101)
    ]
    assert sum(move.rel[0] for move in moves) == moves[-1].pos[0] == 150


def test_the_map_shows_as_much_with_twice_the_pixels_each_way(player, monkeypatch):
    camera = player.session.camera
    shown = camera.size[0] / camera.zoom
    for density in (2, 1):
        dense_window(monkeypatch, density)
        player.app.frame(0)
        assert (camera.size[0], camera.size[0] / camera.zoom) == (1280 * density, shown)


def test_the_window_opens_before_the_interface_is_imported():
    source = """
import sys
from ttdlike.cli.main import main
from ttdlike.ui.kit import display
display.show = lambda: sys.exit(print("ttdlike.ui.interface" in sys.modules, end=""))
main([])
"""
    assert run_python("-c", source)[1].endswith(b"False")
