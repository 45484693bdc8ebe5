"""Until a chunk is baked, the same area at other zooms is stretched to fill its gap."""

import numpy as np
import pygame

from ttdlike.arrays import Ints
from ttdlike.render.raster import depth
from ttdlike.render.raster.daylight import Light
from ttdlike.render.scene.baking import Chunk
from ttdlike.render.scene.chunks import Chunks, Key, keys_in, scaled

_UNBAKED = (84, 122, 58)
_SCALES = 2, 1 / 2, 1 / 4, 4, 1 / 8  # from best to worst
_DEPTHS_A_FRAME = 10


class StandIns:
    def __init__(self, chunks: Chunks) -> None:
        self._chunks = chunks
        self._depths: dict[Key, Ints] = {}

    def draw(self, screen: pygame.Surface, view: pygame.Rect, key: Key, light: Light) -> None:
        gap = key.area.clip(view)
        sources, is_whole = self._sources(gap, key.zoom)
        if not is_whole:
            dimmed = [part * tint // 255 for part, tint in zip(_UNBAKED, light.tint, strict=True)]
            screen.fill(dimmed, gap.move(-view.left, -view.top))
        for chunk, source, target in sources:
            patch = screen.subsurface(target.move(-view.left, -view.top))
            pygame.transform.scale(chunk.lit_by(light).subsurface(source), target.size, patch)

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

    def _sources(
        self, gap: pygame.Rect, zoom: float
    ) -> tuple[list[tuple[Chunk, pygame.Rect, pygame.Rect]], bool]:
        """Parts of chunks and where they belong, worst first; and whether they fill the gap."""
        found = []
        for scale in _SCALES:
            keys = keys_in(scaled(gap, scale), zoom * scale)
            chunks = [self._chunks.baked(key) for key in keys]
            for key, chunk in zip(keys, chunks, strict=True):
                target = scaled(key.area, 1 / scale).clip(gap)
                source = scaled(target, scale).clip(key.area).move(-key.area.left, -key.area.top)
                if chunk and source and target:
                    found.append((chunk, source, target))
            if chunks and all(chunks):
                return found[::-1], True
        return found[::-1], False
