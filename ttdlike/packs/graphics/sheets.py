"""Sprite sheets from any kind of pack, and their pictures scaled to any zoom."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from ttdlike.packs.graphics.chains import Leaf
from ttdlike.packs.graphics.headings import FRAME_OF_VIEW
from ttdlike.packs.graphics.variables import TileFacts

Colour = tuple[int, int, int]

_SHRINK_THAT_BLURS = 4
_SHARPEN = ImageFilter.Kernel((3, 3), (0, -1, 0, -1, 12, -1, 0, -1, 0))
_INSIDE = ImageFilter.Kernel((3, 3), (0, 1, 0, 1, 1, 1, 0, 1, 0), scale=1, offset=-4 * 255)


class Picture(NamedTuple):
    """An RGBA image, and where its top left lies from its anchor."""

    image: Image.Image
    left: int
    top: int


class Cell(NamedTuple):
    """A picture as its pack has it."""

    image: Image.Image  # RGBA
    mask: Image.Image | None  # white where it takes the company or line colour
    anchor: tuple[int, int]
    zoom: float


BLANK = Cell(Image.new("RGBA", (1, 1)), None, (0, 0), 1)


def stacked(cells: Sequence[Cell]) -> Cell:
    """Lay each cell over those before it, at the sharpest of their zooms."""
    if len(cells) < 2:
        return cells[0] if cells else BLANK
    zoom = max(cell.zoom for cell in cells)
    boxes = [
        [round(side * zoom / each) for side in (-x, -y, image.width - x, image.height - y)]
        for image, _, (x, y), each in cells
    ]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    x, y = -min(lefts), -min(tops)
    size = max(rights) + x, max(bottoms) + y
    image, mask = Image.new("RGBA", size), Image.new("L", size)
    for cell, (left, top, right, bottom) in zip(cells, boxes, strict=True):
        layer, tint = (
            each.resize((right - left, bottom - top), Image.Resampling.NEAREST)
            for each in (cell.image, cell.mask or Image.new("L", (1, 1)))
        )
        image.alpha_composite(layer, (left + x, top + y))
        mask.paste(tint, (left + x, top + y), layer)
    return Cell(image, mask, (x, y), zoom)


class Sheet(Leaf, ABC):
    """The pictures of one group, in the order of docs/packs.md."""

    # A sheet painted for OpenTTD has contact wires on its catenary, and no room to turn at a dead
    # end.
    from_openttd = False

    def __init__(self, group: str, count: int) -> None:
        self.group = group
        self._count = count

    def __len__(self) -> int:
        return self._count

    @property
    def painted(self) -> Sequence[int]:
        """The pictures that an artist paints. For a vehicle, those are its eight views."""
        return FRAME_OF_VIEW if self.group == "vehicle" else range(self._count)

    @abstractmethod
    def cell(self, index: int) -> Cell: ...

    def unpack(self, index: int) -> None:
        """Raise GameError if a picture is corrupt."""
        self.cell(index)

    def picture(self, index: int, zoom: float, colour: Colour | None = None) -> Picture:
        image, mask, *_ = cell = self.cell(index)
        if colour and mask:
            tinted = ImageChops.multiply(image, Image.new("RGBA", image.size, colour))
            cell = cell._replace(image=Image.composite(tinted, image, mask))
        picture = _at_zoom(cell, zoom)
        # Textures are not sharpened, because their edges must still meet when they repeat.
        is_soft = cell.zoom >= _SHRINK_THAT_BLURS * zoom and self.group != "ground"
        return picture._replace(image=_sharpened(picture.image)) if is_soft else picture

    def light(self, index: int, zoom: float, colour: Colour) -> Picture | None:
        """The parts that shine at night, which the mask marks on a building or a lamp."""
        if (cell := self.cell(index)).mask is None:
            return None
        image = Image.new("RGBA", cell.mask.size, colour)
        image.putalpha(cell.mask)
        return _at_zoom(cell._replace(image=image), zoom)


def _sharpened(image: Image.Image) -> Image.Image:
    """Sharpen within the outline only, because the clear pixels around it would leave a halo."""
    alpha = image.getchannel("A")
    image = Image.composite(image.filter(_SHARPEN), image, alpha.filter(_INSIDE))
    image.putalpha(alpha)
    return image


def _at_zoom(cell: Cell, zoom: float) -> Picture:
    image, _, (anchor_x, anchor_y), drawn_for = cell
    left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
    if zoom >= drawn_for:
        grow = int(zoom // drawn_for)
        image = image.crop((left, top, right, bottom))
        image = image.resize((image.width * grow, image.height * grow), Image.Resampling.NEAREST)
        return Picture(image, (left - anchor_x) * grow, (top - anchor_y) * grow)
    # Cut on a grid through the anchor, so that shrinking does not shift the picture.
    shrink = int(drawn_for // zoom)
    left, top = left - (left - anchor_x) % shrink, top - (top - anchor_y) % shrink
    right, bottom = right + (left - right) % shrink, bottom + (top - bottom) % shrink
    image = image.crop((left, top, right, bottom)).reduce(shrink)
    return Picture(image, (left - anchor_x) // shrink, (top - anchor_y) // shrink)


class Offer(NamedTuple):
    """A pack's sheets for one group. With no names, the offer serves everything in the group."""

    group: str
    names: tuple[str, ...]
    choose: Callable[[TileFacts], Sheet | None]
    sheets: Collection[Sheet]  # all that it may choose
    adds: bool = False  # whether it adds to earlier packs' pictures, or replaces them

    @classmethod
    def always(cls, sheet: Sheet, name: str) -> "Offer":
        return cls(sheet.group, (name,), lambda _: sheet, (sheet,))
