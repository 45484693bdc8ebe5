"""Seeing the network: routes, the reasons for not riding, journeys and the diagram."""

import csv
from itertools import combinations

import numpy as np
import pygame
import pytest
from PIL import Image

from tests.support import do, flat_world, line, road, two_quarters, wait
from ttdlike.commands.transit.depots_and_stations import BuildDepot
from ttdlike.commands.transit.set_line import SetLine
from ttdlike.queries.diagram_layout import diagram_of
from ttdlike.queries.travel.reasons import Hotspot
from ttdlike.render.raster.colours import line_colour
from ttdlike.ui.subjects import Subject
from ttdlike.ui.tools.tile_picker import TilePicker
from ttdlike.ui.windows.network.diagram_picture import DiagramPicture
from ttdlike.ui.windows.network.journey import JourneyWindow
from ttdlike.ui.windows.network.reasons import ReasonsWindow
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.ui.windows.transit.new_line import NewLineWindow
from ttdlike.ui.windows.transit.stop import StopWindow
from ttdlike.world.state.people import Activity, Failure

HOMES, WORK = (6, 9), (54, 9)


def play_street(player, *lines):
    """Homes at one end of a street and work at the other, seen from far enough to show both."""
    world = two_quarters(56, ["flats"] * 12, ["office"] * 12)
    do(world, BuildDepot((30, 10), "ROAD"))
    for stops in lines:
        line(world, stops, 3, "bus")
    wait(world, 100)
    player.play(world)
    player.session.desktop.close_all()
    player.session.camera.zoom = 0.25
    player.session.look_at((30, 9))
    player.app.frame(0)


def pixels_of(colour, surface=None):
    picture = pygame.surfarray.array3d(surface or pygame.display.get_surface())
    return int((abs(picture.astype(int) - colour).max(2) <= 2).sum())


def route_pixels(player):
    """Of each line's colour, on the map alone."""
    player.settle()
    player.session.view.draw(picture := pygame.Surface((1280, 720)), player.session.camera)
    return [pixels_of(line_colour(player.world, number), picture) for number in (1, 2)]


def test_routes_show_side_by_side_when_they_are_wanted(player):
    play_street(player, [HOMES, WORK], [(8, 9), (52, 9)])
    assert min(route_pixels(player)) > 800
    player.click("zoom_in", "zoom_in", "zoom_in")
    # The company's buses are the colour of line 1.
    assert max(route_pixels(player)) < 600
    for control in ("routes", "lines", "new_line", "reasons"):
        player.click(control)
        assert min(route_pixels(player)) > 2_000
        player.click(control)
    player.session.asked_for = Subject("line", 2)
    other, chosen = route_pixels(player)
    assert other < 600 and chosen > 2_000


def test_the_ends_of_a_line_keep_their_names_far_out(player):
    play_street(player, [HOMES, *((x, 9) for x in range(11, 50, 6)), WORK])
    player.click("zoom_out")
    signs = {subject.id: sign for sign, subject in player.session.signs if subject.kind == "stop"}
    assert {1, 9} <= set(signs) and len(signs) < 9
    assert not any(one.colliderect(other) for one, other in combinations(signs.values(), 2))


def test_a_player_finds_why_people_do_not_ride_and_mends_it(player):
    play_street(player, [HOMES, (36, 9)])
    digest = player.world.digest()
    player.click("road", "gave_up", "reason_no_stop_near_goal", "spot_1")
    lost = int(player.widget("count_no_stop_near_goal").text)
    assert player.session.tile_in_the_middle()[0] > 50 and not player.widget("mended")
    assert player.world.digest() == digest
    player.click("remedy_extend_line")
    assert player.session.desktop.find(LineWindow).line == 1
    player.click(WORK)
    assert player.widget("all_served") and f"{lost} who" in player.widget("mended").text


def test_the_remedy_for_no_connection_drafts_a_line_between_the_two_stops(player):
    play_street(player, [HOMES, (20, 9)], [(40, 9), WORK])
    player.press(pygame.K_y)
    player.click("reason_no_connection", "remedy_link_stops")
    assert player.session.desktop.find(NewLineWindow).stops == [1, 4]


@pytest.mark.parametrize("way", [("charts", "chart_reasons"), ("towns", "town_1", "town_reasons")])
def test_figures_of_trips_given_up_lead_to_the_reasons(player, way):
    player.click("continue", *way)
    assert player.session.desktop.find(ReasonsWindow)


def test_two_clicks_give_a_journey_or_its_remedy(player):
    play_street(player, [HOMES, (20, 9)], [(20, 9), (36, 9)])
    player.press(pygame.K_j)
    player.click((3, 9), (38, 9))
    assert "1 change" in player.widget("journey_summary").text
    rides = [text for text in player.texts(JourneyWindow) if text.startswith("Line")]
    assert rides == [f"Line {n} to {player.world.stops.title(n + 1)}" for n in (1, 2)]
    player.click((3, 9), (56, 9))
    assert player.widget("journey_summary").text == "No stop near the destination"
    player.click("remedy_new_line")
    assert player.session.desktop.find(NewLineWindow) and player.session.shows((56, 9))


def test_a_rider_s_window_marks_their_present_leg(player):
    play_street(player, [HOMES, WORK])
    rider = int(np.flatnonzero(player.world.citizens.activity == Activity.RIDING)[0])
    player.session.asked_for = Subject("citizen", rider)
    player.app.frame(0)
    assert 7 <= int(player.widget("Will walk to a stop").text.split()[0]) <= 14
    assert player.widget("ride_1").rect.colliderect(player.widget("present_leg").rect)
    player.click("ride_1")
    assert player.session.desktop.find(LineWindow).line == 1


def test_the_diagram_names_every_station_leads_to_its_stop_and_saves_as_a_picture(player):
    player.click("continue", "diagram", "export_diagram")
    world, area = player.world, player.widget("diagram_picture").rect
    with Image.open(next(player.saves.glob("* network 1.png"))) as saved:
        colours = {colour for _, colour in saved.getcolors(1 << 24)}
        assert saved.width >= 2048 and {line_colour(world, 1), line_colour(world, 2)} <= colours
    diagram = diagram_of(world, 1)
    names = DiagramPicture(world, 1, diagram, area.size, player.session.desktop.theme).names
    assert list(names) == diagram.stations
    point = names[diagram.stations[0]].move(area.topleft).center
    player.drag_points(point, point)
    assert player.session.desktop.find(StopWindow).id == diagram.stations[0].stops[0]


def test_the_diagram_follows_the_lines_as_they_open(player):
    play_street(player)
    player.press(pygame.K_g)
    assert player.widget("no_lines")
    line(player.world, [HOMES, WORK], 1, "bus")
    player.press(pygame.K_F1)
    picture = pygame.display.get_surface().subsurface(player.widget("diagram_picture").rect)
    assert pixels_of(line_colour(player.world, 1), picture) > 500


def test_the_travel_figures_include_the_reasons(player):
    play_street(player)
    player.click("charts", "export")
    rows = csv.DictReader(next(player.saves.glob("*.csv")).read_text().splitlines())
    months = [row for row in rows if row["age"] == "all"]
    lost = player.world.ages.gave_up[:, Failure.NO_STOP_NEAR_START].sum()
    assert sum(int(row["no_stop_near_start"]) for row in months) == lost > 0
    assert all(row["abandoned"] == row["no_stop_near_start"] for row in months)


@pytest.mark.parametrize(("clicks", "responsive"), [((), True), (("responsive",), False)])
def test_a_new_game_is_responsive_unless_the_player_says_not(player, clicks, responsive):
    player.click("new_game", "size_less", *clicks, "start_game")
    assert player.world.size == 64 and player.world.setup.responsive == responsive


def test_a_journey_s_end_moves_from_open_land_to_a_street_close_by(player):
    road(world := flat_world(), (28, 32), (36, 32))
    player.play(world)
    picked = []
    TilePicker(picked.append).use(player.session, (30.5, 34.5), (30.5, 40.5))
    assert picked == [(30, 32), (30, 40)]


def test_a_remedy_names_its_line_in_full(player):
    play_street(player, [HOMES, (36, 9)])
    do(player.world, SetLine(1, name="High Street"))
    player.click("gave_up", "reason_no_stop_near_goal")
    assert player.widget("remedy_extend_line").text == "Extend High Street"


def test_the_worst_place_is_chosen_once_the_clicked_one_is_mended(player, monkeypatch):
    spots = [Hotspot(Failure.NO_STOP_NEAR_GOAL, *each) for each in ((WORK, 54), (HOMES, 28))]
    monkeypatch.setattr("ttdlike.ui.windows.network.reasons.worst_spots", lambda *_: spots)
    play_street(player, [HOMES, (36, 9)])
    player.click("gave_up")
    player.click("spot_1")
    spots[:] = spots[1], spots[0]._replace(trips=20)
    player.app.frame(0)
    assert player.widget("spot_2").active
    spots[1] = spots[1]._replace(trips=1)
    player.app.frame(0)
    assert player.widget("spot_1").active
