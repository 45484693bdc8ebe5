import pygame
import pytest

from tests.support import edited_types, flat_world, label_at, line, road
from ttdlike.persist.load import load
from ttdlike.persist.save import save
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.world.state.tiles import Cover


@pytest.fixture
def builder(player, tmp_path):
    """On empty land, with tile (32, 32) in the middle of the screen."""
    save(flat_world(sandbox=False), tmp_path / "empty.ttdlike")
    player.launch(tmp_path / "empty.ttdlike")
    return player


def test_new_game_build_a_line_earn_save_quit_load_and_carry_on(player):
    player.click("new_game", "size_less", "hills_less", "hills_less")
    player.type("7")
    player.click("start_game")
    world = player.world
    assert (world.size, world.setup.seed, len(world.lines)) == (64, 7, 1)

    player.move((640, 360))
    player.scroll(-1)
    x, y = world.towns.tile(1)
    street = [(at, y) for at in range(x - 9, x + 10) if world.tiles.road_at((at, y)).pieces == 10]
    player.click("new_line", street[0], street[len(street) // 2], street[-1])
    player.click("vehicles_less", "start_line")  # A town of 1,000 cannot pay for many.
    assert "no depot" in player.widget("problem").text
    player.click("build_depot", (street[2][0], y + 1))
    assert player.widget("problem").text.startswith("No wire on the way to")
    player.click("wire_line")
    assert player.widget("problem") is None

    money = world.companies.money[1]
    player.watch(340)
    assert len(world.vehicles.in_service()) == 2
    assert world.lines.passengers[1] > 20
    assert world.companies.money[1] > money

    player.press(pygame.K_F3)
    player.type("Мой город")
    player.press(pygame.K_RETURN)
    player.click("menu", "quit")
    assert not player.app.running
    assert [path.name for path in player.saves.iterdir()] == ["Мой город.ttdlike"]

    player.launch()
    player.click("load", "load_Мой город")
    assert player.world.digest() == world.digest()
    player.watch(60)
    assert player.world.lines.passengers[1] > world.lines.passengers[1]


def test_the_game_opens_on_a_town_whose_trolleybuses_run_behind_the_menu(player):
    assert player.widget("continue")
    served = player.world.lines.stops_served.sum()
    player.watch(20)
    assert len(player.world.vehicles.in_service()) >= 5
    assert player.world.lines.stops_served.sum() > served
    player.post(pygame.QUIT)
    assert not player.saves.exists()


def test_every_road_tool_works_while_paused(builder):
    world = builder.world
    builder.press(pygame.K_F1)
    builder.click("road_type", "type_DIRT", "road_x")
    builder.drag((29, 32), (35, 33))
    assert [label_at(world, (x, 32)) for x in (28, 29, 35, 36)] == [None, "DIRT", "DIRT", None]

    builder.click("road_type", "type_ROAD", "autoroad")
    builder.drag((32, 32), (34, 36))
    assert world.tiles.road_at((32, 36)).pieces == 3
    builder.click("road_type", "type_ELRD", "convert")
    builder.drag((29, 31), (31, 33))
    assert [label_at(world, (x, 32)) for x in (31, 32, 33)] == ["ELRD", "ROAD", "DIRT"]

    builder.click("stop", (31, 32), "depot", (30, 33))
    assert (world.tiles.cover[31, 32], world.tiles.cover[30, 33]) == (Cover.STOP, Cover.DEPOT)
    builder.press(pygame.K_r)
    builder.drag((32, 34), (32, 36))
    builder.click("demolish", (30, 33), "one_way", "road_y")
    builder.drag((34, 30), (34, 32))
    assert label_at(world, (32, 35)) is label_at(world, (30, 33)) is None
    assert world.tiles.no_exit[34, 31] == 1
    builder.app.frame(100)
    assert world.millis == 0


def test_the_ghost_shows_the_price_that_the_click_costs_or_the_refusal(builder, monkeypatch):
    theme, shown = builder.session.desktop.theme, []
    render = theme.text
    monkeypatch.setattr(
        theme, "text", lambda text, *a, **k: shown.append(text) or render(text, *a, **k)
    )
    builder.click("stop")
    builder.move(builder.point_of((32, 32)))
    assert "A stop goes on straight road." in shown

    builder.click("autoroad")
    builder.post(pygame.MOUSEBUTTONDOWN, pos=builder.point_of((30, 32)), button=1)
    builder.move(builder.point_of((35, 32)))
    assert "$700" in shown
    assert not builder.world.tiles.road.any()
    builder.post(pygame.MOUSEBUTTONUP, pos=builder.point_of((35, 32)), button=1)
    assert builder.world.companies.money[1] == 100_000 - 700


def test_panning_and_resizing(builder):
    builder.drag_points((600, 400), (500, 350), button=3)
    assert builder.point_of((32, 32)) == (540, 310)
    builder.post(pygame.KEYDOWN, key=pygame.K_LEFT, mod=0)
    builder.app.frame(100)
    builder.post(pygame.KEYUP, key=pygame.K_LEFT)
    builder.app.frame(100)
    assert builder.point_of((32, 32)) == (630, 310)
    pygame.display.set_mode((1024, 640))
    builder.app.frame(0)
    assert builder.point_of((32, 32)) == (502, 270)


def test_a_damaged_save_gets_a_message_and_the_game_goes_on(player):
    player.saves.mkdir()
    (player.saves / "Broken.ttdlike").write_bytes(b"PK nothing")
    world, digest = player.world, player.world.digest()
    player.click("load", "load_Broken")
    assert "Broken.ttdlike: not a ttdlike save" in player.session.desktop.modal.message
    assert player.world is world and world.digest() == digest


def test_quitting_keeps_unsaved_work_for_continue(builder):
    builder.click("autoroad")
    builder.drag((30, 32), (35, 32))
    digest = builder.world.digest()
    builder.post(pygame.QUIT)
    builder.launch()
    builder.click("continue")
    assert builder.world.digest() == digest


def test_an_autosave_never_replaces_another_game(builder):
    def build_and_get_digest(y):
        builder.click("autoroad")
        builder.drag((30, y), (35, y))
        return builder.world.digest()

    first = build_and_get_digest(32)
    builder.post(pygame.QUIT)
    builder.launch(builder.saves / "Map autosave 1.ttdlike")
    second = build_and_get_digest(34)
    builder.click("menu", "load", "load_Map autosave 1")
    builder.post(pygame.QUIT)
    assert [load(path).digest() for path in sorted(builder.saves.iterdir())] == [first, second]


def test_a_stop_can_be_picked_by_its_sign_and_joins_a_line_where_it_fits(player):
    player.click("continue", "lines", "line_1", "lines", "add_stops")
    sign = next(sign for sign, subject in player.session.signs if subject == ("stop", 12))
    player.drag_points(sign.center, sign.center)
    player.press(pygame.K_RETURN)
    assert player.world.lines.stop_list(1) == [1, 2, 3, 4, 5, 12, 6, 7, 8]
    assert player.session.tool is None


def test_bridges_tunnels_and_landscaping(builder):
    tiles = builder.world.tiles
    builder.press(pygame.K_b)
    builder.drag((30, 29), (33, 29))
    builder.click("raise")
    corners = [
        builder.session.camera.to_screen(x * 20.0, y * 20.0, 4.0) for x, y in [(32, 33), (34, 35)]
    ]
    start, end = (tuple(map(round, corner)) for corner in corners)
    builder.drag_points(start, start)
    builder.click("level")
    builder.drag_points((start[0], start[1] - 16), end)
    builder.click("tunnel", (31, 33))
    assert (tiles.height[32:35, 33:36] == 2).all()
    assert (tiles.cover[33, 29], tiles.cover[34, 33]) == (Cover.BRIDGE, Cover.TUNNEL)


def test_saving_over_another_game_asks_first(builder):
    builder.saves.mkdir()
    other = builder.saves / "Other.ttdlike"
    other.write_bytes(b"precious")
    builder.click("save")
    builder.type("Other")
    builder.click("confirm_save", "cancel")
    assert other.read_bytes() == b"precious"
    builder.click("confirm_save", "yes")
    assert other.read_bytes().startswith(b"PK")


def test_a_road_type_s_texts_show_in_their_places(player, tmp_path):
    texts = {f"{place}_text": place.upper() for place in ("toolbar", "menu", "purchase", "replace")}
    world = flat_world(types=edited_types(ELRD=texts))
    road(world, (28, 32), (36, 32))
    line(world, [(30, 32), (34, 32)], model="trolley_classic")
    save(world, tmp_path / "texts.ttdlike")
    player.launch(tmp_path / "texts.ttdlike")
    player.click((30, 32), "line_1", "tab_vehicles")
    assert any(text.startswith("REPLACE") for text in player.texts(LineWindow))
    player.click("road_type", "new_line")
    assert player.widget("type_ELRD").text.startswith("MENU")
    assert {"TOOLBAR", "PURCHASE"} <= {window.title for window in player.session.desktop.windows}


def test_switching_company_inspecting_and_the_map(player, tmp_path):
    save(flat_world(), tmp_path / "sandbox.ttdlike")
    player.launch(tmp_path / "sandbox.ttdlike")
    player.click("company_more", "autoroad")
    player.drag((30, 32), (35, 32))
    player.click("inspect", "owners")
    assert player.session.tool.caption(player.session, (30.5, 32.5)).splitlines()[1:] == [
        "Tarmac with trolley wires (ELRD)",
        "Owner: Company 2",
        "Pieces: SW",
        "Flags: catenary",
    ]
    player.press(pygame.K_m)
    area = player.widget("overview").rect
    point = area.centerx, area.top + area.height // 4
    player.drag_points(point, point)
    assert player.session.tile_in_the_middle() == (16, 16)
