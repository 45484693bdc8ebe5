"""A pack that is a folder of PNG sheets: checked when loaded, and decoded when first drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from PIL import Image, ImageChops, UnidentifiedImageError

from ttdlike.errors import GameError
from ttdlike.packs.chains import follow
from ttdlike.packs.conditions import Condition, as_chain, label_ids
from ttdlike.packs.manifest import SheetEntry, read_manifest
from ttdlike.packs.sheets import Cell, Offer, Sheet
from ttdlike.packs.variables import TileFacts, tile_variables

MAX_SHEET_PIXELS = 8192 * 8192


def folder_offers(folder: Path) -> list[Offer]:
    return [_offer(folder, entry) for entry in read_manifest(folder).sheets]


def _offer(folder: Path, entry: SheetEntry) -> Offer:
    sheet, ids = _PngSheet(folder, entry), label_ids(entry.conditions)
    in_zones = as_chain(Condition(zones=entry.zones), ids, sheet)
    chains = [as_chain(condition, ids, in_zones) for condition in entry.conditions]

    def choose(facts: TileFacts) -> Sheet | None:
        variables = tile_variables(facts, ids)
        return sheet if any(follow(chain, variables) for chain in chains) else None

    return Offer(entry.group, entry.names, choose)


class _PngSheet(Sheet):
    def __init__(self, folder: Path, entry: SheetEntry) -> None:
        super().__init__(entry.group, entry.count)
        self._entry = entry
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

    def cell(self, index: int) -> Cell:
        mask = self._cut(self._mask, index) if self._mask else None
        return Cell(self._cut(self._image, index), mask, self._entry.anchor, self._entry.zoom)

    def _cut(self, image: Image.Image, index: int) -> Image.Image:
        width, height = self._entry.cell
        row, column = divmod(index, image.width // width)
        return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))

    @cached_property
    def _image(self) -> Image.Image:
        with self._opened(self._entry.file) as image:
            return image.convert("RGBA")

    @cached_property
    def _mask(self) -> Image.Image | None:
        if self._entry.mask is None:
            return None
        with self._opened(self._entry.mask) as image:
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
