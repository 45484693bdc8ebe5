"""Until a chunk is baked, the same area at other zooms is stretched to fill its gap.

After a jump no zoom has that area, so a small draft of the view is baked at once. Whatever is
still left, at the edges or from far out, is sketched with a colour for each tile.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
import pygame

from ttdlike.arrays import Ints
from ttdlike.geometry.projection import ZOOMS
from ttdlike.render.raster import depth
from ttdlike.render.raster.daylight import Light
from ttdlike.render.scene.baking import Chunk
from ttdlike.render.scene.chunks import Chunks, Key, keys_in, scaled
from ttdlike.render.terrain.sketch import sketch
from ttdlike.world.state.tiles import Tiles

_SCALES = 2, 1 / 2, 1 / 4, 4, 1 / 8, 1 / 16, 1 / 32  # from best to worst
_DRAFT_SCALE = 1 / 4
_LOST = 64  # a view is lost if nothing can stand in for so many pixels at its middle
_DEPTHS_A_FRAME = 6

# A chunk, a part of it, and where that belongs.
_Source: TypeAlias = tuple[Chunk, pygame.Rect, pygame.Rect]


class _Draft(NamedTuple):
    zoom: float
    area: pygame.Rect  # at that zoom
    chunk: Chunk


class StandIns:
    def __init__(self, chunks: Chunks, tiles: Tiles) -> None:
        self._chunks, self._tiles = chunks, tiles
        self._depths: dict[Key, Ints] = {}
        self._sketches: dict[Key, Chunk] = {}
        self._draft: _Draft | None = None

    def draw(
        self, screen: pygame.Surface, view: pygame.Rect, gaps: list[Key], light: Light
    ) -> None:
        self._sketches = {key: self._sketches[key] for key in gaps if key in self._sketches}
        self._draft = self._draft if gaps else None
        for key in gaps:
            if key.area.collidepoint(view.center) and key.zoom * _DRAFT_SCALE >= ZOOMS[0]:
                self._draft_if_lost(view, key.zoom)
        for key in gaps:
            sources, is_whole = self._sources(key.area.clip(view), key.zoom)
            if not is_whole:
                if key not in self._sketches:
                    self._sketches[key] = Chunk(sketch(self._tiles, key.area, key.zoom))
                rough = pygame.transform.scale(self._sketches[key].lit_by(light), key.area.size)
                screen.blit(rough, key.area.move(-view.left, -view.top))
            for chunk, source, target in sources:
                patch = screen.subsurface(target.move(-view.left, -view.top))
                pygame.transform.scale(chunk.lit_by(light).subsurface(source), target.size, patch)

    def _draft_if_lost(self, view: pygame.Rect, zoom: float) -> None:
        if not self._sources(pygame.Rect(view.center, (_LOST, _LOST)), zoom)[0]:
            # The ground is painted in squares of a few pixels, which must not be cut.
            area = scaled(scaled(scaled(view, _DRAFT_SCALE), 1 / 4).inflate(4, 4), 4)
            zoom *= _DRAFT_SCALE
            self._draft = _Draft(zoom, area, self._chunks.baked_at_once(area, zoom))

    def depths(self, keys: list[Key]) -> dict[Key, Ints]:
        """Depth images for the gaps, so that buildings still hide vehicles. A frame adds a few."""
        self._depths = {key: self._depths[key] for key in keys if key in self._depths}
        for key in [key for key in keys if key not in self._depths][:_DEPTHS_A_FRAME]:
            self._depths[key] = self._depth_of(key)
        return self._depths

    def _depth_of(self, key: Key) -> Ints:
        heights = np.full(key.area.size[::-1], depth.NOTHING, np.int16)
        for chunk, source, target in self._sources(key.area, key.zoom)[0]:
            if chunk.depth is not None:
                rows = source.top + np.arange(target.height) * source.height // target.height
                columns = source.left + np.arange(target.width) * source.width // target.width
                x, y, width, height = target.move(-key.area.left, -key.area.top)
                part = chunk.depth[source.top : source.bottom].take(columns, 1)
                heights[y : y + height, x : x + width] = part.take(rows - source.top, 0)
        return heights

    def _sources(self, gap: pygame.Rect, zoom: float) -> tuple[list[_Source], bool]:
        """What can stand in, worst first; and whether it fills the gap."""
        found: list[_Source] = []
        for scale in _SCALES:
            if self._draft and self._draft.zoom == zoom * scale:
                found += _part(self._draft.chunk, self._draft.area, scale, gap)
                if scaled(self._draft.area, 1 / scale).contains(gap):
                    return found[::-1], True
            keys = keys_in(scaled(gap, scale), zoom * scale) if zoom * scale in ZOOMS else []
            chunks = [self._chunks.baked(key) for key in keys]
            for key, chunk in zip(keys, chunks, strict=True):
                found += _part(chunk, key.area, scale, gap) if chunk else []
            if chunks and all(chunks):
                return found[::-1], True
        return found[::-1], False


def _part(chunk: Chunk, area: pygame.Rect, scale: float, gap: pygame.Rect) -> list[_Source]:
    target = scaled(area, 1 / scale).clip(gap)
    source = scaled(target, scale)
    # A sliver of a gap may be less than a pixel of a distant zoom.
    source = pygame.Rect(source.topleft, (source.width or 1, source.height or 1)).clamp(area)
    return [(chunk, source.move(-area.left, -area.top), target)] if target else []
