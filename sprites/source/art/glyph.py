"""Flat icons in one style: bold shapes on a 100x100 grid, with a dark outline round the whole."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFilter

from sprites.source.picture import Frame

Spot: TypeAlias = tuple[float, float]

ICON_FRAME = Frame((128, 128), (64, 64))
INK, PAPER, STEEL = "#161c26", "#fbf6e8", "#aab6c3"
RED, YELLOW, GREEN, BLUE, SKY = "#ee4b3e", "#ffcd38", "#62c04c", "#3590e8", "#a9e0f7"

_CANVAS = 512
_MARGIN = 26
_UNIT = (_CANVAS - 2 * _MARGIN) / 100
_OUTLINE = 8


class Glyph:
    def __init__(self) -> None:
        self._image = Image.new("RGBA", (_CANVAS, _CANVAS))
        self._pen = ImageDraw.Draw(self._image)

    def polygon(self, colour: str, *corners: Spot) -> None:
        self._pen.polygon(_pixels(corners), colour)

    def box(self, colour: str, low: Spot, high: Spot, rounding: float = 0) -> None:
        self._pen.rounded_rectangle(_pixels([low, high]), round(rounding * _UNIT), colour)

    def disc(self, colour: str, centre: Spot, radius: float) -> None:
        x, y = centre
        self._pen.ellipse(_pixels([(x - radius, y - radius), (x + radius, y + radius)]), colour)

    def line(self, colour: str, width: float, *spots: Spot) -> None:
        self._pen.line(_pixels(spots), colour, round(width * _UNIT))
        for spot in spots:
            self.disc(colour, spot, width / 2)

    def arrow(self, colour: str, width: float, *spots: Spot) -> None:
        """A line with a head beyond its last spot."""
        (from_x, from_y), (x, y) = spots[-2:]
        scale = width / math.hypot(x - from_x, y - from_y)
        dx, dy = (x - from_x) * scale, (y - from_y) * scale
        for ink, grow in ((INK, 0.45), (colour, 0.0)):
            self.line(ink, width * (1 + grow), *spots)
            side, tip, back = 1.25 + grow * 1.2, 1.6 + grow * 0.8, grow / 2
            left = x - dy * side - dx * back, y + dx * side - dy * back
            right = x + dy * side - dx * back, y - dx * side - dy * back
            self.polygon(ink, left, (x + dx * tip, y + dy * tip), right)

    def plus_badge(self, centre: Spot) -> None:
        x, y = centre
        self.disc(INK, centre, 23)
        self.disc(GREEN, centre, 20)
        self.line(PAPER, 8, (x - 10, y), (x + 10, y))
        self.line(PAPER, 8, (x, y - 10), (x, y + 10))

    def finish(self) -> Image.Image:
        spread = self._image.getchannel("A").filter(ImageFilter.GaussianBlur(_OUTLINE))
        outlined = Image.new("RGBA", self._image.size, INK)
        outlined.putalpha(spread.point(lambda level: 255 * (level > 20)))
        outlined.alpha_composite(self._image)
        return outlined.reduce(_CANVAS // ICON_FRAME.size[0])


def _pixels(spots: Sequence[Spot]) -> list[Spot]:
    return [(_MARGIN + x * _UNIT, _MARGIN + y * _UNIT) for x, y in spots]
