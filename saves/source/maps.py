"""Builds a bundled map from its options, its land and its script."""

import io
import sys
import zipfile
from pathlib import Path

import numpy as np
import pygame

from saves.source.landscapes import LANDSCAPES, Canvas
from ttdlike.app.games import Game, open_game
from ttdlike.cli.main import main
from ttdlike.cli.script import run_script
from ttdlike.persist.format import SUFFIX, THUMBNAIL_SIZE
from ttdlike.persist.save import save
from ttdlike.render.photograph import photograph
from ttdlike.world.lookup import starting_view
from ttdlike.world.state.tiles import MAX_LEVEL
from ttdlike.worldgen import terrain

SOURCE = Path(__file__).parent
_SCENARIO = "--size 64 --towns 1 --sandbox "
_DESIGNED = "--flat --towns 0 --sandbox --responsive --difficulty normal "
# The options of `ttdlike new`. A script of the same name does the rest.
MAPS = {
    "first_town": "--seed 90 --water 2 --towns 1 --responsive",
    "showcase": "--size 96 --towns 2 --hills 0 --water 0 --sandbox",
    "1_a_first_line": _SCENARIO + "--seed 11 --hills 1 --water 2 --rivers --population 1800",
    "2_the_hill_town": _SCENARIO + "--seed 36 --hills 3 --population 2000 --year 1976 --power",
    "3_the_school_run": _SCENARIO + "--seed 14 --rivers --population 2200 --year 1966",
    "4_the_old_centre": _SCENARIO
    + "--seed 12 --hills 1 --rivers --population 2200 --year 2008 --power",
    "5_one_bridge": _DESIGNED + "--size 80 --seed 5 --year 1956",
    "6_the_bottleneck": _DESIGNED + "--size 88 --seed 6 --year 1975",
    "7_the_last_trams": _DESIGNED + "--size 80 --seed 7 --year 1962",
    "8_thin_wire": _DESIGNED + "--size 80 --seed 8 --year 1981",
    "9_the_price_war": _DESIGNED + "--size 80 --seed 9 --year 1996",
    "10_the_big_city": _DESIGNED + "--size 160 --seed 10 --year 2012",
}
# A designed map's picture is taken from further off, and of the tile that shows its idea.
_PICTURED = {
    "5_one_bridge": (40, 40),
    "6_the_bottleneck": (44, 44),
    "7_the_last_trams": (41, 48),
    "8_thin_wire": (47, 49),
    "9_the_price_war": (46, 46),
    "10_the_big_city": (88, 88),
}
_STEEPEST = 3  # the setting of hills at which white is `MAX_LEVEL`


def bare_map(name: str, path: Path) -> Game:
    """The map before its script."""
    main(["new", "-o", str(path), *MAPS[name].split()])
    game = open_game(path)
    if landscape := LANDSCAPES.get(name):
        world = game.world
        levels = landscape(Canvas(world.size, world.setup.seed)).astype(int).clip(0, MAX_LEVEL - 1)
        greys = np.where(levels, 1 + np.ceil((levels - 1) * 255 / MAX_LEVEL), 0).astype(int)
        terrain.shape_from_greys(world, greys, _STEEPEST)
        world.drop_caches()
    return game


def build(name: str) -> None:
    path = SOURCE.with_name(name + SUFFIX)
    world, library, _ = bare_map(name, path)
    with (SOURCE / f"{name}.jsonl").open() as script:
        for number, answer in enumerate(run_script(world, script), 1):
            if not answer["ok"]:
                sys.exit(f"{name}, line {number}: {answer['error']}")
    if name in LANDSCAPES:
        terrain.plant(world)
        world.drop_caches()
    times = 4 if name in _PICTURED else 2
    size = times * THUMBNAIL_SIZE[0], times * THUMBNAIL_SIZE[1]
    tile = _PICTURED.get(name, starting_view(world))
    picture = photograph(world, library.art(), tile, 0.5, size)
    thumbnail = pygame.transform.smoothscale(picture, THUMBNAIL_SIZE)
    world.news.clear()  # It is in English, whatever the player's language.
    save(world, path, pygame.image.tobytes(thumbnail, "RGB"))
    _squeeze(path)


def _squeeze(path: Path) -> None:
    """The game compresses for speed. What is shipped should be small."""
    with (
        zipfile.ZipFile(io.BytesIO(path.read_bytes())) as quick,
        zipfile.ZipFile(path, "w") as small,
    ):
        for member in quick.infolist():
            small.writestr(member, quick.read(member), zipfile.ZIP_DEFLATED, 9)
