"""Woodland: each row of a sheet thickens from one tree to a thicket."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator
from PIL import Image

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.scenery import render_tile, tile_frame
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import TILE

_FRAME = tile_frame(headroom=15)
_ROWS = 6
_TREES = (1, 2, 4, 7)
_MARGIN = 1.8
_SPACING = 6.8
# The trees of an unusual colour, by row and order of planting.
_ODD_ONES = ((1, 2), (4, 5))


def sheets() -> list[Sheet]:
    species = {"broadleaf": _broadleaf, "conifer": _conifer}
    return [
        Sheet(f"trees_{name}", "trees", _FRAME, 4 * _ROWS, partial(_draw, seed, grow), (name,))
        for seed, (name, grow) in enumerate(species.items())
    ]


def _draw(seed: int, grow: Callable[[Generator, bool], Model], index: int) -> Image.Image:
    row, column = divmod(index, len(_TREES))
    # One seed for the whole row, so that a wood gains trees and keeps those it has.
    rng = np.random.default_rng([seed, row])
    spots = _spots(rng)[: _TREES[column]]
    trees = (grow(rng, (row, n) in _ODD_ONES).moved(*spot) for n, spot in enumerate(spots))
    return render_tile(join(trees), _FRAME).image


def _spots(rng: Generator) -> list[Floats]:
    spots: list[Floats] = []
    spacing = _SPACING
    while len(spots) < max(_TREES):
        spot = rng.uniform(_MARGIN, TILE - _MARGIN, 2)
        if all(np.hypot(*(spot - other)) > spacing for other in spots):
            spots.append(spot)
        spacing *= 0.998  # Relaxing it ensures that the last tree finds room.
    return spots


def _broadleaf(rng: Generator, odd: bool) -> Model:
    greens = (plants.OAK, plants.OAK, plants.BEECH, plants.LIME, plants.OLIVE)
    choices = (plants.GOLDEN, plants.COPPER) if odd else greens
    height = rng.uniform(7.5, 12.5)
    radius = min(height * rng.uniform(0.31, 0.45), 4.4)
    return plants.broadleaf(rng, height, radius, choices[rng.integers(len(choices))])


def _conifer(rng: Generator, odd: bool) -> Model:
    foliage = plants.LARCH if odd else plants.FIR if rng.random() < 0.3 else plants.SPRUCE
    height = rng.uniform(8, 14)
    return plants.conifer(rng, height, 0.9 + height * rng.uniform(0.19, 0.24), foliage)
