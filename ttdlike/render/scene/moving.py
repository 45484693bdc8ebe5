"""Gets a view's next place ready, and chooses what to bake so that it mostly is already."""

import time
from functools import lru_cache
from typing import NamedTuple

import pygame

from ttdlike.geometry.projection import ZOOMS
from ttdlike.render.raster.camera import Camera
from ttdlike.render.raster.daylight import Light
from ttdlike.render.raster.work import Work
from ttdlike.render.scene.baking import Chunk
from ttdlike.render.scene.chunks import HEIGHT, WIDTH, Chunks, Key, from_the_middle, scaled
from ttdlike.render.scene.stand_ins import draft_zoom, drafted, sources_for, stand_in

_ROOM_FOR_SMALL_VIEWS = 12  # chunks
_PLANNED_EVERY = 32  # pixels of a pan
_PLANS_KEPT = 4


def keys_seen_by(camera: Camera) -> list[Key]:
    return from_the_middle(pygame.Rect(camera.origin, camera.size), camera.zoom)


def next_stop(chunks: Chunks, start: Camera, end: Camera) -> Camera:
    """The end of a zoom, unless that must wait for baking and a zoom on the way need not."""
    least, most = sorted((start.zoom, end.zoom))
    between = [zoom for zoom in ZOOMS if least < zoom < most]
    stops = [_part_way(start, end, zoom) for zoom in sorted(between, reverse=end.zoom > start.zoom)]
    ready = (
        stop
        for stop in (end, *stops)
        if all(chunks.get(key) or sources_for(chunks, key) for key in keys_seen_by(stop))
    )
    return next(ready, end) if stops else end


def _part_way(start: Camera, end: Camera, zoom: float) -> Camera:
    """The point that the zoom keeps still on screen stays still here too."""
    share = (1 / zoom - 1 / start.zoom) / (1 / end.zoom - 1 / start.zoom)
    u, v = start.u + (end.u - start.u) * share, start.v + (end.v - start.v) * share
    return Camera(end.size, zoom, u, v)


class Move:
    """The work of having a picture for every chunk that a camera sees, in the quickest way."""

    def __init__(
        self, chunks: Chunks, camera: Camera, light: Light, shown: dict[Key, Chunk]
    ) -> None:
        self._chunks, self._scenery, self.camera = chunks, chunks.scenery, camera
        self.began, keys = time.perf_counter(), keys_seen_by(camera)
        self.ready = {key: shown[key] for key in keys if key in shown}
        self._work = self._get_ready([key for key in keys if key not in shown], light)

    @property
    def is_outdated(self) -> bool:
        """Whether the packs or the style have changed since it began."""
        return self._scenery is not self._chunks.scenery

    def is_ready_by(self, deadline: float) -> bool:
        """Work until then, and for at least a step."""
        return all(time.perf_counter() < deadline for _ in self._work)

    def _get_ready(self, keys: list[Key], light: Light) -> Work[None]:
        chunks, lacking = self._chunks, []
        for key in (key for key in keys if not chunks.get(key)):
            if sources := sources_for(chunks, key):
                chunks.put_stand_in(key, stand_in(key, sources))
                yield
            else:
                lacking.append(key)
        if lacking and self.camera.zoom > ZOOMS[0]:
            yield from drafted(chunks, lacking)
        for key in keys:
            while not (chunk := chunks.get(key)):
                chunks.bake_a_step(key, chunks.has_kernels)
                yield
            self.ready[key] = chunk
            if light not in (chunk.light, Light()):
                chunk.lit_by(light)
                yield


class Ahead(NamedTuple):
    """Chunks to bake before they are wanted."""

    keys: list[Key]  # the most useful first
    near: set[Key]  # those for a pan or one step of zoom, which are worth keeping up to date


def ahead_of(camera: Camera, room: int, may_zoom: bool) -> Ahead:
    left, top = (each - each % _PLANNED_EVERY for each in camera.origin)
    return _ahead_of((left, top, *camera.size), camera.zoom, room, may_zoom)


@lru_cache(_PLANS_KEPT)
def _ahead_of(area: tuple[int, int, int, int], zoom: float, room: int, may_zoom: bool) -> Ahead:
    view = pygame.Rect(area)
    around = from_the_middle(view.inflate(WIDTH, HEIGHT), zoom)
    if not may_zoom or zoom == ZOOMS[0]:
        return Ahead(around, set(around))
    wider = {
        each: view.move_to(center=scaled(view, each / zoom).center)
        for each in reversed(ZOOMS[: ZOOMS.index(zoom)])
    }
    # This can stand in for a fast pan, and for the next zoom out.
    backdrop = _to_stand_in_for(view.inflate(view.size), zoom)
    far = [key for each, there in wider.items() for key in _to_stand_in_for(there, each)]
    next_out = from_the_middle(wider[zoom / 2], zoom / 2)
    # What there is no room for would be baked and dropped for ever.
    keys = list(dict.fromkeys(backdrop + around + far + next_out))[: room - _ROOM_FOR_SMALL_VIEWS]
    return Ahead(keys, {*around, *backdrop, *next_out})


def _to_stand_in_for(area: pygame.Rect, zoom: float) -> list[Key]:
    return from_the_middle(scaled(area, draft_zoom(zoom) / zoom), draft_zoom(zoom))
