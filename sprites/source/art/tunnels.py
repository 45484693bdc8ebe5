"""Tunnel mouths: a level cutting into a slope, and the headwall at its end."""

from functools import partial
from itertools import pairwise

import numpy as np
from PIL import Image, ImageChops

from sprites.source.art.crossing import (
    AVENUE,
    DIRT,
    FOUR_LANES,
    HIGHWAY,
    LOW_EDGES,
    RAILED,
    SLOPE,
    STRAIGHT,
    TARRED,
    TWO_LANES,
    Width,
    ashlar,
    coping,
    towards,
)
from sprites.source.art.road_layout import HALF
from sprites.source.art.road_paints import BLEED, blotches
from sprites.source.art.roads import Style
from sprites.source.model import Model, join
from sprites.source.paints import OPACITY, brighten, layers, mix, paint
from sprites.source.picture import Frame
from sprites.source.render import render
from sprites.source.shapes import box, floor, loft, polygon
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import LEVEL, TILE

_FRAMES = {TWO_LANES: Frame((256, 184), (128, 48)), FOUR_LANES: Frame((288, 200), (144, 56))}

WALL_WIDTH, WALL_ABOVE_GRASS = 0.6, 0.35
_HEADWALL, _HEADWALL_TOP = 1.2, 5.15
_KERB_TO_JAMB = 0.8
_SPRINGING, _CROWN = 3.3, 4.2
_VOUSSOIRS = {TWO_LANES: 15, FOUR_LANES: 25}  # odd, to put one at the crown
_RING = 0.62
_BORE = 8.0

_DARK = paint("#0e1014", glow=1)
# The game paints the grass. It is modelled to hide things, and its tint marks it for cutting out.
_GRASS = paint("#8c9a68", tint=1)


def sheets() -> list[Sheet]:
    count = len(LOW_EDGES)
    found = []
    for suffix, serves, style, width in (TARRED, RAILED, HIGHWAY, DIRT, AVENUE):
        draw = partial(_draw_cutting, style, width)
        found.append(Sheet(f"tunnel{suffix}", "tunnel", _FRAMES[width], count, draw, serves))
    for suffix, serves, _, width in (TARRED, AVENUE):
        draw = partial(_draw_portal, width)
        found.append(Sheet(f"portal{suffix}", "portal", _FRAMES[width], count, draw, serves))
    return found


def _draw_cutting(style: Style, width: Width, index: int) -> Image.Image:
    def road(points: Floats, _normals: Floats) -> Floats:
        x, y, _ = points.T
        surface = style(STRAIGHT, x, y)
        gravel = brighten(paint("#a79b7c"), 1 + 0.09 * blotches(x, y, 70))
        surface = mix(gravel, surface, surface[:, OPACITY])
        surface[:, OPACITY] = 1
        return _darkened(surface, x)

    cutting = (
        floor((-_BORE, width.far), (TILE + BLEED, width.near), road)
        + polygon([(0, width.far, 0), (0, width.far, LEVEL), (TILE, width.far, 0)], ashlar)
        + _wall_top(width.far - WALL_WIDTH)
        # The far jamb belongs here, as vehicles pass in front of it.
        + join(_jamb(width, side, -_BORE, LEVEL - 0.05) for side in (-1, 1))
    )
    return _picture(cutting, index, width, shaded_by=_portal(width))


def _draw_portal(width: Width, index: int) -> Image.Image:
    return _picture(_portal(width), index, width)


def _picture(model: Model, index: int, width: Width, shaded_by: Model | None = None) -> Image.Image:
    edge = LOW_EDGES[index]
    image, grass = render(
        towards(edge, _hill(width) + model),
        _FRAMES[width],
        ground_shadow=False,
        shaded_by=shaded_by and towards(edge, shaded_by),
    )
    assert grass is not None
    image.putalpha(ImageChops.multiply(image.getchannel("A"), ImageChops.invert(grass)))
    pixels = np.array(image)
    pixels[pixels[..., OPACITY] == 0] = 0
    return Image.fromarray(pixels)


def _hill(width: Width) -> Model:
    def grass(west: float, east: float, low: float, high: float, z: float) -> Model:
        corners = [(west, low, z), (east, low, z), (east, high, z), (west, high, z)]
        return polygon(corners, _GRASS)

    banks = grass(0, TILE, -HALF, width.far, 0) + grass(0, TILE, width.near, TILE + HALF, 0)
    return banks.transformed(SLOPE.onto_ground) + grass(-TILE, 0, -HALF, TILE + HALF, LEVEL)


def _opening(width: Width) -> float:
    return width.kerb + _KERB_TO_JAMB


def _portal(width: Width) -> Model:
    opening = _opening(width)
    low, high = width.far - WALL_WIDTH, width.near + WALL_WIDTH
    across = np.linspace(-opening, opening, _VOUSSOIRS[width] + 1)
    spans = [(low, HALF - opening), *pairwise(HALF + across), (HALF + opening, high)]
    arch = join(_over_arch(width, a, b) for a, b in spans)
    cap = box(
        (-0.1, low, _HEADWALL_TOP), (_HEADWALL + 0.12, high, _HEADWALL_TOP + 0.25), _capstones
    )
    keystone = loft(
        [
            [(x, HALF + side * half, z) for x, side in ((1, -1), (1.45, -1), (1.45, 1), (1, 1))]
            for half, z in ((0.32, _CROWN - 0.08), (0.55, _HEADWALL_TOP + 0.35))
        ],
        coping,
    )
    post = box((-0.1, -0.6, LEVEL - 0.5), (_HEADWALL + 0.25, 0.6, 5.4), ashlar) + box(
        (-0.2, -0.7, 5.4), (_HEADWALL + 0.35, 0.7, 5.6), coping
    )
    posts = post.moved(0, width.far - 0.55) + post.moved(0, width.near + 0.55)
    return _jamb(width, 1, 0, _SPRINGING) + arch + cap + keystone + posts + _wall_top(width.near)


def _jamb(width: Width, side: int, back: float, top: float) -> Model:
    def stone(points: Floats, normals: Floats) -> Floats:
        return _darkened(ashlar(points, normals), points[:, 0])

    low, high = sorted((HALF + side * _opening(width), width.near if side > 0 else width.far))
    return box((back, low, 0), (_HEADWALL, high, top), stone)


def _over_arch(width: Width, low: float, high: float) -> Model:
    """A slice of the headwall, from the underside of the arch up."""
    under_low, under_high = _soffit(width, np.array([low, high]))
    outline = (low, under_low), (high, under_high), (high, _HEADWALL_TOP), (low, _HEADWALL_TOP)
    return loft(
        [[(x, y, z) for y, z in outline] for x in (0, _HEADWALL)], partial(_arch_stone, width)
    )


def _soffit(width: Width, y: Floats) -> Floats:
    rise: Floats = np.maximum(1 - ((y - HALF) / _opening(width)) ** 2, 0)
    return _SPRINGING + (_CROWN - _SPRINGING) * rise


def _arch_stone(width: Width, points: Floats, normals: Floats) -> Floats:
    _, y, z = points.T
    above = z - _soffit(width, y)
    # The joints fan out from a centre below the road.
    voussoir = (y - HALF) / (1 + 0.09 * above) * _VOUSSOIRS[width] / (2 * _opening(width)) + 0.5
    ring = mix(paint("#b9694b", glow=0.15), coping(points, normals), np.floor(voussoir) % 2 == 0)
    in_ring = (
        (above < _RING) & (abs(voussoir - 0.5) < _VOUSSOIRS[width] / 2) & (normals[:, 0] > 0.5)
    )
    return layers(ashlar(points, normals), (in_ring, ring))


def _wall_top(y: float) -> Model:
    top = box((_HEADWALL, y, -0.05), (TILE, y + WALL_WIDTH, WALL_ABOVE_GRASS), _capstones)
    return top.transformed(SLOPE.onto_ground)


def _capstones(points: Floats, normals: Floats) -> Floats:
    x, y, _ = points.T
    along = np.where(x > _HEADWALL + 0.15, x, y)
    return brighten(coping(points, normals), 1 - 0.14 * (along % 1.25 < 0.12))


def _darkened(paints: Floats, x: Floats) -> Floats:
    """Daylight fades within a few metres of the headwall."""
    return mix(paints, _DARK, np.interp(x, (-2.6, -0.4, _HEADWALL), (1, 0.68, 0)))
