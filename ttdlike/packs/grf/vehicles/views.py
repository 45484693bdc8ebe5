"""The eight views of a vehicle's part, as a sheet."""

import math

from ttdlike.geometry.projection import DOWN
from ttdlike.packs.graphics.headings import FRAMES, VIEWS, view_of
from ttdlike.packs.graphics.sheets import Cell, Sheet
from ttdlike.packs.grf.vehicles.consist import Consist
from ttdlike.packs.grf.vehicles.layers import painted

_WIDTH = 3.0  # metres


class PartSheet(Sheet):
    def __init__(self, consist: Consist, part_number: int, length_mm: int) -> None:
        super().__init__("vehicle", FRAMES)
        self._consist, self._part_number, self._metres = consist, part_number, length_mm / 1000
        self._views: dict[int, Cell] = {}

    def cell(self, index: int) -> Cell:
        turned = VIEWS // 2 * self._consist.parts[self._part_number].reversed
        view = (view_of(index) + turned) % VIEWS
        if view not in self._views:
            self._views[view] = _centred(
                painted(self._consist, self._part_number, view), view, self._metres
            )
        return self._views[view]


def _centred(cell: Cell, view: int, length: float) -> Cell:
    """Anchor a view under its middle. A pack's offsets suit how OpenTTD couples short parts."""
    left, _, right, bottom = cell.image.getbbox() or (0, 0, 1, 1)
    if view % 2:
        # Seen along a road's axis, the nearest corner is below the middle by a quarter of the
        # width.
        below = (right - left) / 4
    else:
        below = (_WIDTH if view % 4 else length) / math.sqrt(2) * DOWN * cell.zoom
    return cell._replace(anchor=((left + right) // 2, round(bottom - below)))
