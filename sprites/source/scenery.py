"""Draws things that stand on one tile, with shadows that stay close to it."""

import numpy as np
from PIL import Image

from sprites.source.model import Model
from sprites.source.picture import ZOOM, Frame, Picture
from sprites.source.render import render
from ttdlike.arrays import Floats
from ttdlike.geometry.projection import project, unproject
from ttdlike.geometry.scale import TILE

# Further out, a shadow painted for level ground might land on a slope or a roof.
_SHADOW_SPILL = 3.0
# Deep shade keeps forms apart from afar. Any more, and shadows would be solid and hide things.
_GLOOM = 0.24
_COLOUR_STEP = 6


def tile_frame(headroom: float) -> Frame:
    """A frame for a tile, and for `headroom` metres above its north corner."""
    side = round(project(-_SHADOW_SPILL, TILE, 0.0, ZOOM)[0]) + 5
    top = 8 * round(-project(0.0, 0.0, headroom, ZOOM)[1] / 8)
    bottom = round(project(TILE, TILE, 0.0, ZOOM)[1]) + 8
    return Frame((2 * side, top + bottom), (side, top))


def render_tile(model: Model, frame: Frame) -> Picture:
    image, mask = render(model, frame, gloom=_GLOOM)
    pixels = np.array(image)
    v, u = np.indices(pixels.shape[:2]) + 0.5
    x, y = unproject(u - frame.anchor[0], v - frame.anchor[1], np.zeros_like(u), ZOOM)
    outside = np.maximum(np.abs(x - TILE / 2), np.abs(y - TILE / 2)) - TILE / 2
    fade = np.clip((_SHADOW_SPILL - outside) / (_SHADOW_SPILL * 0.7), 0, 1)
    is_shadow = ~pixels[..., :3].any(-1)
    pixels[..., 3] = np.where(is_shadow, pixels[..., 3] * fade, pixels[..., 3])
    return Picture(compact(pixels), mask and mask.point(lambda level: level // 32 * 36))


def compact(pixels: Floats) -> Image.Image:
    """An image in slightly fewer colours, which look the same and make a much smaller file."""
    rounded = pixels.astype(float)
    rounded[..., :3] = np.rint(rounded[..., :3] / _COLOUR_STEP) * _COLOUR_STEP
    return Image.fromarray(rounded.clip(0, 255).astype(np.uint8))
