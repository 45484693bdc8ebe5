"""The colours of companies and lines."""

from ttdlike.packs.graphics.sheets import Colour
from ttdlike.world.state.tiles import NOBODY, TOWN
from ttdlike.world.world import World

VOID = (18, 24, 34)  # beyond the map
# By company or line number. Neighbours in the list differ in lightness as well as hue.
COLOURS: tuple[Colour, ...] = (
    (214, 48, 44), (40, 112, 214), (250, 192, 40), (34, 150, 92), (240, 124, 32), (142, 78, 190),
    (48, 190, 204), (232, 104, 164), (150, 196, 56), (128, 84, 52), (36, 60, 132), (140, 28, 60),
    (168, 226, 196), (110, 112, 30), (200, 180, 240), (0, 112, 120),
)  # fmt: skip


def colour_of(number: int) -> Colour:
    return COLOURS[(number - 1) % len(COLOURS)]


def line_colour(world: World, line: int) -> Colour:
    """The one that its owner chose, or else that of its number."""
    if chosen := world.lines.colour.item(line):
        red, green, blue = (chosen - 1).to_bytes(3)
        return red, green, blue
    return colour_of(line)


def owner_colour(owner: int) -> Colour:
    return {TOWN: (240, 240, 232), NOBODY: (40, 40, 44)}.get(owner) or colour_of(owner)
