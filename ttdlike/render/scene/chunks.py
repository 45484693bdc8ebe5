"""A bounded cache of baked chunks."""

import math
import time
from collections import OrderedDict
from collections.abc import Iterable
from itertools import islice, product
from typing import NamedTuple

import pygame

from ttdlike.geometry.edges import Tile
from ttdlike.geometry.projection import ZOOMS, project
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.packs.graphics.art import Art
from ttdlike.render.raster.work import Work, finished
from ttdlike.render.scene.baking import REACH, Chunk, bake
from ttdlike.render.scene.parts import Style
from ttdlike.render.scene.scenery import Scenery
from ttdlike.render.scene.sprite_cache import SpriteCache
from ttdlike.render.terrain.ground import GroundPainter
from ttdlike.world.world import World

WIDTH, HEIGHT = 512, 256
_SCREENS_KEPT = 3.5  # the view, what is baked ahead of it, and a little more
_BACKDROP_SCALE = 1 / 8
_MOST_HALF_BAKED = 4


class Key(NamedTuple):
    zoom: float
    column: int
    row: int

    @property
    def area(self) -> pygame.Rect:
        return pygame.Rect(self.column * WIDTH, self.row * HEIGHT, WIDTH, HEIGHT)


def keys_in(area: pygame.Rect, zoom: float) -> list[Key]:
    columns = range(area.left // WIDTH, (area.right - 1) // WIDTH + 1)
    rows = range(area.top // HEIGHT, (area.bottom - 1) // HEIGHT + 1)
    return [Key(zoom, column, row) for column, row in product(columns, rows)]


class Chunks:
    def __init__(self, world: World, art: Art) -> None:
        self._world = world
        self._ground = GroundPainter(art, world.tiles)
        self._sprite_caches = {zoom: SpriteCache(art, self._ground, zoom) for zoom in ZOOMS}
        self._chunks: OrderedDict[Key, Chunk] = OrderedDict()
        # Stale chunks are still drawn until there is time to bake them again.
        self._stale: set[Key] = set()
        self._baking: dict[Key, Work[Chunk]] = {}
        self._screenful = 24
        self.progress = 1.0  # the share of the last view that was up to date
        self.restyle(Style())

    def use_art(self, art: Art) -> None:
        self._ground = GroundPainter(art, self._world.tiles)
        for sprites in self._sprite_caches.values():
            sprites.use_art(art, self._ground)
        self.restyle(self.style)

    def restyle(self, style: Style) -> None:
        self.style = style
        self.scenery = {
            zoom: Scenery(self._world, sprites, style)
            for zoom, sprites in self._sprite_caches.items()
        }
        self._stale = set(self._chunks)
        self._baking.clear()

    def invalidate(self, tiles: Iterable[Tile]) -> None:
        # A tile's wires, hedges and shading depend on its neighbours.
        reach, zooms = REACH.inflate(128, 96), {key.zoom for key in (*self._chunks, *self._baking)}
        for tile in tiles:
            level = min(self._world.tiles.corners(tile))
            area = reach.move(project(tile[0] * TILE, tile[1] * TILE, level * LEVEL, 1.0))
            for zoom in zooms:
                for key in keys_in(scaled(area, zoom), zoom):
                    self._baking.pop(key, None)
                    self._stale.update(self._chunks.keys() & {key})

    def covering(self, view: pygame.Rect, zoom: float) -> dict[Key, Chunk | None]:
        """The chunks in view. Those that have never been baked are None."""
        keys, backdrop = _from_the_middle(view, zoom), _backdrop(view, zoom)
        self.progress = 1 - sum(map(self._needs_baking, keys)) / len(keys)
        for key in filter(self._chunks.__contains__, (*backdrop, *keys)):
            self._chunks.move_to_end(key)
        self._screenful = max(self._screenful, len(keys))
        while len(self._chunks) > _SCREENS_KEPT * self._screenful:
            self._stale.discard(self._chunks.popitem(last=False)[0])
        # Only what is in view, or stands in for it, needs a copy in the present light.
        lit = (1 if self.progress == 1 else 3) * self._screenful + len(backdrop)
        for chunk in islice(reversed(self._chunks.values()), lit, None):
            chunk.forget_light()
        return {key: self._chunks.get(key) for key in keys}

    def bake(self, view: pygame.Rect, zoom: float, seconds: float, with_wires: bool) -> None:
        """Bake the view for so long. If it is ready, bake what may be in view next."""
        deadline = time.perf_counter() + seconds
        missing = list(filter(self._needs_baking, _from_the_middle(view, zoom)))
        if not missing and 0 < seconds < math.inf:
            # A backdrop can stand in after any move. Then come the chunks that a pan would show,
            # and the next zoom out.
            around = _backdrop(view, zoom) + _from_the_middle(view.inflate(WIDTH, HEIGHT), zoom)
            if zoom > ZOOMS[0]:
                wider = view.move_to(center=(view.centerx // 2, view.centery // 2))
                around += _from_the_middle(wider, zoom / 2)
            missing = list(islice(filter(self._needs_baking, around), 1))
        for key in missing:
            if not self._bake_until(key, deadline, with_wires):
                break

    def baked_at_once(self, area: pygame.Rect, zoom: float) -> Chunk:
        """Any rectangle. It is not kept."""
        return finished(bake(self._world, self._ground, self.scenery[zoom], area, zoom, False))

    def baked(self, key: Key) -> Chunk | None:
        return self._chunks.get(key)

    def _needs_baking(self, key: Key) -> bool:
        return key not in self._chunks or key in self._stale

    def _bake_until(self, key: Key, deadline: float, with_wires: bool) -> bool:
        """Bake a chunk until it is done or the deadline passes. Returns whether time is left."""
        if key not in self._baking:
            if len(self._baking) >= _MOST_HALF_BAKED:
                del self._baking[next(iter(self._baking))]
            scenery = self.scenery[key.zoom]
            self._baking[key] = bake(
                self._world, self._ground, scenery, key.area, key.zoom, with_wires
            )
        try:
            next(self._baking[key])
            while time.perf_counter() < deadline:
                next(self._baking[key])
        except StopIteration as end:
            self._chunks[key] = end.value
            self._stale.discard(key)
            del self._baking[key]
        return time.perf_counter() < deadline


def _backdrop(view: pygame.Rect, zoom: float) -> list[Key]:
    """The few chunks of a distant zoom that cover twice the view's width and height."""
    if (distant := max(zoom * _BACKDROP_SCALE, ZOOMS[0])) == zoom:
        return []
    return _from_the_middle(scaled(view.inflate(view.size), distant / zoom), distant)


def _from_the_middle(view: pygame.Rect, zoom: float) -> list[Key]:
    column, row = view.centerx / WIDTH - 0.5, view.centery / HEIGHT - 0.5
    return sorted(
        keys_in(view, zoom),
        key=lambda key: math.hypot((key.column - column) * WIDTH, (key.row - row) * HEIGHT),
    )


def scaled(area: pygame.Rect, scale: float) -> pygame.Rect:
    return pygame.Rect([round(value * scale) for value in area])
