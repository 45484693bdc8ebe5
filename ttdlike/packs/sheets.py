"""Sprite sheets: found by group, decoded when first drawn, and cut to any zoom."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageChops, UnidentifiedImageError

from ttdlike.errors import GameError
from ttdlike.packs.manifest import SheetEntry, read_manifest
from ttdlike.packs.variables import TileFacts

Colour = tuple[int, int, int]

MAX_SHEET_PIXELS = 8192 * 8192


class Picture(NamedTuple):
    """An RGBA image, and where its top left lies from its anchor."""

    image: Image.Image
    left: int
    top: int


class Sheet:
    def __init__(self, folder: Path, entry: SheetEntry) -> None:
        self.entry = entry
        self._folder = folder
        for name in filter(None, (entry.file, entry.mask)):
            with self._opened(name) as image:
                width, height = image.size
                cells = (width // entry.cell[0]) * (height // entry.cell[1])
                if width * height > MAX_SHEET_PIXELS:
                    raise ValueError("a sheet may have at most 8192x8192 pixels")
                if cells < entry.count:
                    raise ValueError(f"it has room for {cells} cells, not {entry.count}")
                image.verify()

    def __len__(self) -> int:
        return self.entry.count

    def picture(self, index: int, zoom: float, colour: Colour | None = None) -> Picture:
        image = self._cell(self._image, index)
        if colour and self._mask:
            tinted = ImageChops.multiply(image, Image.new("RGBA", image.size, colour))
            image = Image.composite(tinted, image, self._cell(self._mask, index))
        left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
        anchor_x, anchor_y = self.entry.anchor
        if zoom >= self.entry.zoom:
            grow = int(zoom // self.entry.zoom)
            image = image.crop((left, top, right, bottom))
            image = image.resize(
                (image.width * grow, image.height * grow), Image.Resampling.NEAREST
            )
            return Picture(image, (left - anchor_x) * grow, (top - anchor_y) * grow)
        # Cut on a grid through the anchor, so that shrinking does not shift the picture.
        shrink = int(self.entry.zoom // zoom)
        left, top = left - (left - anchor_x) % shrink, top - (top - anchor_y) % shrink
        right, bottom = right + (left - right) % shrink, bottom + (top - bottom) % shrink
        image = image.crop((left, top, right, bottom)).reduce(shrink)
        return Picture(image, (left - anchor_x) // shrink, (top - anchor_y) // shrink)

    def _cell(self, image: Image.Image, index: int) -> Image.Image:
        width, height = self.entry.cell
        row, column = divmod(index, image.width // width)
        return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))

    @cached_property
    def _image(self) -> Image.Image:
        with self._opened(self.entry.file) as image:
            return image.convert("RGBA")

    @cached_property
    def _mask(self) -> Image.Image | None:
        if self.entry.mask is None:
            return None
        with self._opened(self.entry.mask) as image:
            mask = image.convert("RGBA")
        return ImageChops.multiply(mask.convert("L"), mask.getchannel("A"))

    @contextmanager
    def _opened(self, name: str) -> Iterator[Image.Image]:
        path = self._folder / name
        try:
            if not path.resolve().is_relative_to(self._folder.resolve()):
                raise ValueError("a pack may only use files in its own folder")
            with Image.open(path, formats=["PNG"]) as image:
                yield image
        except UnidentifiedImageError as error:
            raise GameError(f"{path}: not a PNG image") from error
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
            raise GameError(f"{path}: {getattr(error, 'strerror', None) or error}") from error


class Art:
    """The sheets of several packs, of which the later win."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._groups: dict[str, list[Sheet]] = defaultdict(list)
        for folder in folders:
            for entry in read_manifest(folder).sheets:
                self._groups[entry.group].insert(0, Sheet(folder, entry))

    def sheet(self, group: str, name: str = "", facts: TileFacts = TileFacts()) -> Sheet | None:
        """The sheet for `name`; else one for all names; else None."""
        fits = [
            sheet
            for sheet in self._groups[group]
            if sheet.entry.zones[0] <= facts.zone <= sheet.entry.zones[1]
        ]
        named = (sheet for sheet in fits if name in sheet.entry.names)
        general = (sheet for sheet in fits if not sheet.entry.names)
        return next(named, None) or next(general, None)
