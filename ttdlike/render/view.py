"""One frame of the map: baked chunks, then routes, then what moves, then the wires above it."""

import math
import time
from copy import copy
from typing import TypeAlias

import numpy as np
import pygame

from ttdlike.packs.graphics.art import Art
from ttdlike.render.movers.drawing import make_room, movers_by_zoom
from ttdlike.render.movers.scene_depth import SceneDepth
from ttdlike.render.raster.bands import Coat
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.daylight import Light, light_at
from ttdlike.render.raster.grid import Grid
from ttdlike.render.raster.sparse import overlay
from ttdlike.render.routes import RouteLayer
from ttdlike.render.scene.baking import Chunk
from ttdlike.render.scene.chunks import Chunks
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
        self.depth = SceneDepth()
        self.routes = RouteLayer()
        self.is_complete = True  # whether the last frame left nothing for a later one

    def twin(self) -> "MapView":
        """A view for a second camera, which shares this one's baked chunks."""
        twin = copy(self)
        twin.depth, twin._zoom = SceneDepth(), None
        twin._stand_ins = StandIns(self.chunks, self._world.tiles)
        twin.routes = RouteLayer()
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
        all_lit = _draw_lit(screen, placed, light, hurried)
        gaps = [key for key in chunks if key not in baked]
        self._stand_ins.draw(screen, view, gaps, light)
        self._draw_ripples(screen, placed, camera.zoom, light)
        depths = self._stand_ins.depths(gaps) | {key: chunk.depth for key, chunk in baked.items()}
        areas = [(key.area, depths.get(key)) for key in chunks]
        self.depth.begin_frame(view, areas)
        all_routes = self.routes.draw(screen, view, camera.zoom, areas, hurried)
        if self.has_kernels:
            movers.draw(screen, camera, self.depth, light, shown_through, hurried, _wires(placed))
        self.is_complete = self.chunks.progress == 1 and all_lit and all_routes and movers.all_shown
        # After a zoom, the moving figures are made before any time is spent on baking.
        if seconds is not None and movers.all_shown:
            # Baking comes last, to give way in a frame that was slower than usual.
            spent = time.perf_counter() - began
            overrun = max(0, spent - max(self._usually_spent, seconds))
            self._usually_spent += (spent - self._usually_spent) / _FRAMES_AVERAGED
            self.chunks.bake(view, camera.zoom, max(0, seconds - overrun), self.has_kernels)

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


def _wires(placed: _Placed) -> Coat:
    layers = [(chunk.overhead, area) for chunk, area in placed if chunk.overhead]

    def coat(band: Grid) -> None:
        for layer, area in layers:
            if area.top < band.bottom and area.bottom > band.top:
                overlay(band, layer, area.left, area.top)

    return coat


def _draw_lit(screen: pygame.Surface, placed: _Placed, light: Light, hurried: bool) -> bool:
    """Draw the chunks, and return whether all of them are in the present light.

    The light changes by steps too small to see, so a hurried frame relights only a few chunks.
    """
    behind = [(c, c.light) for c, _ in placed if c.light and c.light.is_a_step_from(light)]
    lagging = dict(behind[_RELIT_A_FRAME:] if hurried else [])
    screen.fblits((chunk.lit_by(lagging.get(chunk, light)), corner) for chunk, corner in placed)
    return not lagging
