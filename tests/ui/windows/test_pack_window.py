"""Choosing packs in the window, and painting one while the game runs."""

import pygame
import pytest
from PIL import Image

from tests.packs.grf.control.test_control import DEFAULT_OF_90, PATCHED_ROAD
from tests.packs.grf.openttd import TOWN_SET, grf
from tests.packs.native.authoring import game_with, write_pack
from tests.packs.native.test_parameters import TUNABLE
from tests.packs.native.test_shelters import SHELTERS
from tests.packs.native.test_vehicles import LIVERIES, running
from tests.support import road
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.dialogs import Alert


def drop(player, path):
    player.post(pygame.DROPFILE, file=str(path))


def names(player):
    return [slot.path.name for slot in player.session.library.slots]


def magenta_on_screen():
    red, green, blue = pygame.surfarray.array3d(pygame.display.get_surface()).T
    return int(((red > 240) & (green < 20) & (blue > 240)).sum())


def a_second_passes(player):
    for _ in range(5):
        player.app.frame(200)
    player.session.view.draw(pygame.display.get_surface(), player.session.camera)


@pytest.fixture
def painter(player, template):
    player.click("continue", "pause")
    drop(player, template)
    player.press(pygame.K_DELETE)
    return player


def paint_it_magenta(path):
    with Image.open(path) as sheet:
        painted = Image.new("RGBA", sheet.size, "magenta")
        painted.putalpha(sheet.getchannel("A"))
    painted.save(path)


def test_a_saved_sheet_shows_and_a_mistake_keeps_the_last_good_version(painter, template):
    assert not magenta_on_screen()
    paint_it_magenta(template / "road.png")
    a_second_passes(painter)
    assert magenta_on_screen() > 10_000

    (template / "road.png").write_bytes((template / "road.png").read_bytes()[:300])
    a_second_passes(painter)
    assert "road.png: group road: damaged or cut short" in painter.session.messages.notices[-1].text
    assert magenta_on_screen() > 10_000

    (template / "pack.toml").write_text('name = "Nothing"')
    a_second_passes(painter)
    assert not magenta_on_screen()


def test_an_edited_road_type_is_in_the_game_at_once(painter, template):
    source = template / "roads.toml"
    source.write_text(source.read_text().replace("= 70", "= 25"))
    a_second_passes(painter)
    assert painter.world.road_types.named("MYRD").speed_limit == 2 * 25


def test_packs_are_added_ordered_switched_and_taken_out(player, tmp_path):
    (tmp_path / "set.grf").write_bytes(grf(*TOWN_SET))
    player.click("open_packs", "add_winter")
    drop(player, tmp_path / "set.grf")
    assert names(player) == ["winter", "set.grf"]
    assert player.widget("counts").text == "Road types: 4    Vehicles: 2"
    player.click("draw_poles", "earlier_1")
    assert names(player) == ["set.grf", "winter"]
    assert [model.poles.drawn for model in player.world.models[-2:-1]] == [False]
    player.click("enable_0")
    assert player.world.road_types.find("SLOW") is None
    player.click("drop_0")
    assert [each.path.endswith("winter") for each in player.world.packs] == [True]


def test_parameters_apply_and_are_saved(player, tmp_path):
    (tmp_path / "set.grf").write_bytes(grf(*PATCHED_ROAD, notes=[DEFAULT_OF_90]))
    drop(player, tmp_path / "set.grf")
    player.click("parameters", "parameter_0_more", "parameter_0_more", "apply")
    player.app.save(tmp_path / "map.ttdlike")
    player.launch(tmp_path / "map.ttdlike")
    assert player.world.road_types.named("NEWR").speed_limit == 92
    assert player.world.packs[0].parameters == {"54455354": {0: 92}}


def test_a_corrupt_pack_is_refused_and_changes_nothing(player, tmp_path):
    (tmp_path / "set.grf").write_bytes(grf(*TOWN_SET)[:200])
    before = player.world.digest()
    drop(player, tmp_path / "set.grf")
    assert "set.grf: offset" in player.session.desktop.find(Alert).message
    assert (names(player), player.world.digest()) == ([], before)


def test_a_shelter_is_chosen_with_the_stop_tool_and_changed_in_the_stops_window(player, tmp_path):
    world, *_ = game_with(write_pack(tmp_path / "pack", SHELTERS), year=1972)
    road(world, (4, 10), (30, 10))
    player.play(world)
    player.press(pygame.K_6)
    player.click("shelter_brick", (17, 10))
    assert player.world.stops.shelter.tolist() == [0, 1]
    player.press(pygame.K_6)
    player.click((17, 10), "shelter", "shelter_hall")
    assert (player.world.stops.shelter[1], player.widget("shelter").text) == (2, "hall")


def test_a_manifests_credits_show_and_its_parameters_apply_and_are_saved(player, tmp_path):
    drop(player, write_pack(tmp_path / "pack", *TUNABLE))
    assert player.widget("credits").text == "By Ann, Bo    Version 1.10    Licence: CC0-1.0"
    player.click("parameters", "parameter_seats_more", "parameter_huts_more", "apply")
    player.app.save(tmp_path / "map.ttdlike")
    player.launch(tmp_path / "map.ttdlike")
    assert (player.world.models[-1].capacity, player.world.shelters[-1].key) == (81, "hut")
    assert player.world.packs[0].settings == {"seats": 81, "huts": True}


def test_a_livery_chosen_in_the_line_window_shows_at_once(player, tmp_path):
    player.play(running(write_pack(tmp_path / "pack", *LIVERIES))[0])
    player.session.asked_for, player.session.following = Subject("line", 1), 1
    player.settle()
    assert not magenta_on_screen()
    player.click("tab_service", "livery_more")
    player.settle()
    assert magenta_on_screen()
