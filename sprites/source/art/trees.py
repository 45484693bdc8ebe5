"""Woodland: each row of a sheet thickens from one tree to a thicket."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.random import Generator
from PIL import Image

from sprites.source import plants
from sprites.source.model import Model, join
from sprites.source.scenery import render_tile, tile_frame
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import TILE

Species: TypeAlias = Callable[[Generator], Model]

_FRAME = tile_frame(headroom=20)
_TREES = (1, 3, 4, 6)
_BUSHES = (3, 3, 2, 1)
_MARGIN = 2.6
_SPACING = 8.5
_WIDEST = 11.0  # the most by which a trunk's x and y differ


def _round(foliage: plants.Foliage, rng: Generator, size: float = 1.0) -> Model:
    height = rng.uniform(11.5, 16) * size
    return plants.broadleaf(rng, height, min(height * rng.uniform(0.36, 0.46), 6.0), foliage)


def _poplar(rng: Generator) -> Model:
    return plants.poplar(rng, rng.uniform(16, 19), plants.LIME)


def _spire(foliage: plants.Foliage, rng: Generator) -> Model:
    height = rng.uniform(12, 19)
    return plants.conifer(rng, height, 1.2 + height * rng.uniform(0.19, 0.23), foliage)


def _pine(rng: Generator) -> Model:
    return plants.pine(rng, rng.uniform(14, 17), plants.SPRUCE)


_OAK, _BEECH, _LIME, _OLIVE, _WILLOW = (
    partial(_round, foliage)
    for foliage in (plants.OAK, plants.BEECH, plants.LIME, plants.OLIVE, plants.WILLOW)
)
_GOLDEN, _COPPER = (partial(_round, each, size=0.85) for each in (plants.GOLDEN, plants.COPPER))
_SPRUCE, _FIR, _LARCH = (
    partial(_spire, foliage) for foliage in (plants.SPRUCE, plants.FIR, plants.LARCH)
)
# The trees of each row, in order of planting. The first also stands alone, so it is a green one.
_WOODS: dict[str, Sequence[Sequence[Species]]] = {
    "broadleaf": (
        (_OAK, _LIME, _OAK, _BEECH, _OAK, _OLIVE),
        (_BEECH, _OAK, _LIME, _OAK, _BEECH, _OAK),
        (_LIME, _poplar, _poplar, _OAK, _LIME, _BEECH),
        (_OAK, _BEECH, _OLIVE, _OAK, _FIR, _BEECH),
        (_OLIVE, _COPPER, _OAK, _OAK, _BEECH, _OAK),
        (_WILLOW, _OAK, _WILLOW, _BEECH, _OAK, _LIME),
        (_OAK, _GOLDEN, _BEECH, _OLIVE, _OAK, _GOLDEN),
        (_BEECH, _SPRUCE, _OAK, _pine, _BEECH, _COPPER),
        (_LIME, _OLIVE, _GOLDEN, _OAK, _poplar, _OAK),
        (_OAK, _BEECH, _OAK, _OAK, _LIME, _BEECH),
    ),
    "conifer": (
        (_SPRUCE, _SPRUCE, _FIR, _SPRUCE, _SPRUCE, _FIR),
        (_pine, _SPRUCE, _LARCH, _pine, _SPRUCE, _SPRUCE),
        (_FIR, _FIR, _SPRUCE, _FIR, _SPRUCE, _LARCH),
        (_SPRUCE, _LARCH, _SPRUCE, _SPRUCE, _GOLDEN, _FIR),
        (_LARCH, _SPRUCE, _pine, _SPRUCE, _FIR, _SPRUCE),
        (_SPRUCE, _FIR, _SPRUCE, _LIME, _SPRUCE, _SPRUCE),
    ),
}


def sheets() -> list[Sheet]:
    return [
        Sheet(
            f"trees_{name}",
            "trees",
            _FRAME,
            len(_TREES) * len(rows),
            partial(_draw, seed, rows),
            (name,),
            indexed=True,
        )
        for seed, (name, rows) in enumerate(_WOODS.items())
    ]


def _draw(seed: int, rows: Sequence[Sequence[Species]], index: int) -> Image.Image:
    row, column = divmod(index, len(_TREES))
    # One seed for the whole row, so that a wood gains trees and keeps those it has.
    rng = np.random.default_rng([seed, row])
    spots = _spots(rng)
    count = _TREES[column]
    trees = [grow(rng).moved(*spot) for grow, spot in zip(rows[row][:count], spots, strict=False)]
    bushes = [_bush(rng, spots[n % count]) for n in range(_BUSHES[column])]
    return render_tile(join(trees + bushes), _FRAME).image


def _bush(rng: Generator, tree: Floats) -> Model:
    greens = (plants.OAK, plants.LIME, plants.OLIVE)
    angle = rng.uniform(-0.6, 0.6) * np.pi + np.pi / 4  # Behind its tree it would be hidden.
    spot = tree + rng.uniform(4, 7) * np.array([np.cos(angle), np.sin(angle)])
    bush = plants.bush(rng, rng.uniform(1.5, 2.8), greens[rng.integers(len(greens))])
    return bush.moved(*spot.clip(_MARGIN, TILE - _MARGIN))


def _spots(rng: Generator) -> list[Floats]:
    spots: list[Floats] = []
    spacing = _SPACING
    while len(spots) < max(_TREES):
        spot = rng.uniform(_MARGIN, TILE - _MARGIN, 2)
        # Crowns are wider than the tile's east and west corners have room for.
        fits = abs(spot[0] - spot[1]) < _WIDEST
        if fits and all(np.hypot(*(spot - other)) > spacing for other in spots):
            spots.append(spot)
        spacing *= 0.998  # Relaxing it ensures that the last tree finds room.
    return spots
