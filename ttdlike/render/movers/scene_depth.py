"""The depth of each pixel on screen: of the baked scene, and of the large things moving in it."""

from collections.abc import Sequence

import numpy as np
import pygame

from ttdlike.arrays import Bools, Ints
from ttdlike.render.raster import depth
from ttdlike.render.raster.bands import Coat
from ttdlike.render.raster.blending import Cutouts, Placings, stamp, unstamp
from ttdlike.render.raster.grid import Grid, grid_of
from ttdlike.render.raster.vectors import WIDTH
from ttdlike.render.scene.chunks import most_covered


class SceneDepth:
    """A depth image that lines up with the chunks, not the screen, so a pan seldom copies any."""

    def __init__(self) -> None:
        self._image: Ints = np.zeros((1, 1), np.int16)
        self.on_screen = self._image
        self._copied: dict[tuple[int, int], Ints | None] = {}
        self._stamped: list[tuple[Grid, Ints, Ints]] = []
        self._spots: Ints = np.zeros(0, np.int32)
        self._covered: Ints = np.zeros(0, np.int16)

    def begin_frame(
        self, view: pygame.Rect, chunks: Sequence[tuple[pygame.Rect, Ints | None]]
    ) -> None:
        while self._stamped:
            unstamp(*self._stamped.pop())
        areas = [area for area, _ in chunks]
        whole = areas[0].unionall(areas)
        if whole.height > self._image.shape[0] or whole.width > self._image.shape[1]:
            self._image, self._copied = np.zeros(most_covered(view.size)[::-1], np.int16), {}
        for area, heights in chunks:
            left, top = corner = area.left - whole.left, area.top - whole.top
            if corner not in self._copied or self._copied[corner] is not heights:
                self._copied[corner] = heights
                there = self._image[top : top + area.height, left : left + area.width]
                there[:] = depth.NOTHING if heights is None else heights
        left, top = view.left - whole.left, view.top - whole.top
        self.on_screen = self._image[top : top + view.height, left : left + view.width]

    def coats_for(self, cutouts: Cutouts, placings: Placings) -> list[Coat]:
        """They add the depths of those cutouts that hide others. Call it once in a frame."""
        runs = cutouts.cells["count"] * cutouts.cells["hides"]
        if not (count := int(runs.take(placings.cell).sum())):
            return []
        if len(self._spots) < count:
            self._spots = np.full(2 * count, -1, np.int32)
            self._covered = np.empty(2 * count * WIDTH, np.int16)
        scene, kept = grid_of(self.on_screen), (self._spots[:count], self._covered)
        self._stamped = [(scene, *kept)]

        def coat(band: Grid) -> None:
            stamp(
                cutouts,
                placings,
                *kept,
                scene._replace(top=band.top, bottom=min(band.bottom, scene.bottom)),
            )

        return [coat]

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
