"""Street lamps, street trees and one-way arrows."""

from functools import partial

import numpy as np
from PIL import Image

from sprites.source import plants
from sprites.source.art import avenue
from sprites.source.art.road_layout import HALF
from sprites.source.model import Model
from sprites.source.paints import paint
from sprites.source.picture import ZOOM, Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import cylinder, polygon
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.projection import project, unproject

_LAMP_FRAME = Frame((272, 216), (136, 64))
_WIDE_LAMP_FRAME = Frame((296, 192), (148, 32))
_ARROW_FRAME = Frame((96, 56), (48, 28))
_POOL_RADIUS = 7.5
# Only the far sides of a street, NE and NW, have trees: on the others they would hide the traffic.
_PLANTED = {0: plants.LIME, 3: plants.OAK}
_TREE_FROM_AXIS, _TREE_HEIGHT, _TREE_RADIUS = 8.0, 7.6, 2.7

# The turns that take +x to NE, SE, SW and NW.
_TOWARDS_EDGE = (180, 90, 0, 270)


def sheets() -> list[Sheet]:
    avenue_lamp = partial(_draw_lamp, from_axis=8.6, frame=_WIDE_LAMP_FRAME)
    return [
        Sheet(
            "furniture_avenue",
            "furniture",
            _WIDE_LAMP_FRAME,
            4,
            avenue_lamp,
            avenue.LABELS,
            masked=True,
        ),
        Sheet("furniture", "furniture", _LAMP_FRAME, 4, _draw_roadside, zones=(1, 4), masked=True),
        Sheet("one_way", "one_way", _ARROW_FRAME, 8, _draw_arrows),
    ]


def _draw_roadside(index: int) -> Picture:
    lamp = _draw_lamp(index)
    if index not in _PLANTED:
        return lamp
    tree = plants.broadleaf(
        np.random.default_rng(index), _TREE_HEIGHT, _TREE_RADIUS, _PLANTED[index]
    )
    tree += cylinder((0, 0, 0), (0, 0, 0.05), 0.9, paint("#5a4632"))
    image = render(_beside(index, tree.moved(_TREE_FROM_AXIS, HALF / 2)), _LAMP_FRAME).image
    return lamp._replace(image=Image.alpha_composite(image, lamp.image))


def _beside(index: int, model: Model) -> Model:
    return model.turned(_TOWARDS_EDGE[index]).moved(HALF, HALF)


def _draw_lamp(index: int, from_axis: float = 6.3, frame: Frame = _LAMP_FRAME) -> Picture:
    # No arm: the game finds depth by measuring down to the foot, so the lantern stands over it.
    iron = paint("#323b43")
    lamp = (
        cylinder((0, 0, 0), (0, 0, 0.25), 0.26, iron, end_radius=0.2)
        + cylinder((0, 0, 0.25), (0, 0, 1.0), 0.14, iron, end_radius=0.1)
        + cylinder((0, 0, 1.0), (0, 0, 4.0), 0.075, iron)
        + cylinder((0, 0, 4.0), (0, 0, 4.6), 0.15, paint("#fff0b8", glow=1), end_radius=0.27)
        + cylinder((0, 0, 4.6), (0, 0, 4.9), 0.28, iron, end_radius=0)
    )
    placed = _beside(index, lamp.moved(from_axis, -HALF / 2))
    image = render(placed, frame, ground_shadow=False, supersample=4).image
    return Picture(image, _lamplight(placed.parts[0].placement[:2, 3], frame))


def _lamplight(foot: Floats, frame: Frame) -> Image.Image:
    """A pool on the ground, and a halo round the lantern."""
    v, u = np.indices(frame.size[::-1]) + 0.5 - np.array(frame.anchor[::-1])[:, None, None]
    x, y = unproject(u, v, np.zeros(1), ZOOM)
    pool = (1 - (np.hypot(x - foot[0], y - foot[1]) / _POOL_RADIUS) ** 2).clip(0) ** 2
    lantern = project(foot[0], foot[1], 4.3, ZOOM)
    halo = 1.6 * np.exp(-np.hypot(u - lantern[0], v - lantern[1]) / 3.5)
    return Image.fromarray(((0.3 * pool + halo).clip(0, 1) * 255).astype(np.uint8))


def _draw_arrows(index: int) -> Picture:
    white = paint("#f8f5ea", opacity=0.92, glow=1)
    arrow = polygon([(-3, -0.28, 0), (0.6, -0.28, 0), (0.6, 0.28, 0), (-3, 0.28, 0)], white)
    arrow += polygon([(0.6, -1, 0), (3.2, 0, 0), (0.6, 1, 0)], white)
    pair = (arrow.moved(y=-2) + arrow.moved(y=2)).turned(_TOWARDS_EDGE[index % 4])
    return render(pair, _ARROW_FRAME, ground_shadow=False, supersample=4)
