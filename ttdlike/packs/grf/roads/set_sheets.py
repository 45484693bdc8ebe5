"""A set of GRF pictures as a sheet."""

from PIL import ImageOps

from ttdlike.packs.graphics.sheets import BLANK, Cell, Sheet
from ttdlike.packs.grf.pack import Pack
from ttdlike.packs.grf.sprites.groups import PictureSet
from ttdlike.packs.grf.sprites.orders import Mirrored, Order
from ttdlike.packs.grf.sprites.pictures import read_picture


class SetSheet(Sheet):
    """Each picture is unpacked when it is first drawn."""

    def __init__(self, pack: Pack, pictures: PictureSet, group: str, order: Order) -> None:
        super().__init__(group, len(order))
        self._pack, self._records, self._order = pack, pictures.records, order
        self._decoded: dict[int, Cell] = {}

    def cell(self, index: int) -> Cell:
        source = self._order[index]
        if isinstance(source, Mirrored):
            return _mirrored(self._picture(source.number))
        return BLANK if source is None or source >= len(self._records) else self._picture(source)

    def _picture(self, number: int) -> Cell:
        if number not in self._decoded:
            file, colours = self._pack.file, self._pack.originals.colours()
            self._decoded[number] = read_picture(file, self._records[number], colours)
        return self._decoded[number]


def _mirrored(cell: Cell) -> Cell:
    image, mask, (x, y), zoom = cell
    mask = ImageOps.mirror(mask) if mask else None
    return Cell(ImageOps.mirror(image), mask, (image.width - x, y), zoom)
