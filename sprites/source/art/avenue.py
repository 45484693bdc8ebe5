"""The four-lane avenue's measurements and surface."""

import numpy as np

from sprites.source.art.road_layout import HALF, ISLAND, Layout, along_arm, along_axis
from sprites.source.art.road_paints import (
    KERB_HEIGHT,
    TOWN_FLAGSTONE,
    WHITE_LINE,
    slabs,
    stripe,
    tarmac,
    under,
    with_kerb,
)
from sprites.source.paints import brighten, mix, paint
from ttdlike.arrays import Floats
from ttdlike.geometry.edges import opposite
from ttdlike.geometry.scale import KERB, LANE

LABELS = ("AVEN", "AVEW")
HALF_WIDTH = 7.4
OUTER_LANE = 5.5
LANE_LINE = (LANE + OUTER_LANE) / 2
_LOOP_KERB = 9.3


def surface(layout: Layout, x: Floats, y: Floats) -> Floats:
    beyond = beyond_kerb(layout, x, y)
    road = brighten(tarmac(x, y), 1 - 0.05 * layout.tracks(x, y, 1.7, 0.7, blur=0.25))
    road = mix(road, WHITE_LINE, 0.88 * _markings(layout, x, y) * under(beyond, -0.2))
    flags = mix(slabs(x, y, TOWN_FLAGSTONE, 1.25), paint("#9c705c"), 0.6 * stripe(beyond, 0.7, 0.5))
    return with_kerb(road, flags, beyond, beyond_kerb(layout, x + KERB_HEIGHT, y + KERB_HEIGHT))


def beyond_kerb(layout: Layout, x: Floats, y: Floats) -> Floats:
    if not layout.is_loop:
        return layout.beyond_kerb(x, y) - (HALF_WIDTH - KERB)
    out, across = along_arm(layout.arms[0], x, y)
    radius = np.hypot(out, across)
    beside_arm = np.hypot(np.minimum(out, 0), across) - HALF_WIDTH
    beyond: Floats = np.maximum(np.minimum(beside_arm, radius - _LOOP_KERB), ISLAND - radius)
    return beyond


def _markings(layout: Layout, x: Floats, y: Floats) -> Floats:
    if len(layout.arms) == 2:
        along, across = along_axis(layout.arms[0], layout.arms[1], x, y)
        lines: Floats = np.maximum(_centre_lines(across), _lane_dashes(along, abs(across)))
        return lines
    marks = np.zeros_like(x)
    for arm in layout.arms:
        out, across = along_arm(arm, x, y)
        if layout.is_loop:
            marks += _centre_lines(across) * under(-out, 2.5 - HALF)
            continue
        marks += stripe((across + 0.6) % 1.2, 0.6, 0.62) * stripe(out, 8.6, 2.0)
        if opposite(arm) not in layout.arms:
            # The outer lane that no side road joins runs straight through.
            marks += _lane_dashes(across, -out) * under(abs(across), HALF_WIDTH)
    return marks


def _centre_lines(across: Floats) -> Floats:
    return stripe(abs(across), 0.24, 0.18)


def _lane_dashes(along: Floats, aside: Floats) -> Floats:
    dashes: Floats = stripe(aside, LANE_LINE, 0.18) * stripe(along % 5, 2.5, 2.2)
    return dashes
