"""The single-track railway: straights, bends, slopes and dead ends."""

from functools import partial

import numpy as np
from PIL import Image

from sprites.source.art import track
from sprites.source.art.crossing import STRAIGHT, towards
from sprites.source.art.road_layout import HALF, ROAD_ORDER, Layout, along_axis
from sprites.source.art.road_paints import BLEED, FLAGSTONE, cut_out, slabs, under
from sprites.source.model import Model, join
from sprites.source.paints import layers, paint
from sprites.source.picture import Frame
from sprites.source.render import render
from sprites.source.scenery import compact
from sprites.source.shapes import box, cylinder, floor
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.edges import opposite
from ttdlike.geometry.scale import TILE

_FRAME = Frame((272, 176), (136, 40))
_BUFFER = 2.0
_PLATFORM_EDGE = HALF - 1.8


def sheets() -> list[Sheet]:
    return [Sheet("rail", "rail", _FRAME, len(ROAD_ORDER), _draw)]


def _draw(index: int) -> Image.Image | None:
    layout = ROAD_ORDER[index]
    if layout.is_junction:
        return None
    if layout.is_loop:
        # Mirroring keeps the platform on the far side, where it never has to hide a train.
        model = towards(layout.arms[0], _line(STRAIGHT, start=0.6) + _buffer_stop() + _platform())
    else:
        model = _line(layout).transformed(layout.onto_ground)
    picture = render(model, _FRAME, ground_shadow=layout.is_loop, ground_slope=layout.gradient)
    return compact(np.array(picture.image))


def _line(layout: Layout, start: float = -TILE) -> Model:
    """The track begins where x is `start`."""
    a, b = layout.arms
    axis = partial(along_axis, a, b)

    def surface(points: Floats, _normals: Floats) -> Floats:
        x, y = points[:, 0], points[:, 1]
        bed = track.bed(axis, x, y, 22 if b == opposite(a) else 17)
        laid = track.with_rails(bed, axis, x, y, under(-x, -start - 0.4))
        return cut_out(laid, np.clip((x - start) / 0.3 + 1, 0, 1))

    return floor((-BLEED, -BLEED), (TILE + BLEED, TILE + BLEED), surface)


def _buffer_stop() -> Model:
    def beam(points: Floats, _normals: Floats) -> Floats:
        return layers(paint("#d8342b", glow=0.3), (abs(points[:, 1]) < 0.4, paint("#f6f2e8")))

    iron = paint("#33363b")
    struts = join(
        cylinder((foot, y, 0), (-0.3, y, 1.1), 0.13, iron, sides=6)
        for foot in (-0.3, -1.3)
        for y in (-track.GAUGE / 2, track.GAUGE / 2)
    )
    return (struts + box((-0.3, -1.3, 0.8), (0, 1.3, 1.35), beam)).moved(_BUFFER, HALF)


def _platform() -> Model:
    def paving(points: Floats, normals: Floats) -> Floats:
        x, y, _ = points.T
        return layers(
            slabs(x, y, FLAGSTONE, 1.25),
            (y > _PLATFORM_EDGE - 0.4, paint("#f3e9c0")),
            (normals[:, 2] < 0.5, paint("#a5705a")),
        )

    return box((1.5, _PLATFORM_EDGE - 3.2, 0), (TILE - 1, _PLATFORM_EDGE, 0.7), paving)
