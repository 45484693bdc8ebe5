"""Paints the land: textures from the sheets, blended and shaded by smooth fields.

Nothing here knows where one tile ends, so there is no grid and no seam, and a chunk costs the
same at every zoom. The fields are sampled every few pixels and stretched over the rest.

Land rises at most 0.4 m a metre along the line of sight, which itself rises 0.8, so a slope cannot
hide what stands on it. It only needs a depth over tunnels.
"""

from collections.abc import Generator
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
import pygame
from PIL import Image, ImageChops

from ttdlike.arrays import Floats, Ints
from ttdlike.geometry.projection import ACROSS, unproject
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.packs.art import Art
from ttdlike.render.colours import VOID
from ttdlike.world.chance import roll
from ttdlike.world.tiles import Tiles

# Shading can only darken, so the result is brightened to leave room for sunny slopes.
_HEADROOM, _FLAT_LIGHT = 1.22, 0.72
_BRIGHTEN = [min(255, round(level * _HEADROOM)) for level in range(256)] * 3
FLAT_BRIGHTNESS = _HEADROOM * _FLAT_LIGHT

_NOISE_SIZE = 128
_NOISE = roll(1000, "ground", *np.ogrid[:_NOISE_SIZE, :_NOISE_SIZE]).astype(np.float32) / 1000 - 0.5
_NOISE = np.pad(_NOISE, (0, 1), "wrap")
# Metres above the sea.
_WATERLINE, _BEACH_TOP, _ROCK_LINE = 1.0, 2.1, 56.0


Result = TypeVar("Result")
# It yields wherever it may be put aside until the next frame.
Work: TypeAlias = Generator[None, None, Result]


class Land(NamedTuple):
    image: Image.Image
    wetness: Floats  # [y, x], every few pixels; 0.5 at the waterline


class GroundPainter:
    def __init__(self, art: Art, tiles: Tiles) -> None:
        self._art = art
        self._tiles = tiles
        self._textures: dict[tuple[str, float], Ints] = {}

    def paint(self, area: pygame.Rect, zoom: float) -> Work[Land]:
        """The land in a rectangle of projected pixels."""
        step = _pixels_per_sample(zoom)
        x, y, z = self._land_under(area, zoom)
        metres_per_sample = step / (ACROSS * zoom)
        edge = np.minimum(np.minimum(x, y), self._tiles.size * TILE - np.maximum(x, y))
        outside = 0.5 - edge / metres_per_sample / 2
        if outside.min() >= 1:
            return Land(Image.new("RGB", area.size, VOID), 0 * z)
        yield

        def stretched(field: Floats) -> Image.Image:
            return _stretch((field.clip(0, 1) * 255).astype(np.uint8), area)

        def cover(name: str, field: Floats, sharpness: float = 1.0) -> None:
            if field.max() > 0.5 - 0.5 / sharpness:
                image.paste(
                    self.texture(name, area, zoom), mask=_steepen(stretched(field), sharpness)
                )

        reach = max(0.8, metres_per_sample * 0.5)
        west, east = self._height(x + reach, y), self._height(x - reach, y)
        south, north = self._height(x, y + reach), self._height(x, y - reach)
        slope_x, slope_y = (west - east) / (2 * reach), (south - north) / (2 * reach)
        broad, medium, fine = _noise(x, y, 170), _noise(y, x, 47), _noise(x + y, x - y, 13)

        yield
        image = self.texture("grass", area, zoom)
        cover("meadow", 0.25 + 1.3 * broad + 0.7 * medium + z / 120)
        yield
        steepness = abs(slope_x) + abs(slope_y)
        # Rock breaks through high up, and here and there on any steep side.
        bare = np.maximum(np.minimum((z - _ROCK_LINE) / 50, 0.1), -0.25 - broad * 0.7)
        cover("rock", bare + 1.9 * steepness + 0.7 * medium + 0.45 * fine, 4)
        shore = (west + east + south + north) / 4 + 0.9 * medium + 0.35 * fine
        blur = max(1.0, metres_per_sample / 2.5)
        cover("sand", 0.5 + (_BEACH_TOP + 1.6 * broad - shore) / (2 * blur), 3)
        wet = 0.5 + (_WATERLINE - shore) / (2 * blur)
        cover("water", wet, 5)

        yield
        # The sun stands to the south-west.
        # From afar, the lie of the wider land is what makes terraces read as hills.
        wide = min(0.9, 0.2 / zoom) / 60
        slope_x += (self._height(x + 30, y) - self._height(x - 30, y)) * wide
        slope_y += (self._height(x, y + 30) - self._height(x, y - 30)) * wide
        shade = 0.85 * slope_x + 0.5 * slope_y
        # Sunny sides would soon be bleached.
        light = _FLAT_LIGHT - np.maximum(shade, 0.62 * shade) + 0.04 * medium + 0.03 * fine
        if wet.max() > -0.3:
            shallows = sum(self._height(x + dx, y + dy) for dx in (-17, 17) for dy in (-17, 17))
            sea = 0.66 + np.minimum(shallows / 30, 0.25) + 0.07 * broad
            # Shaded sand looks like mud, so the beach takes on the water's light.
            light += (sea - light) * (wet * 2 + 0.6).clip(0, 1)
        yield
        image = ImageChops.multiply(image, stretched(light).convert("RGB")).point(_BRIGHTEN)
        if outside.max() > 0:
            image.paste(VOID, mask=_steepen(stretched(outside), step * 2))
        return Land(image, (wet * (outside < 0))[1:-1, 1:-1])

    def heights(self, area: pygame.Rect, zoom: float) -> Floats:
        """The land's height at each [y, x] pixel."""
        return np.asarray(_stretch(self._land_under(area, zoom)[2], area))

    def texture(self, name: str, area: pygame.Rect, zoom: float) -> Image.Image:
        if (name, zoom) not in self._textures:
            sheet = self._art.sheet("ground", name)
            assert sheet is not None
            self._textures[name, zoom] = np.asarray(sheet.picture(0, zoom).image).view(np.uint32)
        pixels = self._textures[name, zoom][..., 0]
        pixels = pixels.take(np.arange(area.top, area.bottom), 0, mode="wrap")
        pixels = pixels.take(np.arange(area.left, area.right) % pixels.shape[1], 1)
        return Image.frombytes("RGB", area.size, pixels.tobytes(), "raw", "RGBX")

    def _land_under(self, area: pygame.Rect, zoom: float) -> tuple[Floats, Floats, Floats]:
        # One sample beyond each side lets neighbouring chunks stretch to the same edge.
        step = _pixels_per_sample(zoom)
        u = np.arange(area.left - step, area.right + step, step, dtype=np.float32) + step / 2
        v = (
            np.arange(area.top - step, area.bottom + step, step, dtype=np.float32)[:, None]
            + step / 2
        )
        z = np.zeros((len(v), len(u)), np.float32)
        # Each guess at the height at least halves the error of the last.
        for _ in range(9):
            x, y = unproject(u, v, z, zoom)
            before, z = z, self._height(x, y)
            if abs(z - before).max() < 0.05:
                break
        return *unproject(u, v, z, zoom), z

    def _height(self, x: Floats, y: Floats) -> Floats:
        last = self._tiles.size - 0.001
        return (
            _bilinear(self._tiles.height, (x / TILE).clip(0, last), (y / TILE).clip(0, last))
            * LEVEL
        )


def _pixels_per_sample(zoom: float) -> int:
    return int(max(2, 2 * zoom))


def _stretch(samples: Floats, area: pygame.Rect) -> Image.Image:
    small = Image.fromarray(samples)
    inner = (1, 1, small.width - 1, small.height - 1)
    return small.resize(area.size, Image.Resampling.BILINEAR, inner)


def _noise(x: Floats, y: Floats, wavelength: float) -> Floats:
    """Smooth values about 0, turned so that their grid does not line up with the tiles."""
    a, b = (0.8 * x + 0.6 * y) / wavelength, (0.8 * y - 0.6 * x) / wavelength
    return _bilinear(_NOISE, a, b, wrap=_NOISE_SIZE - 1)


def _bilinear(grid: Floats, x: Floats, y: Floats, wrap: int = -1) -> Floats:
    floor_x, floor_y = np.floor(x), np.floor(y)
    across, down = x - floor_x, y - floor_y
    stride = grid.shape[1]
    index = (floor_x.astype(np.intp) & wrap) * stride + (floor_y.astype(np.intp) & wrap)
    flat = grid.ravel()
    north, east, west, south = (
        flat[offset:].take(index).astype(np.float32) for offset in (0, 1, stride, stride + 1)
    )
    north += (east - north) * down
    west += (south - west) * down
    values: Floats = north + (west - north) * across
    return values


def _steepen(mask: Image.Image, sharpness: float) -> Image.Image:
    levels = ((np.arange(256) - 127.5) * sharpness + 127.5).clip(0, 255)
    return mask.point(levels.astype(int).tolist())
