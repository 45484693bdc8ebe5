"""A PNG file in any of the forms that image editors save."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from PIL import Image, ImageChops, UnidentifiedImageError

from ttdlike.language import english, tr
from ttdlike.packs.native.patchwork import Patchwork, compact
from ttdlike.packs.reading.problems import Mistake

MAX_SHEET_PIXELS = 8192 * 8192
MAX_PACK_PIXELS = 500_000_000

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEADER = struct.Struct(">16xIIB")  # width, height, bits in a sample
_OPENTTD_BLUE = 0xFFFF0000  # opaque, with red in the lowest byte


class Png:
    """A PNG image. It keeps a copy of the bytes, so saving over the file does not affect it."""

    def __init__(self, data: bytes) -> None:
        if not data.startswith(_SIGNATURE) or len(data) < _HEADER.size:
            raise Mistake(tr("not a PNG image; export it as PNG"))
        self._data = data
        width, height, self._bits = _HEADER.unpack_from(data)
        self.size: tuple[int, int] = width, height
        if width * height > MAX_SHEET_PIXELS:
            raise Mistake(
                tr(
                    "it is {width}x{height}; a sheet may have at most 8192x8192 pixels",
                    width=width,
                    height=height,
                )
            )
        with self._opened() as image:
            image.verify()

    def cut(self, box: tuple[int, int, int, int]) -> Image.Image:
        """Cut out a box as RGBA. Raises `Mistake` if the file is damaged."""
        return _as_rgba(self._image.crop(box), self._bits)

    def cut_mask(self, box: tuple[int, int, int, int]) -> Image.Image:
        """Cut out a box as greys, with black for whatever is clear or blue."""
        if (part := self._image.crop(box)).mode in ("1", "L") and not part.has_transparency_data:
            return part.convert("L")
        mask = without_blue(_as_rgba(part, self._bits))
        return ImageChops.multiply(mask.convert("L"), mask.getchannel("A"))

    @cached_property
    def _image(self) -> Image.Image | Patchwork:
        """The image in the file's own mode, which often takes a quarter of RGBA's memory."""
        with self._opened() as image:
            if image.size != self.size:
                raise ValueError(english("it gives two sizes"))
            image.load()
            _as_rgba(image.crop((0, 0, 1, 1)), self._bits)  # This raises if the palette is bad.
            return compact(image)

    def _bytes(self) -> bytes:
        return self._data

    @contextmanager
    def _opened(self) -> Iterator[Image.Image]:
        stream = io.BytesIO()
        try:
            stream = io.BytesIO(self._bytes())
            with warnings.catch_warnings(action="ignore"):
                yield Image.open(stream, formats=["PNG"])
        except (
            OSError,
            ValueError,
            SyntaxError,
            IndexError,
            Image.DecompressionBombError,
        ) as error:
            cause = "" if isinstance(error, UnidentifiedImageError) else f": {error}"
            damage = tr("damaged or cut short at offset {offset}", offset=stream.tell())
            raise Mistake(damage + cause) from error


class BundledPng(Png):
    """One of the game's own, which need no checking and do not change. It is read when drawn."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            width, height, self._bits = _HEADER.unpack(file.read(_HEADER.size))
        self.size, self._path = (width, height), path

    def _bytes(self) -> bytes:
        return self._path.read_bytes()


_IN_USE = WeakValueDictionary[bytes, Png]()


def read_png(data: bytes) -> Png:
    """Reuse a `Png` with the same bytes, so that reloading a pack decodes only what changed."""
    return _IN_USE.get(data) or _IN_USE.setdefault(data, Png(data))


def is_opaque(image: Image.Image) -> bool:
    # Nearly every sprite gives the answer at its first pixel.
    parts = image.crop((0, 0, 1, 1)), image
    return all(part.getchannel("A").getextrema()[0] == 255 for part in parts)


def without_blue(cell: Image.Image) -> Image.Image:
    """Make OpenTTD's pure blue background clear, unless the cell has its own transparency."""
    if not is_opaque(cell):
        return cell
    pixels = np.array(cell)
    packed = pixels.view("<u4")
    packed[packed == _OPENTTD_BLUE] = 0
    return Image.fromarray(pixels)


def _as_rgba(image: Image.Image, bits: int) -> Image.Image:
    """Convert to RGBA, working round two faults in Pillow's conversion.

    It clips 16-bit greys, and does not scale a transparent colour from the file's bit depth.
    """
    clear = image.info.get("transparency")
    if image.mode.startswith("I"):
        levels = np.asarray(image)
        grey, alpha = levels >> 8, np.where(levels == clear, 0, 255)
        return Image.fromarray(np.dstack([grey, grey, grey, alpha]).astype(np.uint8))
    if clear is not None and image.mode == "RGB" and bits == 16:
        image.info["transparency"] = tuple(level >> 8 for level in clear)
    elif clear is not None and image.mode == "L" and clear < 1 << bits:
        image.info["transparency"] = clear * 255 // ((1 << bits) - 1)
    return image.convert("RGBA")
