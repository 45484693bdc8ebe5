"""One frame of the map: baked chunks, then what moves, then the wires above it."""

from copy import copy

import numpy as np
import pygame

from ttdlike.geometry.projection import ZOOMS
from ttdlike.packs.art import Art
from ttdlike.render.baking import Chunk
from ttdlike.render.camera import Camera
from ttdlike.render.chunks import Chunks
from ttdlike.render.daylight import Light, light_at
from ttdlike.render.movers import Movers
from ttdlike.render.ripples import draw_ripples
from ttdlike.render.scene_depth import SceneDepth
from ttdlike.world.clock import today
from ttdlike.world.world import World

_RELIT_A_FRAME = 4


class MapView:
    def __init__(self, world: World, art: Art) -> None:
        self._world, self._year = world, today(world).year
        self.chunks = Chunks(world, art)
        self.has_nights = True
        self._movers = {zoom: Movers(world, art, zoom) for zoom in ZOOMS}
        self._zoom: float | None = None  # of the last frame
        self.depth = SceneDepth()
        self.is_complete = True  # whether the last frame left nothing for a later one

    def twin(self) -> "MapView":
        """For a second camera. It shares all that has been baked."""
        twin = copy(self)
        twin.depth, twin._zoom = SceneDepth(), None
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
        light = self._light()
        view = pygame.Rect(camera.origin, camera.size)
        hurried, movers = seconds is not None, self._movers[camera.zoom]
        movers.all_shown &= self._zoom in (None, camera.zoom)
        self._zoom = camera.zoom
        # After a zoom, what moves has the first claim on the time.
        seconds = 0 if hurried and not movers.all_shown else seconds
        chunks = self.chunks.covering(view, camera.zoom, seconds)
        self._draw_still_things(screen, view, camera.zoom, chunks, light, hurried)
        self.depth.begin_frame(
            view, [(area, chunk.depth if chunk else None) for area, chunk in chunks]
        )
        movers.draw(screen, camera, self.depth, light, shown_through, hurried)
        screen.fblits(
            (chunk.overhead, (area.left - view.left, area.top - view.top))
            for area, chunk in chunks
            if chunk and chunk.overhead
        )
        self.is_complete &= movers.all_shown

    def _draw_still_things(
        self,
        screen: pygame.Surface,
        view: pygame.Rect,
        zoom: float,
        chunks: list[tuple[pygame.Rect, Chunk | None]],
        light: Light,
        hurried: bool,
    ) -> None:
        baked = [(area.move(-view.left, -view.top), chunk) for area, chunk in chunks if chunk]
        # Light changes by steps too small to see, so not every chunk need take one at once.
        behind = [chunk for _, chunk in baked if chunk.light and chunk.light.is_a_step_from(light)]
        waiting = behind[_RELIT_A_FRAME:] if hurried else []
        screen.fblits(
            (chunk.lit_by(chunk.light if chunk in waiting and chunk.light else light), place)
            for place, chunk in baked
        )
        for area, chunk in chunks:
            if not chunk:
                self.chunks.draw_stand_in(screen, view, area.clip(view), zoom, light)
        ripples = [c.ripples + np.array([*at.topleft, 0, 0]) for at, c in baked if len(c.ripples)]
        if ripples:
            draw_ripples(screen, np.concatenate(ripples), zoom, self._world.millis, light.tint[0])
        self.is_complete = self.chunks.progress == 1 and not waiting

    def prepare(self, camera: Camera, seconds: float) -> float:
        """Bake for a while without drawing, and return the share of the view that is ready."""
        self._light()
        self.chunks.covering(pygame.Rect(camera.origin, camera.size), camera.zoom, seconds)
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
