"""Finds the box that a vehicle's body fills in each of its eight views."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from ttdlike.arrays import Bools, Floats
from ttdlike.geometry.projection import ACROSS, UP
from ttdlike.packs.graphics.headings import VIEWS
from ttdlike.packs.graphics.sheets import Cell

# The view up the screen, one along a road's axis, and the one that heads to the right.
_END_ON, _SLANTING, SIDE_ON = 0, 3, 2
# The signs of the direction in which each view heads, as (right, down).
_HEADS = np.array([(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)])
_ROOF_DEPTH = 4  # pixels at 1x
_LEAST = 0.5  # pixels, so that no box is flat


class Size(NamedTuple):
    """In metres."""

    length: float
    width: float
    height: float


class Box(NamedTuple):
    """Each is an (across, down) in the picture's own pixels."""

    foot: Floats  # the point on the road under its middle
    ahead: Floats  # from the middle to the front
    right: Floats  # from the middle to the right side
    up: Floats  # from the road to the roof


class Outlines:
    """Measures one section's views, each when it is first needed."""

    def __init__(self, view: Callable[[int], Cell]) -> None:
        self.view = cache(view)
        self.box = cache(self._box)

    @property
    def size(self) -> Size:
        """As painted. Packs draw the other views out of scale, so a slanting one is measured."""
        _, ahead, right, up = self.box(_SLANTING)
        zoom = self.view(_SLANTING).zoom
        length, width = (2 * abs(each.item(0)) / zoom / ACROSS for each in (ahead, right))
        return Size(length, width, -up.item(1) / zoom / UP)

    def highest_roof(self, near: float) -> float:
        """The place on the highest stretch of roof that is closest to `near`, or its middle.

        Places run from -1 at the rear to 1 at the front.
        """
        cell, (foot, ahead, *_) = self.view(SIDE_ON), self.box(SIDE_ON)
        rows, columns = np.nonzero(body_pixels(cell))
        places = (columns[rows < rows.min() + 2 * cell.zoom] + 0.5 - foot[0]) / ahead[0]
        first, last = np.quantile(places, (0.35, 0.65)).tolist()
        return min(max(near, float(first)), float(last))

    def _box(self, view: int) -> Box:
        cell, heads = self.view(view), _HEADS[view]
        rights = _HEADS[(view + VIEWS // 4) % VIEWS]
        slope = heads[0] * heads[1] / 2  # of its long edges
        v, u = np.add(np.nonzero(_under_the_roof(cell, slope)), 0.5)
        middle, across = (u.min() + u.max()) / 2, np.ptp(u) + 1
        if view % 2:
            # The outline is a hexagon. Between each pair of its parallel sides lies the sum of two
            # of the length, the width and the height.
            lowest = (v - slope * u).max() + 0.25
            width_and_height, length_and_height = (np.ptp(v + s * u) + 0.5 for s in (-slope, slope))
            # Rounded ends and low loads make that too wide; the end view has no such fault.
            width = min(
                (across + width_and_height - length_and_height) / 2,
                self._breadth() * cell.zoom / math.sqrt(2),
            )
            length, height = across - width, width_and_height - width
            foot = np.array([middle, lowest - width / 2 + slope * middle])
            halves = np.array([1 / 2, 1 / 4])
        else:
            bottom, tall = v.max() + 0.5, np.ptp(v) + 1
            if heads[0]:
                depth = min(self._breadth() * cell.zoom, tall) / 2
            else:
                depth = max(tall - self.size.height * UP * cell.zoom, tall / 4)
            length, width = (across, depth) if heads[0] else (depth, across)
            foot, height = np.array([middle, bottom - depth / 2]), tall - depth
            halves = np.array([1 / 2, 1 / 2])
        length, width, height = (max(each, _LEAST) for each in (length, width, height))
        return Box(foot, heads * halves * length, rights * halves * width, np.array([0, -height]))

    def _breadth(self) -> float:
        """Of the end view, in pixels at 1x."""
        cell = self.view(_END_ON)
        return int(body_pixels(cell).any(0).sum()) / cell.zoom


def _under_the_roof(cell: Cell, slope: float) -> Bools:
    """The body, with the thin parts that are well below its top, such as wheels and a chassis."""
    body = body_pixels(cell)
    depth = np.arange(len(body))[:, None] - slope * np.arange(body.shape[1])
    is_low: Bools = depth >= depth[body].min() + _ROOF_DEPTH * cell.zoom
    return body | solid_pixels(cell) & is_low


def solid_pixels(cell: Cell) -> Bools:
    return np.asarray(cell.image.getchannel("A")) >= 128


def body_pixels(cell: Cell) -> Bools:
    """Those left without poles, pantographs and mirrors. There is always at least one."""
    solid = solid_pixels(cell)
    choices = without_thin_parts(solid, cell.zoom), solid, np.ones_like(solid)
    return next(each for each in choices if each.any())


def without_thin_parts(pixels: Bools, zoom: float) -> Bools:
    """Drop whatever is under three pixels thick at 1x."""
    reach = math.ceil(zoom)
    return spread(~spread(~pixels, reach, beyond=True), reach)


def spread(pixels: Bools, reach: int, beyond: bool = False) -> Bools:
    """Grow by `reach` in every direction. `beyond` is what lies outside the picture."""
    for _ in range(2):
        count = len(pixels)
        padded = np.full((count + 2 * reach, pixels.shape[1]), beyond)
        padded[reach:-reach] = pixels
        pixels = np.logical_or.reduce([padded[at : at + count] for at in range(2 * reach + 1)]).T
    return pixels
