"""Pictures, and the frames that they are drawn in."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from sprites.source.paints import OPACITY, TINT
from ttdlike.arrays import Floats

ZOOM = 4


class Frame(NamedTuple):
    """A cell's size in pixels, and the pixel on which a model's origin lands."""

    size: tuple[int, int]
    anchor: tuple[int, int]


class Picture(NamedTuple):
    image: Image.Image  # RGBA
    mask: Image.Image | None = None  # L


def develop(samples: Floats, supersample: int) -> Picture:
    """Average [v, u, channel] samples of paint, already multiplied by opacity, into pixels."""
    rows = sum(samples[offset::supersample] for offset in range(supersample))
    columns = sum(np.asarray(rows)[:, offset::supersample] for offset in range(supersample))
    pixels = np.asarray(columns) / supersample**2
    opacity = pixels[..., OPACITY]
    straight = pixels / np.maximum(opacity, 1e-6)[..., None]
    straight[..., OPACITY] = opacity
    straight[opacity < 1 / 255] = 0
    levels = np.round(np.clip(straight, 0, 1) * 255).astype(np.uint8)
    return Picture(Image.fromarray(levels[..., :TINT]), Image.fromarray(levels[..., TINT]))
