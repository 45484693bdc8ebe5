"""Adds a turning circle to dead ends from OpenTTD packs, whose vehicles turn on the spot."""

from functools import cached_property

import numpy as np
from PIL import Image

from ttdlike.arrays import Floats
from ttdlike.geometry.projection import project, unproject
from ttdlike.geometry.scale import LOOP_RADIUS, TILE
from ttdlike.packs.graphics.sheets import BLANK, Cell, Sheet, stacked
from ttdlike.world.chance import roll

_RADIUS, _RIM = LOOP_RADIUS + 2.2, 0.6  # metres
_PATCH = 3.5  # how far from the middle of a straight road its surface is sampled


class TurningCircle(Sheet):
    """A disc, speckled with the colours of a road's surface."""

    def __init__(self, road: Sheet, overlay: Sheet | None) -> None:
        super().__init__("road", 1)
        self._layers = [road, *filter(None, [overlay])]

    def cell(self, index: int) -> Cell:
        return self._disc

    @cached_property
    def _disc(self) -> Cell:
        image, _, (anchor_x, anchor_y), zoom = stacked([each.cell(0) for each in self._layers])
        colours = np.asarray(image)[_from_centre(image.size, anchor_x, anchor_y, zoom) < _PATCH]
        if not len(colours):
            return BLANK
        # The rarest colours are its markings.
        oddness = abs(colours - np.median(colours, 0)).sum(1)
        colours = colours[oddness <= np.quantile(oddness, 0.7)]
        width, height = (
            round(2 * project(0.0, TILE, 0.0, zoom)[0]),
            round(project(TILE, TILE, 0.0, zoom)[1]),
        )
        radius = _from_centre((width, height), width // 2, 0, zoom)
        disc = colours[roll(len(colours), "disc", *np.indices(radius.shape))]
        disc[radius > _RADIUS - _RIM, :3] = disc[radius > _RADIUS - _RIM, :3] * 0.85
        disc[radius > _RADIUS] = 0
        return Cell(Image.fromarray(disc), None, (width // 2, 0), zoom)


def _from_centre(size: tuple[int, int], anchor_x: int, anchor_y: int, zoom: float) -> Floats:
    """Metres from the middle of the tile, for each [y, x] pixel."""
    v, u = np.indices(size[::-1]) + 0.5
    x, y = unproject(u - anchor_x, v - anchor_y, np.zeros(1), zoom)
    metres: Floats = np.hypot(x - TILE / 2, y - TILE / 2)
    return metres
