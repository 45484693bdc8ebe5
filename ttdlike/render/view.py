"""One frame of the map: baked chunks, then routes, then what moves, then the wires above it."""

import time
from collections.abc import Collection
from copy import copy
from functools import partial
from typing import TypeAlias

import numpy as np
import pygame

from ttdlike.packs.graphics.art import Art
from ttdlike.render.backdrop import Backdrop
from ttdlike.render.movers.drawing import make_room, movers_by_zoom
from ttdlike.render.movers.scene_depth import SceneDepth
from ttdlike.render.raster.bands import Coat, meanwhile
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.daylight import Light, light_at
from ttdlike.render.raster.sparse import overlay
from ttdlike.render.routes import RouteLayer
from ttdlike.render.scene.baking import Chunk
from ttdlike.render.scene.chunks import Chunks
from ttdlike.render.scene.viewpoint import Viewpoint
from ttdlike.render.terrain.ripples import draw_ripples
from ttdlike.world.clock import in_a_usual_day, today
from ttdlike.world.world import World

_RELIT_A_FRAME = 3

# Chunks, and where they are on screen.
_Placed: TypeAlias = list[tuple[Chunk, pygame.Rect]]


class MapView:
    def __init__(self, world: World, art: Art) -> None:
        self._world, self._year = world, today(world).year
        self.chunks = Chunks(world, art)
        self.viewpoint = Viewpoint(self.chunks, is_main=True)
        self.has_nights = True
        self._movers = movers_by_zoom(world, art)
        self._backdrop = Backdrop()
        self.depth = SceneDepth()
        self.routes = RouteLayer()
        self.is_complete = True  # whether the last frame left nothing for a later one

    @property
    def camera(self) -> Camera:
        """What is on screen, which may be some frames behind the camera that `draw` is given."""
        return self.viewpoint.camera

    @property
    def still(self) -> pygame.Surface:
        """The last frame, without its wires and what moves. Before the first, it is empty."""
        return self._backdrop.in_view

    def twin(self) -> "MapView":
        """A view for a second camera, which shares this one's baked chunks."""
        twin = copy(self)
        twin.viewpoint, twin.depth = Viewpoint(self.chunks, is_main=False), SceneDepth()
        twin.routes, twin._backdrop = RouteLayer(), Backdrop()
        return twin

    def use_art(self, art: Art) -> None:
        self.chunks.use_art(art)
        self._movers.update(movers_by_zoom(self._world, art))

    def draw(
        self, screen: pygame.Surface, camera: Camera, hurried: bool = False, shown_through: int = 0
    ) -> None:
        """Draw the map. A hurried frame leaves the baking to whoever calls `viewpoint.bake`.

        The vehicle `shown_through` can be seen behind whatever would hide it.
        """
        light, before = self._update_light(), self.viewpoint.shown
        self.viewpoint.follow(camera, light, hurried)
        camera, chunks = self.camera, self.viewpoint.shown
        view, movers = pygame.Rect(camera.origin, camera.size), self._movers[camera.zoom]
        # After a zoom or a jump, there are too many new figures to make in one frame.
        movers.all_shown &= not before or not before.keys().isdisjoint(chunks)
        make_room(self._movers, camera.zoom)
        placed = [(chunk, key.area.move(-view.left, -view.top)) for key, chunk in chunks.items()]
        lit, all_lit = _in_the_light(chunks.values(), light, hurried)
        areas = [(key.area, chunk.depth) for key, chunk in chunks.items()]
        routes, all_routes = self.routes.pictures(camera.zoom, areas, hurried)
        stacks = [
            (key.area, [picture, *filter(None, [route])])
            for key, picture, route in zip(chunks, lit, routes, strict=True)
        ]
        self._backdrop.lay(screen, view, stacks)
        with meanwhile(partial(self._backdrop.copy_to, screen)):
            self.depth.begin_frame(view, areas)
            if self.chunks.has_kernels:
                draw_movers = movers.place(camera, self.depth, light, shown_through, hurried)
        self._draw_ripples(screen, placed, camera.zoom, light)
        if self.chunks.has_kernels:
            draw_movers(screen, self._wires(placed))
        is_baked = self.viewpoint.is_sharp and self.viewpoint.progress == 1
        self.is_complete = is_baked and all_lit and all_routes and movers.all_shown

    def _wires(self, placed: _Placed) -> Coat:
        hung = [(chunk.overhead, area.topleft) for chunk, area in placed if chunk.overhead]
        corners = np.array([corner for _, corner in hung], np.intp).reshape(-1, 2)
        return partial(overlay, self._backdrop.wires([layer for layer, _ in hung]), corners)

    def _draw_ripples(
        self, screen: pygame.Surface, placed: _Placed, zoom: float, light: Light
    ) -> None:
        ripples = [c.ripples + np.array([*at.topleft, 0, 0]) for c, at in placed if len(c.ripples)]
        if ripples:
            draw_ripples(screen, np.concatenate(ripples), zoom, self._world.millis, light.tint[0])

    def prepare(self, camera: Camera, seconds: float) -> float:
        """Bake for a while without drawing, and return the share of the view that is ready."""
        light = self._update_light()
        self.viewpoint.want(camera)
        self.viewpoint.bake_in_view(time.perf_counter() + seconds, with_wires=False)
        if self.viewpoint.progress == 1:
            self.viewpoint.follow(camera, light, hurried=False)
        return self.viewpoint.progress

    def _update_light(self) -> Light:
        """Return the present light, first restyling the chunks if the lamps or year changed."""
        world, year = self._world, today(self._world).year
        light = light_at(in_a_usual_day(world, world.second)) if self.has_nights else Light()
        style = self.chunks.style._replace(lamps_lit=light.lamps > 0)
        # A pack may choose its pictures by the date.
        if style != self.chunks.style or (world.packs and year != self._year):
            self._year = year
            self.chunks.restyle(style)
        return light


def _in_the_light(
    chunks: Collection[Chunk], light: Light, hurried: bool
) -> tuple[list[pygame.Surface], bool]:
    """The chunks' pictures, and whether all of them are in the present light.

    The light changes by steps too small to see, so a hurried frame relights only a few chunks.
    """
    lights = ((chunk, chunk.light) for chunk in chunks)
    behind = [(c, old) for c, old in lights if old and old != light and old.is_a_step_from(light)]
    lagging = dict(behind[_RELIT_A_FRAME:] if hurried else [])
    return [chunk.lit_by(lagging.get(chunk, light)) for chunk in chunks], not lagging
