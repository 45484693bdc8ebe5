"""Every window fits at every size, and colours that mean something differ for everyone."""

from functools import partial
from itertools import combinations

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from tests.ui.every_window import every_view, window_classes
from ttdlike.commands.command import Plan
from ttdlike.commands.roads.convert_road import ConvertRoad
from ttdlike.content.road_types import RoadTypes
from ttdlike.language import ENGLISH, LANGUAGES, speak
from ttdlike.ui.kit import theme
from ttdlike.ui.kit.desktop import Desktop
from ttdlike.ui.kit.placing import nearest_room
from ttdlike.ui.kit.widgets import Button, Column, Label, Row
from ttdlike.ui.kit.window import Window
from ttdlike.ui.overlays.map_views import DISTRICTS, LAYERS
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.transit.models import ModelDialog
from ttdlike.ui.wording import WAY_COLOURS

# Viénot, Brettel and Mollon's (1999) projections of linear RGB, for protanopes and deuteranopes.
SIGHTS = (
    np.eye(3),
    np.array([[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]]),
    np.array([[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]]),
)


def assert_all_fits(desktop):
    desktop.widget("")
    toolbar, status, *windows = desktop.trees()
    for window in desktop.windows:
        tree, look = desktop.tree_of(window), desktop.theme.shrunk(window.shrunk_to)
        assert pygame.Rect((0, 0), desktop.size).contains(tree.rect)
        assert tree not in windows or tree.rect.collidelist([toolbar.rect, status.rect]) < 0
        for widget in tree.walk():
            assert all(np.greater_equal(widget.rect.size, widget.measure(look)))
            for one, other in combinations(
                widget.children if isinstance(widget, Column) else (), 2
            ):
                assert not one.rect.colliderect(other.rect)
        assert all(tree.rect.contains(each.rect) for each in tree.walk() if each.rect)


@pytest.mark.parametrize(
    "code",
    [code if code == ENGLISH else pytest.param(code, marks=pytest.mark.long) for code in LANGUAGES],
)
def test_every_window_fits_and_reads_with_the_longest_names_from_1024x640_to_4k(player, code):
    speak(code)
    seen, too_small = set(), []
    for name, window in every_view(player, long_names=True):
        seen.add(type(window))
        desktop = player.session.desktop
        for size, scale in (
            ((1024, 640), 0),
            ((1920, 1080), 3),
            ((3840, 2160), 0),
            ((1280, 720), 0),
        ):
            desktop.resize(size, scale)
            assert_all_fits(desktop)
        too_small += [name] * (window.shrunk_to < 0.9)
    assert not too_small, "at 1280x720"
    assert not [name for name, kind in window_classes().items() if kind not in seen], "left out"


class Showing(Window):
    def __init__(self, content):
        self.content = content


def test_the_longest_texts_give_way_and_are_whole_in_their_tooltips():
    desktop, long = Desktop((1024, 640)), "Південнозалізничний " * 12
    texts = "OK", long, long, long

    def buttons():
        return Row([Button(text, name=str(n), tooltip="Does it") for n, text in enumerate(texts)])

    desktop.open(window := Showing(buttons))
    short, cut = desktop.widget("0"), desktop.widget("3")
    assert cut.rect.right < 1024 and cut.rect.width > 250 and window.shrunk_to == 1
    assert short.hint(desktop.theme) == "Does it"
    assert cut.hint(desktop.theme) == f"{long}\nDoes it"


def test_cut_text_takes_the_room_that_its_row_has_spare():
    desktop = Desktop((1024, 640))
    label = partial(Label, "W" * 20, max_width=80, grow=True, name="name")
    for width in (400, 100):
        desktop.open(Showing(lambda width=width: Row([label()], width=width)))
        assert bool(desktop.widget("name").hint(desktop.theme)) == (width == 100)


@pytest.mark.parametrize("size", [(1024, 640), (3200, 1800)])
def test_a_resting_window_looks_as_if_it_were_drawn_afresh(size):
    desktop, screen, built = Desktop(size), pygame.Surface(size, depth=32), []
    desktop.open(Showing(lambda: built.append(1) or Button("Row")))

    def drawn(ground, by_turns):
        screen.fill(ground)
        desktop.lay_out(by_turns)
        desktop.draw(screen)
        return pygame.image.tobytes(screen, "RGB")

    afresh = drawn("red", by_turns=False)
    drawn("green", by_turns=False)
    for _ in range(20):
        assert drawn("red", by_turns=True) == afresh
    assert len(built) == 3, "one of the frames was its turn"


@pytest.mark.parametrize(("is_hurried", "turns"), [(False, 5), (True, 4)])
def test_a_window_keeps_up_even_if_every_frame_is_hurried(is_hurried, turns):
    desktop, built = Desktop((1024, 640)), []
    desktop.open(Showing(lambda: built.append(1) or Button("Row")))
    desktop.lay_out()
    for _ in range(80):
        desktop.lay_out(True, is_hurried)
    assert len(built) == 1 + turns


def test_a_window_wakes_as_the_pointer_crosses_it_and_rests_under_a_still_one():
    desktop, built = Desktop((1024, 640)), []
    desktop.open(window := Showing(lambda: built.append(1) or Button("Row")))
    desktop.lay_out()
    middle = desktop.tree_of(window).rect.center
    for desktop.pointer, count in ((middle, 2), (middle, 2), ((0, 0), 3), ((0, 0), 3)):
        desktop.lay_out(True)
        assert len(built) == count


def test_a_window_too_tall_for_the_screen_is_shrunk_until_there_is_room_again():
    desktop = Desktop((1024, 640))
    desktop.open(window := Showing(lambda: Column([Button("Row", name="row") for _ in range(20)])))
    assert (
        desktop.widget("row").rect.height < 30 and 560 < desktop.tree_of(window).rect.height < 640
    )
    desktop.resize((1600, 890))
    assert desktop.widget("row").rect.height == 30


def test_no_name_from_a_pack_pushes_a_window_off_the_screen(player):
    world, session, desktop = player.world, player.session, player.session.desktop
    wide, texts = "W" * 100, ("name", "toolbar_text", "menu_text", "purchase_text", "replace_text")
    world.models = tuple(replace(model, name=wide) for model in world.models)
    world.road_types = RoadTypes(
        replace(road, **dict.fromkeys(texts, wide)) for road in world.road_types
    )
    desktop.close_all()
    desktop.resize((1024, 640))
    desktop.open(ModelDialog(session, "trolleybus", print))
    assert_all_fits(desktop)
    for names in (["road", "road_type"], ["new_line"], ["lines"]):
        desktop.close_all()
        for name in names:
            desktop.widget(name).action()
        assert_all_fits(desktop)
    vehicle = int(world.vehicles.in_service()[0])
    for subject in (Subject("line", 1), Subject("depot", 1), Subject("vehicle", vehicle)):
        desktop.close_all()
        session.asked_for = subject
        player.app.frame(0)
        assert_all_fits(desktop)


def test_text_is_cut_short_by_its_width_and_not_by_its_length(player):
    look = player.session.desktop.theme
    assert 180 < Label("W" * 30, max_width=200).measure(look)[0] <= 200
    assert Label("i" * 30, max_width=200).measure(look) == look.text("i" * 30).size


def test_windows_open_clear_of_each_other_while_there_is_room(player):
    player.click("map", "new_line", "views")
    rects = [tree.rect for tree in player.session.desktop.trees()]
    assert len(rects) == 5 and not any(a.colliderect(b) for a, b in combinations(rects, 2))


def test_a_window_with_no_room_leaves_the_titles_of_the_others_in_sight(player):
    player.click("map", "finances", "charts")
    *others, last = player.session.desktop.trees()[2:]
    assert last.rect.collidelist([tree.rect for tree in others]) >= 0
    assert last.rect.collidelist([tree.children[0].rect for tree in others]) < 0


@pytest.mark.parametrize("size", [(1024, 640), (3840, 2160)])
def test_signs_are_whole_and_clear_of_the_windows_and_each_other(player, size):
    screen = pygame.display.set_mode(size).get_rect()
    player.app.frame(0)
    session, desktop = player.session, player.session.desktop
    desktop.close_all()
    stops = map(player.world.stops.tile, player.world.lines.stop_list(1))
    unwired = (
        at for at in stops if isinstance(ConvertRoad(at, at, "ROAD").execute(player.world), Plan)
    )
    x, y = next(unwired)
    player.click("zoom_out", "road", "lines", "autoroad")
    session.messages.notify(
        "Something worth telling has happened, and it takes many words to tell it."
    )
    seen = set()
    for turn in range(40):
        session.look_at((x, y))
        session.camera.pan(
            player.world.tiles, *pygame.Vector2(turn * size[0] / 70, 0).rotate(137 * turn)
        )
        player.move((size[0] * (turn * 7 % 20) // 20, size[1] * (turn * 3 % 20) // 20))
        signs = desktop.board.signs
        assert all(
            screen.contains(sign) and sign.collidelist(desktop.rects()) < 0 for sign in signs
        )
        assert not any(one.colliderect(other) for one, other in combinations(signs, 2))
        seen |= {subject for _, subject in session.signs} | {"warning" for _ in session.warnings}
    assert len(seen) > 6 and "warning" in seen


def test_a_window_moves_up_or_down_when_there_is_no_room_beside():
    bounds, taken = pygame.Rect(0, 0, 100, 100), [pygame.Rect(0, 0, 100, 40)]
    assert nearest_room(pygame.Rect(30, 10, 50, 50), taken, bounds, 2).topleft == (30, 42)
    assert nearest_room(pygame.Rect(30, 10, 50, 70), taken, bounds, 2) is None


def test_the_button_that_rescales_the_interface_stays_under_the_pointer(player):
    player.press(pygame.K_F2)
    point = player.point_of("scale_percent_more")
    for expected in (75, 100):
        player.drag_points(point, point)
        assert player.app.settings.scale_percent == expected


def test_windows_keep_up_with_the_game_without_any_input(player):
    player.session.desktop.close_all()
    player.app.frame(0)
    player.world.companies.money[1] = 123_456
    for _ in range(16):  # a quarter of a second
        player.app.frame(0)
    shown = (widget for tree in player.session.desktop.trees() for widget in tree.walk())
    assert "$123,456" in [getattr(widget, "text", "") for widget in shown]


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
