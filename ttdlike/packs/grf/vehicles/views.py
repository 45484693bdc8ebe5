"""The eight views of a vehicle's part, as a sheet."""

import math
from collections.abc import Iterator

from ttdlike.geometry.projection import DOWN
from ttdlike.packs.graphics.headings import FRAMES, VIEWS, view_of
from ttdlike.packs.graphics.sheets import Cell, Sheet, stacked
from ttdlike.packs.grf.binary.container import Record
from ttdlike.packs.grf.sprites.groups import PictureSet
from ttdlike.packs.grf.sprites.pictures import is_a_dot, read_picture
from ttdlike.packs.grf.vehicles.consist import Consist
from ttdlike.packs.grf.vehicles.properties import LAYERED, TWO_COLOURS, Prop

_MOST_LAYERS = 8
_WIDTH = 3.0  # metres
_LAYER_REGISTER, _MORE_LAYERS = 0x100, 1 << 31


class PartSheet(Sheet):
    def __init__(self, consist: Consist, part_number: int, length_mm: int) -> None:
        super().__init__("vehicle", FRAMES)
        self._consist, self._part_number, self._metres = consist, part_number, length_mm / 1000
        self._views: dict[int, Cell] = {}

    def cell(self, index: int) -> Cell:
        turned = VIEWS // 2 * self._consist.parts[self._part_number].reversed
        view = (view_of(index) + turned) % VIEWS
        if view not in self._views:
            self._views[view] = _centred(self._draw(view), view, self._metres)
        return self._views[view]

    def _draw(self, view: int) -> Cell:
        pack, given = self._consist.pack, self._consist.properties(self._part_number)
        two_colours = bool(given.get(Prop.FLAGS, 0) & TWO_COLOURS)
        return stacked(
            [
                read_picture(pack.file, record, pack.identity.palette, two_colours)
                for record in _layers(self._consist, self._part_number, view)
            ]
        )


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


def is_invisible(consist: Consist, part_number: int) -> bool:
    return all(is_a_dot(consist.pack.file, record) for record in _layers(consist, part_number, 1))


def _layers(consist: Consist, part_number: int, view: int) -> Iterator[Record]:
    layered = consist.properties(part_number).get(Prop.FLAGS, 0) & LAYERED
    for layer in range(_MOST_LAYERS if layered else 1):
        end, registers = consist.picture(part_number, view, layer)
        if isinstance(end, PictureSet):
            yield end.records[view % len(end.records)]
        if not registers.get(_LAYER_REGISTER, 0) & _MORE_LAYERS:
            return
