"""Every window fits at every size, and colours that mean something differ for everyone."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from tests.support import do, wait
from ttdlike.commands.lines import ReplaceVehicles
from ttdlike.folders import bundled
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.widgets import Column
from ttdlike.ui.map_views import DISTRICTS, LAYERS
from ttdlike.ui.session import Subject
from ttdlike.ui.wording import WAY_COLOURS

FROM_THE_TOOLBAR = (
    "save road new_line lines district map towns finances charts news views help editor"
)
FROM_THE_MENU = "new_game scenarios load new_map open_packs open_settings"
# Viénot, Brettel and Mollon's (1999) projections of linear RGB, for protanopes and deuteranopes.
SIGHTS = (
    np.eye(3),
    np.array([[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]]),
    np.array([[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]]),
)


def assert_all_fits(desktop):
    desktop.widget("")
    toolbar, status, *windows = desktop.trees()
    for tree in (toolbar, status, *windows):
        assert pygame.Rect((0, 0), desktop.size).contains(tree.rect)
        assert tree not in windows or tree.rect.collidelist([toolbar.rect, status.rect]) < 0
        for widget in tree.walk():
            assert all(np.greater_equal(widget.rect.size, widget.measure(desktop.theme)))
            for one, other in combinations(
                widget.children if isinstance(widget, Column) else (), 2
            ):
                assert not one.rect.colliderect(other.rect)
        assert all(tree.rect.contains(each.rect) for each in tree.walk() if each.rect)


def test_every_window_fits_clear_of_the_bars_from_1024x640_to_4k(player):
    player.launch(bundled("saves") / "showcase.ttdlike")
    session, desktop = player.session, player.session.desktop
    do(player.world, ReplaceVehicles(1, "battery_long"))
    wait(player.world, 2)

    def check_and_close():
        for size, scale in (((1024, 640), 0), ((1920, 1080), 3), ((3840, 2160), 0)):
            desktop.resize(size, scale)
            assert_all_fits(desktop)
        desktop.close_all()
        desktop.resize((1280, 720))

    check_and_close()
    for names in [[n] for n in FROM_THE_TOOLBAR.split()] + [
        ["menu", n] for n in FROM_THE_MENU.split()
    ]:
        for name in names:
            desktop.widget(name).action()
        check_and_close()
    vehicle = int(player.world.vehicles.in_service()[0])
    for kind in ("line", "vehicle", "stop", "depot", "town", "building", "citizen"):
        session.asked_for = Subject(kind, vehicle if kind == "vehicle" else 1)
        player.app.frame(0)
        check_and_close()


def test_windows_open_clear_of_each_other_while_there_is_room(player):
    player.click("map", "new_line", "views")
    rects = [tree.rect for tree in player.session.desktop.trees()]
    assert len(rects) == 5 and not any(a.colliderect(b) for a, b in combinations(rects, 2))


def test_signs_on_the_map_do_not_overlap(player):
    player.click("zoom_out")
    signs = [sign for sign, _ in player.session.signs]
    assert len(signs) > 5 and not any(a.colliderect(b) for a, b in combinations(signs, 2))


@pytest.mark.parametrize(
    "colours",
    [
        (theme.GOOD, theme.BAD),
        (theme.PRIMARY, theme.ALARM, theme.ACTIVE),
        WAY_COLOURS,
        *(layer.colours for layer in LAYERS if layer is not DISTRICTS),
    ],
)
def test_colours_with_meanings_can_be_told_apart_by_the_colour_blind(colours):
    for sight in SIGHTS:
        seen = ((np.array(colours) / 255) ** 2.2 @ sight.T).clip(0, 1) ** (1 / 2.2) * 255
        assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 45
