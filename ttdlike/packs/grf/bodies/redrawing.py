"""Redraws a painted view on a box of another size, heading and pitch.

Each pixel's ray is followed to the roof, side or end of the new box, and takes its colour from the
same place on the painted one. The faces carry on past their edges, to keep whatever sticks out.
"""

import math
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ttdlike.arrays import Floats
from ttdlike.geometry.projection import DOWN, UP, project, unproject
from ttdlike.packs.graphics.headings import axes_of
from ttdlike.packs.graphics.sheets import Cell
from ttdlike.packs.grf.bodies.outlines import Box, Size

_ZOOM = 4
_ALPHA, _FAINT = 3, 32
_TO_EYE = np.array([UP / DOWN / 2, UP / DOWN / 2, 1.0])
# Metres of room around the box, for mirrors and the shadow, and above it, for pantographs.
_MARGIN, _HEADROOM = 2.0, 1.5
# These match the bundled art, whose shadows fall towards -x.
_SHADOW_PER_METRE, _SHADOW_ALPHA, _SHADOW_BLUR = 0.58, 84, 0.4
_SHADOW_STEPS = np.linspace(0, _SHADOW_PER_METRE, 3)


class Texture(NamedTuple):
    pixels: NDArray[np.uint8]  # [y, x, RGBA and mask], with a clear border
    box: Box


def texture_of(cell: Cell, box: Box) -> Texture:
    """A view at the closest zoom. Its steps are smoothed, or slanting them would make teeth."""
    grow = min(max(round(_ZOOM / cell.zoom), 1), _ZOOM)
    border = -1, -1, cell.image.width + 1, cell.image.height + 1
    image, mask = cell.image.crop(border), (cell.mask or Image.new("L", (1, 1))).crop(border)
    layers = np.dstack([np.asarray(image), np.asarray(mask)])
    # The outline is smoothed fully, but the colours only by half, so that windows stay crisp.
    soft, crisp = _enlarged(layers, grow, 1), _enlarged(layers, grow, max(grow // 2, 1))
    pixels = np.where(crisp[..., _ALPHA, None] > _FAINT, crisp, soft)
    pixels[..., _ALPHA] = (soft[..., _ALPHA] - 127.5) * grow + 127.5
    enlarged = Box((box.foot + 1) * grow, box.ahead * grow, box.right * grow, box.up * grow)
    return Texture(pixels.clip(0, 255).round().astype(np.uint8), enlarged)


def _enlarged(layers: NDArray[np.uint8], grow: int, in_blocks: int) -> Floats:
    """Interpolate between blocks of equal pixels. Clear pixels lend no colour."""
    size = layers.shape[1] * grow, layers.shape[0] * grow
    blocks = layers.repeat(in_blocks, 0).repeat(in_blocks, 1).astype(np.float32)
    weights = blocks[..., _ALPHA] / 255
    *channels, weight = (
        np.asarray(Image.fromarray(each).resize(size, Image.Resampling.BILINEAR))
        for each in (*np.moveaxis(blocks, -1, 0) * weights, weights)
    )
    pixels: Floats = np.dstack(channels) / weight[..., None].clip(1e-3)
    pixels[..., _ALPHA] = weight * 255
    return pixels


def redrawn(texture: Texture, size: Size, frame: int, forward: float) -> Cell:
    """The body's middle is put `forward` metres ahead of the anchor."""
    ahead, right = axes_of(frame)
    axes = np.array([ahead, right, np.cross(right, ahead)])
    halves = np.array(size) / 2
    middle = ahead * forward + axes[2] * halves[2]
    # How far the picture reaches from the middle, across and down.
    reach = abs(_projected(axes.T * halves)).sum(1) + _MARGIN * UP * _ZOOM
    left, top = np.floor(_projected(middle) - reach - (0, _HEADROOM * UP * _ZOOM)).astype(int)
    width, height = np.ceil(2 * reach + (0, _HEADROOM * UP * _ZOOM)).astype(int)
    u, v = np.arange(width) + left + 0.5, np.arange(height)[:, None] + top + 0.5
    x, y = (each.astype(np.float32) for each in unproject(u, v, np.zeros(1), _ZOOM))

    # From here on, places are measured along the box's axes, from -1 to 1.
    scaled = axes / halves[:, None]
    starts = [a * x + b * y - float(middle @ (a, b, c)) for a, b, c in scaled.tolist()]
    rates = (scaled @ _TO_EYE).tolist()
    # A face that is edge-on in the painted view has nothing to show.
    is_painted = [bool(each[1]) for each in texture.box[1:]]
    exits = [
        (math.copysign(1, rate) - start) / rate
        for start, rate in compress(zip(starts, rates, strict=True), is_painted)
    ]
    nearest = np.minimum.reduce(exits)
    along, aside, up = (start + rate * nearest for start, rate in zip(starts, rates, strict=True))
    column, row = (
        np.floor(foot + along * a + aside * b + (up + 1) * (c / 2)).astype(int)
        for foot, a, b, c in np.array(texture.box).T.tolist()
    )
    rows, columns, _ = texture.pixels.shape
    body = texture.pixels[row.clip(0, rows - 1), column.clip(0, columns - 1)]

    image = Image.new("RGBA", (len(u), len(v)))
    image.putalpha(_shadow(x - ahead[0] * forward, y - ahead[1] * forward, axes, size))
    image.alpha_composite(Image.fromarray(body[..., :4]))
    return Cell(image, Image.fromarray(body[..., 4]), (int(-left), int(-top)), _ZOOM)


def _projected(xyz: Floats) -> Floats:
    return np.array(project(xyz[0], xyz[1], xyz[2], _ZOOM))


def _shadow(x: Floats, y: Floats, axes: Floats, size: Size) -> Image.Image:
    (ahead_x, ahead_y, rise), (right_x, right_y, _), _ = axes.tolist()
    # On a slope, a pixel's ray meets the road above or below the level.
    z = (x * ahead_x + y * ahead_y) * rise / (1 - rise * (ahead_x + ahead_y) * _TO_EYE.item(0))
    x, y = x + z * _TO_EYE.item(0), y + z * _TO_EYE.item(1)
    inside = [
        np.minimum(
            size.length / 2 - abs((x + shift) * ahead_x + y * ahead_y),
            size.width / 2 - abs((x + shift) * right_x + y * right_y),
        )
        for shift in (_SHADOW_STEPS * size.height).tolist()
    ]
    depth = (np.maximum.reduce(inside) / _SHADOW_BLUR + 0.5).clip(0, 1)
    return Image.fromarray((depth * _SHADOW_ALPHA).astype(np.uint8))
