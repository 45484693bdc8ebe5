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
from ttdlike.render.raster.grid import in_runs
from ttdlike.render.raster.vectors import WIDTH

MOST_BYTES = 24 << 20  # at all zooms together
_BYTES_A_RUN = RUN.itemsize + 10 * WIDTH
_MOST_RUNS = MOST_BYTES // _BYTES_A_RUN
_NOT_YET = 0  # a cell with no pixels
_NONE_KNOWN = np.full(1, _NOT_YET, np.int32)


class Figure(NamedTuple):
    picture: Picture
    heights: Floats  # of each pixel, above the anchor
    hides: bool = False  # whether it hides other figures
    shines: bool = False  # whether it gives light, so that night does not dim it
    in_black: Picture | None = None  # if it takes paint; its `picture` is then painted white


class Atlas:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, Ints] = {}  # by group, and then by key
        # Copying to a larger array would stall a frame, and memory costs nothing until written.
        planes = (_untouched(kind, _MOST_RUNS * WIDTH) for kind in (np.uint32, np.uint32, np.int16))
        self.cutouts = Cutouts(np.zeros(1, CELL), _untouched(RUN, _MOST_RUNS), *planes)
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
        (image, left, top), colours = figure.picture, _colours_of(figure.picture)
        shown = rows, columns = np.nonzero(colours.any(2))
        number, first, end = self._count, self._runs, self._runs + len(rows)
        sizes = number + 1, end, *[(end + 1) * WIDTH] * 3
        self.cutouts = cutouts = Cutouts(*map(with_room, self.cutouts, sizes))
        traits = figure.hides, figure.shines, bool(figure.in_black)
        cutouts.cells[number] = first, len(rows), top, top + image.height, *traits
        cutouts.runs["u"][first:end] = left + columns * WIDTH
        cutouts.runs["v"][first:end] = top + rows
        place = np.s_[first * WIDTH : end * WIDTH]
        cutouts.pixels[place] = colours[shown].ravel()
        cutouts.depths[place] = in_runs(depth.stored(figure.heights))[shown].ravel()
        if figure.in_black:
            cutouts.in_black[place] = _colours_of(figure.in_black)[shown].ravel()
        self._count, self._runs = number + 1, end
        return number


def _colours_of(picture: Picture) -> Ints:
    pixels = np.frombuffer(picture.image.convert("RGBa").tobytes("raw", "BGRa"), np.uint32)
    return in_runs(pixels.reshape(-1, picture.image.width))


def _untouched(kind: DTypeLike, length: int) -> Ints:
    # numpy would ask for huge pages, and the first write to each of those takes milliseconds.
    return np.frombuffer(mmap.mmap(-1, length * np.dtype(kind).itemsize), kind)
