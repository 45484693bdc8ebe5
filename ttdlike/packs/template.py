"""`pack template`: a working pack to start from, made of the bundled art with labels."""

import math
from collections.abc import Collection, Iterator
from pathlib import Path

from ttdlike.content.models import MODELS, section_key
from ttdlike.errors import GameError
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.sheets import Cell
from ttdlike.packs.graphics.sprite_names import SPRITE_NAMES
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.guide_sheets import TILE_OUTLINE, GuideSheet, body_boxes, box
from ttdlike.packs.library import Library
from ttdlike.packs.native.manifest import MANIFEST

USUAL_KINDS = "roads", "vehicle"
_NOT_ON_A_TILE = ("menu", "one_way", "signal")
_EVERY_WIDTH = ["ROAD", "ELRD", "AVEN", "AVEW"]
_SERVES = {"menu": ["ROAD"]} | dict.fromkeys(
    ("signal", "stop_line", "bus_lane", "transit_only"), _EVERY_WIDTH
)
_SUBURB = TileFacts(zone=1)
_FACINGS = 4
_SHELTER = 3.0, 1.0, 2.8  # metres: half its length, half its depth, and its height

_HEAD = """\
# Save a sheet or this file while the game runs, and the change shows at once.
# guides/ has each sheet's outlines and anchors, to put on a layer of their own as you paint.
# A line that begins with # is off. Take that away to use it.
name = "My pack"
description = "Made from the template"
# author = "My name"
# version = "1.0"
# licence = "CC-BY-4.0"
"""
_TABLES = {
    "roads": "",
    "vehicle": """\
[[vehicle]]
key = "my_trolleybus"
like = "trolley_classic" # gives it the figures that are not stated here
name = "My trolleybus"
year = 1950
capacity = 80
speed_kmh = 65
# last_year = 1985
# battery_kwh = 40
# poles = { length = 6.2, height = 3.3, behind = 0.8 } # metres
# liveries = ["Line colour", { name = "Cream", colour = "#e8d8a0" }]
""",
    "articulated": """\
[[vehicle]]
key = "my_articulated"
like = "trolley_bendy" # gives it the figures that are not stated here
name = "My articulated trolleybus"
year = 1950
capacity = 120
lengths = [9.5, 7] # metres. Each section has a sheet: KEY, KEY_2, KEY_3 and so on
# poles = { length = 6.2, height = 3.3, behind = 0.8, section = 2 }
""",
    "building": """\
[[building]]
key = "my_building"
like = "flats" # it takes some of this kind's plots, and the figures that are not stated here
name = "My building"
homes = 40
share = 50 # percent of those plots
# year = 1955
# last_year = 1990
""",
    "stop": """\
[[shelter]]
key = "my_shelter"
name = "My shelter"
capacity = 8 # seats
price = 100
# year = 1930
# last_year = 1975
""",
}
KINDS = tuple(_TABLES)
_ROADS = """\
grf_id = "MINE" # any four characters
name = "My roads"

[[road_type]]
label = "MYRD" # four characters, which `for` in pack.toml may list
name = "My road"
like = "ROAD" # carries the same vehicles, and looks the same where it has no sheet
rating = 0x81 # the higher one takes a junction; tarmac is 0x80
speed_limit_kmh = 70
cost_factor = 10
"""


def write_template(folder: Path, kinds: Collection[str] = USUAL_KINDS) -> None:
    try:
        if folder.exists() and any(folder.iterdir()):
            raise GameError(f"{folder}: is not empty; name a new folder")
        (folder / "guides").mkdir(parents=True)
        art, head = Library().art(), _HEAD
        if "roads" in kinds:
            (folder / "roads.toml").write_text(_ROADS, "utf-8")
            head += 'road_types = ["roads.toml"]\n'
        chosen = [kind for kind in KINDS if kind in kinds]
        tables = [sheet.write(folder) for kind in chosen for sheet in _sheets(art, kind)]
        parts = filter(None, [head, *map(_TABLES.get, chosen), *tables])
        (folder / MANIFEST).write_text("\n".join(parts), "utf-8")
    except OSError as error:
        raise GameError(f"{folder}: cannot write: {error.strerror}") from error


def _sheets(art: Art, kind: str) -> Iterator[GuideSheet]:
    if kind == "roads":
        for group in (group for group in SPRITE_NAMES if group != "vehicle"):
            cells, outline = (
                _cells(art, group, "ROAD"),
                [TILE_OUTLINE] * (group not in _NOT_ON_A_TILE),
            )
            serves = _SERVES.get(group, ["ROAD", "ELRD"])
            yield GuideSheet(group, group, serves, cells, [outline] * len(cells))
    elif kind == "vehicle":
        yield from _sections(art, kind, "my_trolleybus", "trolley_classic")
    elif kind == "articulated":
        yield from _sections(art, kind, "my_articulated", "trolley_bendy")
    elif kind == "building":
        cells = _cells(art, "building", "flats")[:_FACINGS]
        yield GuideSheet(kind, "building", ["my_building"], cells, [[TILE_OUTLINE]] * _FACINGS)
    else:
        boxes = [box(*_SHELTER, math.tau * (side + 1) / 4) for side in range(_FACINGS)]
        yield GuideSheet(
            "shelter", "shelter", ["my_shelter"], _cells(art, "shelter", "glass"), boxes
        )


def _sections(art: Art, file: str, key: str, like: str) -> Iterator[GuideSheet]:
    pattern = next(model for model in MODELS if model.key == like)
    for number, (sheet, length) in enumerate(pattern.bodies):
        cells, serves = _cells(art, "vehicle", sheet), [section_key(key, number)]
        yield GuideSheet(section_key(file, number), "vehicle", serves, cells, body_boxes(length))


def _cells(art: Art, group: str, name: str) -> list[Cell]:
    sheet = art.sheet(group, name, _SUBURB)
    assert sheet is not None
    return list(map(sheet.cell, sheet.painted))
