"""Keeps the figures of one zoom by number, packed as the kernels draw them."""

import math
import mmap
import time
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from ttdlike.arrays import Floats, Ints, with_room
from ttdlike.packs.graphics.sheets import Picture
from ttdlike.render.raster import depth
from ttdlike.render.raster.blending import CELL, RUN, Cutouts
from ttdlike.render.raster.vectors import WIDTH

MOST_BYTES = 32 << 20  # at all zooms together
_BYTES_A_RUN = RUN.itemsize + 6 * WIDTH
_MOST_RUNS = MOST_BYTES // _BYTES_A_RUN
_NOT_YET = 0  # a cell with no pixels
_NONE_KNOWN = np.full(1, _NOT_YET, np.int32)


class Figure(NamedTuple):
    picture: Picture
    heights: Floats  # of each pixel, above the anchor
    hides: bool = False  # whether it hides other figures
    shines: bool = False  # whether it gives light, so that night does not dim it


class Atlas:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, Ints] = {}  # by group, and then by key
        # Copying to a larger array would stall a frame, and memory costs nothing until written.
        pixels, depths = (_untouched(kind, _MOST_RUNS * WIDTH) for kind in (np.uint32, np.int16))
        self.cutouts = Cutouts(np.zeros(1, CELL), _untouched(RUN, _MOST_RUNS), pixels, depths)
        self._count = self._runs = 1
        self.deadline = math.inf  # after which new figures are left for another frame
        self.put_off = False  # whether any figure was left for another frame

    @property
    def bytes_held(self) -> int:
        return (self._runs - 1) * _BYTES_A_RUN

    def numbers(self, group: Hashable, keys: Ints, make: Callable[[int], Figure]) -> Ints:
        """The cells for a group's keys, which are small numbers. Any that are new are made."""
        known = self._numbers.get(group, _NONE_KNOWN)
        # The last is never known, and stands for any key past the end.
        if (numbers := known.take(keys, mode="clip")).all():
            return numbers
        known = self._numbers[group] = with_room(known, keys.max() + 2)
        for key in dict.fromkeys(keys[numbers == _NOT_YET].tolist()):
            if time.perf_counter() > self.deadline:
                self.put_off = True
                break
            known[key] = self._add(make(key))
        return known.take(keys)

    def _add(self, figure: Figure) -> int:
        (image, left, top), (cells, runs, pixels, depths) = figure.picture, self.cutouts
        colours = np.frombuffer(image.convert("RGBa").tobytes("raw", "BGRa"), np.uint32)
        colours = _in_runs(colours.reshape(image.height, image.width))
        shown = rows, columns = np.nonzero(colours.any(2))
        number, first, end = self._count, self._runs, self._runs + len(rows)
        cells, runs = with_room(cells, number + 1), with_room(runs, end)
        pixels, depths = with_room(pixels, (end + 1) * WIDTH), with_room(depths, (end + 1) * WIDTH)
        cells[number] = first, len(rows), top, top + image.height, figure.hides, figure.shines
        runs["u"][first:end], runs["v"][first:end] = left + columns * WIDTH, top + rows
        pixels[first * WIDTH : end * WIDTH] = colours[shown].ravel()
        depths[first * WIDTH : end * WIDTH] = _in_runs(depth.stored(figure.heights))[shown].ravel()
        self.cutouts = Cutouts(cells, runs, pixels, depths)
        self._count, self._runs = number + 1, end
        return number


def _in_runs(image: Ints) -> Ints:
    """[y, run, x]"""
    height, width = image.shape
    padded = np.zeros((height, width + -width % WIDTH), image.dtype)
    padded[:, :width] = image
    return padded.reshape(height, -1, WIDTH)


def _untouched(kind: DTypeLike, length: int) -> Ints:
    # numpy would ask for huge pages, and the first write to each of those takes milliseconds.
    return np.frombuffer(mmap.mmap(-1, length * np.dtype(kind).itemsize), kind)
