"""One section of a pack's vehicle, at the size that it has on our roads."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from ttdlike.packs.graphics.headings import FRAMES, HEADINGS, VIEWS, view_of
from ttdlike.packs.graphics.sheets import Cell, Sheet
from ttdlike.packs.grf.bodies.outlines import SIDE_ON, Outlines, Size
from ttdlike.packs.grf.bodies.redrawing import Texture, redrawn, texture_of

# Metres. The width is that of the bundled buses, and the height is a double-decker's.
_WIDEST, _TALLEST = 2.5, 4.2
# OpenTTD's vehicles are stubby: for their length, they are painted a quarter too wide and tall.
_SLIMMING = 0.8
# A body is stretched or squeezed to its stated length, within these. Some packs state nothing of a
# small tractor, and too little of a cab that runs under its trailer.
_MOST_STRETCH, _MOST_SQUEEZE = 1.25, 0.6
_TEXTURES_KEPT = 256


class SectionSheet(Sheet):
    def __init__(
        self,
        outlines: Outlines,
        shown: Callable[[int], Cell],
        length_mm: int,
        front: "SectionSheet | None",
        tows: bool,
    ) -> None:
        """`shown` gives the views to draw. `front` is the first section, unless this is it."""
        super().__init__("vehicle", FRAMES)
        self.length_mm, self._metres = length_mm, length_mm / 1000
        self._outlines, self._shown, self._front, self._tows = outlines, shown, front, tows

    @cached_property
    def size(self) -> Size:
        length, width, height = self._outlines.size
        stretch = min(self._metres / length, max(self._width_scale, _MOST_STRETCH))
        return Size(
            length * max(stretch, _MOST_SQUEEZE),
            width * self._width_scale,
            min(height * max(self._width_scale, _SLIMMING), _TALLEST),
        )

    def roof_place(self, behind_middle: float) -> float:
        """The metres behind the middle, as near as may be to those given, that have high roof."""
        half = self.size.length / 2
        place = self._outlines.highest_roof((-behind_middle - self._forward) / half)
        return -place * half - self._forward

    def unpack(self, index: int) -> None:
        self._shown(_view_for(index))

    def cell(self, index: int) -> Cell:
        return redrawn(
            _texture(self._shown, self._outlines, _view_for(index)), self.size, index, self._forward
        )

    @cached_property
    def _width_scale(self) -> float:
        """No section is widened more than the front is, or a drawbar would fill the lane."""
        length, width, _ = self._outlines.size
        if self._front:
            return min(_WIDEST / width, max(self._front._width_scale, _SLIMMING))
        return min(_WIDEST / width, _SLIMMING * max(self._metres / length, 1))

    @property
    def _forward(self) -> float:
        """An end section that is too short keeps to its joint. One too long overlaps the joint."""
        spare = (self._metres - self.size.length) / 2
        return abs(spare) * (bool(self._front) - self._tows)


@lru_cache(_TEXTURES_KEPT)
def _texture(shown: Callable[[int], Cell], outlines: Outlines, view: int) -> Texture:
    return texture_of(shown(view), outlines.box(view))


def _view_for(frame: int) -> int:
    """The nearest view that shows every face which shows much at this heading."""
    step, nearest = HEADINGS // VIEWS, view_of(frame)
    off_square = abs(frame % (2 * step) - step)
    is_side_on = nearest % (VIEWS // 2) == SIDE_ON
    if off_square <= is_side_on:
        return nearest
    return view_of((frame + step) // (2 * step) * 2 * step)
