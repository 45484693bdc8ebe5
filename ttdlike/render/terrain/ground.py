"""Paints the land: textures from the sheets, blended and shaded by smooth fields.

Nothing here knows where one tile ends, so there is no grid and no seam, and a chunk costs much the
same at every zoom. The fields are sampled every few pixels and stretched over the rest.

Land rises at most 0.4 m a metre along the line of sight, which itself rises 0.8, so a slope cannot
hide what stands on it. The land needs a depth only over tunnels.
"""

from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image

from ttdlike.arrays import Floats
from ttdlike.geometry.projection import ACROSS
from ttdlike.geometry.scale import TILE
from ttdlike.packs.graphics.art import Art
from ttdlike.render.raster.colours import VOID
from ttdlike.render.raster.work import Work, finished
from ttdlike.render.terrain.field_painter import Fade, FieldPainter
from ttdlike.render.terrain.heightfield import LandSamples, land_under
from ttdlike.render.terrain.land_cover import LandCover
from ttdlike.render.terrain.scrub import Scrub
from ttdlike.render.terrain.textures import Textures
from ttdlike.world.state.tiles import Tiles

# Flat land is dimmed a little, to leave room for brighter sunny slopes on snow and sand.
FLAT_BRIGHTNESS = 0.88

_MEADOW, _SAND, _ROCK, _WATER = Fade(1), Fade(7), Fade(16), Fade(10)
_ROCK_SHADOW, _ROCK_SHADOW_COLOUR = Fade(8, opacity=130), (14, 26, 30)
_ROCK_SHADOW_FALLS = 1.3, 1.0  # pixels at 1x
_SURF, _SURF_COLOUR = Fade(2, opacity=200), (240, 250, 250)


class Land(NamedTuple):
    picture: pygame.Surface
    wetness: Floats  # [y, x], every few pixels; 0.5 at the waterline


class GroundPainter:
    def __init__(self, art: Art, tiles: Tiles) -> None:
        self._tiles = tiles
        self._textures = Textures(art)
        self._scrub = Scrub(art, tiles)

    def paint(self, area: pygame.Rect, zoom: float) -> Work[Land]:
        """The land in a rectangle of projected pixels."""
        step = _pixels_per_sample(zoom)
        x, y, z = points = yield from self._land_under(area, zoom)
        metres_per_sample = step / (ACROSS * zoom)
        edge = np.minimum(np.minimum(x, y), self._tiles.size * TILE - np.maximum(x, y))
        outside = 0.5 - edge / metres_per_sample / 2
        if outside.min() >= 1:
            picture = pygame.Surface(area.size, depth=32)
            picture.fill(VOID)
            return Land(picture, 0 * z)
        yield
        land = LandCover(self._tiles, points, metres_per_sample)
        yield from land.prepare()
        at_sea = not z.any()
        yield from self._textures.prepare("water" if at_sea else "grass", zoom)
        painter = FieldPainter(
            self._textures.colour("water" if at_sea else "grass", area, zoom), step
        )
        yield
        if not at_sea:
            yield from self._cover(painter, land, area, zoom)
        light = yield from land.light()
        yield
        painter.light([factor * FLAT_BRIGHTNESS for factor in light])
        yield
        if land.has_shore and _SURF.shows(surf := land.surf()):
            yield
            painter.coat(_SURF_COLOUR, surf, _SURF, self._textures.grain("water", area, zoom))
            yield
        yield from self._scrub.plant(painter.picture, area, zoom, land.heightfield)
        if outside.max() > 0:
            yield
            painter.coat(VOID, outside, Fade(step * 2))
        return Land(painter.picture, (land.wetness() * (outside < 0))[:-1, :-1])

    def heights(self, area: pygame.Rect, zoom: float) -> Floats:
        """The land's height at each [y, x] pixel."""
        step, z = _pixels_per_sample(zoom), finished(self._land_under(area, zoom)).z
        first = 0.5 - 0.5 / step
        box = first, first, first + area.width / step, first + area.height / step
        return np.asarray(Image.fromarray(z).resize(area.size, Image.Resampling.BILINEAR, box))

    def texture(self, name: str, area: pygame.Rect, zoom: float) -> Image.Image:
        pixels = self._textures.colour(name, area, zoom).get_buffer().raw
        return Image.frombytes("RGB", area.size, pixels, "raw", "BGRX")

    def _cover(
        self, painter: FieldPainter, land: LandCover, area: pygame.Rect, zoom: float
    ) -> Work[None]:
        """Paint meadow, sand, water and rock over the grass."""
        colour, grain = self._textures.colour, self._textures.grain
        meadow = land.meadow()
        yield from self._textures.prepare("meadow", zoom)
        yield
        painter.coat(colour("meadow", area, zoom), meadow, _MEADOW, grain("grass", area, zoom))
        yield
        if land.has_shore and _SAND.shows(sand := land.sand()):
            yield from self._textures.prepare("sand", zoom)
            yield
            painter.coat(colour("sand", area, zoom), sand, _SAND, grain("grass", area, zoom))
            yield
        if land.has_shore and _WATER.shows(wet := land.wetness()):
            yield from self._textures.prepare("water", zoom)
            painter.coat(colour("water", area, zoom), wet, _WATER)
            yield
        if _ROCK.shows(rock := land.rock()):
            yield
            yield from self._textures.prepare("rock", zoom)
            sunward = area.move([-round(pixels * zoom) for pixels in _ROCK_SHADOW_FALLS])
            painter.coat(_ROCK_SHADOW_COLOUR, rock, _ROCK_SHADOW, grain("rock", sunward, zoom))
            yield
            painter.coat(colour("rock", area, zoom), rock, _ROCK, grain("rock", area, zoom))
        yield

    def _land_under(self, area: pygame.Rect, zoom: float) -> Work[LandSamples]:
        step = _pixels_per_sample(zoom)
        u, v = (
            np.arange(start, end + step, step, dtype=np.float32) + 0.5
            for start, end in ((area.left, area.right), (area.top, area.bottom))
        )
        return land_under(self._tiles, u, v, zoom)


def _pixels_per_sample(zoom: float) -> int:
    return 2 if zoom <= 1 else 4
