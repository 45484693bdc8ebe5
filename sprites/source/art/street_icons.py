"""Icons for the tools that set traffic rules."""

from sprites.source.art.glyph import GREEN, INK, PAPER, RED, STEEL, YELLOW, Glyph
from sprites.source.art.menu import TARMAC

_LANE_PAINT = "#d2503c"


def _junction(glyph: Glyph) -> None:
    """A signal head."""
    glyph.box(STEEL, (44, 84), (56, 100))
    glyph.box(PAPER, (26, 0), (74, 92), 14)
    glyph.box(INK, (30, 4), (70, 88), 11)
    for colour, y in ((RED, 20), (YELLOW, 46), (GREEN, 72)):
        glyph.disc(colour, (50, y), 12)


def _bus_front(glyph: Glyph, x: float, y: float, colour: str, glass: str) -> None:
    glyph.box(colour, (x - 19, y - 24), (x + 19, y + 17), 7)
    glyph.box(glass, (x - 14, y - 17), (x + 14, y - 1), 2)
    for side in (x - 11, x + 11):
        glyph.box(colour, (side - 5, y + 12), (side + 5, y + 25), 2)
        glyph.disc(glass, (side, y + 8), 3.5)


def _bus_lane(glyph: Glyph) -> None:
    glyph.box(TARMAC.surface, (2, 4), (98, 96), 5)
    glyph.box(_LANE_PAINT, (42, 4), (98, 96), 5)
    glyph.box(PAPER, (38, 4), (45, 96))
    for y in (10, 40, 70):
        glyph.box(PAPER, (16, y), (22, y + 20))
    _bus_front(glyph, 71, 50, PAPER, INK)


def _transit_only(glyph: Glyph) -> None:
    """The sign that closes a street, with the bus that it excepts."""
    glyph.disc(RED, (50, 50), 48)
    glyph.disc(PAPER, (50, 50), 36)
    _bus_front(glyph, 50, 50, INK, PAPER)


def _lift_access(glyph: Glyph) -> None:
    """The sign for the end of all restrictions."""
    glyph.disc(STEEL, (50, 50), 48)
    glyph.disc(PAPER, (50, 50), 43)
    for shift, reach in ((-9, 26), (0, 28), (9, 26)):
        middle = 50 + shift
        glyph.line(INK, 6, (middle + reach, middle - reach), (middle - reach, middle + reach))


DESIGNS = {
    "junction": _junction,
    "bus_lane": _bus_lane,
    "transit_only": _transit_only,
    "lift_access": _lift_access,
}
