"""Indexed images with alpha, which take a third of the room of full-colour ones."""

import numpy as np
from PIL import Image

from sprites.source.raster import Indices
from ttdlike.arrays import Floats

_COLOURS = 256
_REFINEMENTS = 8
_CHUNK = 1 << 13
_MASK_BITS = 4
# Below 1, so that rare colours such as lamps keep entries of their own.
_POPULARITY = 0.6
_KINDS_APART = 4096


def indexed(image: Image.Image) -> Image.Image:
    """An RGBA image in the 256 colours that suit it best."""
    packed = np.array(image).view(np.uint32)[..., 0]
    packed[np.asarray(image)[..., 3] == 0] = 0
    distinct, where, counts = np.unique(packed, return_inverse=True, return_counts=True)
    points, weights = _as_points(distinct.view(np.uint8).reshape(-1, 4)), counts**_POPULARITY
    groups = _split(points, weights)
    for _ in range(_REFINEMENTS):
        groups = _nearest(points, _means(points, weights, groups))
    means = _means(points, weights, groups)
    alpha = means[:, 3:4]
    colours = np.c_[means[:, :3] * 255 / np.maximum(alpha, 1), alpha]
    # Entries that run from clear and dark to solid and light compress better.
    order = np.lexsort((colours[:, :3].sum(1), colours[:, 3].round()))
    result = Image.fromarray(order.argsort().astype(np.uint8)[groups][where].reshape(packed.shape))
    result.putpalette(colours[order].round().clip(0, 255).astype(np.uint8).tobytes(), "RGBA")
    return result


def indexed_mask(mask: Image.Image) -> Image.Image:
    step = 255 // (2**_MASK_BITS - 1)
    result = mask.point(lambda level: round(level / step))
    result.putpalette([grey for grey in range(0, 256, step) for _ in "RGB"])
    return result


def _as_points(colours: Floats) -> Floats:
    """Colours, placed so that those which look alike lie close together."""
    rgb, alpha = colours[:, :3].astype(float), colours[:, 3].astype(float)
    # Clear, shadow, see-through, hiding and solid pixels must each stay what they are.
    kind = np.select([alpha == 0, alpha == 255, alpha >= 128, rgb.any(1)], [0, 4, 3, 2], 1)
    points: Floats = np.c_[rgb * alpha[:, None] / 255, alpha, kind * _KINDS_APART]
    return points


def _split(points: Floats, weights: Floats) -> Indices:
    """A group for each point, found by halving the most varied group again and again."""

    def measured(members: Indices) -> tuple[float, Indices, Indices]:
        offsets = points[members] - np.average(points[members], 0, weights[members])
        spreads, axes = np.linalg.eigh((offsets.T * weights[members]) @ offsets)
        above = offsets @ axes[:, -1] > 0
        return spreads[-1], members[above], members[~above]

    found = [measured(np.arange(len(points)))]
    while len(found) < min(_COLOURS, len(points)):
        found.sort(key=lambda group: group[0])
        found += map(measured, found.pop()[1:])
    groups = np.empty(len(points), np.intp)
    for number, (_, above, below) in enumerate(found):
        groups[above] = groups[below] = number
    return groups


def _means(points: Floats, weights: Floats, groups: Indices) -> Floats:
    sums = np.stack([np.bincount(groups, weights * column) for column in points.T], 1)
    means: Floats = sums / np.maximum(np.bincount(groups, weights), 1e-9)[:, None]
    return means


def _nearest(points: Floats, centres: Floats) -> Indices:
    half_squares = (centres**2).sum(1) / 2
    chunks = np.split(points, range(_CHUNK, len(points), _CHUNK))
    return np.concatenate([(half_squares - chunk @ centres.T).argmin(1) for chunk in chunks])
