"""Keeps the figures of one zoom by number, packed as the kernels draw them."""

import math
import mmap
import time
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Floats, Ints, with_room
from ttdlike.packs.graphics.sheets import Picture
from ttdlike.render.raster import depth
from ttdlike.render.raster.blending import CELL, Cutouts

MOST_BYTES = 48 << 20  # at all zooms together
_MOST_PIXELS = MOST_BYTES // 6
_NOT_YET = 0  # a cell with no pixels


class Figure(NamedTuple):
    picture: Picture
    heights: Floats  # of each pixel, above the anchor
    hides: bool = False  # whether it hides other figures
    shines: bool = False  # whether it gives light, so that night does not dim it


class Atlas:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, Ints] = {}  # by group, and then by key
        # Copying to a larger array would stall a frame, and memory costs nothing until written.
        pixels, depths = _untouched(np.uint32), _untouched(np.int16)
        self.cutouts = Cutouts(np.zeros(1, CELL), pixels, depths)
        self._count, self._pixels = 1, 0
        self.deadline = math.inf  # after which new figures are left for another frame
        self.put_off = False  # whether any figure was left for another frame

    @property
    def bytes_held(self) -> int:
        return self._pixels * (self.cutouts.pixels.itemsize + self.cutouts.depths.itemsize)

    def numbers(self, group: Hashable, keys: Ints, make: Callable[[int], Figure]) -> Ints:
        """The cells for a group's keys, which are small numbers. Any that are new are made."""
        known = self._numbers.get(group, np.zeros(0, np.int32))
        known = self._numbers[group] = with_room(known, keys.max(initial=0) + 1)
        for key in dict.fromkeys(keys[known.take(keys) == _NOT_YET].tolist()):
            if time.perf_counter() > self.deadline:
                self.put_off = True
                break
            known[key] = self._add(make(key))
        return known.take(keys)

    def _add(self, figure: Figure) -> int:
        (image, left, top), (cells, pixels, depths) = figure.picture, self.cutouts
        number, start, end = self._count, self._pixels, self._pixels + image.width * image.height
        cells = with_room(cells, number + 1)
        pixels, depths = with_room(pixels, end), with_room(depths, end)
        cells[number] = start, *image.size, left, top, figure.hides, figure.shines
        pixels[start:end] = np.frombuffer(image.convert("RGBa").tobytes("raw", "BGRa"), np.uint32)
        depths[start:end] = depth.stored(figure.heights).ravel()
        self.cutouts, self._count, self._pixels = Cutouts(cells, pixels, depths), number + 1, end
        return number


def _untouched(kind: type[np.integer]) -> Ints:
    # numpy would ask for huge pages, and the first write to each of those takes milliseconds.
    return np.frombuffer(mmap.mmap(-1, _MOST_PIXELS * np.dtype(kind).itemsize), kind)
