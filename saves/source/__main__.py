"""Rebuilds the bundled maps and the README's pictures: `python -m saves.source [map ...]`."""

import sys
from pathlib import Path

import pygame

from saves.source import pictures
from ttdlike.app.games import open_game
from ttdlike.cli.main import main
from ttdlike.cli.script import run_script
from ttdlike.persist.format import SUFFIX, THUMBNAIL_SIZE
from ttdlike.persist.save import save
from ttdlike.render.photograph import photograph
from ttdlike.world.lookup import starting_view

_SOURCE = Path(__file__).parent
_SCENARIO = "--size 64 --towns 1 --sandbox "
# The options of `ttdlike new`. A script of the same name does the rest.
_MAPS = {
    "first_town": "--seed 90 --water 2 --towns 1 --responsive",
    "showcase": "--size 96 --towns 2 --hills 0 --water 0 --sandbox",
    "1_a_first_line": _SCENARIO + "--seed 11 --hills 1 --water 2 --rivers --population 1800",
    "2_the_hill_town": _SCENARIO + "--seed 36 --hills 3 --population 2000 --year 1976 --power",
    "3_the_school_run": _SCENARIO + "--seed 14 --rivers --population 2200 --year 1966",
    "4_the_old_centre": _SCENARIO
    + "--seed 12 --hills 1 --rivers --population 2200 --year 2008 --power",
}


def _build(name: str) -> None:
    path = _SOURCE.with_name(name + SUFFIX)
    main(["new", "-o", str(path), *_MAPS[name].split()])
    world, library, _ = open_game(path)
    with (_SOURCE / f"{name}.jsonl").open() as script:
        for answer in run_script(world, script):
            if not answer["ok"]:
                sys.exit(f"{name}: {answer['error']}")
    size = 2 * THUMBNAIL_SIZE[0], 2 * THUMBNAIL_SIZE[1]
    picture = photograph(world, library.art(), starting_view(world), 0.5, size)
    thumbnail = pygame.transform.smoothscale(picture, THUMBNAIL_SIZE)
    save(world, path, pygame.image.tobytes(thumbnail, "RGB"))


if __name__ == "__main__":
    for each in sys.argv[1:] or [*_MAPS, "pictures"]:
        if each == "pictures":
            pictures.draw(_SOURCE.parent.with_name("docs"))
        else:
            _build(each)
