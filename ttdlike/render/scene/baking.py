"""Bakes all that stands still in one rectangle of the projected map."""

from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import TypeAlias

import numpy as np
import pygame

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.projection import ACROSS, DOWN, UP, project
from ttdlike.geometry.scale import LEVEL, TILE, WIRE_HEIGHT
from ttdlike.render.raster import depth
from ttdlike.render.raster.daylight import Light, lamp_palette
from ttdlike.render.raster.grid import pixels_of
from ttdlike.render.raster.sparse import SparseLayer, sparse_layer
from ttdlike.render.raster.sprite import silhouette, without
from ttdlike.render.raster.strokes import Pen, strokes
from ttdlike.render.raster.work import Work, finished, in_batches
from ttdlike.render.scene.looks import looks_at, near_spans
from ttdlike.render.scene.parts import DETAIL_ZOOM, Parts
from ttdlike.render.scene.scenery import Scenery
from ttdlike.render.terrain.ground import GroundPainter
from ttdlike.render.terrain.ripples import find_ripples
from ttdlike.world.state.tiles import MAX_LEVEL, Cover
from ttdlike.world.world import World

# How far a tile's sprites may reach from its north corner, in pixels at 1x.
REACH = pygame.Rect(-44, -72, 88, 112)

# Each step takes about a millisecond at most.
_TILES_A_STEP, _SLOW_TILES_A_STEP, _HANGERS_A_STEP, _NEW_LOOKS_A_STEP = 500, 100, 40, 5
_WIRE_COLOUR = (22, 22, 26)
_WIRE_OPACITY = {0.5: 0.16, 1.0: 0.32, 2.0: 0.5, 4.0: 0.68}


@dataclass(eq=False)
class Chunk:
    picture: pygame.Surface
    depth: Ints | None = None  # None where nothing could hide a vehicle
    hung: SparseLayer | None = None
    unhung: Work[SparseLayer | None] | None = None
    lamps: pygame.Surface | None = None  # how much light they add at night, in a byte a pixel
    ripples: Ints = field(default_factory=lambda: np.zeros((0, 4), int))
    light: Light | None = None  # the light in which the chunk was last drawn
    is_stand_in: bool = False
    _lit: pygame.Surface | None = None

    @property
    def overhead(self) -> SparseLayer | None:
        """Wires and hangers, which are above every vehicle and too fine to hide one by depth."""
        if self.unhung:
            self.hung, self.unhung = finished(self.unhung), None
        return self.hung

    def forget_light(self) -> None:
        self.light = self._lit = None

    def lit_by(self, light: Light) -> pygame.Surface:
        if light == Light():
            self._lit = None
        elif light != self.light:
            self._lit = self.picture.copy()
            self._lit.fill(light.tint, special_flags=pygame.BLEND_RGB_MULT)
            if self.lamps:
                self.lamps.set_palette(lamp_palette(light.lamps))
                (glow := pygame.Surface(self.lamps.size, depth=32)).blit(self.lamps)
                self._lit.blit(glow, special_flags=pygame.BLEND_RGB_ADD)
        self.light = light
        return self._lit or self.picture


# A tile's parts, the pixel of its north corner, and its lowest level.
_Placed: TypeAlias = tuple[Parts, int, int, int]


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
    x, y = _occupied_tiles(world, area, zoom)
    road, cover = world.tiles.road[x, y], world.tiles.cover[x, y]
    placed, origins = yield from _place(world, scenery, x, y, area, zoom)
    yield from _blit(chunk.picture, placed)
    chunk.ripples = ripples[pygame.surfarray.pixels2d(chunk.picture)[*ripples.T[:2]] == water]
    chunk.lamps = yield from _lamplight(placed, area.size)
    # A bridge's deck may cross tiles that have no road of their own.
    has_traffic = road.any() or (cover == Cover.RAIL.value).any() or len(placed) > len(x)
    if zoom < DETAIL_ZOOM or not has_traffic:
        return chunk
    yield
    chunk.depth = np.full((area.height, area.width), depth.NOTHING, np.int16)
    if any(parts.is_tunnel for parts, _, _, _ in placed):
        chunk.depth[:] = ground.heights(area, zoom) * depth.PER_METRE
    yield from _add_depths(chunk.depth, placed)
    hanging = _overhead(placed, origins, chunk.depth, area, zoom)
    if with_wires:
        chunk.hung = yield from hanging
    else:
        chunk.unhung = hanging
    return chunk


def _place(
    world: World, scenery: Scenery, x: Ints, y: Ints, area: pygame.Rect, zoom: float
) -> Work[tuple[list[_Placed], Floats]]:
    """Each look of these tiles, and the point of the world that it hangs from."""
    placed: list[_Placed] = []
    origins, new_looks = [np.zeros((0, 3))], count()
    for start in range(0, len(x), _TILES_A_STEP):
        yield
        batch = np.s_[start : start + _TILES_A_STEP]
        looks, corners = looks_at(world, x[batch], y[batch])
        origins.append(at := corners * (TILE, TILE, LEVEL))
        u, v = project(at[:, 0], at[:, 1], at[:, 2], zoom)
        spots = np.array([u - area.left, v - area.top, corners[:, 2]]).round().astype(int)
        for look, left, top, level in zip(looks, *spots.tolist(), strict=True):
            if not (parts := scenery.known.get(look)):
                if next(new_looks) % _NEW_LOOKS_A_STEP == 0:
                    yield
                parts = yield from scenery.parts_in_steps(look)
            placed.append((parts, left, top, level))
    return placed, np.concatenate(origins)


def _blit(picture: pygame.Surface, placed: list[_Placed]) -> Work[None]:
    for batch in in_batches(placed, _TILES_A_STEP):
        yield
        flat = [(s.surface, (u + s.left, v + s.top)) for p, u, v, _ in batch for s in p.flat]
        picture.fblits(flat)
    for batch in in_batches(placed, _TILES_A_STEP):
        yield
        up = [(s.surface, (u + s.left, v + s.top)) for p, u, v, _ in batch for s, _ in p.standing]
        picture.fblits(up)


def _lamplight(placed: list[_Placed], size: tuple[int, int]) -> Work[pygame.Surface | None]:
    if not any(parts.lights for parts, _, _, _ in placed):
        return None
    layer, black = pygame.Surface(size, depth=32), cache(silhouette)
    for batch in in_batches(placed, _SLOW_TILES_A_STEP):
        yield
        for parts, u, v, _ in batch:
            layer.fblits([(black(s.surface), (u + s.left, v + s.top)) for s, _ in parts.standing])
            lights = [(light.surface, (u + light.left, v + light.top)) for light in parts.lights]
            layer.fblits(lights, pygame.BLEND_RGB_ADD)
    # All lamps are of one colour, whose red is full.
    lamps = pygame.Surface(size, depth=8)
    pygame.surfarray.pixels2d(lamps).T[:] = pygame.surfarray.pixels_red(layer).T
    return lamps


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


def _add_depths(heights: Ints, placed: list[_Placed]) -> Work[None]:
    for parts, u, v, _ in placed:
        for sprite in parts.cuttings:
            dug = pygame.surfarray.array_alpha(sprite.surface).T > 0
            there, here = depth.overlap(heights, dug, u + sprite.left, v + sprite.top)
            heights[there][dug[here]] = depth.NOTHING
    for batch in in_batches(placed, _SLOW_TILES_A_STEP):
        yield
        for parts, u, v, level in batch:
            for (_, left, top, own), raised in parts.standing:
                if own is not None:
                    there, here = depth.overlap(heights, own, u + left, v + top)
                    base = round((level * LEVEL + raised) * depth.PER_METRE)
                    np.maximum(behind := heights[there], own[here] + base, out=behind)


def _overhead(
    placed: list[_Placed], origins: Floats, heights: Ints, area: pygame.Rect, zoom: float
) -> Work[SparseLayer | None]:
    every = [parts for parts, _, _, _ in placed]
    if not any(parts.hanging or parts.wires is not None for parts in every):
        return None
    yield
    layer = pygame.Surface(area.size, pygame.SRCALPHA)
    layer.fill((*_WIRE_COLOUR, 0))
    for lines, width, boldness in (
        ([parts.wires for parts in every], 1.0, 1.0),
        ([parts.frogs for parts in every], 0.4 * zoom, 1.3),
    ):
        if spans := [each + origins[n] for n, each in enumerate(lines) if each is not None]:
            pen = Pen(width, _WIRE_OPACITY[zoom] * boldness, on_layer=True)
            strokes(np.concatenate(spans), pen, heights, area.topleft, zoom)(pixels_of(layer))
    for batch in in_batches([tile for tile in placed if tile[0].hanging], _HANGERS_A_STEP):
        yield
        for parts, u, v, level in batch:
            for sprite, raised in parts.hanging:
                # A slope's hangers are up to a level higher, and a mast must not hide its own arm.
                height = (level + 1) * LEVEL + raised + WIRE_HEIGHT
                _hang(layer, sprite.surface, (u + sprite.left, v + sprite.top), heights, height)
    yield
    return sparse_layer(layer)


def _hang(
    layer: pygame.Surface, hanger: pygame.Surface, at: tuple[int, int], heights: Ints, height: float
) -> None:
    hidden = np.zeros(hanger.size[::-1], bool)
    there, here = depth.overlap(heights, hidden, *at)
    hidden[here] = heights[there] > int(height * depth.PER_METRE)
    layer.blit(without(hanger, hidden) if hidden.any() else hanger, at)
