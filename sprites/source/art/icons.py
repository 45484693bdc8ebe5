"""Icons for the interface's buttons."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PIL import Image

from sprites.source.art import office_icons, street_icons
from sprites.source.art.glyph import (
    BLUE,
    GREEN,
    ICON_FRAME,
    INK,
    PAPER,
    RED,
    SKY,
    STEEL,
    YELLOW,
    Glyph,
    Spot,
)
from sprites.source.art.menu import TARMAC, road
from sprites.source.sheet import Sheet

_EARTH, _STONE, _IRONWORK = "#a8713f", "#d9c9a3", "#49b8a0"


def sheets() -> list[Sheet]:
    return [
        Sheet(f"icon_{name}", "icon", ICON_FRAME, 1, partial(_draw, design), serves=(name,))
        for name, design in (_DESIGNS | office_icons.DESIGNS | street_icons.DESIGNS).items()
    ]


def _draw(design: Callable[[Glyph], None], _index: int) -> Image.Image:
    glyph = Glyph()
    design(glyph)
    return glyph.finish()


def _menu(glyph: Glyph) -> None:
    for y in (24, 50, 76):
        glyph.line(PAPER, 14, (18, y), (82, y))


def _save(glyph: Glyph) -> None:
    glyph.polygon(BLUE, (10, 10), (76, 10), (90, 24), (90, 90), (10, 90))
    glyph.box("#d5dde5", (28, 10), (70, 38))
    glyph.box(INK, (54, 15), (64, 33))
    glyph.box(PAPER, (22, 52), (78, 90))
    for y in (64, 77):
        glyph.line(STEEL, 5, (32, y), (68, y))


def _pause(glyph: Glyph) -> None:
    for x in (20, 58):
        glyph.box(YELLOW, (x, 14), (x + 22, 86), 5)


def _fast(glyph: Glyph) -> None:
    for x in (8, 51):
        glyph.polygon(GREEN, (x, 17), (x + 45, 50), (x, 83))


def _road(glyph: Glyph) -> None:
    glyph.polygon(TARMAC.edge, (28, 10), (72, 10), (98, 92), (2, 92))
    glyph.polygon(TARMAC.surface, (34, 10), (66, 10), (88, 92), (12, 92))
    for top, bottom, half in ((14, 27, 2.5), (37, 55, 3.5), (66, 88, 4.5)):
        glyph.box(YELLOW, (50 - half, top), (50 + half, bottom))


def _lines(glyph: Glyph) -> None:
    """A trolleybus, since lines are where vehicles are bought."""
    glyph.line(STEEL, 4, (3, 9), (97, 9))
    for x in (46, 62):
        glyph.line(PAPER, 4.5, (x, 38), (x - 32, 10))
    glyph.box(PAPER, (2, 36), (98, 74), 10)
    glyph.box(RED, (2, 63), (98, 84), 4)
    for x in (9, 31, 53, 75):
        glyph.box("#2c6a9c", (x, 44), (x + 17, 59), 2)
    for x in (25, 75):
        glyph.disc(INK, (x, 84), 12)
        glyph.disc(STEEL, (x, 84), 6)


def _new_line(glyph: Glyph) -> None:
    stops = (15, 82), (30, 34), (82, 16)
    glyph.line(RED, 13, *stops)
    for stop in stops:
        glyph.disc(RED, stop, 14)
        glyph.disc(PAPER, stop, 8)
    glyph.plus_badge((73, 73))


def _towns(glyph: Glyph) -> None:
    glyph.box("#e9a85c", (46, 8), (94, 90))
    for x in (54, 74):
        for y in (17, 36, 55):
            glyph.box("#2c5a84", (x, y), (x + 12, y + 12))
    glyph.line(INK, 6, (34, 31), (66, 60), (59, 60), (59, 89))
    glyph.box(PAPER, (9, 58), (59, 90))
    glyph.polygon(RED, (2, 60), (34, 31), (66, 60))
    glyph.box("#2c5a84", (17, 67), (29, 79))
    glyph.box("#8a5230", (38, 67), (51, 90))


def _see_through(glyph: Glyph) -> None:
    lid = [(50 + x, 30 * (1 - (x / 48) ** 2)) for x in range(-48, 49, 4)]
    glyph.polygon(PAPER, *((x, 50 - y) for x, y in lid), *((x, 50 + y) for x, y in reversed(lid)))
    glyph.disc(BLUE, (50, 50), 24)
    glyph.disc(INK, (50, 50), 12)
    glyph.disc(PAPER, (42, 41), 5)


def _zoom_out(glyph: Glyph) -> None:
    glyph.line("#e9a85c", 16, (66, 66), (88, 88))
    glyph.disc(PAPER, (40, 40), 36)
    glyph.disc(SKY, (40, 40), 28)
    glyph.line(INK, 9, (25, 40), (55, 40))


def _zoom_in(glyph: Glyph) -> None:
    _zoom_out(glyph)
    glyph.line(INK, 9, (40, 25), (40, 55))


def _demolish(glyph: Glyph) -> None:
    """A bulldozer."""
    glyph.box(YELLOW, (12, 18), (46, 52), 4)
    glyph.box("#2c6a9c", (19, 25), (39, 44), 2)
    glyph.box(STEEL, (55, 26), (61, 48))
    glyph.box(YELLOW, (6, 46), (70, 68), 4)
    glyph.line(INK, 26, (14, 76), (60, 76))
    glyph.line("#6f7987", 20, (14, 76), (60, 76))
    for x in (15, 37, 59):
        glyph.disc(PAPER, (x, 76), 5.5)
    glyph.line("#e39a22", 8, (62, 57), (80, 66))
    glyph.polygon("#dfe6ec", (78, 40), (90, 40), (87, 64), (99, 88), (78, 88))


def _remove(glyph: Glyph) -> None:
    road(glyph, TARMAC, 1)
    for colour, width in ((INK, 20), (RED, 14)):
        glyph.line(colour, width, (28, 28), (72, 74))
        glyph.line(colour, width, (72, 28), (28, 74))


def _one_way(glyph: Glyph) -> None:
    glyph.box(PAPER, (8, 8), (92, 92), 13)
    glyph.box(BLUE, (13, 13), (87, 87), 9)
    glyph.polygon(PAPER, (50, 18), (75, 50), (59, 50), (59, 80), (41, 80), (41, 50), (25, 50))


def _bridge(glyph: Glyph) -> None:
    glyph.box(_STONE, (2, 38), (98, 80))
    for colour, radius in ((INK, 31), (SKY, 27)):
        arch = [(50 + x, 80 - (radius**2 - x**2) ** 0.5) for x in range(-radius, radius + 1)]
        glyph.polygon(colour, *arch)
    glyph.box(BLUE, (2, 76), (98, 92), 4)
    for x in range(8, 93, 14):
        glyph.line(_IRONWORK, 5, (x, 18), (x, 36))
    glyph.line(_IRONWORK, 6, (5, 17), (95, 17))
    glyph.box(PAPER, (0, 34), (100, 43), 2)


def _land(glyph: Glyph, *skyline: Spot) -> None:
    glyph.polygon(_EARTH, *skyline, (skyline[-1][0], 95), (skyline[0][0], 95))
    glyph.polygon(GREEN, *skyline, *((x, y + 13) for x, y in reversed(skyline)))


def _raise(glyph: Glyph) -> None:
    _land(glyph, (3, 76), (16, 76), (38, 56), (62, 56), (84, 76), (97, 76))
    glyph.arrow(YELLOW, 16, (50, 41), (50, 28))


def _lower(glyph: Glyph) -> None:
    _land(glyph, (3, 54), (16, 54), (38, 74), (62, 74), (84, 54), (97, 54))
    glyph.arrow(YELLOW, 16, (50, 14), (50, 34))


def _level(glyph: Glyph) -> None:
    """A spirit level on flat ground."""
    _land(glyph, (3, 62), (97, 62))
    glyph.box(YELLOW, (5, 22), (95, 53), 4)
    glyph.line(INK, 20, (34, 37), (66, 37))
    glyph.line(BLUE, 14, (34, 37), (66, 37))
    glyph.line(PAPER, 10, (46, 37), (54, 37))


def _map(glyph: Glyph) -> None:
    folds = (4, 22), (35, 12), (65, 22), (96, 12)
    for colour, (left, right) in zip((GREEN, "#479c3c", GREEN), pairwise(folds), strict=True):
        glyph.polygon(colour, left, right, (right[0], right[1] + 68), (left[0], left[1] + 68))
    glyph.line(SKY, 9, (9, 72), (35, 56), (65, 73), (91, 62))
    glyph.line(PAPER, 6, (9, 40), (35, 32), (52, 52), (65, 55))
    for colour, radius in ((INK, 19), (RED, 15)):
        glyph.disc(colour, (66, 23), radius)
        glyph.polygon(colour, (67 - radius, 29), (65 + radius, 29), (66, 23 + 2.1 * radius))
    glyph.disc(PAPER, (66, 23), 6)


def _inspect(glyph: Glyph) -> None:
    glyph.polygon(GREEN, (50, 50), (98, 74), (50, 98), (2, 74))
    for colour, radius in ((INK, 37), (PAPER, 34), (BLUE, 29)):
        glyph.disc(colour, (50, 38), radius)
    glyph.disc(PAPER, (50, 22), 6.5)
    glyph.box(PAPER, (44, 33), (56, 59), 2)


def _owners(glyph: Glyph) -> None:
    """A crossroads whose arms have different owners."""
    for colour, low, high in (
        (RED, (33, 4), (67, 50)),
        (GREEN, (33, 50), (67, 96)),
        (BLUE, (4, 33), (33, 67)),
        (YELLOW, (67, 33), (96, 67)),
        (TARMAC.surface, (33, 33), (67, 67)),
    ):
        glyph.box(colour, low, high)
    for along in (12, 75):
        glyph.line(PAPER, 5, (50, along), (50, along + 13))
        glyph.line(PAPER, 5, (along, 50), (along + 13, 50))


_DESIGNS = {
    "menu": _menu,
    "save": _save,
    "pause": _pause,
    "fast": _fast,
    "road": _road,
    "lines": _lines,
    "towns": _towns,
    "see_through": _see_through,
    "zoom_in": _zoom_in,
    "zoom_out": _zoom_out,
    "demolish": _demolish,
    "remove": _remove,
    "one_way": _one_way,
    "new_line": _new_line,
    "bridge": _bridge,
    "raise": _raise,
    "lower": _lower,
    "level": _level,
    "map": _map,
    "inspect": _inspect,
    "owners": _owners,
}
