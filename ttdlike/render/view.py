"""One frame of the map: baked chunks, then what moves, then the wires above it."""

from copy import copy

import numpy as np
import pygame

from ttdlike.arrays import Bools
from ttdlike.packs.art import Art
from ttdlike.render import depth
from ttdlike.render.camera import Camera
from ttdlike.render.chunks import Chunks
from ttdlike.render.movers import Movers
from ttdlike.world.clock import today
from ttdlike.world.world import World


class MapView:
    def __init__(self, world: World, art: Art) -> None:
        self.chunks = Chunks(world, art)
        self._movers = Movers(world, art)
        self._heights = np.zeros((0, 0), np.int16)
        self._world, self._year = world, today(world).year

    def twin(self) -> "MapView":
        """For a second camera. It shares the baked chunks, and is good until the art changes."""
        twin = copy(self)
        twin._heights = np.zeros((0, 0), np.int16)
        return twin

    def use_art(self, art: Art) -> None:
        self.chunks.use_art(art)
        self._movers = Movers(self._world, art)

    def draw(
        self,
        screen: pygame.Surface,
        camera: Camera,
        seconds: float | None = None,
        shown_through: int = 0,
    ) -> None:
        """Draw the map. With `seconds`, baking that would take longer is left to later frames.

        The vehicle `shown_through` can be seen behind whatever would hide it.
        """
        if self._world.packs and self._year != today(self._world).year:
            # A pack may choose its pictures by the date.
            self._year = today(self._world).year
            self.chunks.restyle(self.chunks.style)
        view = pygame.Rect(camera.origin, camera.size)
        if self._heights.shape != (view.height, view.width):
            self._heights = np.empty((view.height, view.width), np.int16)
        overheads = []
        for area, chunk in self.chunks.covering(view, camera.zoom, seconds):
            place = area.move(-view.left, -view.top)
            screen.blit(chunk.picture, place)
            seen = place.clip((0, 0), view.size)
            there = self._heights[seen.top : seen.bottom, seen.left : seen.right]
            if chunk.depth is None:
                there[:] = depth.NOTHING
            else:
                there[:] = chunk.depth[depth.overlap(self._heights, chunk.depth, *place.topleft)[1]]
            if chunk.overhead:
                overheads.append((chunk.overhead, place.topleft))
        self._movers.draw(screen, camera, self._heights, shown_through)
        screen.fblits(overheads)

    def height_at(self, point: tuple[int, int]) -> float:
        """Of what stood at a pixel of the last frame; negative if nothing did."""
        x, y = np.clip(point, 0, np.subtract(self._heights.shape[::-1], 1))
        return float(self._heights[y, x]) / depth.PER_METRE

    def hidden(self, area: pygame.Rect, above: float) -> Bools:
        """The [y, x] pixels of a part of the last frame that showed something above a height."""
        hidden = np.zeros((area.height, area.width), bool)
        there, here = depth.overlap(self._heights, hidden, *area.topleft)
        hidden[here] = self._heights[there] > above * depth.PER_METRE
        return hidden
