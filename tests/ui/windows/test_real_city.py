import re
import shutil
import tempfile
import time

import pygame
import pytest

from tests.cities.feeds import Feed
from tests.cities.sketch import Sketch
from ttdlike import language
from ttdlike.app.games import real_game
from ttdlike.cities.site import Order
from ttdlike.ui.subjects import Subject
from ttdlike.ui.windows.dialogs import Alert
from ttdlike.ui.windows.game.new_game import NewGameDialog
from ttdlike.ui.windows.real_city.city import CityDialog
from ttdlike.ui.windows.real_city.summary import MADE_TITLES, SummaryDialog
from ttdlike.ui.windows.real_city.waiting import WaitingDialog
from ttdlike.world.lookup import model_of
from ttdlike.world.world import Setup


@pytest.fixture
def files(tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    feed = Feed().route("4", {"West": (14, 30), "East": (46, 30)}, 11)
    return Sketch().grid().write(tmp_path / "town.osm"), feed.write(tmp_path / "gtfs.zip"), scratch


def drop(player, path):
    player.post(pygame.DROPFILE, file=str(path))


def wait_for_the_work(player):
    while player.session.desktop.find(WaitingDialog):
        time.sleep(0.2)
        player.app.frame(0)


def test_from_dropped_files_to_a_trolleybus_on_a_named_street(player, files):
    osm, gtfs, scratch = files
    player.click("new_game", "easy", "size_less", "real_city")
    assert any("geofabrik" in text for text in player.texts(CityDialog))
    assert not player.widget("start_city").action
    drop(player, osm)
    drop(player, gtfs)
    wait_for_the_work(player)
    assert (player.widget("map").text, player.widget("timetable").text) == (osm.name, gtfs.name)

    player.type("50, 10")
    x, y = player.point_of("street_plan")
    player.drag_points((x, y), (x + 20, y - 20))
    lat, lon = map(float, player.widget("text").text.split(","))
    assert 50.0005 < lat < 50.002 and 10.0005 < lon < 10.003
    player.click("start_city")
    wait_for_the_work(player)

    world = player.world
    assert (world.real_place.frame.lat, world.real_place.frame.lon) == pytest.approx(
        (lat, lon), abs=1e-4
    )
    assert (world.size, world.setup.difficulty) == (64, "easy") and not any(scratch.iterdir())
    assert {"Trolleybus lines", world.real_place.credit} <= set(player.texts(SummaryDialog))
    player.click("play")
    player.session.asked_for = Subject("vehicle", 1)
    player.app.frame(0)
    assert model_of(world, 1).kind == "trolleybus" and player.widget("street").text == "y30"


def test_cancelling_ends_the_work_and_leaves_the_game_and_no_files(player, files):
    osm, _, scratch = files
    world = player.world
    drop(player, osm)
    assert player.widget("progress") and any(scratch.iterdir())
    player.click("cancel")
    assert player.session.desktop.modal is player.session.desktop.find(CityDialog)
    assert player.world is world and not any(scratch.iterdir())
    assert player.widget("map").text == "None"


def test_a_bad_file_gets_one_message_and_the_good_ones_stay(player, files):
    osm, gtfs, _ = files
    player.session.desktop.open(NewGameDialog(player.session))
    drop(player, gtfs)
    for name, message in (
        ("cut.zip", "not a GTFS zip"),
        ("N50E010.hgt", "SRTM"),
        ("map", "OpenStreetMap"),
    ):
        (bad := osm.with_name(name)).write_bytes(b"not what it seems")
        drop(player, bad)
        wait_for_the_work(player)
        assert message in player.session.desktop.find(Alert).message
        player.click("ok")
    assert player.widget("timetable").text == gtfs.name
    player.click("no_timetable")
    assert player.widget("timetable").text == "None"


def test_a_timetable_alone_asks_for_the_map_and_a_zipped_map_to_be_unpacked(player, files):
    osm, gtfs, _ = files
    drop(player, gtfs)
    assert player.widget("wanted").text == "That is a timetable. Now drop the city's map"
    drop(player, shutil.make_archive(osm.with_name("map"), "zip", osm.parent, osm.name))
    wait_for_the_work(player)
    assert "unpack it first" in player.session.desktop.find(Alert).message


def test_files_in_the_cities_folder_are_offered(player, files):
    (folder := player.saves.with_name("cities")).mkdir()
    files[1].rename(folder / "kept.zip")
    player.click("new_game", "real_city", "next_timetable")
    assert player.widget("timetable").text == "kept.zip" and not player.widget("next_map")


def test_the_language_changes_the_summary_and_not_the_city(files):
    order, setup = Order(files[0], None, files[1]), Setup(64, year=2020)
    in_english, _ = real_game(order, setup)
    language.speak("uk")
    game, summary = real_game(order, setup)
    assert game.world.digest() == in_english.world.digest()
    assert summary.made.keys() <= MADE_TITLES.keys()
    assert summary.notes and not re.search("[a-z]", "".join(summary.notes))
