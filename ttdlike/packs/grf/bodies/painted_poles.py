"""Takes the trolley poles that a pack has painted out of its pictures."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
from PIL import Image

from ttdlike.arrays import Bools, Ints
from ttdlike.packs.graphics.sheets import Cell
from ttdlike.packs.grf.bodies.outlines import (
    SIDE_ON,
    Box,
    Outlines,
    body_pixels,
    solid_pixels,
    spread,
    without_thin_parts,
)

# Pixels at 1x. Anything that rises less or leans less is a vent or an aerial.
_LEAST_RISE, _LEAST_LEAN = 2, 3
_MOST_COLOURS = 16
_LIKENESS = 0.6  # a pixel is this much nearer to a pole's colour than to the roof's, or it is roof
_NEIGHBOURS = (0, 1), (0, -1), (-1, 0), (1, 0)


class Retoucher:
    """Gives one section's views without their poles."""

    def __init__(self, view: Callable[[int], Cell]) -> None:
        self._painted = Outlines(view)

    def view(self, number: int) -> Cell:
        cell = self._painted.view(number)
        if not len(self._colours):
            return cell
        return _without_poles(cell, self._painted.box(number), self._colours)

    @cached_property
    def _colours(self) -> Ints:
        return _pole_colours(self._painted.view(SIDE_ON))


def _pole_colours(side_view: Cell) -> Ints:
    """The [colour, rgb] of the thin, leaning lines above the roof; empty if there are none."""
    roof = body_pixels(side_view).any(1).argmax()
    above = solid_pixels(side_view)[:roof]
    rise, lean = (above.any(axis).sum() / side_view.zoom for axis in (1, 0))
    if rise < _LEAST_RISE or lean < _LEAST_LEAN:
        return np.zeros((0, 3), int)
    colours = np.unique(np.asarray(side_view.image)[:roof][above][:, :3], axis=0).astype(int)
    return colours[:: math.ceil(len(colours) / _MOST_COLOURS)]


def _without_poles(cell: Cell, box: Box, colours: Ints) -> Cell:
    """Clear the poles from the sky, and paint over them with the roof around them."""
    pixels, solid, reach = np.array(cell.image), solid_pixels(cell), math.ceil(cell.zoom)
    top = _above_the_eaves(box, solid.shape)
    if not (roof := top & solid & body_pixels(cell)).any():
        return cell
    rgb = pixels[..., :3].astype(int)
    paint = np.median(rgb[roof], 0)
    # A pole's highlights may be much like the roof, so only its most telling colours are sought.
    contrast = abs(colours - paint).sum(-1)
    distances = abs(rgb[..., None, :] - colours).sum(-1)
    from_poles = distances[..., contrast >= contrast.max() / 2].min(-1)
    alike = top & solid & (from_poles < _LIKENESS * abs(rgb - paint).sum(-1))
    rest = solid & (~alike | without_thin_parts(alike, cell.zoom))
    # The body's outline, with the slots that the poles have left in it closed.
    closed = ~spread(~spread(rest, reach), reach) & solid
    body = without_thin_parts(closed, cell.zoom)
    kept = ~top | body | rest & spread(body, reach) & distances.all(-1)

    layers = np.dstack([pixels, np.asarray(cell.mask or Image.new("L", cell.image.size))])
    layers[~kept] = 0
    known, holes = rest & kept, solid & kept & ~rest
    for step in _NEIGHBOURS * 2 * reach:
        if not holes.any():
            break
        filled = holes & np.roll(known, step, (0, 1))
        layers[filled] = np.roll(layers, step, (0, 1))[filled]
        known, holes = known | filled, holes & ~filled
    image, mask = Image.fromarray(layers[..., :4]), Image.fromarray(layers[..., 4])
    return cell._replace(image=image, mask=mask)


def _above_the_eaves(box: Box, shape: tuple[int, ...]) -> Bools:
    """The pixels that show the roof, or the sky behind it."""
    offsets = np.indices(shape)[::-1].T + 0.5 - box.foot - box.up
    axes = np.array([box.ahead, box.right])
    towards_the_eye = offsets @ np.linalg.inv(axes) * np.sign(axes[:, 1])
    above: Bools = (towards_the_eye < 1).all(-1).T
    return above
