"""A bounded cache of baked chunks."""

import math
from collections import OrderedDict
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import pygame

from ttdlike.geometry.edges import Tile
from ttdlike.geometry.projection import ZOOMS, project
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.sheets import Sheet
from ttdlike.render.raster.work import Work
from ttdlike.render.scene.baking import REACH, Chunk, bake
from ttdlike.render.scene.parts import Style
from ttdlike.render.scene.scenery import Scenery
from ttdlike.render.scene.sprite_cache import SpriteCache
from ttdlike.render.terrain.ground import GroundPainter
from ttdlike.world.world import World

WIDTH, HEIGHT = 512, 256
_SCREENS_KEPT = 3.5  # the view, what is baked ahead of it, and a little more
_LEAST_KEPT = 84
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


def most_covered(size: tuple[int, int]) -> tuple[int, int]:
    """The size of all the chunks that a view of this size can touch at once."""
    return (math.ceil(size[0] / WIDTH) + 1) * WIDTH, (math.ceil(size[1] / HEIGHT) + 1) * HEIGHT


def from_the_middle(area: pygame.Rect, zoom: float) -> list[Key]:
    column, row = area.centerx / WIDTH - 0.5, area.centery / HEIGHT - 0.5
    return sorted(
        keys_in(area, zoom),
        key=lambda key: math.hypot((key.column - column) * WIDTH, (key.row - row) * HEIGHT),
    )


def scaled(area: pygame.Rect, scale: float) -> pygame.Rect:
    return pygame.Rect([round(value * scale) for value in area])


class Chunks:
    def __init__(self, world: World, art: Art) -> None:
        self._world = world
        self._ground = GroundPainter(art, world.tiles)
        self._decoded: set[Sheet] = set()
        self._sprite_caches = {
            zoom: SpriteCache(art, self._ground, zoom, self._decoded) for zoom in ZOOMS
        }
        self._chunks: OrderedDict[Key, Chunk] = OrderedDict()
        # Stale chunks are still drawn until there is time to bake them again.
        self._stale: set[Key] = set()
        self._baking: dict[Key, Work[Chunk]] = {}
        self.room = _LEAST_KEPT
        self.has_kernels = True  # without them, wires and all that moves are left out
        self.restyle(Style())

    def use_art(self, art: Art) -> None:
        self._ground = GroundPainter(art, self._world.tiles)
        self._decoded.clear()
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
        for tile in tiles:
            level = min(self._world.tiles.corners(tile))
            # A tile's wires, hedges and shading depend on its neighbours.
            reach = REACH.inflate(128, 96)
            area = reach.move(project(tile[0] * TILE, tile[1] * TILE, level * LEVEL, 1.0))
            for key in (key for zoom in ZOOMS for key in keys_in(scaled(area, zoom), zoom)):
                self._baking.pop(key, None)
                if key in self._chunks:
                    self._stale.add(key)

    def fit(self, size: tuple[int, int]) -> None:
        """Have room for a view of this size."""
        screenful = math.prod(most_covered(size)) / (WIDTH * HEIGHT)
        self.room = max(self.room, int(_SCREENS_KEPT * screenful))

    def keep(self, keys: list[Key]) -> None:
        """Drop what there is no room for. These are the last to go, the first of them last."""
        for key in filter(self._chunks.__contains__, reversed(keys)):
            self._chunks.move_to_end(key)
        while len(self._chunks) > self.room:
            self._stale.discard(self._chunks.popitem(last=False)[0])

    def get(self, key: Key) -> Chunk | None:
        return self._chunks.get(key)

    def put_stand_in(self, key: Key, chunk: Chunk) -> None:
        self._chunks[key] = chunk
        self._stale.add(key)

    def needs_baking(self, key: Key) -> bool:
        return key not in self._chunks or key in self._stale

    def bake_a_step(self, key: Key, with_wires: bool) -> None:
        if key not in self._baking:
            if len(self._baking) >= _MOST_HALF_BAKED:
                del self._baking[next(iter(self._baking))]
            self._baking[key] = self.baking(key.area, key.zoom, with_wires)
        try:
            next(self._baking[key])
        except StopIteration as end:
            self._chunks[key] = end.value
            self._stale.discard(key)
            del self._baking[key]

    def baking(self, area: pygame.Rect, zoom: float, with_wires: bool = False) -> Work[Chunk]:
        """Of any rectangle. It is not kept."""
        return bake(self._world, self._ground, self.scenery[zoom], area, zoom, with_wires)
