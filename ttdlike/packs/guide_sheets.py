"""Writes a sheet for an author to paint: labelled, with its mask and a guide to lay over it."""

import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from ttdlike.folders import bundled_font
from ttdlike.geometry.projection import project
from ttdlike.geometry.scale import TILE
from ttdlike.packs.graphics.headings import FRAME_OF_VIEW, HEADINGS
from ttdlike.packs.graphics.sheets import Cell
from ttdlike.packs.graphics.sprite_names import SPRITE_NAMES

_GAP = 4, 20
_COLUMNS = 4
_PAPER, _INK, _GUIDE = (43, 55, 76), (238, 241, 246), (255, 0, 200)
_EDGES = "NE", "SE", "SW", "NW"
_CAPTIONS = SPRITE_NAMES | {
    "building": [f"street to the {edge}" for edge in _EDGES],
    "shelter": [f"open to {edge}" for edge in _EDGES],
}
_MASKS = {"building": "white where it is lit at night"}
_BODY_HALF_WIDTH, _BODY_HEIGHT = 1.25, 3.1

# The points of a line, in metres from a picture's anchor.
Outline = Sequence[tuple[float, float, float]]
TILE_OUTLINE: Outline = (0, 0, 0), (TILE, 0, 0), (TILE, TILE, 0), (0, TILE, 0), (0, 0, 0)


class GuideSheet(NamedTuple):
    name: str  # of its files
    group: str
    serves: list[str]
    cells: list[Cell]
    outlines: Sequence[Sequence[Outline]]  # for each cell

    def write(self, folder: Path) -> str:
        """Write the sheet, its guide and any mask, and return its entry for the manifest."""
        name, group, serves, cells, outlines = self
        self._labelled([cell.image for cell in cells]).save(folder / f"{name}.png")
        guides = list(map(_guide, cells, outlines))
        self._labelled(guides).save(folder / "guides" / f"{name}.png")
        (width, height), anchor, zoom = cells[0].image.size, cells[0].anchor, cells[0].zoom
        table = (
            f'[[sheet]]\ngroup = "{group}"\nfor = {json.dumps(serves)}\nfile = "{name}.png"\n'
            f"cell = {[width, height]}\ngap = {list(_GAP)}\nanchor = {list(anchor)}\n"
            f"count = {len(cells)}\nzoom = {zoom}\n"
        )
        if masks := [cell.mask.convert("RGBA") for cell in cells if cell.mask]:
            self._labelled(masks).save(folder / f"{name}_mask.png")
            meaning = _MASKS.get(group, "white where it takes the company or line colour")
            table += f'mask = "{name}_mask.png" # {meaning}\n'
        return table

    def _labelled(self, images: list[Image.Image]) -> Image.Image:
        width, height = (side + gap for side, gap in zip(images[0].size, _GAP, strict=True))
        columns = min(_COLUMNS, len(images))
        size = columns * width, math.ceil(len(images) / columns) * height
        sheet = Image.new("RGBA", size, _PAPER)
        pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(bundled_font(), 11)
        for number, (image, name) in enumerate(zip(images, _CAPTIONS[self.group], strict=True)):
            left, top = number % columns * width + _GAP[0], number // columns * height
            pen.text((left, top + 4), f"{number} {name}", _INK, font)
            sheet.paste(image, (left, top + _GAP[1]))
        return sheet


def box(half_length: float, half_width: float, height: float, angle: float) -> list[Outline]:
    """The edges of a box that stands on the anchor, with its length turned from +x."""
    cos, sin = math.cos(angle), math.sin(angle)
    signs = (1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)
    sides = [(ahead * half_length, aside * half_width) for ahead, aside in signs]
    floor = [(ahead * cos - aside * sin, ahead * sin + aside * cos, 0.0) for ahead, aside in sides]
    roof = [(x, y, height) for x, y, _ in floor]
    return [floor, roof, *zip(floor, roof, strict=True)]


def body_boxes(length_mm: int) -> list[list[Outline]]:
    """The room that a section takes up, in each of its eight views."""
    angles = (frame % HEADINGS / HEADINGS * math.tau for frame in FRAME_OF_VIEW)
    return [box(length_mm / 2000, _BODY_HALF_WIDTH, _BODY_HEIGHT, angle) for angle in angles]


def _guide(cell: Cell, outlines: Sequence[Outline]) -> Image.Image:
    image, (x, y) = Image.new("RGBA", cell.image.size), cell.anchor
    pen = ImageDraw.Draw(image)
    pen.line([(x - 6, y), (x + 6, y), (x, y), (x, y - 6), (x, y + 6)], _GUIDE)
    for outline in outlines:
        points = (project(*point, cell.zoom) for point in outline)
        pen.line([(x + u, y + v) for u, v in points], _GUIDE)
    return image
