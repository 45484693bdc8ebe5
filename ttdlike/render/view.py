"""One frame of the map: baked chunks, then what moves, then the wires above it."""

from copy import copy

import numpy as np
import pygame

from ttdlike.arrays import Bools
from ttdlike.geometry.projection import ZOOMS
from ttdlike.packs.art import Art
from ttdlike.render import depth
from ttdlike.render.atlas import MARGIN
from ttdlike.render.camera import Camera
from ttdlike.render.chunks import Chunks
from ttdlike.render.daylight import Light, light_at
from ttdlike.render.movers import Movers
from ttdlike.render.ripples import draw_ripples
from ttdlike.world.clock import today
from ttdlike.world.world import World


class MapView:
    def __init__(self, world: World, art: Art) -> None:
        self._world, self._year = world, today(world).year
        self.chunks = Chunks(world, art)
        self.has_nights = True
        self._movers = {zoom: Movers(world, art, zoom) for zoom in ZOOMS}
        self._resize((1, 1))

    def twin(self) -> "MapView":
        """For a second camera. It shares all that has been baked."""
        twin = copy(self)
        twin._resize((1, 1))
        return twin

    def use_art(self, art: Art) -> None:
        self.chunks.use_art(art)
        self._movers.update({zoom: Movers(self._world, art, zoom) for zoom in ZOOMS})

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
        world, light = self._world, self._light()
        view = pygame.Rect(camera.origin, camera.size)
        if self._heights.shape != (view.height, view.width):
            self._resize(view.size)
        overheads, ripples = [], []
        for area, chunk in self.chunks.covering(view, camera.zoom, seconds):
            place = area.move(-view.left, -view.top)
            screen.blit(chunk.lit_by(light), place)
            seen = place.clip((0, 0), view.size)
            there = self._heights[seen.top : seen.bottom, seen.left : seen.right]
            if chunk.depth is None:
                there[:] = depth.NOTHING
            else:
                there[:] = chunk.depth[depth.overlap(self._heights, chunk.depth, *place.topleft)[1]]
            ripples.append(chunk.ripples + np.array([*place.topleft, 0, 0]))
            if chunk.overhead:
                overheads.append((chunk.overhead, place.topleft))
        draw_ripples(screen, np.concatenate(ripples), camera.zoom, world.millis, light.tint[0])
        hurried = seconds is not None
        self._movers[camera.zoom].draw(screen, camera, self._padded, light, shown_through, hurried)
        screen.fblits(overheads)

    def prepare(self, camera: Camera, seconds: float) -> float:
        """Bake for a while without drawing, and return the share of the view that is ready."""
        self._light()
        list(self.chunks.covering(pygame.Rect(camera.origin, camera.size), camera.zoom, seconds))
        return self.chunks.progress

    def _light(self) -> Light:
        """Having seen that the chunks suit the time."""
        world, year = self._world, today(self._world).year
        light = light_at(world.second) if self.has_nights else Light()
        style = self.chunks.style._replace(lamps_lit=light.lamps > 0)
        # A pack may choose its pictures by the date.
        if style != self.chunks.style or (world.packs and year != self._year):
            self._year = year
            self.chunks.restyle(style)
        return light

    def _resize(self, size: tuple[int, int]) -> None:
        self._padded = np.zeros((size[1] + 2 * MARGIN, size[0] + 2 * MARGIN), np.int16)
        self._heights = self._padded[MARGIN:-MARGIN, MARGIN:-MARGIN]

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
