"""Bushes on open grass. They are clumps of trees drawn small, so they suit every pack."""

import numpy as np
import pygame

from ttdlike.geometry.projection import project
from ttdlike.geometry.scale import LEVEL, TILE
from ttdlike.packs.graphics.art import Art
from ttdlike.render.raster.sprite import Sprite
from ttdlike.render.raster.work import Work
from ttdlike.render.terrain.heightfield import Heightfield
from ttdlike.render.terrain.lattice import in_noise, noise
from ttdlike.world.chance import roll
from ttdlike.world.state.tiles import Tiles

_LEAST_ZOOM = 0.5
_SHRINK = 3
_DESIGNS = 16  # the first four rows, whose trees are all green
_TRIES_A_TILE = 2
_ANYWHERE, _IN_DRIFTS, _BY_WATER = 0.14, 0.36, 0.4  # what each adds to the chance of a try
# Bushes stand towards the front of a tile, so that a road or field behind does not cut their tops.
_FROM, _TO = 0.32, 0.88
_LOWEST = 2.6  # metres above the sea
_REACH = 16  # pixels at 1x


class Scrub:
    def __init__(self, art: Art, tiles: Tiles) -> None:
        self._art, self._tiles = art, tiles
        self._sprites: dict[tuple[int, float], Sprite] = {}

    def plant(
        self, picture: pygame.Surface, area: pygame.Rect, zoom: float, heightfield: Heightfield
    ) -> Work[None]:
        sheet = self._art.sheet("trees", "broadleaf")
        if zoom < _LEAST_ZOOM or sheet is None:
            return
        bushes = self._bushes(area, zoom, heightfield)
        yield
        for u, v, design in bushes:
            if (design, zoom) not in self._sprites:
                self._sprites[design, zoom] = Sprite.of(
                    sheet.picture(design % len(sheet), zoom / _SHRINK)
                )
                yield
            bush, left, top, _ = self._sprites[design, zoom]
            picture.blit(bush, (u + left, v + top))

    def _bushes(self, area: pygame.Rect, zoom: float, heightfield: Heightfield) -> list[list[int]]:
        """The pixel and design of each bush, from back to front."""
        tiles = self._tiles
        xs, ys = (
            each[(each >= 0) & (each < tiles.size)][1:-1] for each in (heightfield.x, heightfield.y)
        )
        patch = xs[:, None], ys
        is_open = (tiles.cover[patch] == 0) & (tiles.road[patch] == 0)
        rows, columns = (each.repeat(_TRIES_A_TILE) for each in is_open.nonzero())
        tile = xs[rows], ys[columns]
        luck = roll(1 << 32, "scrub", *tile, np.arange(len(rows)) % _TRIES_A_TILE)
        *within, chance, design = luck.astype(np.uint32).view(np.uint8).reshape(-1, 4).T
        x, y = (
            (at + _FROM + (_TO - _FROM) / 255 * part) * TILE
            for at, part in zip(tile, within, strict=True)
        )
        z = heightfield.at(x, y).read(heightfield.height)
        drifts = in_noise(x, y, TILE).read(noise("stony", 8))
        likelihood = _ANYWHERE + _IN_DRIFTS * drifts + _BY_WATER * (z < LEVEL)
        u, v = project(x - TILE / 2 / _SHRINK, y - TILE / 2 / _SHRINK, z, zoom)
        u, v = np.rint(u).astype(int) - area.left, np.rint(v).astype(int) - area.top
        reach = _REACH * zoom
        seen = (u > -reach) & (u < area.width + reach) & (v > -reach) & (v < area.height + reach)
        kept = seen & (z > _LOWEST) & (chance < 255 * likelihood)
        found = np.stack([u, v, design % _DESIGNS], 1)[kept]
        bushes: list[list[int]] = found[found[:, 1].argsort(stable=True)].tolist()
        return bushes
