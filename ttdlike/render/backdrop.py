"""All that stands still in view, in one piece, so that a frame has only to copy it."""

from collections.abc import Sequence

import numpy as np
import pygame

from ttdlike.render.raster.sparse import SparseLayer, SparseLayers, bundled
from ttdlike.render.scene.chunks import most_covered


class Backdrop:
    """Its picture lines up with the chunks, not the screen, so a pan seldom redraws any."""

    def __init__(self) -> None:
        self._picture = self.in_view = pygame.Surface((0, 0), depth=32)
        self._laid: dict[tuple[int, int], list[pygame.Surface]] = {}
        self._hung: list[SparseLayer] = []
        self._wires = bundled([])

    def lay(
        self,
        screen: pygame.Surface,
        view: pygame.Rect,
        chunks: Sequence[tuple[pygame.Rect, list[pygame.Surface]]],
    ) -> None:
        """Each chunk has an area, and pictures from the lowest up."""
        whole = view.unionall([area for area, _ in chunks])
        if not self._picture.get_rect().contains((0, 0), whole.size):
            size = most_covered(view.size)
            self._picture = pygame.Surface(size, screen.get_flags() & pygame.SRCALPHA, screen)
            self._laid = {}
        for area, pictures in chunks:
            corner = area.left - whole.left, area.top - whole.top
            if self._laid.get(corner) != pictures:
                self._laid[corner] = pictures
                self._picture.fblits((picture, corner) for picture in pictures)
        self.in_view = self._picture.subsurface(view.move(-whole.left, -whole.top))

    def copy_to(self, screen: pygame.Surface) -> None:
        """Unlike a blit, this lets other threads run."""
        np.copyto(pygame.surfarray.pixels2d(screen), pygame.surfarray.pixels2d(self.in_view))

    def wires(self, layers: list[SparseLayer]) -> SparseLayers:
        if list(map(id, layers)) != list(map(id, self._hung)):
            self._hung, self._wires = layers, bundled(layers)
        return self._wires
