"""Icons for the windows and views that run the company."""

import math
from collections.abc import Callable

from sprites.source.art.glyph import BLUE, GREEN, INK, PAPER, RED, SKY, STEEL, YELLOW, Glyph, Spot

_GOLD, _ORANGE = "#d9951c", "#f5953a"


def _finances(glyph: Glyph) -> None:
    for y in range(78, 10, -15):
        glyph.box(INK, (2, y - 2), (58, y + 16), 7)
        glyph.box(_GOLD, (4, y), (56, y + 13), 6)
        glyph.box(YELLOW, (4, y), (42, y + 13), 6)
    for colour, radius in ((INK, 34), (_GOLD, 31), (YELLOW, 25)):
        glyph.disc(colour, (67, 62), radius)
    glyph.line(INK, 6, (76, 50), (62, 48), (58, 56), (76, 67), (73, 76), (58, 74))
    glyph.line(INK, 4, (67, 41), (67, 83))


def _charts(glyph: Glyph) -> None:
    glyph.box(PAPER, (4, 8), (96, 92), 8)
    for x, top in ((14, 66), (34, 54), (54, 62), (74, 42)):
        glyph.box(BLUE, (x, top), (x + 14, 85))
    glyph.line(RED, 8, (16, 50), (39, 30), (58, 42), (84, 19))


def _views(glyph: Glyph) -> None:
    for colour, y in ((BLUE, 70), (YELLOW, 50), (GREEN, 30)):
        glyph.polygon(INK, (50, y - 24), (97, y + 3), (50, y + 29), (3, y + 3))
        glyph.polygon(colour, (50, y - 25), (97, y), (50, y + 24), (3, y))


def _district(glyph: Glyph) -> None:
    """Houses inside a boundary."""
    glyph.box(_ORANGE, (3, 3), (97, 97), 12)
    for along in (22, 44, 66):
        for across in (3, 87):
            glyph.box(PAPER, (along, across), (along + 12, across + 10))
            glyph.box(PAPER, (across, along), (across + 10, along + 12))
    glyph.box("#3f8a3c", (13, 13), (87, 87), 4)
    for x, y in ((62, 44), (39, 58)):
        glyph.line(INK, 5, (x, y - 22), (x + 20, y), (x + 15, y), (x + 15, y + 20), (x, y + 20))
        glyph.box(PAPER, (x - 15, y), (x + 15, y + 20))
        glyph.polygon(RED, (x - 21, y), (x, y - 22), (x + 21, y))
        glyph.box("#2c5a84", (x - 5, y + 6), (x + 5, y + 20))


def _news(glyph: Glyph) -> None:
    glyph.box(STEEL, (3, 28), (30, 88), 8)
    glyph.box(INK, (15, 26), (22, 82))
    glyph.box(PAPER, (18, 12), (97, 88), 5)
    glyph.box(INK, (27, 21), (88, 35))
    glyph.box(BLUE, (27, 44), (54, 78))
    for y in (47, 61, 75):
        glyph.line("#6f7987", 6, (64, y), (86, y))


def _bolt(glyph: Glyph, centre: Spot, size: float) -> None:
    shape = ((0.35, -1), (-0.55, 0.15), (-0.08, 0.15), (-0.35, 1), (0.55, -0.2), (0.08, -0.2))
    corners = [(centre[0] + x * size, centre[1] + y * size) for x, y in shape]
    glyph.line(INK, 6, *corners, corners[0])
    glyph.polygon(YELLOW, *corners)


def _substation(glyph: Glyph) -> None:
    """A transformer."""
    for x in (28, 50, 72):
        glyph.line(PAPER, 5, (x, 6), (x, 32))
        for y in (13, 23):
            glyph.line(_ORANGE, 7, (x - 4, y), (x + 4, y))
    for y in (47, 61, 75):
        glyph.line(STEEL, 9, (7, y), (93, y))
    glyph.box("#5f7f9c", (17, 33), (83, 90), 5)
    glyph.box(STEEL, (10, 87), (90, 96), 2)
    _bolt(glyph, (50, 61), 27)


def _wire(glyph: Glyph) -> None:
    """A mast with its pair of live wires."""
    glyph.line(STEEL, 10, (14, 8), (14, 92))
    glyph.line(STEEL, 6, (14, 14), (76, 14))
    for x in (48, 76):
        glyph.line(PAPER, 4, (x, 14), (x, 32))
    glyph.line(SKY, 6, (3, 50), (48, 32), (62, 26))
    glyph.line(SKY, 6, (26, 54), (76, 33), (97, 24))
    _bolt(glyph, (68, 70), 28)


def _turn_back(glyph: Glyph, way: int) -> None:
    angles = [math.radians(degrees) for degrees in range(90, -91, -10)]
    arc = [(8 + 26 * math.cos(angle), 60 + 26 * math.sin(angle)) for angle in angles]
    glyph.arrow(SKY, 16, *((50 + way * x, y) for x, y in [(-14, 86), *arc, (-16, 34)]))


def _help(glyph: Glyph) -> None:
    glyph.disc(PAPER, (50, 50), 47)
    glyph.disc(GREEN, (50, 50), 41)
    angles = [math.radians(degrees) for degrees in range(-170, 61, 10)]
    hook = [(50 + 15 * math.cos(angle), 37 + 14 * math.sin(angle)) for angle in angles]
    for colour, width in ((INK, 16), (PAPER, 11)):
        glyph.line(colour, width, *hook, (50, 55), (50, 58))
        glyph.disc(colour, (50, 76), width / 2 + 1)


def _packs(glyph: Glyph) -> None:
    """A painter's palette."""
    glyph.disc(INK, (50, 52), 47)
    glyph.disc("#e8c590", (50, 50), 45)
    glyph.disc(INK, (64, 72), 10)
    for colour, spot in ((GREEN, (30, 68)), (BLUE, (24, 42)), (RED, (46, 24)), (PAPER, (73, 36))):
        glyph.disc(colour, spot, 11)


def _settings(glyph: Glyph) -> None:
    """A cogwheel."""
    for angle in (step * math.tau / 8 for step in range(8)):
        glyph.line(STEEL, 17, (50, 50), (50 + 38 * math.cos(angle), 50 + 38 * math.sin(angle)))
    for colour, radius in ((STEEL, 35), (INK, 17), (BLUE, 12)):
        glyph.disc(colour, (50, 50), radius)


def _editor(glyph: Glyph) -> None:
    """A pencil over a hill."""
    glyph.polygon(GREEN, (3, 92), (30, 44), (50, 72), (62, 58), (92, 92))
    for colour, width in ((INK, 24), (YELLOW, 17)):
        glyph.line(colour, width, (84, 14), (56, 48))
    glyph.disc(RED, (85, 13), 9)
    glyph.polygon(PAPER, (47, 46), (61, 57), (41, 67))


def _goals(glyph: Glyph) -> None:
    """A pennant."""
    glyph.line(PAPER, 9, (20, 8), (20, 92))
    glyph.polygon(RED, (25, 8), (94, 32), (25, 58))


def _routes(glyph: Glyph) -> None:
    """Two lines that share a street and then part."""
    for colour, spots in (
        (BLUE, ((10, 84), (52, 84), (88, 84))),
        (RED, ((10, 65), (40, 65), (66, 39), (66, 12))),
    ):
        glyph.line(INK, 21, *spots)
        glyph.line(colour, 15, *spots)
        glyph.disc(INK, spots[-1], 13)
        glyph.disc(PAPER, spots[-1], 9)


def _reasons(glyph: Glyph) -> None:
    """Someone with a question."""
    glyph.box(_ORANGE, (3, 66), (49, 97), 14)
    glyph.disc(INK, (26, 52), 17)
    glyph.disc("#f2c9a0", (26, 52), 14)
    glyph.disc(INK, (67, 33), 34)
    glyph.disc(PAPER, (67, 33), 31)
    glyph.polygon(PAPER, (56, 58), (72, 60), (53, 76))
    angles = [math.radians(degrees) for degrees in range(-170, 61, 10)]
    hook = [(67 + 11 * math.cos(angle), 23 + 10 * math.sin(angle)) for angle in angles]
    glyph.line(RED, 9, *hook, (67, 36), (67, 38))
    glyph.disc(RED, (67, 52), 5.5)


def _journey(glyph: Glyph) -> None:
    """A way from one pin to another."""
    glyph.line(YELLOW, 10, (22, 90), (56, 90), (56, 58), (77, 58))
    for colour, (x, y) in ((GREEN, (22, 50)), (RED, (77, 20))):
        for ink, radius in ((INK, 21), (colour, 17)):
            glyph.disc(ink, (x, y), radius)
            glyph.polygon(
                ink, (x + 2 - radius, y + 8), (x - 2 + radius, y + 8), (x, y + 2 * radius)
            )
        glyph.disc(PAPER, (x, y), 7)


def _diagram(glyph: Glyph) -> None:
    """A printed map of three lines."""
    glyph.box(PAPER, (3, 8), (97, 92), 8)
    glyph.line(GREEN, 9, (14, 78), (60, 78), (86, 78))
    glyph.line(BLUE, 9, (66, 18), (66, 34), (36, 64), (36, 84))
    glyph.line(RED, 9, (14, 26), (28, 26), (50, 48), (86, 48))
    glyph.disc(INK, (51, 48), 12)
    glyph.disc(PAPER, (51, 48), 7)


def _council(glyph: Glyph) -> None:
    """A town hall with a clock tower."""
    glyph.box(PAPER, (6, 58), (94, 94))
    glyph.polygon(RED, (2, 60), (14, 42), (86, 42), (98, 60))
    glyph.box(INK, (30, 22), (70, 94))
    glyph.box(_ORANGE, (33, 24), (67, 94))
    glyph.polygon(GREEN, (27, 25), (50, 1), (73, 25))
    glyph.disc(INK, (50, 44), 15)
    glyph.disc(PAPER, (50, 44), 12)
    glyph.line(INK, 4, (50, 36), (50, 44), (56, 47))
    glyph.box(INK, (42, 69), (58, 94), 6)
    for x in (13, 76):
        glyph.box(BLUE, (x, 67), (x + 11, 85))


DESIGNS: dict[str, Callable[[Glyph], None]] = {
    "finances": _finances,
    "charts": _charts,
    "views": _views,
    "district": _district,
    "news": _news,
    "substation": _substation,
    "wire": _wire,
    "undo": lambda glyph: _turn_back(glyph, 1),
    "redo": lambda glyph: _turn_back(glyph, -1),
    "help": _help,
    "packs": _packs,
    "settings": _settings,
    "editor": _editor,
    "goals": _goals,
    "council": _council,
    "routes": _routes,
    "reasons": _reasons,
    "journey": _journey,
    "diagram": _diagram,
}
