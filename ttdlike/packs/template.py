"""`pack template`: a working pack to start from, made of the bundled art with labels."""

import json
import math
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from ttdlike.errors import GameError
from ttdlike.geometry.projection import project
from ttdlike.geometry.scale import TILE
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.sheets import Cell
from ttdlike.packs.graphics.sprite_names import SPRITE_NAMES
from ttdlike.packs.graphics.variables import TileFacts
from ttdlike.packs.library import Library
from ttdlike.packs.native.manifest import MANIFEST

_GAP = 4, 20
_COLUMNS = 4
_PAPER, _INK, _GUIDE = (43, 55, 76), (238, 241, 246), (255, 0, 200)
_VEHICLE, _PATTERN = "my_trolleybus", "trolley_classic"
_NOT_ON_A_TILE = ("menu", "one_way", "signal", "vehicle")
_EVERY_WIDTH = ["ROAD", "ELRD", "AVEN", "AVEW"]
_SERVES = {"vehicle": [_VEHICLE], "menu": ["ROAD"]} | dict.fromkeys(
    ("signal", "stop_line", "bus_lane", "transit_only"), _EVERY_WIDTH
)
_SUBURB = TileFacts(zone=1)

_HEAD = f"""\
# Save a sheet or this file while the game runs, and the change shows at once.
# guides/ has each sheet's tiles and anchors, to put on a layer of their own as you paint.
name = "My pack"
description = "Made from the template"
road_types = ["roads.toml"]

[[vehicle]]
key = "{_VEHICLE}"
like = "{_PATTERN}" # gives it the figures that are not stated here
name = "My trolleybus"
year = 1950
capacity = 80
speed_kmh = 65
"""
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


def write_template(folder: Path) -> None:
    try:
        if folder.exists() and any(folder.iterdir()):
            raise GameError(f"{folder}: is not empty; name a new folder")
        (folder / "guides").mkdir(parents=True)
        art = Library().art()
        tables = [_write_sheet(folder, group, _cells(art, group)) for group in SPRITE_NAMES]
        (folder / "roads.toml").write_text(_ROADS, "utf-8")
        (folder / MANIFEST).write_text("\n".join([_HEAD, *tables]), "utf-8")
    except OSError as error:
        raise GameError(f"{folder}: cannot write: {error.strerror}") from error


def _cells(art: Art, group: str) -> list[Cell]:
    sheet = art.sheet(group, _PATTERN if group == "vehicle" else "ROAD", _SUBURB)
    assert sheet is not None
    return list(map(sheet.cell, sheet.painted))


def _write_sheet(folder: Path, group: str, cells: list[Cell]) -> str:
    """Write a group's sheet, guide and mask, and return its entry for the manifest."""
    first = cells[0]
    _labelled(group, [cell.image for cell in cells]).save(folder / f"{group}.png")
    _labelled(group, [_guide(group, first)] * len(cells)).save(folder / "guides" / f"{group}.png")
    serves = json.dumps(_SERVES.get(group, ["ROAD", "ELRD"]))
    table = (
        f'[[sheet]]\ngroup = "{group}"\nfor = {serves}\nfile = "{group}.png"\n'
        f"cell = {list(first.image.size)}\ngap = {list(_GAP)}\nanchor = {list(first.anchor)}\n"
        f"count = {len(cells)}\nzoom = {first.zoom}\n"
    )
    if masks := [cell.mask.convert("RGBA") for cell in cells if cell.mask]:
        _labelled(group, masks).save(folder / f"{group}_mask.png")
        table += f'mask = "{group}_mask.png" # white where it takes the company or line colour\n'
    return table


def _labelled(group: str, images: list[Image.Image]) -> Image.Image:
    width, height = (side + gap for side, gap in zip(images[0].size, _GAP, strict=True))
    columns = min(_COLUMNS, len(images))
    sheet = Image.new("RGBA", (columns * width, math.ceil(len(images) / columns) * height), _PAPER)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(12)
    for number, (image, name) in enumerate(zip(images, SPRITE_NAMES[group], strict=True)):
        left, top = number % columns * width + _GAP[0], number // columns * height
        pen.text((left, top + 4), f"{number} {name}", _INK, font)
        sheet.paste(image, (left, top + _GAP[1]))
    return sheet


def _guide(group: str, cell: Cell) -> Image.Image:
    image, (x, y) = Image.new("RGBA", cell.image.size), cell.anchor
    pen = ImageDraw.Draw(image)
    pen.line([(x - 6, y), (x + 6, y), (x, y), (x, y - 6), (x, y + 6)], _GUIDE)
    if group not in _NOT_ON_A_TILE:
        corners = ((0.0, 0.0), (TILE, 0.0), (TILE, TILE), (0.0, TILE))
        points = [project(across, down, 0.0, cell.zoom) for across, down in corners]
        pen.polygon([(x + u, y + v) for u, v in points], outline=_GUIDE)
    return image
