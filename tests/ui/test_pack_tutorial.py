"""Follows docs/pack-tutorial.md as an author would, taking every command and table from it."""

import re
import shlex
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from tests.support import label_at, wait
from ttdlike.app.application import Application
from ttdlike.app.games import open_game
from ttdlike.cli.main import main
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.folders import first_town
from ttdlike.queries.poses import Poses
from ttdlike.ui.windows.town.building import BuildingWindow
from ttdlike.world.state.tiles import building_kind

TUTORIAL = Path(__file__).parents[2] / "docs" / "pack-tutorial.md"
PAINTS = {"dark blue": (0, 0, 140), "pink": (255, 0, 255), "red": (255, 0, 0)}
_INSTRUCTION = re.compile(
    r"```sh\n(?P<commands>.*?)```"
    r"|In `(?P<manifest>[^`]+)`, replace the `(?P<heading>[^`]+)` table with this:"
    r"\s+```toml\n(?P<table>.*?)```"
    r"|[Pp]ut\sthis at the end of `(?P<file>[^`]+)`:\s+```toml\n(?P<addition>.*?)```"
    r"|(?:Copy `(?P<original>[^`]+)` to|Open)\s`(?P<sheet>[^`]+)`,"
    r" (?:and paint that|paint its walls) (?P<paint>[a-z\s]+)",
    re.DOTALL,
)


def follow(section, player):
    """Do all that a section says to do with files, while the game runs."""
    text = TUTORIAL.read_text("utf-8").split(f"\n## {section}\n")[1].split("\n## ")[0]
    for step in _INSTRUCTION.finditer(text):
        if step["commands"]:
            for command in step["commands"].splitlines():
                run(shlex.split(command)[1:], player)
        elif step["table"]:
            manifest, table = Path(step["manifest"]), re.escape(step["heading"]) + r"\n(.+\n)+"
            manifest.write_text(re.sub(table, step["table"], manifest.read_text(), count=1))
        elif step["addition"]:
            with Path(step["file"]).open("a") as file:
                file.write(step["addition"])
        else:
            with Image.open(step["original"] or step["sheet"]) as sheet:
                painted = Image.new("RGBA", sheet.size, PAINTS[" ".join(step["paint"].split())])
                painted.putalpha(sheet.getchannel("A"))
            painted.save(step["sheet"])
        for _ in range(2):
            player.app.frame(600)


def run(words, player):
    if words[0] == "--pack":
        packs = [Path(words[1])]
        player.app = Application(open_game(first_town(), packs), None, packs, player.saves)
        player.click("continue", "pause")
    else:
        assert main(words) == 0


def pixels_of(paint, surface):
    return int((abs(pygame.surfarray.array3d(surface) - np.array(PAINTS[paint])) < 25).all(2).sum())


def on_screen(player, paint, tile):
    player.session.camera.look_at(player.world.tiles, tile)
    player.settle()
    return pixels_of(paint, pygame.display.get_surface())


def free_street(player):
    """Tiles of plain, straight street that are in view."""
    tiles, camera, desktop = player.world.tiles, player.session.camera, player.session.desktop
    straight = np.isin(tiles.road & 0xF, (5, 10)) & (tiles.cover == 0)
    view = pygame.Rect((0, 0), camera.size).inflate(-200, -300)
    points = {tuple(t): camera.tile_centre(tiles, tuple(t)) for t in np.argwhere(straight).tolist()}
    return [t for t, at in points.items() if view.collidepoint(at) and not desktop.covers(at)]


@pytest.mark.long
def test_a_trolleybus_with_two_liveries_and_a_building_reach_a_running_game(
    player, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    follow("A trolleybus and a building", player)
    world, session = player.world, player.session
    assert "warning" not in capsys.readouterr().out
    sheet = pygame.image.load("mine.png")
    assert pixels_of("dark blue", sheet) > 10_000 and pixels_of("pink", sheet) > 10_000

    kinds = building_kind(world.tiles.detail.ravel()[world.buildings.place])
    courts = np.flatnonzero(world.buildings.design)
    assert 0.3 < len(courts) / (kinds == BUILDING_INDEX["flats"]).sum() < 0.7

    player.press(pygame.K_l)
    player.click("model", "model_my_trolleybus")
    assert player.widget("model").text == "Firefly   (change\N{HORIZONTAL ELLIPSIS})"
    first, *_, last = free_street(player)
    player.click(first, last)
    player.press(pygame.K_RETURN)
    line = len(world.lines) - 1
    wait(world, 40)
    poses = Poses(world, np.intersect1d(world.vehicles.of_line(line), world.vehicles.on_road())[:1])
    poles = poses.poles()
    assert np.linalg.norm(poles.tips - poles.bases, axis=-1) == pytest.approx(7)
    ahead = (poles.bases.mean(1) - poses.position) @ poses.heading[0]
    assert ahead == pytest.approx(1.5)
    session.camera.zoom, session.view.has_nights = 4.0, False
    tile = tuple((poses.position[0, :2] // 20).astype(int).tolist())
    by_day = on_screen(player, "dark blue", tile)
    player.click("tab_service", "livery_more")
    assert on_screen(player, "dark blue", tile) > by_day + 200

    session.desktop.close_all()
    plot = world.tile_at(world.buildings.place.item(courts[0]))
    assert on_screen(player, "pink", plot) > 10_000
    roof = tuple(map(round, session.camera.tile_centre(world.tiles, plot, above=16)))
    player.drag_points(roof, roof)
    assert "Rose Court" in session.desktop.find(BuildingWindow).title


@pytest.mark.long
def test_a_road_type_with_its_own_look_can_be_built(player, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow("Roads", player)
    player.press(pygame.K_3)
    player.click("road_type", "type_FAST")
    tiles = free_street(player)
    start, end = next(((x, y), (x + 1, y)) for x, y in tiles if (x + 1, y) in tiles)
    before = on_screen(player, "red", start)
    player.drag(start, end)
    assert label_at(player.world, start) == "FAST"
    assert on_screen(player, "red", start) > before + 500
