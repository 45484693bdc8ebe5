"""A bounded cache of baked chunks."""

import time
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import pygame

from ttdlike.geometry.edges import Tile
from ttdlike.geometry.projection import ZOOMS, project
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.packs.art import Art
from ttdlike.render.baking import REACH, Chunk, bake
from ttdlike.render.ground import GroundPainter
from ttdlike.render.parts import Style
from ttdlike.render.scenery import Scenery
from ttdlike.render.workshop import Workshop
from ttdlike.world.world import World

WIDTH, HEIGHT = 512, 256
_SCREENS_KEPT = 4
_UNBAKED = (84, 122, 58)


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
        self._workshops = {zoom: Workshop(art, self._ground, zoom) for zoom in ZOOMS}
        self._chunks: OrderedDict[Key, Chunk] = OrderedDict()
        # Out of date, but better than nothing until there is time to bake them again.
        self._stale: set[Key] = set()
        self._screenful = 24
        self.restyle(Style())

    def use_art(self, art: Art) -> None:
        self._ground = GroundPainter(art, self._world.tiles)
        for workshop in self._workshops.values():
            workshop.use_art(art, self._ground)
        self.restyle(self.style)

    def restyle(self, style: Style) -> None:
        self.style = style
        self.scenery = {
            zoom: Scenery(self._world, workshop, style)
            for zoom, workshop in self._workshops.items()
        }
        self._stale = set(self._chunks)

    def invalidate(self, tiles: Iterable[Tile]) -> None:
        # A tile's wires, hedges and shading depend on its neighbours.
        reach = REACH.inflate(128, 96)
        for tile in tiles:
            level = min(self._world.tiles.corners(tile))
            area = reach.move(project(tile[0] * TILE, tile[1] * TILE, level * LEVEL, 1.0))
            for zoom in ZOOMS:
                self._stale.update(self._chunks.keys() & keys_in(_scaled(area, zoom), zoom))

    def covering(
        self, view: pygame.Rect, zoom: float, seconds: float | None
    ) -> Iterator[tuple[pygame.Rect, Chunk]]:
        """The chunks in view. Given a time limit, those not baked within it have stand-ins."""
        deadline = None if seconds is None else time.perf_counter() + seconds
        centre = pygame.Vector2(view.center)
        keys = sorted(keys_in(view, zoom), key=lambda key: centre.distance_to(key.area.center))
        missing = [key for key in keys if key not in self._chunks or key in self._stale]
        if deadline and not missing:
            # With nothing else to do, get ready for the next pan.
            around = keys_in(view.inflate(WIDTH, HEIGHT), zoom)
            missing = [key for key in around if key not in self._chunks][:1]
        for key in missing:
            self._chunks[key] = bake(self._world, self._ground, self.scenery[zoom], key.area, zoom)
            self._stale.discard(key)
            if deadline and time.perf_counter() > deadline:
                break
        for key in keys:
            if key in self._chunks:
                self._chunks.move_to_end(key)
            yield key.area, self._chunks.get(key) or self._stand_in(key)
        self._screenful = max(self._screenful, len(keys))
        while len(self._chunks) > _SCREENS_KEPT * self._screenful:
            self._stale.discard(self._chunks.popitem(last=False)[0])

    def _stand_in(self, key: Key) -> Chunk:
        """Whatever has been baked of the same place at other zooms, stretched to fit."""
        picture = pygame.Surface((WIDTH, HEIGHT))
        picture.fill(_UNBAKED)
        for other, chunk in self._chunks.items():
            scale = key.zoom / other.zoom
            shared = _scaled(other.area, scale).clip(key.area)
            if shared:
                source = _scaled(shared, 1 / scale).move(-other.area.left, -other.area.top)
                stretched = pygame.transform.scale(chunk.picture.subsurface(source), shared.size)
                picture.blit(stretched, shared.move(-key.area.left, -key.area.top))
        return Chunk(picture, None, None)


def _scaled(area: pygame.Rect, scale: float) -> pygame.Rect:
    return pygame.Rect([round(value * scale) for value in area])
