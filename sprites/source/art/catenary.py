"""Masts, and the span wires and hangers between them."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sprites.source.art import avenue
from sprites.source.art.crossing import (
    BRIDGE_ORDER,
    FOUR_LANES,
    LOW_EDGES,
    STRAIGHT,
    TWO_LANES,
    Width,
    towards,
)
from sprites.source.art.neighbours import has_spare_arms, leading_to, partial_tracks, suffix
from sprites.source.art.road_layout import HALF, ROAD_ORDER, Layout
from sprites.source.art.tunnels import WALL_ABOVE_GRASS, WALL_WIDTH
from sprites.source.model import Model, join
from sprites.source.paints import paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import cylinder, ellipsoid
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.edges import EDGES, NE, NW, SE, STEPS, SW, opposite
from ttdlike.geometry.lanes import trace
from ttdlike.geometry.scale import LANE, LEVEL, WIRE_GAUGE, WIRE_HEIGHT
from ttdlike.geometry.wires import supports
from ttdlike.packs.native.conditions import NO_ROAD_NAME, Condition


class _Spacing(NamedTuple):
    """How far out the masts stand, and a frame that holds them."""

    from_axis: float
    junction_corner: float
    loop_corner: float
    inside_bend: float  # from the corner that the bend goes round
    width: Width
    frame: Frame


_FRAME = Frame((200, 180), (100, 68))
_STREET = _Spacing(5.9, 7.1, 6.9, 4.1, TWO_LANES, _FRAME)
# A bus in the kerb lane cuts a corner closely, so the masts there stand well back.
_AVENUE = _Spacing(8.4, 9.4, 8.3, 0.85, FOUR_LANES, Frame((264, 208), (132, 76)))
_LAYOUTS = (*ROAD_ORDER, *[STRAIGHT] * len(LOW_EDGES), *BRIDGE_ORDER)
_COUNT = len(_LAYOUTS)
# The cells that are tunnel mouths, and the edge that each opens to.
_MOUTHS = dict(enumerate(LOW_EDGES, len(ROAD_ORDER)))

_WIRED_STREETS, _WIRED_AVENUES = ("ELRD", "ELTR", "HWYW"), ("AVEW",)
_WIRED = _WIRED_STREETS + _WIRED_AVENUES

_MAST_TOP = 7.0
_SPAN_AT_MAST = 6.7
_WIRE_IN_TUNNEL = 3.9
_SPAN_OVER_ROAD = WIRE_HEIGHT + 0.3
# The game finds a mast's depth from the foot of its pixel column, so no two may share a column.
_SIDESTEP = np.array([0.3, -0.3])

_MAST = paint("#41604f")
_SPAN = paint("#3a3f45", opacity=0.6, glow=1)
_GUY = paint("#30343a", opacity=0.85, glow=1)
_CONTACT_WIRE = paint("#25282c", opacity=0.6, glow=1)
_CLAMP = paint("#30343a")
_INSULATOR = paint("#e9dfc8", glow=0.5)


def sheets() -> list[Sheet]:
    wide_masts = partial(_draw_masts, spacing=_AVENUE)
    wide_hangers = partial(_draw_hangers, False, spacing=_AVENUE)
    return [
        Sheet("masts_avenue", "masts", _AVENUE.frame, _COUNT, wide_masts, avenue.LABELS),
        Sheet("hangers_avenue", "hangers", _AVENUE.frame, _COUNT, wide_hangers, avenue.LABELS),
        Sheet("masts", "masts", _FRAME, _COUNT, _draw_masts),
        Sheet("hangers", "hangers", _FRAME, _COUNT, partial(_draw_hangers, False)),
        Sheet("hangers_tram", "hangers", _FRAME, _COUNT, partial(_draw_hangers, True), ("TRAM",)),
        *_wire_end_sheets("hangers_end", _STREET, _WIRED_STREETS),
        *_wire_end_sheets("hangers_avenue_end", _AVENUE, _WIRED_AVENUES),
        *_tram_junction_sheets(),
    ]


def _wire_end_sheets(stem: str, spacing: _Spacing, serves: tuple[str, ...]) -> Iterator[Sheet]:
    for ends, when in _wire_ends():
        name, draw = f"{stem}_{suffix(ends)}", partial(_draw_wire_ends, ends, spacing)
        yield Sheet(name, "hangers", spacing.frame, _COUNT, draw, serves, when=when)


def _wire_ends() -> Iterator[tuple[tuple[int, ...], tuple[Condition, ...]]]:
    """The edges at which a straight tile's wires may end, and the tiles on which they do."""
    for edge in EDGES:
        yield (edge,), (leading_to({opposite(edge): _WIRED}, {edge: _WIRED}),)
    # A road that is only planned has no neighbours, and should not seem to end on every tile.
    for axis in ((NE, SW), (SE, NW)):
        refused = ({edge: (*_WIRED, NO_ROAD_NAME), opposite(edge): _WIRED} for edge in axis)
        yield axis, tuple(leading_to({}, labels) for labels in refused)


def _tram_junction_sheets() -> Iterator[Sheet]:
    for track, when in partial_tracks():
        name, draw = f"hangers_tram_{suffix(track.arms)}", partial(_draw_tram_junction, track)
        yield Sheet(name, "hangers", _FRAME, _COUNT, draw, ("TRAM",), when=when)


def _draw_masts(index: int, spacing: _Spacing = _STREET) -> Picture:
    foot = LEVEL / 2 + WALL_ABOVE_GRASS if index in _MOUTHS else 0
    mast = (
        cylinder((0, 0, foot), (0, 0, foot + 1.1), 0.18, _MAST, end_radius=0.16)
        + cylinder((0, 0, foot + 1.1), (0, 0, _MAST_TOP), 0.125, _MAST, end_radius=0.085)
        + ellipsoid((0, 0, _MAST_TOP), (0.13, 0.13, 0.15), paint("#a9b8a6"), sides=8)
    )
    masts = join(mast.moved(x, y) for x, y in _mast_places(index, spacing))
    return _picture(masts, index, spacing.frame)


def _draw_hangers(for_trams: bool, index: int, spacing: _Spacing = _STREET) -> Picture:
    return _picture(_hangers(for_trams, _LAYOUTS[index], index, spacing), index, spacing.frame)


def _draw_tram_junction(track: Layout, index: int) -> Picture | None:
    if not has_spare_arms(_LAYOUTS[index], track):
        return None
    return _picture(_hangers(True, track, index, _STREET), index)


def _draw_wire_ends(ends: tuple[int, ...], spacing: _Spacing, index: int) -> Picture | None:
    layout = _LAYOUTS[index]
    arms = (_MOUTHS[index], opposite(_MOUTHS[index])) if index in _MOUTHS else layout.arms
    if set(arms) != {ends[0], opposite(ends[0])}:
        return None
    model = _hangers(False, layout, index, spacing)
    # Wires carry on into a tunnel or over a bridge, though the next tile has no road.
    if index < len(ROAD_ORDER):
        model += join(towards(edge, _anchor_span(spacing)) for edge in ends)
    return _picture(model, index, spacing.frame)


def _anchor_span(spacing: _Spacing) -> Model:
    """What holds the wires where they end, at the +x edge."""
    z, reach = WIRE_HEIGHT, LANE + WIRE_GAUGE / 2 + 0.9
    corner, mast = np.array([HALF, reach, z]), np.array([0, spacing.from_axis, _SPAN_AT_MAST])
    half = cylinder((HALF, 0, z), corner, 0.07, _CLAMP, sides=6)
    half += cylinder(corner, mast, 0.045, _GUY, sides=4)
    half += ellipsoid(corner + (mast - corner) * 0.12, (0.3, 0.13, 0.13), _INSULATOR, sides=8)
    for y in (LANE - WIRE_GAUGE / 2, LANE + WIRE_GAUGE / 2):
        half += ellipsoid((HALF - 0.45, y, z), (0.42, 0.14, 0.14), _INSULATOR, sides=8)
    return (half + half.scaled(1, -1, 1)).moved(HALF, HALF)


def _hangers(for_trams: bool, layout: Layout, index: int, spacing: _Spacing) -> Model:
    """What hangs over the lanes of `layout` from the masts of cell `index`."""
    # [support, left or right wire, xyz], without those on the tile's edges.
    held = np.concatenate([supports(lane).swapaxes(0, 1)[1:-1] for lane in layout.lanes])
    model = _spans(layout, _mast_places(index, spacing), held.mean(1)[:, :2])
    if not for_trams:
        return model + join(_hanger(*pair) for pair in held)
    model += join(_dropper(point) for point in held.mean(1))
    for lane in layout.lanes:
        path = trace(lane, 9 if layout.is_loop else 5) + np.array([0, 0, WIRE_HEIGHT])
        if index in _MOUTHS:
            path[:, 2] = np.interp(path[:, 0], (0, HALF), (_WIRE_IN_TUNNEL, WIRE_HEIGHT))
        model += join(cylinder(a, b, 0.04, _CONTACT_WIRE, sides=4) for a, b in pairwise(path))
    return model


def _picture(model: Model, index: int, frame: Frame = _FRAME) -> Picture:
    if index in _MOUTHS:
        model = towards(_MOUTHS[index], model)
    placed = model.transformed(_LAYOUTS[index].onto_ground).shadowless()
    return render(placed, frame, ground_shadow=False, supersample=4)


def _mast_places(index: int, spacing: _Spacing = _STREET) -> Floats:
    from_axis, junction_corner, loop_corner, inside_bend, width, _ = spacing
    if index in _MOUTHS:
        return np.array([(HALF, width.far - WALL_WIDTH / 2), (HALF, width.near + WALL_WIDTH / 2)])
    layout = _LAYOUTS[index]
    steps = np.array(STEPS, float)
    corners = steps + np.roll(steps, -1, 0)
    between_arms = [edge for edge in EDGES if {edge, (edge + 1) % 4} <= set(layout.arms)]
    if layout.is_loop:
        places = corners * loop_corner
    elif between_arms and not layout.is_junction:
        from_corner = np.array([[inside_bend], [HALF + from_axis]])
        places = corners[between_arms] * (HALF - from_corner / np.sqrt(2))
    else:
        closed = [edge for edge in EDGES if edge not in layout.arms]
        places = np.vstack([corners[between_arms] * junction_corner, steps[closed] * from_axis])

    in_line = np.flatnonzero(np.isclose(places[:, 0], places[:, 1]))
    if len(in_line) == 2:
        places[in_line] += [_SIDESTEP, -_SIDESTEP]
    on_tile: Floats = places + HALF
    return on_tile


def _spans(layout: Layout, masts: Floats, held: Floats) -> Model:
    """Wires from the masts that pass over every (x, y) point in `held`."""
    apart = np.linalg.norm(held[:, None] - masts, axis=-1)
    centre = np.full(2, HALF)
    if layout.is_loop:
        guys = list(zip(masts[apart.argmin(1)], held, strict=True))
        web = [(point, centre) for point in held]
    else:
        guys = list(zip(masts, held[apart.argmin(0)], strict=True))
        web = [(held[0], held[1])]
    if layout.is_junction:
        inner = held[np.linalg.norm(held - centre, axis=1) < 2 * LANE]
        ring = inner[np.arctan2(*(inner - centre).T).argsort()]
        web = list(pairwise([*ring, ring[0]]))
        web += [(end, ring[np.linalg.norm(ring - end, axis=1).argmin()]) for _, end in guys]

    wires = [((*a, _SPAN_AT_MAST), (*b, _SPAN_OVER_ROAD)) for a, b in guys]
    wires += [((*a, _SPAN_OVER_ROAD), (*b, _SPAN_OVER_ROAD)) for a, b in web if (a != b).any()]
    return join(cylinder(a, b, 0.032, _SPAN, sides=4) for a, b in wires)


def _hanger(left: Floats, right: Floats) -> Model:
    lift = np.array([0, 0, 0.08])
    return cylinder(left + lift, right + lift, 0.06, _CLAMP, sides=6) + _dropper((left + right) / 2)


def _dropper(point: Floats) -> Model:
    x, y, z = point
    rod = cylinder((x, y, z), (x, y, _SPAN_OVER_ROAD), 0.05, _CLAMP, sides=6)
    return rod + ellipsoid((x, y, _SPAN_OVER_ROAD), (0.09, 0.09, 0.09), _INSULATOR, sides=6)
