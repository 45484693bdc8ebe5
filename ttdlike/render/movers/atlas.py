"""Draws thousands of small sprites with depth, using a few array operations for each size.

Sprites are padded to a few standard sizes, and those of one size are stacked in one array, a
*shelf*. A frame takes the sprites that it needs from a shelf, and the patches of the depth image
that lie under them, as two arrays of the same shape. One comparison then finds every hidden pixel.
"""

import math
import time
from collections.abc import Callable, Hashable, Iterable
from itertools import repeat
from typing import NamedTuple, TypeVar

import numpy as np
import pygame

from ttdlike.arrays import Floats, Ints
from ttdlike.packs.graphics.sheets import Colour, Picture
from ttdlike.render.movers.scene_depth import MARGIN, SceneDepth
from ttdlike.render.raster import depth
from ttdlike.render.raster.daylight import WHITE

_SIDES = np.array([4, 8, 12, 16, 24, 32, 48, 64, 80, 96, 128, 160, 192, MARGIN])
_NEVER_HIDDEN = np.iinfo(np.int16).max
_NOT_YET = -1

Key = TypeVar("Key", bound=Hashable)


class Figure(NamedTuple):
    picture: Picture
    heights: Floats  # of each pixel, above the anchor
    hides: bool = False  # whether it hides other figures
    shines: bool = False  # whether it gives light, so that night does not dim it


class _Kind(NamedTuple):
    height: int
    width: int
    hides: bool
    shines: bool


class _Shelf:
    def __init__(self, kind: _Kind) -> None:
        self.kind, self.count = kind, 0
        self.pixels: Ints = np.zeros((8, kind.height, kind.width), np.uint32)
        # `reach` is the depth of every visible pixel, for testing whether it is hidden. `solid` is
        # for hiding other figures, so it leaves out shadows and soft edges.
        self.reach: Ints = np.zeros_like(self.pixels, np.int16)
        self.solid: Ints = np.zeros_like(self.reach)

    def add(self, figure: Figure) -> int:
        if self.count == len(self.pixels):
            self.pixels, self.reach, self.solid = (
                np.concatenate([each, np.zeros_like(each)])
                for each in (self.pixels, self.reach, self.solid)
            )
        image, cut = figure.picture.image, np.s_[:MARGIN, :MARGIN]
        pixels = np.frombuffer(image.tobytes("raw", "BGRA"), np.uint32).reshape(image.size[::-1])[
            cut
        ]
        cell = np.s_[self.count, : pixels.shape[0], : pixels.shape[1]]
        self.solid[self.count], self.reach[self.count] = depth.NOTHING, _NEVER_HIDDEN
        self.pixels[cell], heights = pixels, depth.stored(figure.heights[cut])
        self.reach[cell] = np.where(pixels >> 24, heights, _NEVER_HIDDEN)
        self.solid[cell] = np.where(pixels >> 31, heights, depth.NOTHING)
        self.count += 1
        return self.count - 1


class Atlas:
    def __init__(self) -> None:
        self._numbers: dict[object, dict[Hashable, int]] = {}
        self._shelves: dict[_Kind, _Shelf] = {}
        # For each figure: its shelf, its slot there, its top left from its anchor, and its size.
        self._cells = np.zeros((64, 6), np.intp)
        self._count = 0
        self.deadline = math.inf  # after which new figures are left for another frame
        self.put_off = False  # whether any figure was left for another frame

    @property
    def bytes_held(self) -> int:
        return sum(2 * shelf.pixels.nbytes for shelf in self._shelves.values())

    def numbers(self, group: Hashable, keys: Iterable[Key], make: Callable[[Key], Figure]) -> Ints:
        known = self._numbers.setdefault(group, {})
        found = [known[key] if key in known else self._learn(known, key, make) for key in keys]
        return np.array(found, np.intp)

    def draw(
        self,
        screen: pygame.Surface,
        scene: SceneDepth | None,
        numbers: Ints,
        spots: Ints,
        tint: Colour,
    ) -> None:
        """Draw figures in the order given, at `spots` of [u, v, depth]."""
        cells = self._cells.take(numbers, 0)
        cells[:, 2:4] += spots[:, :2]
        _, _, left, top, width, height = cells.T
        seen = (left > -width) & (top > -height) & (left < screen.width) & (top < screen.height)
        seen &= numbers != _NOT_YET
        shelf, slot, left, top, width, height = cells[seen].T
        base, shelves = spots[seen, 2].astype(np.int16)[:, None, None], list(self._shelves.values())
        in_use = np.flatnonzero(np.bincount(shelf)).tolist()
        batches = [(shelves[number], np.flatnonzero(shelf == number)) for number in in_use]
        for each, which in batches:
            if scene and each.kind.hides:
                scene.stamp(each.solid.take(slot[which], 0) + base[which], top[which], left[which])

        strips, offset = np.empty(len(shelf), object), np.zeros(len(shelf), int)
        for each, which in batches:
            (rows, columns, _, shines), slots = each.kind, slot[which]
            pixels = each.pixels.take(slots, 0)
            if scene:
                above = scene.under(rows, columns, top[which], left[which])
                above -= base[which]
                np.copyto(pixels, 0, where=above > each.reach.take(slots, 0))
            strip = pygame.image.frombuffer(
                pixels.data.cast("B"), (columns, rows * len(which)), "BGRA"
            )
            if tint != WHITE and not shines:
                strip.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
            strips[which], offset[which] = [strip], np.arange(0, rows * len(which), rows)
        corners = zip(left.tolist(), top.tolist(), strict=True)
        areas = zip(repeat(0), offset.tolist(), width.tolist(), height.tolist())
        screen.blits(zip(strips.tolist(), corners, areas, strict=True), doreturn=False)

    def _learn(self, known: dict[Hashable, int], key: Key, make: Callable[[Key], Figure]) -> int:
        if time.perf_counter() > self.deadline:
            self.put_off = True
            return _NOT_YET
        return known.setdefault(key, self._add(make(key)))

    def _add(self, figure: Figure) -> int:
        image, left, top = figure.picture
        height, width = _SIDES[np.searchsorted(_SIDES[:-1], image.size[::-1])].tolist()
        if (kind := _Kind(height, width, figure.hides, figure.shines)) not in self._shelves:
            self._shelves[kind] = _Shelf(kind)
        if self._count == len(self._cells):
            self._cells = np.tile(self._cells, (2, 1))
        shelf = list(self._shelves).index(kind)
        size = min(image.width, width), min(image.height, height)
        self._cells[self._count] = shelf, self._shelves[kind].add(figure), left, top, *size
        self._count += 1
        return self._count - 1
