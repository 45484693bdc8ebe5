"""Reads a greyscale picture of land, lying as it would in OpenTTD."""

import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from ttdlike.arrays import Ints
from ttdlike.errors import GameError

SUFFIXES = (".png", ".bmp", ".jpg", ".jpeg")
_LARGEST_SQUARE = 8192
MAX_PIXELS = _LARGEST_SQUARE**2


def read_heightmap(path: Path, size: int) -> Ints:
    """A grey for each [x, y] corner. The picture keeps its shape, with sea round it.

    It is turned anticlockwise, so that its top right is the map's north corner.
    """
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=["PNG", "BMP", "JPEG"]) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            grey = _as_grey(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError as error:
        limit = f"{_LARGEST_SQUARE}x{_LARGEST_SQUARE}"
        raise GameError(f"{path}: a heightmap may have at most {limit} pixels") from error
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "not a whole PNG, BMP or JPEG image"
        raise GameError(f"{path}: cannot read: {cause}") from error
    scale, square = (size + 1) / max(grey.size), Image.new("L", (size + 1, size + 1))
    width, height = (max(1, round(side * scale)) for side in grey.size)
    grey = grey.resize((width, height), Image.Resampling.BILINEAR)
    square.paste(grey, ((square.width - width) // 2, (square.height - height) // 2))
    return np.asarray(square).T[::-1]


def _as_grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow would clip 16 bits. Rounding up keeps the lowest land out of the sea.
        return Image.fromarray(((np.asarray(image).astype(np.int32) + 256) // 257).astype(np.uint8))
    grey, alpha = image.convert("RGBA").convert("LA").split()
    return Image.composite(grey, Image.new("L", image.size), alpha)
