"""The paint of bus lanes and transit-only streets. The road and its rails show through it."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from sprites.source.art import avenue
from sprites.source.art.road_layout import HALF, ROAD_ORDER, Layout, along_arm, along_axis
from sprites.source.art.road_paints import BLEED, WHITE_LINE, cut_out, stripe, under
from sprites.source.paints import mix, paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import floor
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import KERB, TILE

# How much red and how much white there is at each point.
_Coats: TypeAlias = tuple[Floats, Floats]
_Design: TypeAlias = Callable[[Layout, Floats, Floats], _Coats]

_FRAME = Frame((272, 144), (136, 8))
# Straights, bends and loops. After them come the two ways across a junction.
_LAYOUTS = (*ROAD_ORDER[:2], *ROAD_ORDER[7:11], *ROAD_ORDER[15:])
_COUNT = len(_LAYOUTS) + 2
# Duller than a red line's vehicles, which must stand out on it.
_RED = paint("#c2503c")
_OPACITY, _OPACITY_IN_JUNCTIONS = 0.58, 0.3
_GUTTER = 0.25


def sheets() -> list[Sheet]:
    return [
        Sheet("bus_lane", "bus_lane", _FRAME, _COUNT, _draw_bus_lane),
        Sheet("transit_only", "transit_only", _FRAME, 2 * _COUNT, _draw_transit_only),
    ]


def _draw_bus_lane(index: int) -> Picture:
    return _draw(_bus_lanes, (avenue.LANE_LINE, avenue.HALF_WIDTH), index)


def _draw_transit_only(cell: int) -> Picture:
    wide, index = divmod(cell, _COUNT)
    kerb = avenue.HALF_WIDTH if wide else KERB
    return _draw(partial(_carriageway, bool(wide)), (-kerb, kerb), index)


def _draw(design: _Design, band: tuple[float, float], index: int) -> Picture:
    def surface(points: Floats, _normals: Floats) -> Floats:
        x, y = points[:, 0], points[:, 1]
        if index < len(_LAYOUTS):
            red, white = design(_LAYOUTS[index], x, y)
        else:
            red, white = _across_junction(_LAYOUTS[index - len(_LAYOUTS)], band, x, y)
        cover = red + white * (1 - red)
        return cut_out(mix(_RED, WHITE_LINE, white / np.maximum(cover, 1e-6)), cover)

    model = floor((-BLEED, -BLEED), (TILE + BLEED, TILE + BLEED), surface)
    return render(model, _FRAME, ground_shadow=False, supersample=2)


def _bus_lanes(layout: Layout, x: Floats, y: Floats) -> _Coats:
    paved = under(avenue.beyond_kerb(layout, x, y), -_GUTTER)
    if layout.is_loop:
        # The lanes merge to turn, so the paint fades out.
        out, across = along_arm(layout.arms[0], x, y)
        paved *= np.clip((out - 4) / 4, 0, 1)
        diamond = np.zeros_like(x)
    else:
        along, across = along_axis(layout.arms[0], layout.arms[1], x, y)
        # The inside of a bend is too short for one.
        stretch = 1 + across / HALF * (layout not in ROAD_ORDER[:2])
        size = abs(along - HALF) * stretch / 2.6 + abs(abs(across) - avenue.OUTER_LANE)
        diamond = stripe(size, 0.8, 0.26) * (stretch > 0.6)
    line = stripe(abs(across), avenue.LANE_LINE, 0.3)
    red = _OPACITY * under(-abs(across), -avenue.LANE_LINE)
    return red * paved, 0.95 * np.maximum(line, diamond) * paved


def _carriageway(wide: bool, layout: Layout, x: Floats, y: Floats) -> _Coats:
    beyond = avenue.beyond_kerb(layout, x, y) if wide else layout.beyond_kerb(x, y)
    return _OPACITY * under(beyond, -_GUTTER), 0.9 * stripe(beyond, -_GUTTER - 0.1, 0.2)


def _across_junction(layout: Layout, band: tuple[float, float], x: Floats, y: Floats) -> _Coats:
    """Fainter paint between broken lines, since other traffic may cross it."""
    along, across = along_arm(layout.arms[0], x, y)
    aside, inner, outer = abs(across), band[0], band[1] - _GUTTER
    within = under(aside, outer) * under(-aside, -inner)
    edges = np.maximum(stripe(aside, inner, 0.26), stripe(aside, outer - 0.1, 0.22))
    dashes = edges * stripe(along % 2, 1, 1.1) * under(abs(along), 7)
    return _OPACITY_IN_JUNCTIONS * within, 0.9 * dashes
