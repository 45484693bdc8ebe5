"""Reads a greyscale picture of land, lying as it would in OpenTTD.

Only black is sea. So each step here takes care that no land rounds down to black, and that no
water is blurred into land.
"""

import warnings
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageOps

from ttdlike.arrays import Bools, Ints
from ttdlike.errors import GameError
from ttdlike.language import tr
from ttdlike.persist import heightmap_archives as archives

PICTURE_SUFFIXES = archives.LOSSLESS_SUFFIXES + archives.JPEG_SUFFIXES
SUFFIXES = PICTURE_SUFFIXES + archives.ARCHIVE_SUFFIXES
_LARGEST_SQUARE = 8192
MAX_PIXELS = _LARGEST_SQUARE**2

# Pillow keeps only the high bytes of a 16-bit PNG with several channels. Decoding it again in
# another raw mode gives the low bytes, in the channels named here.
_LOW_BYTES = {
    "RGB;16B": ("RGB;16L", "RGB"),
    "RGBA;16B": ("RGBA;16L", "RGB"),
    "LA;16B": ("RGBA", "GGG"),
}


def is_heightmap(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES or archives.is_heightmap_archive(path)


def read_heightmap(path: Path, size: int) -> Ints:
    """A grey for each [x, y] corner. The picture keeps its shape, with sea round it.

    It is turned anticlockwise, so that its top right is the map's north corner.
    """
    is_archive = path.suffix.lower() in archives.ARCHIVE_SUFFIXES
    try:
        with warnings.catch_warnings(action="ignore"):
            greys = _read_greys(BytesIO(archives.picture_in(path)) if is_archive else path)
    except Image.DecompressionBombError as error:
        limit = f"{_LARGEST_SQUARE}x{_LARGEST_SQUARE}"
        raise GameError(
            tr("{path}: a heightmap may have at most {limit} pixels", path=path, limit=limit)
        ) from error
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or tr("not a whole PNG, BMP or JPEG image")
        raise GameError(tr("{path}: cannot read: {cause}", path=path, cause=cause)) from error
    scale, square = (size + 1) / max(greys.shape), np.zeros((size + 1, size + 1), np.uint8)
    height, width = (max(1, round(side * scale)) for side in greys.shape)
    top, left = (size + 1 - height) // 2, (size + 1 - width) // 2
    square[top : top + height, left : left + width] = _resized(greys, width, height)
    return square.T[::-1]


def _read_greys(source: Path | BytesIO) -> Ints:
    """Read an image as greys: 0 for black or transparent, and 1 (the lowest land) to 255."""
    with Image.open(source, formats=["PNG", "BMP", "JPEG"]) as file:
        if file.width * file.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        low_bytes = _LOW_BYTES.get(str(file.tile[0].args)) if file.tile else None
        image = ImageOps.exif_transpose(file)
    if image.mode.startswith("I"):
        levels = np.asarray(image)
        return _eight_bits(np.where(levels == image.info.get("transparency"), 0, levels))
    image = image.convert("RGBA")
    greys, alpha = _luminance(image), np.asarray(image.getchannel("A"))
    if low_bytes:
        low = _luminance(_decoded_again(source, *low_bytes))
        greys = _eight_bits(greys.astype(np.uint16) << 8 | low)
    over_black: Ints = (greys.astype(np.uint16) * alpha + 254) // 255
    return over_black.astype(np.uint8)


def _decoded_again(source: Path | BytesIO, raw_mode: str, channels: str) -> Image.Image:
    with Image.open(source, formats=["PNG"]) as file:
        file.tile = [file.tile[0]._replace(args=raw_mode)]
        image = ImageOps.exif_transpose(file)
    return Image.merge("RGB", [image.getchannel(name) for name in channels])


def _luminance(image: Image.Image) -> Ints:
    """Each pixel's brightness, which is 0 only for pure black."""
    red, green, blue = (image.getchannel(name) for name in "RGB")
    brightest = np.asarray(ImageChops.lighter(red, ImageChops.lighter(green, blue)))
    greys: Ints = np.maximum(np.asarray(image.convert("L")), brightest > 0)
    return greys


def _eight_bits(levels: Ints) -> Ints:
    """Rounding up keeps the lowest land out of the sea."""
    return ((levels.astype(np.int32) + 256) // 257).astype(np.uint8)


def _resized(greys: Ints, width: int, height: int) -> Ints:
    smooth = Image.fromarray(greys).resize((width, height), Image.Resampling.BILINEAR)
    return np.where(_sea(greys, width, height), 0, np.maximum(np.asarray(smooth), 1))


def _sea(greys: Ints, width: int, height: int) -> Bools:
    """Which of the resized pixels are sea.

    Each stands for a block of the picture, and is sea if the block has enough black pixels to
    reach half way across it. A river one pixel wide then stays whole, and specks are dropped.
    """
    black = greys == 0
    for axis, count in ((1, width), (0, height)):
        side = greys.shape[axis]
        # When the picture is enlarged, each block is the one pixel nearest to its middle.
        starts = (np.arange(count) * side + (side // 2 if count > side else 0)) // count
        black = np.add.reduceat(black, starts, axis, np.uint16)
    block = max(1, max(greys.shape) // max(width, height))
    sea: Bools = black >= block / 2
    return sea
