"""Draws thousands of small sprites with depth, at a few array operations for each size of them.

Sprites are padded to a few standard sizes and stacked on shelves. A frame takes the sprites that
it needs from a shelf, and the windows of the depth image that lie under them, as two arrays of the
same shape. One comparison then hides all that should be hidden.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

import numpy as np
import pygame

from ttdlike.arrays import Floats, Ints
from ttdlike.packs.sheets import Colour, Picture
from ttdlike.render import depth
from ttdlike.render.daylight import WHITE

# The depth image reaches this far beyond the screen, so that no window needs clipping.
MARGIN = 256
_SIDES = np.array([4, 8, 12, 16, 24, 32, 48, 64, 80, 96, 128, 160, 192, MARGIN])

Key = TypeVar("Key", bound=Hashable)


class Figure(NamedTuple):
    picture: Picture
    heights: Floats  # of each pixel, above the anchor
    hides: bool = False  # other figures
    shines: bool = False  # so that night does not dim it


class _Kind(NamedTuple):
    height: int
    width: int
    hides: bool
    shines: bool


class _Shelf:
    def __init__(self, kind: _Kind) -> None:
        self.kind, self.count = kind, 0
        self.pixels: Ints = np.zeros((8, kind.height, kind.width), np.uint32)
        # Shadows and soft edges have a reach, and so can be hidden, but are not solid.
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
        place = np.s_[self.count, : pixels.shape[0], : pixels.shape[1]]
        self.solid[self.count] = depth.NOTHING
        self.pixels[place] = pixels
        self.reach[place] = depth.stored(figure.heights[cut], np.ones(pixels.shape, bool))
        self.solid[place] = depth.stored(figure.heights[cut], pixels >> 31 != 0)
        self.count += 1
        return self.count - 1


class Atlas:
    def __init__(self) -> None:
        self._numbers: dict[object, dict[Hashable, int]] = {}
        self._shelves: dict[_Kind, _Shelf] = {}
        # By figure: its shelf, its place on that, and its top left from its anchor.
        self._places = np.zeros((64, 4), np.intp)
        self._count = 0

    @property
    def bytes_held(self) -> int:
        return sum(2 * shelf.pixels.nbytes for shelf in self._shelves.values())

    def numbers(self, group: str, keys: Iterable[Key], make: Callable[[Key], Figure]) -> Ints:
        known = self._numbers.setdefault(group, {})
        found = [known[k] if k in known else known.setdefault(k, self._add(make(k))) for k in keys]
        return np.array(found, np.intp)

    def draw(
        self, screen: pygame.Surface, heights: Ints | None, numbers: Ints, spots: Ints, tint: Colour
    ) -> None:
        """In order, at `spots` of [u, v, depth]. `heights` has the margin round it."""
        shelf, slot, left, top = self._places[numbers].T
        left, top = left + spots[:, 0], top + spots[:, 1]
        seen = (left > -MARGIN) & (top > -MARGIN) & (left < screen.width) & (top < screen.height)
        shelf, slot, left, top, base = (
            each[seen] for each in (shelf, slot, left, top, spots[:, 2])
        )
        base, shelves = base.astype(np.int16)[:, None, None], list(self._shelves.values())
        batches = [(shelves[n], np.flatnonzero(shelf == n)) for n in np.unique(shelf).tolist()]
        for each, which in batches:
            if heights is not None and each.kind.hides:
                _stamp(heights, each.solid[slot[which]] + base[which], top[which], left[which])

        strips, areas = np.empty(len(shelf), object), np.zeros((len(shelf), 4), int)
        for each, which in batches:
            (height, width, _, shines), pixels = each.kind, each.pixels[slot[which]]
            if heights is not None:
                shape = len(heights) - height + 1, heights.shape[1] - width + 1, height, width
                windows = np.ndarray(
                    shape, heights.dtype, heights.data, strides=heights.strides * 2
                )
                scene = windows[top[which] + MARGIN, left[which] + MARGIN]
                pixels *= scene - base[which] <= each.reach[slot[which]]
            strip = pygame.image.frombuffer(
                pixels.data.cast("B"), (width, height * len(which)), "BGRA"
            )
            if tint != WHITE and not shines:
                strip.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
            strips[which] = [strip]
            areas[which, 1], areas[which, 2:] = np.arange(len(which)) * height, (width, height)
        corners = zip(left.tolist(), top.tolist(), strict=True)
        screen.blits(zip(strips.tolist(), corners, areas.tolist(), strict=True), doreturn=False)

    def _add(self, figure: Figure) -> int:
        image, left, top = figure.picture
        height, width = _SIDES[np.searchsorted(_SIDES[:-1], image.size[::-1])].tolist()
        if (kind := _Kind(height, width, figure.hides, figure.shines)) not in self._shelves:
            self._shelves[kind] = _Shelf(kind)
        if self._count == len(self._places):
            self._places = np.tile(self._places, (2, 1))
        shelf = list(self._shelves).index(kind)
        self._places[self._count] = shelf, self._shelves[kind].add(figure), left, top
        self._count += 1
        return self._count - 1


def _stamp(heights: Ints, solids: Ints, tops: Ints, lefts: Ints) -> None:
    """One at a time, since they may overlap."""
    height, width = solids.shape[1:]
    for solid, top, left in zip(
        solids, (tops + MARGIN).tolist(), (lefts + MARGIN).tolist(), strict=True
    ):
        window = heights[top : top + height, left : left + width]
        np.maximum(window, solid, out=window)
