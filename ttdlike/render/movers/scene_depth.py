"""The depth of each pixel on screen: of the baked scene, and of the large things moving in it."""

from collections.abc import Sequence

import numpy as np
import pygame

from ttdlike.arrays import Bools, Ints
from ttdlike.render.raster import depth

# The image reaches this far beyond the screen, so that no patch under a sprite needs clipping.
MARGIN = 256


class SceneDepth:
    """A depth image that lines up with the chunks, not the screen, so a pan seldom copies any."""

    def __init__(self) -> None:
        self._image: Ints = np.zeros((1, 1), np.int16)
        self.on_screen = self._image
        self._screen_corner = 0, 0
        self._copied: dict[tuple[int, int], Ints | None] = {}
        self._stamped_over: list[tuple[Ints, Ints, Ints]] = []

    def begin_frame(
        self, view: pygame.Rect, chunks: Sequence[tuple[pygame.Rect, Ints | None]]
    ) -> None:
        while self._stamped_over:
            before, tops, lefts = self._stamped_over.pop()
            self._patches(*before.shape[1:])[tops, lefts] = before
        areas = [area for area, _ in chunks]
        whole = areas[0].unionall(areas).inflate(2 * MARGIN, 2 * MARGIN)
        if (needed := np.maximum(whole.size[::-1], self._image.shape)).prod() > self._image.size:
            self._image, self._copied = np.zeros(needed, np.int16), {}
        for area, heights in chunks:
            left, top = corner = area.left - whole.left, area.top - whole.top
            if corner not in self._copied or self._copied[corner] is not heights:
                self._copied[corner] = heights
                there = self._image[top : top + area.height, left : left + area.width]
                there[:] = depth.NOTHING if heights is None else heights
        left, top = self._screen_corner = view.left - whole.left, view.top - whole.top
        self.on_screen = self._image[top : top + view.height, left : left + view.width]

    def under(self, height: int, width: int, tops: Ints, lefts: Ints) -> Ints:
        """The depths under rectangles of one size on the screen, as [rectangle, y, x]."""
        left, top = self._screen_corner
        patches: Ints = self._patches(height, width)[tops + top, lefts + left]
        return patches

    def stamp(self, solids: Ints, tops: Ints, lefts: Ints) -> None:
        """Add [figure, y, x] depths for this frame, one at a time because they may overlap."""
        patches, (left, top) = self._patches(*solids.shape[1:]), self._screen_corner
        tops, lefts = tops + top, lefts + left
        self._stamped_over.append((patches[tops, lefts], tops, lefts))
        for solid, top, left in zip(solids, tops.tolist(), lefts.tolist(), strict=True):
            np.maximum(patch := patches[top, left], solid, out=patch)

    def height_at(self, point: tuple[int, int]) -> float:
        """The height of what stood at a pixel of the last frame; negative if nothing did."""
        x, y = np.clip(point, 0, np.subtract(self.on_screen.shape[::-1], 1))
        return float(self.on_screen[y, x]) / depth.PER_METRE

    def hidden(self, area: pygame.Rect, above: float) -> Bools:
        """The [y, x] pixels of a part of the last frame that showed something above a height."""
        hidden = np.zeros((area.height, area.width), bool)
        there, here = depth.overlap(self.on_screen, hidden, *area.topleft)
        hidden[here] = self.on_screen[there] > above * depth.PER_METRE
        return hidden

    def _patches(self, height: int, width: int) -> Ints:
        image = self._image
        shape = len(image) - height + 1, image.shape[1] - width + 1, height, width
        return np.ndarray(shape, image.dtype, image.data, strides=image.strides * 2)
