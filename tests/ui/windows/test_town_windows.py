"""The windows that tell of citizens, buildings, lines and money, on the bundled town."""

import csv

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from tests.support import poses, wait
from ttdlike.actors import town_projects
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.content.travel import Age, Way
from ttdlike.queries import heat_maps
from ttdlike.queries.travel import surveys
from ttdlike.render.movers.people import people_in_view
from ttdlike.render.scene.parts import Style
from ttdlike.sim.citizens.destinations import Destinations
from ttdlike.sim.citizens.matches import next_match
from ttdlike.ui.windows.company.finances import FinancesWindow
from ttdlike.ui.windows.company.news import NewsWindow
from ttdlike.ui.windows.map.road_toolbar import RoadToolbar
from ttdlike.ui.windows.town.building import BuildingWindow
from ttdlike.ui.windows.town.citizen import CitizenWindow
from ttdlike.ui.windows.town.town import TownWindow
from ttdlike.ui.windows.transit.depot import DepotWindow
from ttdlike.ui.windows.transit.line import LineWindow
from ttdlike.ui.windows.transit.stop import StopWindow
from ttdlike.ui.windows.transit.vehicle import VehicleWindow
from ttdlike.world.clock import time_at, today
from ttdlike.world.state.people import Activity


@pytest.fixture
def mayor(player):
    player.click("continue")
    return player


def click_at(player, position):
    x, y, z = position
    player.session.look_at((int(x // 20), int(y // 20)))
    player.settle()
    point = tuple(map(round, player.session.camera.to_screen(x, y, z + 1.2)))
    player.drag_points(point, point)


@pytest.mark.parametrize(
    ("group", "doing", "why"),
    [
        ("cyclist", "Cycling", "They rolled the bicycle."),
        ("person", "Has waited", "They take public transport."),
    ],
)
def test_a_click_on_a_citizen_tells_who_they_are_and_why_they_travel_so(mayor, group, doing, why):
    crowd = next(c for c in people_in_view(mayor.world, mayor.session.camera) if c.group == group)
    apart = np.linalg.norm(crowd.positions[:, None] - crowd.positions, axis=2)
    as_rolled = mayor.world.citizens.setback[crowd.citizens] == 0
    alone = (np.where(apart, apart, np.inf).min(1) * as_rolled).argmax()
    mayor.session.view.chunks.restyle(Style(see_through=True))
    click_at(mayor, crowd.positions[alone])
    assert mayor.session.desktop.find(CitizenWindow).id == crowd.citizens[alone]
    assert doing in mayor.widget("doing").text and why in mayor.widget("why").text
    assert mayor.widget("roll_car") and mayor.widget("roll_bicycle")
    mayor.click("home")
    assert (
        mayor.session.desktop.find(BuildingWindow).id
        == mayor.world.citizens.home[crowd.citizens[alone]]
    )


def test_every_citizen_s_window_opens(mayor):
    citizens = mayor.world.citizens
    states = np.stack([citizens.activity, citizens.way, citizens.setback, citizens.failure], 1)
    _, examples = np.unique(states[1:], axis=0, return_index=True)
    stories = set()
    for citizen in (examples + 1).tolist():
        mayor.session.desktop.open(CitizenWindow(mayor.session, citizen))
        mayor.app.frame(0)
        stories.add(mayor.texts(CitizenWindow)[-1])
    assert "They rolled the car. They compared it with public transport, and kept to it." in stories
    assert any(story.endswith("so they gave up.") for story in stories)


def test_a_school_tells_how_its_pupils_came(mayor):
    world = mayor.world
    wait(world, 200)
    school = np.flatnonzero(world.cached(Destinations).kind == BUILDING_INDEX["school"])[0]
    mayor.session.look_at(tile := world.tile_at(world.buildings.place.item(school)))
    mayor.app.frame(0)
    mayor.click(tile)
    pupils = world.citizens.commute[
        (world.citizens.work == school) & (world.citizens.age == Age.CHILD)
    ]
    assert int(mayor.widget("Bicycle").text) == (pupils == 1 + Way.BIKE).sum() > 5
    assert mayor.widget("Car") is None
    assert 1850 < int(mayor.widget("Built").text) <= today(world).year


def test_a_stadium_tells_when_the_next_match_is(mayor):
    world = mayor.world
    town_projects.build(world, 1, "stadium")
    mayor.session.desktop.open(BuildingWindow(mayor.session, len(world.buildings) - 1))
    mayor.app.frame(0)
    hour, _ = time_at(world, next_match(world, 1).kick_off)
    assert mayor.widget("Kick-off").text == f"{hour}:00 today"


def test_vehicles_stops_depots_and_towns_lead_to_their_lines(mayor):
    world, find = mayor.world, mayor.session.desktop.find
    every = poses(world)
    bus = np.flatnonzero(world.vehicles.line[every.ids] == 1)[0]
    mayor.click("see_through")
    click_at(mayor, every.position[bus])
    mayor.click("see_through")
    assert f"{world.vehicles.load[every.ids[bus]]} of 80 aboard" in mayor.texts(VehicleWindow)
    mayor.click("line_1")
    assert find(LineWindow).line == 1

    mayor.session.look_at(world.stops.tile(3))
    mayor.app.frame(0)
    sign = next(sign for sign, subject in mayor.session.signs if subject == ("stop", 3))
    mayor.drag_points(sign.center, sign.center)
    waiting = (world.citizens.activity == Activity.WAITING) & (world.citizens.stop == 3)
    assert find(StopWindow) and not find(VehicleWindow)
    assert int(mayor.widget("Waiting").text) == waiting.sum()

    mayor.session.look_at(world.depots.tile(1))
    mayor.settle()
    mayor.click(world.depots.tile(1))
    assert find(DepotWindow) and mayor.widget("Out on the road").text == "5"
    mayor.click("towns", "town_1")
    assert f"{(world.citizens.town == 1).sum():,}" in mayor.texts(TownWindow)


def test_changing_a_line_s_model(mayor):
    mayor.world.setup = replace(mayor.world.setup, year=1950)  # while two models were on sale
    mayor.click("lines", "line_2", "tab_vehicles")
    mayor.click("replace_vehicles", "model_trolley_early", "yes", "autoreplace")
    world = mayor.world
    assert {world.models[m].key for m in world.vehicles.model[world.vehicles.of_line(2)]} == {
        "trolley_early"
    }
    assert not world.lines.autoreplace[2]


def test_borrowing_and_going_bankrupt(mayor):
    companies, find = mayor.world.companies, mayor.session.desktop.find
    money = companies.money[1]
    mayor.press(pygame.K_F8)
    assert find(FinancesWindow) and not find(RoadToolbar)
    mayor.click("loan_more", "loan_more", "loan_less")
    assert (companies.money[1] - money, companies.loan[1]) == (10_000, 40_000)
    companies.money[1] = -15_000
    mayor.move((600, 300))
    mayor.click("borrow")
    assert (companies.money[1], companies.loan[1]) == (5_000, 60_000)
    assert not mayor.widget("borrow")
    companies.set(1, money=-90_000, loan=200_000, months_in_the_red=4)
    mayor.watch(60)
    assert mayor.widget("warning").text == "Months to bankruptcy: 1"
    mayor.press(pygame.K_n)
    assert any("in the red" in text for text in mayor.texts(NewsWindow))
    mayor.watch(60)
    assert mayor.session.desktop.modal.title == "Bankrupt"


def test_the_travel_chart_exports_every_trip_and_never_overwrites(mayor):
    mayor.click("charts", "export", "export")
    first, _ = sorted(mayor.saves.glob("*.csv"))
    rows = list(csv.DictReader(first.read_text().splitlines()))
    assert (rows[0]["month"], rows[-1]["month"], rows[-1]["age"]) == (
        "1960-01",
        "1960-06",
        "senior",
    )
    cycled = sum(int(row["bike"]) for row in rows if row["age"] == "child")
    assert cycled == mayor.world.ages.ended[Age.CHILD, Way.BIKE] > 0


def test_painting_naming_and_erasing_a_district(mayor):
    world, (x, y) = mayor.world, mayor.session.tile_in_the_middle()
    mayor.press(pygame.K_d)
    mayor.drag((x - 1, y - 1), (x + 1, y + 1))
    mayor.click((x + 3, y), "cycling_1", "rename_1")
    mayor.type("Старый город")
    mayor.click("confirm_name", "paint_0", (x, y))
    assert np.count_nonzero(world.tiles.district) == 9
    assert (world.districts.title(1), world.districts.cycling[1]) == ("Старый город", 1)


def test_each_map_view_colours_the_town_differently(mayor):
    def picture():
        return pygame.image.tobytes(
            pygame.display.get_surface().subsurface(300, 100, 600, 400), "RGB"
        )

    pictures = {picture()}
    mayor.press(pygame.K_v)
    for name in ("unserved", "wires", "catchment", "congestion", "noise"):
        mayor.click(f"view_{name}")
        pictures.add(picture())
    assert len(pictures) == 6


def test_the_views_show_demand_where_no_line_goes(mayor):
    world, everywhere = mayor.world, np.s_[0:128, 0:128]
    for view in (heat_maps.unserved, heat_maps.catchment):
        view(world, everywhere)
    while surveys.are_busy(world):
        mayor.app.frame(0)
    unserved, catchment = (
        heat_maps.unserved(world, everywhere),
        heat_maps.catchment(world, everywhere),
    )
    assert catchment[world.stops.tile(3)] == 3
    assert (
        unserved[catchment == 1].mean() > 0.5 and not unserved[world.tiles.zone == 0].mean() > 0.1
    )
    assert not heat_maps.congestion(world, everywhere)[world.tiles.road == 0].any()
    assert heat_maps.noise(world, everywhere)[world.stops.tile(3)] > 0
