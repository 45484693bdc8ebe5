import pygame
import pytest

from tests.support import flat_world, label_at, road, shuttle, wait
from ttdlike.app import synthesis
from ttdlike.app.sound import Speaker
from ttdlike.commands.transit.lines import CreateLine
from ttdlike.render.scene import viewpoint
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.company.finances import FinancesWindow
from ttdlike.ui.windows.game.tutorial import TutorialWindow
from ttdlike.ui.windows.town.town_list import TownsWindow
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.world.state.tiles import Cover


def test_from_a_new_game_to_a_moving_trolleybus_on_normal_in_seven_inputs_with_the_tutorial(player):
    player.click("new_game", "size_less", "hills_less", "hills_less")
    player.type("7")
    player.click("start_game")
    world, (x, y) = player.world, player.world.towns.tile(1)
    street = [(at, y) for at in range(x - 4, x + 5) if world.tiles.road_at((at, y)).pieces == 10]
    inputs = [
        "new_line",
        street[0],
        street[-1],
        "start_line",
        "build_depot",
        (street[2][0], y + 1),
        "wire_line",
    ]
    lessons = []
    for each in inputs:
        player.click(each)
        lessons.append(player.session.desktop.find(TutorialWindow).title[10])
    wait(world, 3)
    assert world.vehicles.speed[world.vehicles.in_service()].any()
    assert (world.setup.difficulty, world.setup.power) == ("normal", True)
    assert world.substations.limit[1:].tolist() == [400] and world.substations.amps[1]
    assert "".join(lessons) == "2223345"
    player.click("end_tutorial")
    player.launch()
    assert not player.app.settings.tutorial


def test_undo_and_redo_by_their_keys(player):
    player.play(flat_world())
    player.click("autoroad")
    player.drag((30, 32), (35, 32))
    player.press(pygame.K_z, pygame.KMOD_LCTRL)
    assert label_at(player.world, (32, 32)) is None
    player.press(pygame.K_y, pygame.KMOD_LCTRL)
    assert label_at(player.world, (32, 32)) == "ELRD"


def test_undoing_a_new_line_closes_its_window_and_tells_what_is_not_refunded(player):
    player.play(shuttle(vehicles=0))
    session = player.session
    session.asked_for = Subject("line", session.execute(CreateLine((1, 2))).created)
    player.watch(40)
    assert session.desktop.find(LineWindow)
    player.press(pygame.K_z, pygame.KMOD_LCTRL)
    assert not session.desktop.find(LineWindow)
    assert "resale value" in session.messages.notices[-1].text


def test_a_key_can_be_changed_and_stays_changed(player):
    player.click("help", "key_pause")
    player.press(pygame.K_l)
    player.launch()
    player.press(pygame.K_l)
    assert player.session.paused and player.session.tool is None
    assert (player.widget("pause").tooltip, player.widget("new_line").tooltip) == (
        "Pause (L)",
        "New line",
    )


def test_no_two_controls_share_a_key(player):
    chords = [chord for control in player.session.controls() for chord in control.chords]
    assert len(chords) == len(set(chords))


def test_settings_that_cannot_be_read_are_named_and_never_written_over(player, tmp_path):
    (tmp_path / "settings.json").write_text('{"volume": 900}')
    player.launch()
    assert "volume" in player.session.desktop.modal.message
    player.click("ok", "open_settings", "nights")
    assert (tmp_path / "unreadable settings 1.json").read_text() == '{"volume": 900}'
    player.launch()
    assert not player.session.view.has_nights


def test_a_pinned_window_stays(player):
    player.click("towns", "pin", "finances")
    player.press(pygame.K_DELETE)
    assert player.session.desktop.find(TownsWindow) and not player.session.desktop.find(
        FinancesWindow
    )


def test_a_trackpad_pans_sideways_and_pinches(player):
    player.move((900, 300))
    camera, before = player.session.camera, player.session.camera.u
    player.post(pygame.MOUSEWHEEL, y=0, precise_x=1.5, precise_y=0.1)
    assert camera.u > before and camera.zoom == 2
    for _ in range(4):
        player.post(pygame.MULTIGESTURE, pinched=0.02)
    assert camera.zoom == 4


def test_paused_and_untouched_it_draws_nothing(player, monkeypatch):
    player.play(flat_world())
    player.press(pygame.K_F1)
    flips = []
    monkeypatch.setattr(pygame.display, "flip", lambda: flips.append(1))
    for _ in range(10):
        player.app.frame(16)
    assert player.app.is_idle and len(flips) <= 2
    flips.clear()
    player.move((5, 5))
    assert flips


def test_the_editor_makes_a_scenario_that_can_be_played_and_lost(player):
    player.click(
        "new_map", "size_less", "hills_less", "hills_less", "water_less", "rivers", "start_game"
    )
    player.click("edit_found_town", "people_less", (32, 32), "edit_flood", "zoom_out", "zoom_out")
    player.drag((45, 45), (47, 48))
    assert player.world.population and player.world.tiles.is_water((46, 46))
    player.click("save_scenario")
    player.type("Lakeside")
    player.click("months_less", "months_less", "confirm_save", "menu", "scenarios")
    player.click("own_scenarios", "load_Lakeside")
    player.click("begin")
    assert not player.world.setup.sandbox and player.session.path is None
    assert player.widget("goals").text == "Goals: 6 months left"
    assert (player.world.tiles.cover == Cover.BUILDING).any()
    player.world.millis += 359_000
    player.watch(2)
    assert "given up" in player.widget("verdict").text


def test_vehicles_and_building_are_heard_unless_it_is_muted(player):
    wait(world := shuttle(1), 4)
    player.play(world)
    speaker, session, heard = Speaker(), player.session, set()
    session.look_at((7, 9))
    for _ in range(80):
        session.pass_time(200)
        heard |= set(speaker.play(session))
    assert heard == {"doors", "switch"}
    session.messages.cues.append("building")
    assert speaker.play(session) == {"building": 0.6}
    player.app.settings.muted = True
    assert not speaker.play(session)
    pygame.mixer.quit()


def test_no_audio_device_is_no_error(player, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    player.session.messages.cues.append("cash")
    assert not Speaker().play(player.session)


@pytest.mark.parametrize(
    "make", [*synthesis.CUES.values(), lambda: synthesis.motor(11), lambda: synthesis.diesel(0)]
)
def test_a_sound_is_loud_enough_and_does_not_clip(make):
    assert 0.1 < abs(make()).max() <= 1


def test_a_click_beside_a_street_puts_the_stop_on_it(player):
    road(world := flat_world(), (28, 32), (36, 32))
    player.play(world)
    player.click("new_line", (31, 33))
    assert player.world.stops.tile(1) == (31, 32)


def test_a_window_that_another_replaces_puts_down_its_tool(player):
    player.session.asked_for = Subject("line", 1)
    player.app.frame(0)
    player.click("add_stops")
    assert player.session.tool
    player.session.asked_for = Subject("line", 2)
    player.app.frame(0)
    assert player.session.tool is None


def test_while_the_view_waits_for_a_jump_the_pointer_goes_by_what_is_on_screen(player, monkeypatch):
    monkeypatch.setattr(viewpoint, "SECONDS_TO_MOVE", 0)
    player.play(flat_world())
    session = player.session
    player.press(pygame.K_3)
    player.move(player.point_of(here := session.tile_in_the_middle()))
    session.look_at((60, 4))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, pos=session.desktop.pointer, button=1))
        session.desktop.pointer = session.desktop.pointer[0] + 128, session.desktop.pointer[1] + 64
    player.app.frame(0)
    assert player.world.tiles.road[here]
    while session.view.camera != session.camera:
        player.app.frame(0)
    assert session.view.camera.tile_centre(player.world.tiles, (60, 4)) == (640, 360)
