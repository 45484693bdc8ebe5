"""Crops and the hedgerows between them."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from sprites.source import plants
from sprites.source.model import join
from sprites.source.noise import smooth
from sprites.source.paints import brighten, mix, paint
from sprites.source.picture import Picture
from sprites.source.render import render
from sprites.source.scenery import render_tile, tile_frame
from sprites.source.shapes import floor
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import TILE

_FIELD_FRAME = tile_frame(headroom=1)
_HEDGE_FRAME = tile_frame(headroom=6)
_BLEED = 0.35


class _Crop(NamedTuple):
    plant: str
    furrow: str
    rows: int  # to a tile
    cover: float  # how much of the ground the rows hide
    along_x: bool
    tramlines: bool = False

    def shade(self, points: Floats, _normals: Floats) -> Floats:
        along, across = (points[:, :2] if self.along_x else points[:, 1::-1]).T / TILE

        def noise(cells: int, seed: int) -> Floats:
            return smooth(along * cells, across * cells, seed, period=cells) - 0.5

        ridge = np.cos(across * self.rows * 2 * np.pi) / 2
        growth = self.cover + ridge + 0.7 * noise(44, 1) + 0.2 * noise(9, 2)
        if self.tramlines:
            from_track = np.abs(np.abs(across * TILE % 10 - 5) - 0.85)
            growth -= 0.9 * np.clip(1.3 - from_track / 0.25, 0, 1)
        colour = mix(paint(self.furrow), paint(self.plant), growth)
        return brighten(colour, 1 + 0.14 * noise(70, 3) + 0.05 * noise(7, 4))


_CROPS = (
    _Crop("#c8ae5c", "#94783c", 16, 0.8, along_x=True, tramlines=True),  # wheat
    _Crop("#8a7050", "#584430", 10, 0.55, along_x=False),  # ploughed
    _Crop("#58983a", "#5e4a30", 12, 0.7, along_x=True),  # potatoes
    _Crop("#c6bc48", "#728c38", 18, 0.75, along_x=False, tramlines=True),  # rapeseed
    _Crop("#b8ac74", "#8e8450", 8, 0.65, along_x=False),  # stubble
    _Crop("#88a84c", "#56803a", 14, 0.75, along_x=True, tramlines=True),  # young barley
)


def sheets() -> list[Sheet]:
    return [
        Sheet("fields", "field", _FIELD_FRAME, len(_CROPS), _field, columns=3),
        Sheet("hedges", "hedge", _HEDGE_FRAME, 4, _hedge),
    ]


def _field(index: int) -> Picture:
    ground = floor((-_BLEED, -_BLEED), (TILE + _BLEED, TILE + _BLEED), _CROPS[index].shade)
    return render(ground, _FIELD_FRAME, ground_shadow=False)


def _hedge(index: int) -> Image.Image:
    rng = np.random.default_rng(index)
    greens = (plants.OAK, plants.LIME, plants.BEECH, plants.OLIVE)
    along_north_east = join(
        plants.bush(rng, 0.9 + 1.1 * rng.random() ** 2, greens[rng.integers(len(greens))]).moved(
            rng.uniform(0.6, 1.2), y
        )
        for y in np.linspace(0.8, TILE - 0.8, 17)
    )
    return render_tile(
        along_north_east.turned(-90 * index, (TILE / 2, TILE / 2)), _HEDGE_FRAME
    ).image
