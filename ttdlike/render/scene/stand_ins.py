"""Until a chunk is baked, the same area at a nearby zoom is stretched to stand in for it."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pygame

from ttdlike.geometry.projection import ZOOMS
from ttdlike.render.raster import depth
from ttdlike.render.raster.work import Work
from ttdlike.render.scene.baking import Chunk
from ttdlike.render.scene.chunks import Chunks, Key, keys_in, scaled
from ttdlike.render.scene.parts import DETAIL_ZOOM

# From best to worst. Stretched any further, streets and houses would be mere patches of colour.
_SCALES = 2, 1 / 2, 1 / 4
# Each zoom has its own sprites to make, so drafts keep to as few zooms as they can.
_DRAFT_ZOOMS = ZOOMS[::2]


class Source(NamedTuple):
    chunk: Chunk
    zoom: float
    area: pygame.Rect  # at that zoom


def draft_zoom(zoom: float) -> float:
    """Where to bake what can stand in for a zoom. The farthest has only itself."""
    return max((each for each in _DRAFT_ZOOMS if each < zoom), default=zoom)


def drafted(chunks: Chunks, keys: list[Key]) -> Work[None]:
    """Make stand-ins for chunks that have no sources, by baking just their area from afar."""
    zoom, by_piece = draft_zoom(keys[0].zoom), defaultdict(list)
    scale = zoom / keys[0].zoom
    # No piece is larger than a chunk, so its steps are no longer.
    for key in keys:
        by_piece[keys_in(scaled(key.area, scale), zoom)[0]].append(key)
    for piece in by_piece.values():
        area = scaled(piece[0].area.unionall([key.area for key in piece]), scale)
        draft = Source((yield from chunks.baking(area, zoom)), zoom, area)
        for key in (key for key in piece if not chunks.get(key)):
            chunks.put_stand_in(key, stand_in(key, [draft]))
            yield


def sources_for(chunks: Chunks, key: Key) -> list[Source]:
    """Baked chunks that cover the whole of a key's area, or none."""
    for scale in _SCALES:
        keys = keys_in(scaled(key.area, scale), key.zoom * scale)
        found = [
            Source(chunk, each.zoom, each.area)
            for each in keys
            if (chunk := chunks.get(each)) and not chunk.is_stand_in
        ]
        if len(found) == len(keys):
            return found
    return []


def stand_in(key: Key, sources: list[Source]) -> Chunk:
    made = Chunk(pygame.Surface(key.area.size, depth=32), is_stand_in=True)
    for chunk, zoom, area in sources:
        target = scaled(area, key.zoom / zoom).clip(key.area)
        part = scaled(target, zoom / key.zoom).move(-area.left, -area.top)
        target.move_ip(-key.area.left, -key.area.top)
        _stretch(chunk.picture.subsurface(part), made.picture.subsurface(target))
        if chunk.lamps:
            made.lamps = made.lamps or pygame.Surface(key.area.size, depth=8)
            _stretch(chunk.lamps.subsurface(part), made.lamps.subsurface(target))
        if chunk.depth is not None and key.zoom >= DETAIL_ZOOM:
            if made.depth is None:
                made.depth = np.full(key.area.size[::-1], depth.NOTHING, np.int16)
            rows = np.arange(target.height) * part.height // target.height
            columns = np.arange(target.width) * part.width // target.width
            heights = chunk.depth[part.top : part.bottom].take(part.left + columns, 1).take(rows, 0)
            made.depth[target.top : target.bottom, target.left : target.right] = heights
    return made


def _stretch(picture: pygame.Surface, over: pygame.Surface) -> None:
    pygame.transform.scale(picture, over.size, over)
