"""The road toolbar's icons and cursors, for each road type."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NamedTuple

from PIL import Image

from sprites.source.art.glyph import (
    BLUE,
    GREEN,
    ICON_FRAME,
    INK,
    PAPER,
    STEEL,
    YELLOW,
    Glyph,
    Spot,
)
from sprites.source.sheet import Sheet


class Look(NamedTuple):
    """A road type in small: its colours, and lines along it at offsets from -1 to 1."""

    surface: str
    edge: str
    marking: str = PAPER
    lines: tuple[float, ...] = ()
    dashed: bool = True
    wired: bool = False
    width: float = 1.0
    cobbled: bool = False
    dashes_at: tuple[float, ...] = (0,)


TARMAC = Look("#868b96", "#e3ddcc")
_TRACK = Look("#7d6a5e", "#b9b2a0", "#f2f7fb", (-0.36, 0.36), dashed=False)
_HIGHWAY = Look("#525a6b", YELLOW)
_AVENUE = TARMAC._replace(lines=(0,), width=1.15, dashes_at=(-0.58, 0.58))
_LOOKS = {
    "DIRT": Look("#d9b071", "#a98548", "#96703f", (-0.42, 0.42), dashed=False),
    "ELRD": TARMAC._replace(wired=True),
    "TRAM": _TRACK,
    "ELTR": _TRACK._replace(wired=True),
    "HWAY": _HIGHWAY,
    "HWYW": _HIGHWAY._replace(wired=True),
    "COBL": Look("#75675c", TARMAC.edge, "#c4b29c", dashed=False, cobbled=True),
    "ASPH": Look("#454a55", TARMAC.edge, YELLOW, (0,), dashed=False),
    "AVEN": _AVENUE,
    "AVEW": _AVENUE._replace(wired=True),
}


def sheets() -> list[Sheet]:
    count = 2 * len(_TOOLS)
    return [Sheet("menu", "menu", ICON_FRAME, count, partial(_draw, TARMAC), columns=6)] + [
        Sheet(
            f"menu_{label.lower()}",
            "menu",
            ICON_FRAME,
            count,
            partial(_draw, look),
            serves=(label,),
            columns=6,
        )
        for label, look in _LOOKS.items()
    ]


def stop_icon() -> Image.Image:
    glyph = Glyph()
    glyph.box(STEEL, (45, 60), (55, 96))
    glyph.box(STEEL, (30, 91), (70, 99), 3)
    glyph.disc(YELLOW, (50, 38), 37)
    glyph.disc(BLUE, (50, 38), 30)
    glyph.box(PAPER, (33, 19), (67, 54), 6)
    glyph.box(INK, (37, 25), (63, 39), 2)
    for x in (40, 60):
        glyph.box(PAPER, (x - 4, 50), (x + 4, 60), 2)
        glyph.disc(INK, (x, 46), 3)
    return glyph.finish()


def road(glyph: Glyph, look: Look, *directions: int) -> None:
    """Roads through the middle: direction 1 runs along y, and -1 along x."""

    def strip(colour: str, along: Spot, across: Spot, direction: int) -> None:
        corners = [(along[a], across[b]) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
        spots = [(50 + direction * (33 * a - 15 * b), 50 + 28 * a + 15 * b) for a, b in corners]
        glyph.polygon(colour, *spots)

    for colour, half_width in ((look.edge, 1.12), (look.surface, 0.86)):
        for direction in directions:
            strip(colour, (-1, 1), (-half_width * look.width, half_width * look.width), direction)
    dashes = [(-0.88, -0.48), (0.48, 0.88)] + [(-0.2, 0.2)] * (len(directions) == 1)
    for direction in directions:
        for offset in look.lines:
            strip(look.marking, (-1, 1), (offset - 0.13, offset + 0.13), direction)
        for dash, offset in product(dashes * look.dashed, look.dashes_at):
            strip(look.marking, dash, (offset - 0.14, offset + 0.14), direction)
        for row, column in list(product(range(5), range(3))) * look.cobbled:
            along, across = 0.38 * row - 0.96 + 0.1 * (column % 2), 0.55 * column - 0.75
            strip(look.marking, (along, along + 0.28), (across, across + 0.4), direction)


def _draw(look: Look, index: int) -> Image.Image:
    glyph = Glyph()
    _TOOLS[index % len(_TOOLS)](glyph, look)
    if look.wired:
        _bolt(glyph, 2 if index % len(_TOOLS) == 1 else 66)
    icon = glyph.finish()
    return icon if index < len(_TOOLS) else _cursor(icon)


def _cursor(icon: Image.Image) -> Image.Image:
    """A pointer whose tip is on the anchor, with the icon in small beside it."""
    pointer = Glyph()
    pointer.polygon(PAPER, (50, 50), (70, 57), (57, 70))
    cursor = Image.new("RGBA", icon.size)
    cursor.paste(icon.resize((52, 52), Image.Resampling.LANCZOS), (74, 74))
    cursor.alpha_composite(pointer.finish())
    return cursor


def _bolt(glyph: Glyph, left: float) -> None:
    shape = [(13, 2), (29, 2), (20, 19), (31, 19), (7, 52), (13, 29), (2, 29)]
    corners = [(left + x, y) for x, y in shape]
    glyph.line(INK, 6, *corners, corners[0])
    glyph.polygon(YELLOW, *corners)


def _depot(glyph: Glyph, look: Look) -> None:
    glyph.polygon("#d2674a", (8, 40), (50, 16), (92, 40), (92, 84), (8, 84))
    glyph.line("#f1e3c3", 9, (5, 40), (50, 14), (95, 40))
    glyph.disc(PAPER, (50, 35), 7)
    glyph.box("#f1e3c3", (23, 47), (77, 84))
    glyph.box(INK, (28, 52), (72, 84))
    _approach(glyph, look, 76)


def _tunnel(glyph: Glyph, look: Look) -> None:
    glyph.polygon(GREEN, (2, 82), (8, 40), (28, 16), (56, 10), (86, 30), (98, 82))
    for colour, radius in (("#d5cdbb", 32), (INK, 22)):
        glyph.disc(colour, (50, 56), radius)
        glyph.box(colour, (50 - radius, 56), (50 + radius, 82))
    _approach(glyph, look, 72)


def _approach(glyph: Glyph, look: Look, top: float) -> None:
    glyph.polygon(look.surface, (32, top), (68, top), (80, 97), (20, 97))
    for offset in look.lines or (0,):
        glyph.line(look.marking, 5, (50 + 22 * offset, top + 5), (50 + 32 * offset, 93))


def _convert(glyph: Glyph, look: Look) -> None:
    glyph.box(look.edge, (3, 54), (97, 96))
    glyph.box(look.surface, (3, 60), (97, 90))
    for offset in look.lines:
        glyph.box(look.marking, (3, 72 + 18 * offset), (97, 78 + 18 * offset))
    for x, offset in product((10, 40, 70) * look.dashed, look.dashes_at):
        glyph.box(look.marking, (x, 72 + 17 * offset), (x + 20, 78 + 17 * offset))
    for row, column in list(product(range(2), range(5))) * look.cobbled:
        x, y = 6 + 17 * column + 6 * row, 63 + 13 * row
        glyph.box(look.marking, (x, y), (x + 14, y + 11), 3)
    glyph.arrow(GREEN, 14, (11, 40), (15, 22), (28, 12), (43, 15), (52, 27), (54, 38))


_TOOLS: tuple[Callable[[Glyph, Look], None], ...] = (
    lambda glyph, look: road(glyph, look, 1),
    lambda glyph, look: road(glyph, look, -1),
    lambda glyph, look: road(glyph, look, 1, -1),
    _depot,
    _tunnel,
    _convert,
)
