"""Bakes all that stands still in one rectangle of the projected map."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pygame

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.projection import ACROSS, DOWN, UP, project
from ttdlike.geometry.scale import LEVEL, TILE, WIRE_HEIGHT
from ttdlike.render.raster import depth
from ttdlike.render.raster.daylight import Light
from ttdlike.render.raster.grid import pixels_of
from ttdlike.render.raster.sparse import SparseLayer, sparse_layer
from ttdlike.render.raster.sprite import silhouette, without
from ttdlike.render.raster.strokes import Pen, strokes
from ttdlike.render.raster.work import Work
from ttdlike.render.scene.looks import Look, looks_at, near_spans
from ttdlike.render.scene.parts import DETAIL_ZOOM, Parts
from ttdlike.render.scene.scenery import Scenery
from ttdlike.render.terrain.ground import GroundPainter
from ttdlike.render.terrain.ripples import find_ripples
from ttdlike.world.state.tiles import MAX_LEVEL, Cover
from ttdlike.world.world import World

# How far a tile's sprites may reach from its north corner, in pixels at 1x.
REACH = pygame.Rect(-44, -72, 88, 112)

_ROAD, _COVER = map(Look._fields.index, ("road", "cover"))
_TILES_LIT_AT_A_TIME = 500
_WIRE_COLOUR = (22, 22, 26)
_WIRE_OPACITY = {0.5: 0.16, 1.0: 0.32, 2.0: 0.5, 4.0: 0.68}


@dataclass(eq=False)
class Chunk:
    picture: pygame.Surface
    depth: Ints | None = None  # None where nothing could hide a vehicle
    hang_wires: Callable[[], SparseLayer | None] | None = None
    lamps: pygame.Surface | None = None  # the light that lamps add at night
    ripples: Ints = field(default_factory=lambda: np.zeros((0, 4), int))
    light: Light | None = None  # the light in which the chunk was last drawn
    is_stand_in: bool = False
    _lit: pygame.Surface | None = None
    _overhead: SparseLayer | None = None

    @property
    def overhead(self) -> SparseLayer | None:
        """Wires and hangers, which are above every vehicle and too fine to hide one by depth."""
        if self.hang_wires:
            self._overhead, self.hang_wires = self.hang_wires(), None
        return self._overhead

    def forget_light(self) -> None:
        self.light = self._lit = None

    def lit_by(self, light: Light) -> pygame.Surface:
        if light == Light():
            self._lit = None
        elif light != self.light:
            self._lit = self.picture.copy()
            self._lit.fill(light.tint, special_flags=pygame.BLEND_RGB_MULT)
            if self.lamps:
                lamps = self.lamps.copy()
                lamps.fill((light.lamps,) * 3, special_flags=pygame.BLEND_RGB_MULT)
                self._lit.blit(lamps, special_flags=pygame.BLEND_RGB_ADD)
        self.light = light
        return self._lit or self.picture


class _Placed(NamedTuple):
    parts: Parts
    u: int
    v: int
    level: int


def bake(
    world: World,
    ground: GroundPainter,
    scenery: Scenery,
    area: pygame.Rect,
    zoom: float,
    with_wires: bool,
) -> Work[Chunk]:
    """Wires need a kernel. Without `with_wires`, they are left until they are first drawn."""
    land = yield from ground.paint(area, zoom)
    chunk = Chunk(land.picture)
    ripples = find_ripples(area, zoom, land.wetness)
    water = pygame.surfarray.pixels2d(chunk.picture)[*ripples.T[:2]]
    yield
    looks, corners = looks_at(world, *_occupied_tiles(world, area, zoom))
    origins = corners * (TILE, TILE, LEVEL)
    u, v = project(origins[:, 0], origins[:, 1], origins[:, 2], zoom)
    lefts, tops = (u - area.left).round().astype(int), (v - area.top).round().astype(int)
    placed = []
    for look, *spot in zip(
        looks, lefts.tolist(), tops.tolist(), corners[:, 2].tolist(), strict=True
    ):
        if not scenery.knows(look):
            yield
        placed.append(_Placed(scenery.parts(look), *spot))
    yield
    chunk.picture.fblits(
        [(s.surface, (u + s.left, v + s.top)) for p, u, v, _ in placed for s in p.flat]
    )
    chunk.picture.fblits(
        [(s.surface, (u + s.left, v + s.top)) for p, u, v, _ in placed for s, _ in p.standing]
    )
    chunk.ripples = ripples[pygame.surfarray.pixels2d(chunk.picture)[*ripples.T[:2]] == water]
    yield
    chunk.lamps = yield from _lamplight(placed, area.size)
    if zoom < DETAIL_ZOOM or not any(look[_ROAD] or look[_COVER] == Cover.RAIL for look in looks):
        return chunk
    yield
    chunk.depth = np.full((area.height, area.width), depth.NOTHING, np.int16)
    if any(look[_COVER] == Cover.TUNNEL for look in looks):
        chunk.depth[:] = ground.heights(area, zoom) * depth.PER_METRE
    _add_depths(chunk.depth, placed)
    chunk.hang_wires = partial(_overhead, placed, origins, chunk.depth, area, zoom)
    if with_wires:
        yield
        _ = chunk.overhead
    return chunk


def _lamplight(placed: list[_Placed], size: tuple[int, int]) -> Work[pygame.Surface | None]:
    if not any(tile.parts.lights for tile in placed):
        return None
    layer, black = pygame.Surface(size, depth=32), cache(silhouette)
    for number, (parts, u, v, _) in enumerate(placed):
        if number % _TILES_LIT_AT_A_TIME == 0:
            yield
        layer.fblits([(black(s.surface), (u + s.left, v + s.top)) for s, _ in parts.standing])
        lights = [(light.surface, (u + light.left, v + light.top)) for light in parts.lights]
        layer.fblits(lights, pygame.BLEND_RGB_ADD)
    return layer


def _occupied_tiles(world: World, area: pygame.Rect, zoom: float) -> tuple[Ints, Ints]:
    """The tiles that have sprites which may reach into `area`, from back to front."""
    tiles = world.tiles
    across, down, up = TILE * ACROSS, TILE * DOWN, LEVEL * UP
    left, right = area.left / zoom - REACH.right, area.right / zoom - REACH.left
    top, bottom = area.top / zoom - REACH.bottom, area.bottom / zoom - REACH.top
    total, difference = np.mgrid[
        int(top // down) : int((bottom + MAX_LEVEL * up) // down) + 1,
        int(left // across) + 1 : int(right // across) + 1,
    ]
    x, y = (total - difference) // 2, (total + difference) // 2
    real = (x + y == total) & (x >= 0) & (y >= 0) & (x < tiles.size) & (y < tiles.size)
    x, y = x[real], y[real]
    v = (x + y) * down - tiles.height[x, y] * up
    # The north corner may be two levels above the lowest, which is what sprites hang from.
    in_reach = (v + 2 * up >= top) & (v <= bottom)
    x, y = x[in_reach], y[in_reach]
    spanned = np.isin(x * tiles.size + y, world.cached(near_spans))
    occupied = (tiles.road[x, y] != 0) | (tiles.cover[x, y] != 0) | spanned
    return x[occupied], y[occupied]


def _add_depths(heights: Ints, placed: list[_Placed]) -> None:
    for parts, u, v, _ in placed:
        for sprite in parts.cuttings:
            dug = pygame.surfarray.array_alpha(sprite.surface).T > 0
            there, here = depth.overlap(heights, dug, u + sprite.left, v + sprite.top)
            heights[there][dug[here]] = depth.NOTHING
    for parts, u, v, level in placed:
        for sprite, raised in parts.standing:
            if sprite.depth is not None:
                there, here = depth.overlap(heights, sprite.depth, u + sprite.left, v + sprite.top)
                base = round((level * LEVEL + raised) * depth.PER_METRE)
                np.maximum(heights[there], sprite.depth[here] + base, out=heights[there])


def _overhead(
    placed: list[_Placed], origins: Floats, heights: Ints, area: pygame.Rect, zoom: float
) -> SparseLayer | None:
    if not any(tile.parts.hanging or tile.parts.wires is not None for tile in placed):
        return None
    layer = pygame.Surface(area.size, pygame.SRCALPHA)
    layer.fill((*_WIRE_COLOUR, 0))
    for lines, width, boldness in (
        ([tile.parts.wires for tile in placed], 1.0, 1.0),
        ([tile.parts.frogs for tile in placed], 0.4 * zoom, 1.3),
    ):
        if spans := [
            each + at for each, at in zip(lines, origins, strict=True) if each is not None
        ]:
            pen = Pen(width, _WIRE_OPACITY[zoom] * boldness, on_layer=True)
            strokes(np.concatenate(spans), pen, heights, area.topleft, zoom)(pixels_of(layer))
    for parts, u, v, level in placed:
        for sprite, raised in parts.hanging:
            left, top = u + sprite.left, v + sprite.top
            hidden = np.zeros(sprite.surface.size[::-1], bool)
            there, here = depth.overlap(heights, hidden, left, top)
            # A slope's hangers are up to a level higher, and a mast must not hide its own arm.
            height = (level + 1) * LEVEL + raised + WIRE_HEIGHT
            hidden[here] = heights[there] > height * depth.PER_METRE
            layer.blit(without(sprite.surface, hidden), (left, top))
    return sparse_layer(layer)
