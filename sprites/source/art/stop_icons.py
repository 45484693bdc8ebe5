"""Icons for stations and lorry bays."""

from functools import partial

from PIL import Image

from sprites.source.art.glyph import BLUE, ICON_FRAME, INK, PAPER, RED, SKY, STEEL, YELLOW, Glyph
from sprites.source.sheet import Sheet

_ORANGE, _WOOD = "#f08a2c", "#d9a45e"


def sheets() -> list[Sheet]:
    return [
        Sheet(f"icon_{name}", "icon", ICON_FRAME, 1, partial(_draw, name), serves=(name,))
        for name in _DESIGNS
    ]


def _draw(name: str, _index: int) -> Image.Image:
    return _DESIGNS[name]()


def lorry_bay() -> Image.Image:
    """The bus stop's sign, with a lorry on it."""
    glyph = Glyph()
    glyph.box(STEEL, (45, 60), (55, 96))
    glyph.box(STEEL, (30, 91), (70, 99), 3)
    glyph.box(YELLOW, (8, 3), (92, 72), 10)
    glyph.box(BLUE, (14, 9), (86, 66), 6)
    _lorry(glyph, 21, 19, PAPER, PAPER)
    return glyph.finish()


def _station() -> Image.Image:
    glyph = Glyph()
    _hall(glyph, RED)
    glyph.disc(INK, (50, 21), 16)
    glyph.disc(PAPER, (50, 21), 13)
    glyph.line(INK, 3.5, (50, 13), (50, 22), (57, 22))
    glyph.box(YELLOW, (29, 45), (71, 86), 7)
    glyph.box(INK, (34, 51), (66, 68), 2)
    for x in (38, 62):
        glyph.box(INK, (x - 5, 86), (x + 5, 95), 2)
        glyph.disc(PAPER, (x, 77), 4)
    return glyph.finish()


def _lorry_station() -> Image.Image:
    glyph = Glyph()
    _hall(glyph, BLUE)
    _lorry(glyph, 21, 52, _WOOD, _ORANGE)
    return glyph.finish()


def _hall(glyph: Glyph, colour: str) -> None:
    glyph.box(PAPER, (7, 36), (93, 96))
    glyph.box("#55657a", (16, 36), (84, 96))
    glyph.box(STEEL, (2, 90), (98, 98), 2)
    glyph.polygon(colour, (0, 39), (0, 30), (50, 8), (100, 30), (100, 39))


def _lorry(glyph: Glyph, x: float, y: float, body: str, cab: str) -> None:
    glyph.box(body, (x, y), (x + 37, y + 30), 2)
    glyph.box(cab, (x + 39, y + 8), (x + 59, y + 30), 4)
    glyph.box(INK if cab == PAPER else SKY, (x + 45, y + 12), (x + 56, y + 20), 2)
    for wheel in (x + 12, x + 47):
        glyph.disc(INK, (wheel, y + 32), 8)
        glyph.disc(STEEL, (wheel, y + 32), 3.5)


_DESIGNS = {"station": _station, "lorry_bay": lorry_bay, "lorry_station": _lorry_station}
