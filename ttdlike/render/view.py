"""One frame of the map: baked chunks, then routes, then what moves, then the wires above it."""

import math
import time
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
from ttdlike.render.scene.chunks import Chunks, Key
from ttdlike.render.scene.stand_ins import StandIns
from ttdlike.render.terrain.ripples import draw_ripples
from ttdlike.world.clock import in_a_usual_day, today
from ttdlike.world.world import World

_RELIT_A_FRAME = 4
_FRAMES_AVERAGED = 10

# Chunks, and where they are on screen.
_Placed: TypeAlias = list[tuple[Chunk, pygame.Rect]]


class MapView:
    def __init__(self, world: World, art: Art) -> None:
        self._world, self._year = world, today(world).year
        self.chunks = Chunks(world, art)
        self._stand_ins = StandIns(self.chunks, world.tiles)
        self.has_nights = True
        self.has_kernels = True  # without them, wires and all that moves are left out
        self._movers = movers_by_zoom(world, art)
        self._zoom: float | None = None  # of the last frame
        self._usually_spent = 0.0  # on drawing a frame
        self._backdrop = Backdrop()
        self.depth = SceneDepth()
        self.routes = RouteLayer()
        self.is_complete = True  # whether the last frame left nothing for a later one

    def twin(self) -> "MapView":
        """A view for a second camera, which shares this one's baked chunks."""
        twin = copy(self)
        twin.depth, twin._zoom = SceneDepth(), None
        twin._stand_ins = StandIns(self.chunks, self._world.tiles)
        twin.routes, twin._backdrop = RouteLayer(), Backdrop()
        return twin

    def use_art(self, art: Art) -> None:
        self.chunks.use_art(art)
        self._movers.update(movers_by_zoom(self._world, art))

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
        began, light = time.perf_counter(), self._update_light()
        view = pygame.Rect(camera.origin, camera.size)
        hurried, movers = seconds is not None, self._movers[camera.zoom]
        movers.all_shown &= self._zoom in (None, camera.zoom)
        self._zoom = camera.zoom
        make_room(self._movers, camera.zoom)
        if not hurried:
            self.chunks.bake(view, camera.zoom, math.inf, self.has_kernels)
        chunks = self.chunks.covering(view, camera.zoom)
        baked = {key: chunk for key, chunk in chunks.items() if chunk}
        placed = [(chunk, key.area.move(-view.left, -view.top)) for key, chunk in baked.items()]
        lit, all_lit = _in_the_light(baked, light, hurried)
        gaps = [key for key in chunks if key not in baked]
        depths = self._stand_ins.depths(gaps) | {key: chunk.depth for key, chunk in baked.items()}
        areas = [(key.area, depths.get(key)) for key in chunks]
        routes, all_routes = self.routes.pictures(camera.zoom, areas, hurried)
        self._lay_backdrop(screen, view, lit, dict(zip(chunks, routes, strict=True)), light)
        with meanwhile(partial(self._backdrop.copy_to, screen)):
            self.depth.begin_frame(view, areas)
            if self.has_kernels:
                draw_movers = movers.place(camera, self.depth, light, shown_through, hurried)
        self._draw_ripples(screen, placed, camera.zoom, light)
        if self.has_kernels:
            draw_movers(screen, self._wires(placed))
        self.is_complete = self.chunks.progress == 1 and all_lit and all_routes and movers.all_shown
        # After a zoom, the moving figures are made before any time is spent on baking.
        if seconds is not None and movers.all_shown:
            # Baking comes last, to give way in a frame that was slower than usual.
            spent = time.perf_counter() - began
            overrun = max(0, spent - max(self._usually_spent, seconds))
            self._usually_spent += (spent - self._usually_spent) / _FRAMES_AVERAGED
            self.chunks.bake(view, camera.zoom, max(0, seconds - overrun), self.has_kernels)

    def _lay_backdrop(
        self,
        screen: pygame.Surface,
        view: pygame.Rect,
        lit: dict[Key, pygame.Surface],
        routes: dict[Key, pygame.Surface | None],
        light: Light,
    ) -> None:
        stacks = [
            (key.area, [lit[key], *filter(None, [route])] if key in lit else [])
            for key, route in routes.items()
        ]
        self._backdrop.lay(screen, view, stacks)
        gaps = [key for key in routes if key not in lit]
        self._stand_ins.draw(self._backdrop.in_view, view, gaps, light)
        for key in gaps:
            if route := routes[key]:
                self._backdrop.in_view.blit(route, key.area.move(-view.left, -view.top))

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
        self._update_light()
        view = pygame.Rect(camera.origin, camera.size)
        self.chunks.bake(view, camera.zoom, seconds, with_wires=False)
        self.chunks.covering(view, camera.zoom)
        return self.chunks.progress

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
    chunks: dict[Key, Chunk], light: Light, hurried: bool
) -> tuple[dict[Key, pygame.Surface], bool]:
    """The chunks' pictures, and whether all of them are in the present light.

    The light changes by steps too small to see, so a hurried frame relights only a few chunks.
    """
    lights = ((chunk, chunk.light) for chunk in chunks.values())
    behind = [(c, old) for c, old in lights if old and old != light and old.is_a_step_from(light)]
    lagging = dict(behind[_RELIT_A_FRAME:] if hurried else [])
    return {key: c.lit_by(lagging.get(c, light)) for key, c in chunks.items()}, not lagging
