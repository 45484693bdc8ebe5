import csv

import numpy as np
import pygame
import pytest

from tests.queries.lines.test_performance import logged
from tests.support import do, flat_world, label_at, ladder, line, road, town_with_line, wait
from tests.ui.test_legibility import assert_all_fits
from ttdlike.commands.company.rename import Rename
from ttdlike.commands.company.set_rules import SetRules
from ttdlike.commands.transit.lines import CloseLine, SetStops
from ttdlike.commands.transit.set_line import Service, SetLine
from ttdlike.queries.lines.health import problem_of
from ttdlike.render.raster.colours import COLOURS, line_colour
from ttdlike.ui.overlays.map_views import LOST_TIME
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.map.views import ViewsWindow
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.ui.windows.transit.vehicle import VehicleWindow, whereabouts
from ttdlike.ui.wording import short_stop_title
from ttdlike.world.state.transport import REAR

DETOUR = [1, 2, (30, 34), 3, 4, 3, (30, 34), 2]


def show(player, kind, id=1):
    player.session.asked_for = Subject(kind, id)
    player.app.frame(0)


def open_line(player, world):
    player.play(world)
    player.session.look_at((31, 33))
    show(player, "line")
    return player.world


def test_the_route_is_dragged_onto_another_street_and_undone_in_one_step(player):
    world, camera = open_line(player, ladder()), player.session.camera
    before = camera.u, camera.v
    player.drag((30, 30), (30, 34))
    assert world.lines.route_points(1) == DETOUR and not problem_of(world, 1)
    assert (camera.u, camera.v) == before and player.session.tool is None
    player.press(pygame.K_z, pygame.KMOD_LCTRL)
    assert world.lines.route_points(1) == [1, 2, 3, 4] and label_at(world, (30, 34)) == "ROAD"


def test_a_waypoint_is_moved_and_removed_on_the_map_or_in_the_list(player):
    world = open_line(player, ladder())
    player.drag((30, 30), (30, 34))
    player.drag((30, 34), (32, 34))
    assert world.lines.route_points(1).count((32, 34)) == 2
    player.drag_points(*[player.point_of((32, 34))] * 2, button=3)
    assert world.lines.route_points(1) == [1, 2, 3, 4]
    player.drag((30, 30), (30, 34))
    player.click("remove_stop_0")
    assert world.lines.route_points(1) == DETOUR[1:]
    player.click("remove_stop_1")
    assert world.lines.route_points(1) == [2, 3, 4]


def test_a_waypoint_is_named_by_the_way_from_its_lines_nearest_stop(player):
    world = ladder()
    do(world, SetStops(1, tuple(DETOUR)))
    do(world, Rename("Baths", stop=2))
    open_line(player, world)
    assert player.widget("point_2").text == "\N{BLACK DIAMOND} Baths, 9 tiles S"


def test_a_drag_that_is_cancelled_or_ends_off_the_road_changes_nothing(player):
    world = open_line(player, ladder())
    before, start, end = world.digest(), player.point_of((30, 30)), player.point_of((30, 34))
    player.drag((30, 30), (30, 32))
    player.move(start)
    player.post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
    player.move(end)
    player.press(pygame.K_ESCAPE)
    player.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
    assert world.digest() == before and player.session.tool is None


def test_the_levers_set_spacing_service_and_colour(player):
    world = open_line(player, ladder(4))
    player.click("tab_service", "even_spacing", "night_25", "rush_50", "day_50", "colour_5")
    assert not world.lines.even_spacing[1] and world.lines.service[1].tolist() == [50, 50, 25]
    assert line_colour(world, 1) == COLOURS[5] and "2 resting" in player.widget("in_depot").text


def test_a_vehicle_is_painted_in_its_line_s_chosen_colour(player):
    wait(world := ladder(1), 30)
    player.play(world)
    player.session.following = 1

    def magenta_pixels():
        player.app.frame(0)
        player.settle()
        red, green, blue = pygame.surfarray.array3d(pygame.display.get_surface()).astype(int).T
        return np.sum((red > green + 70) & (blue > green + 70))

    before = magenta_pixels()
    player.session.execute(SetLine(1, colour="#ff00ff"))
    assert magenta_pixels() > before + 50


def test_each_warning_s_button_pulls_its_lever(player):
    world = logged(gaps=(5, 55), refused=2)
    do(world, SetLine(1, even_spacing=False, service=Service(rush=50)))
    world = open_line(player, world)
    player.click("mend_bunched", "mend_overfull")
    assert world.lines.even_spacing[1] and world.lines.service[1, 0] == 100
    player.click("mend_overfull")
    assert len(world.vehicles.of_line(1)) == 4
    world = open_line(player, logged(load=1))
    player.click("mend_empty")
    assert world.lines.service[1, 0] == 50
    player.click("mend_empty")
    assert player.session.tool.name == "pick_stops"


@pytest.mark.parametrize("views_open", [False, True])
def test_a_jammed_line_leads_to_the_view_of_lost_time(player, views_open):
    world = logged(refused=2)
    open_line(player, world)
    assert player.widget("overfull") and not player.widget("show_lost_time")
    world.calls.expected_run[3] = 90_000
    open_line(player, world)
    if views_open:
        player.press(pygame.K_v)
    player.click("show_lost_time")
    windows = [each for each in player.session.desktop.windows if type(each) is ViewsWindow]
    assert player.session.layer is LOST_TIME and len(windows) == 1
    assert player.widget("view_lost_time").active


def test_every_tab_fits_a_small_screen_with_three_warnings_and_many_stops(player):
    world = logged(gaps=(5, 55), refused=2)
    world.calls.expected_run[3] = 90_000
    do(world, SetStops(1, (1, 2, 3, 4, *((x, 30) for x in range(41, 20, -1)))))
    open_line(player, world)
    assert all(player.widget(name) for name in ("jammed", "overfull", "bunched", "scrollbar"))
    pygame.display.set_mode((1024, 640))
    player.app.frame(0)
    for name in ("tab_stops", "tab_vehicles", "tab_service", "mend_jammed"):
        player.click(name)
        assert_all_fits(player.session.desktop)
    assert player.widget("time_distance") and player.session.messages.notices[-1].tile[1] == 30
    shown = player.point_of(player.session.messages.notices[-1].tile)
    assert pygame.Rect(0, 0, 1024, 640).collidepoint(shown)


def test_vehicles_open_from_the_strip_and_the_list_and_the_chart_traces_them(player):
    wait(world := ladder(2), 90)
    open_line(player, world)
    find = player.session.desktop.find
    player.click("strip_vehicle_2")
    assert find(VehicleWindow).id == 2
    player.click("tab_vehicles", "vehicle_1", "tab_chart")
    assert find(VehicleWindow).id == 1 and find(LineWindow)
    chart = pygame.display.get_surface().subsurface(player.widget("time_distance").rect)
    red, green, _ = pygame.surfarray.array3d(chart).astype(int).T
    assert (green > red + 50).sum() > 50


def test_a_vehicle_tells_of_the_stop_beyond_its_waypoint_and_of_going_off_duty():
    world = ladder(1, "bus")
    do(world, SetStops(1, tuple(DETOUR)))
    for _ in range(90):
        wait(world, 1)
        if world.vehicles.aims[1, REAR] == DETOUR.index((30, 34)) and world.vehicles.speed[1]:
            break
    world.vehicles.off_duty[1] = True
    assert DETOUR[world.vehicles.aims[1, REAR]] == (30, 34)
    assert whereabouts(world, 1).endswith(f"for {world.stops.title(3)}. It is going off duty.")


@pytest.mark.parametrize("kind", ["line", "stop", "depot", "town", "company"])
def test_things_are_renamed_from_their_windows(player, kind):
    player.session.desktop.close_all()
    if kind == "company":
        player.click("finances")
    else:
        show(player, kind)
    player.click("rename")
    player.press(pygame.K_BACKSPACE)
    player.press(pygame.K_RETURN)
    assert "empty" in player.widget("refusal").text
    player.type("Größe")
    player.press(pygame.K_RETURN)
    table = getattr(player.world, "companies" if kind == "company" else f"{kind}s")
    assert table.title(1) == "Größe" and "Größe" in player.session.desktop.windows[-1].title


def test_the_list_of_lines_sorts_and_shows_warnings(player):
    world = logged(refused=2)
    line(world, [(18, 30), (42, 30)])
    world.millis += 60_000
    world.lines.set(2, opened=0, past_profits=500)
    player.play(world)
    player.click("lines")

    def first_after(sorter):
        player.click(sorter)
        return min((1, 2), key=lambda n: player.widget(f"line_{n}").rect.top)

    sorters = ("sort_profit", "sort_profit", "sort_riders", "sort_load", "sort_load")
    assert list(map(first_after, sorters)) == [2, 1, 1, 1, 2]
    assert [player.widget(f"warnings_{n}").text for n in (1, 2)] == ["Overfull", ""]


def test_exported_names_stay_text(player):
    world, names = logged(), ["+1", "-2", "@x", 'Café, "Süd"']
    do(world, SetLine(1, name="=SUM(A1)"))
    for stop, name in enumerate(names, 1):
        do(world, Rename(name, stop=stop))
    world.lines.profits[1, 0] = -70
    player.play(world)
    player.click("lines", "export_lines", "export_calls")

    def rows(pattern):
        (path,) = player.saves.glob(pattern)
        return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))

    ((summary,), calls) = rows("*lines*.csv"), rows("*calls*.csv")
    assert (summary["name"], summary["profit_last_12_months"]) == ("'=SUM(A1)", "-70")
    assert {call["stop_name"] for call in calls} == {"'+1", "'-2", "'@x", 'Café, "Süd"'}
    assert len(calls) == 8 and calls[0]["gap_seconds_lately"] == "30.0"
    assert next(player.saves.glob("*calls*.csv")).read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_line_is_built_with_depot_wire_and_power_for_about_its_quoted_price(player):
    road(world := flat_world(sandbox=False), (26, 32), (38, 32), type="ROAD")
    do(world, SetRules(power=True))
    player.play(world)
    world = player.world
    player.click("new_line", (29, 32), (35, 32))
    assert all(word in player.widget("whole_price").text for word in ("wire", "depot", "subst"))
    assert player.widget("start_line").text.startswith("Only the vehicles")
    money, offer = world.companies.money[1], player.widget("build_all").text
    player.click("build_all")
    quoted, paid = (
        int(offer.split("$")[1].split()[0].replace(",", "")),
        money - world.companies.money[1],
    )
    assert not problem_of(world, 1) and abs(quoted - paid) < 200


def test_a_draft_counts_its_riders_while_paused_and_changes_nothing(player):
    world = town_with_line()
    stops = [world.stops.tile(stop) for stop in world.lines.stop_list(1)]
    do(world, CloseLine(1))
    player.play(world)
    player.press(pygame.K_F1)
    before = player.world.digest()
    player.click("zoom_out", "zoom_out", "new_line", "bus", stops[0], stops[-1])
    for _ in range(80):
        player.app.frame(16)
    assert int(player.widget("prospects").text.split()[1]) > 0 and player.widget("lap")
    assert player.world.digest() == before and not player.session.desktop.windows[-1].is_busy


def test_a_shift_click_takes_a_draft_by_a_street_both_ways(player):
    do(world := ladder(kind="bus"), CloseLine(1))
    player.play(world)
    player.session.look_at((31, 33))
    player.click("zoom_out", "zoom_out", "new_line", "bus", (18, 30), (42, 30))
    pygame.key.set_mods(pygame.KMOD_LSHIFT)
    try:
        player.click((30, 34))
    finally:
        pygame.key.set_mods(0)
    player.click("start_line")
    assert player.world.lines.route_points(2) == [1, (30, 34), 4, (30, 34)]


def test_the_chart_s_names_leave_out_the_town():
    world = town_with_line()
    do(world, Rename(f"{world.towns.title(1)} North", stop=1))
    do(world, Rename("Mill Lane", stop=2))
    assert [short_stop_title(world, stop) for stop in (1, 2)] == ["North", "Mill Lane"]


def test_nothing_moves_under_the_pointer_as_warnings_come_and_go(player):
    world = open_line(player, logged(gaps=(5, 55)))
    player.move(player.point_of("tab_vehicles"))
    before = player.point_of("tab_vehicles"), player.point_of("mend_bunched")
    for run, is_jammed in ((90_000, True), (0, False)):
        world.calls.expected_run[3] = run
        world.drop_caches()
        assert bool(player.widget("jammed")) == is_jammed
        assert (player.point_of("tab_vehicles"), player.point_of("mend_bunched")) == before
    world.calls.expected_run[3] = 90_000
    world.drop_caches()
    player.move((5, 300))
    assert player.point_of("jammed")[1] < player.point_of("tab_vehicles")[1]
    player.move(lower := player.point_of("tab_vehicles"))
    world.calls.expected_run[3] = 0
    world.drop_caches()
    assert player.widget("jammed") is None and player.point_of("tab_vehicles") == lower


def test_a_place_is_shown_clear_of_a_window_in_the_middle(player):
    open_line(player, ladder())
    player.press(pygame.K_F8)
    assert player.session.desktop.covers((640, 360))
    player.session.look_at((22, 30))
    assert pygame.Rect(0, 0, 1280, 720).collidepoint(player.point_of((22, 30)))
