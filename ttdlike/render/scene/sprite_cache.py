"""Makes sprites from sheets for one zoom, and keeps them."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image, ImageEnhance

from ttdlike.arrays import Floats
from ttdlike.geometry.edges import SE, SW
from ttdlike.geometry.projection import project
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.geometry.slopes import CORNER_OFFSETS, Corners
from ttdlike.packs.graphics.art import Art
from ttdlike.packs.graphics.sheets import Colour, Picture, Sheet
from ttdlike.render.raster import depth
from ttdlike.render.raster.daylight import LAMPLIGHT
from ttdlike.render.raster.reshape import Position, cut_out, cut_to, drape, moved, washed
from ttdlike.render.raster.sprite import Sprite
from ttdlike.render.raster.work import Result, Work, on_the_other_core
from ttdlike.render.scene.turning_circle import TurningCircle
from ttdlike.render.terrain.ground import FLAT_BRIGHTNESS, GroundPainter

_FADED_ALPHA = 64


class Box(NamedTuple):
    """The sides of a thing's box that face the viewer, in metres from the north corner."""

    x: float = TILE
    y: float = TILE
    top: float = 100.0
    slope: Corners = (0, 0, 0, 0)  # of the top, in levels

    def heights(self, picture: Picture, zoom: float) -> Floats:
        north, west, _, east = (level * LEVEL for level in self.slope)
        faces = np.array([(1, 0, 0), (0, 1, 0), ((north - west) / TILE, (north - east) / TILE, 1)])
        return depth.of_box(picture, zoom, faces, np.array([self.x, self.y, self.top + north]))


class Solidity(Enum):
    """How a sprite hides vehicles, when no `Box` describes it."""

    FLAT = auto()  # it hides nothing
    POSTS = auto()  # each column of its pixels stands on the ground
    FADED = auto()  # it hides nothing, and is drawn see-through


class SpriteRequest(NamedTuple):
    """A picture from a sheet, and what to do to it."""

    sheet: Sheet | None
    number: int
    solid: Box | Solidity = Solidity.FLAT
    anchor: Position = (0.0, 0.0, 0.0)
    colour: Colour | None = None
    slope: Corners = (0, 0, 0, 0)
    hangs_at: float = 0.0
    wash: Colour | None = None  # tints the whole picture; `colour` tints only under the mask
    within: tuple[Sheet | None, int] = None, 0  # another picture, to whose outline it is cut
    outline: tuple[Position, ...] = ()  # a polygon on the flat tile, to which it is cut
    shining: bool = False  # asks for the light that the picture gives at night


class _Pause(Exception):
    """Leaves a choice of sprites, which will be made again from its start."""

    def __init__(self, decode: Callable[[], object] | None = None) -> None:
        self.decode = decode


class SpriteCache:
    def __init__(self, art: Art, ground: GroundPainter, zoom: float, decoded: set[Sheet]) -> None:
        self.art = art
        self.zoom = zoom
        self._ground, self._decoded = ground, decoded
        self._pauses = False
        self._sprites: dict[SpriteRequest, Sprite] = {}
        self.turning_circle = cache(TurningCircle)
        self._foundations: dict[tuple[Corners, Corners], list[Sprite]] = {}

    def use_art(self, art: Art, ground: GroundPainter) -> None:
        """Keep the sprites of the sheets that have not changed."""
        self.art, self._ground = art, ground
        self._sprites = {k: kept for k, kept in self._sprites.items() if art.still_has(k.sheet)}
        self._foundations.clear()
        self.turning_circle.cache_clear()

    def in_steps(self, choose: Callable[[], Result]) -> Work[Result]:
        """Call something that asks for sprites, with a pause for each that has to be made."""
        while True:
            self._pauses = True
            try:
                return choose()
            except _Pause as pause:
                decode = pause.decode
            finally:
                self._pauses = False
            yield
            if decode:
                yield from on_the_other_core(decode)

    def make(self, request: SpriteRequest) -> list[Sprite]:
        """The sprite, anchored at the tile's north corner; none if no pack has a sheet for it."""
        if request.sheet is None:
            return []
        if request.number >= len(sheet := request.sheet):
            request = request._replace(number=request.number % len(sheet))
        if request.shining:
            return self._light(sheet, request)
        if request not in self._sprites:
            if self._pauses and sheet not in self._decoded:
                self._decoded.add(sheet)
                raise _Pause(partial(sheet.unpack, request.number))
            picture = sheet.picture(request.number, self.zoom, request.colour)
            if request.wash:
                picture = washed(picture, request.wash)
            picture = moved(picture, self.zoom, request.anchor)
            if request.outline:
                picture = cut_out(picture, self.zoom, list(request.outline))
            picture = drape(picture, self.zoom, request.slope, request.hangs_at)
            if outline := request.within[0]:
                picture = cut_to(picture, outline.picture(request.within[1], self.zoom))
            if sheet.group in ("road", "bridge", "field"):
                picture = self._without_seams(picture)
            elif sheet.group in ("bus_lane", "transit_only") and self.zoom <= 1:
                # From afar a lane is a few pixels wide at most, and must be bolder to be seen.
                picture = _bolder(picture, 1 + 0.25 / self.zoom)
            self._sprites[request] = self._solidify(picture, request.solid)
            if self._pauses:
                raise _Pause
        return [self._sprites[request]]

    def foundation(self, land: Corners, surface: Corners) -> list[Sprite]:
        """The walls between sloping land and a surface above it, and turf on top."""
        if (land, surface) not in self._foundations:
            foot, head = (_corner_points(levels) for levels in (land, surface))
            pictures = [cut_out(self._turf(), self.zoom, head)]
            walls = self.art.sheet("foundation")
            for number, edge in enumerate((SW, SE)):
                if walls and land[edge : edge + 2] != surface[edge : edge + 2]:
                    outline = [foot[edge], foot[edge + 1], head[edge + 1], head[edge]]
                    pictures.append(cut_out(walls.picture(number, self.zoom), self.zoom, outline))
            box = Box(top=min(surface) * LEVEL)
            self._foundations[land, surface] = [self._solidify(each, box) for each in pictures]
        return self._foundations[land, surface]

    def _light(self, sheet: Sheet, request: SpriteRequest) -> list[Sprite]:
        if request not in self._sprites:
            if not (picture := sheet.light(request.number, self.zoom, LAMPLIGHT)):
                return []
            sprite = Sprite.of(drape(picture, self.zoom, request.slope))
            self._sprites[request] = sprite._replace(surface=sprite.surface.premul_alpha())
        return [self._sprites[request]]

    def _turf(self) -> Picture:
        half_width, _ = project(0.0, TILE, 0.0, self.zoom)
        area = pygame.Rect(-half_width, -half_width / 2, 2 * half_width, 1.5 * half_width)
        grass = self._ground.texture("grass", area, self.zoom)
        return Picture(
            ImageEnhance.Brightness(grass).enhance(FLAT_BRIGHTNESS).convert("RGBA"), *area.topleft
        )

    def _without_seams(self, picture: Picture) -> Picture:
        """Thicken the edges that shrinking left half clear, or grass would show between tiles."""
        return _bolder(picture, 1.7) if self.zoom <= 1 else picture

    def _solidify(self, picture: Picture, solid: Box | Solidity) -> Sprite:
        if isinstance(solid, Box):
            heights = solid.heights(picture, self.zoom)
        elif solid == Solidity.POSTS:
            heights = depth.of_uprights(picture, self.zoom)
        else:
            sprite = Sprite.of(picture)
            if solid == Solidity.FADED:
                sprite.surface.set_alpha(_FADED_ALPHA)
            return sprite
        return Sprite.of(picture, depth.stored(heights, depth.solid_pixels(picture)))


def _bolder(picture: Picture, factor: float) -> Picture:
    alphas = np.minimum(np.rint(np.asarray(picture.image.getchannel("A")) * factor), 255)
    picture.image.putalpha(Image.fromarray(alphas.astype(np.uint8)))
    return picture


def _corner_points(levels: Corners) -> list[Position]:
    corners = zip(CORNER_OFFSETS, levels, strict=True)
    return [(dx * TILE, dy * TILE, level * LEVEL) for (dx, dy), level in corners]
