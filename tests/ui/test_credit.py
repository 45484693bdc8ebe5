import numpy as np
import pygame
import pytest
from PIL import Image

from tests.support import town_with_line
from ttdlike.cities.osm.extract import CREDIT
from ttdlike.geometry.frame import Frame
from ttdlike.render.photograph import save_png
from ttdlike.world.state.real_place import RealPlace


def real_town():
    world = town_with_line(population=300)
    world.real_place = RealPlace(Frame(50, 10, world.size), CREDIT)
    return world


def test_the_window_shows_the_credit_of_a_real_place(player):
    def has_a_sign_in_the_corner():
        width, height = pygame.display.get_surface().size
        corner = pygame.Rect(width - 30, height - 12, 1, 1)
        return corner.collidelist(player.session.desktop.board.signs) >= 0

    player.play(town_with_line(population=300))
    assert not has_a_sign_in_the_corner()
    player.play(real_town())
    assert has_a_sign_in_the_corner()


@pytest.mark.long
def test_exported_maps_and_diagrams_carry_the_credit(player):
    player.play(real_town())
    player.click("diagram", "export_diagram", "map", "export_map")
    credits = []
    for path in player.saves.glob("*.png"):
        with Image.open(path) as picture:
            credits.append(picture.text["Copyright"])
    assert credits == [CREDIT] * 2


def test_the_credit_is_drawn_in_the_corner_of_a_picture_of_a_real_place_only(tmp_path):
    def marked(world, size):
        save_png(Image.new("RGB", size), tmp_path / "shot.png", world)
        with Image.open(tmp_path / "shot.png") as picture:
            return np.argwhere(np.asarray(picture).max(2) > 128)

    assert not len(marked(town_with_line(population=300), (640, 480)))
    ink = marked(real_town(), (640, 480))
    assert len(ink) > 300 and (ink.min(0) > (450, 400)).all()
    assert len(marked(real_town(), (100, 40)))
