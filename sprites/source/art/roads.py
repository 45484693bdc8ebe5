"""Road surfaces: each is a shader on one quad that covers the tile."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from sprites.source.art import avenue
from sprites.source.art.neighbours import RAILED, has_spare_arms, partial_tracks, suffix
from sprites.source.art.road_layout import (
    HALF,
    ISLAND,
    ROAD_ORDER,
    Layout,
    along_arm,
    along_axis,
)
from sprites.source.art.road_paints import (
    BLEED,
    FLAGSTONE,
    KERB_HEIGHT,
    PAVEMENT_EDGE,
    TARMAC,
    TOWN_FLAGSTONE,
    WHITE_LINE,
    blotches,
    cut_out,
    slabs,
    stripe,
    tarmac,
    under,
    with_kerb,
)
from sprites.source.model import Model, join
from sprites.source.noise import speckle
from sprites.source.paints import OPACITY, brighten, mix, paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import ellipsoid, floor
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.scale import KERB, TILE

Style: TypeAlias = Callable[[Layout, Floats, Floats], Floats]
# Lays a surface beside the carriageway that it is given.
Roadside: TypeAlias = Callable[[Floats, Layout, Floats, Floats], Floats]

_FRAME = Frame((272, 176), (136, 40))
_RAIL_GAUGE = 1.45
# The grain hides steps of three levels, and the files are far smaller for them.
_COARSE_LEVELS = [round(level / 3) * 3 for level in range(256)]
HIGHWAYS = ("HWAY", "HWYW")
# An even number of rows fits a tile, to keep the bond.
_COBBLE = TILE / 36


def sheets() -> list[Sheet]:
    found = [
        _sheet("road_dirt", dirt, ("DIRT",)),
        _sheet("road_highway", highway, HIGHWAYS),
        _sheet("road_cobbles", _cobbles, ("COBL",)),
        _sheet("road_avenue", avenue.surface, avenue.LABELS),
        Sheet("rails_bed", "road", _FRAME, len(ROAD_ORDER), partial(_draw_track, True), ("rails",)),
        Sheet("rails", "overlay", _FRAME, len(ROAD_ORDER), partial(_draw_track, False), ("rails",)),
    ]
    for place, zones, roadside in (
        ("country", (0, 0), _verge),
        ("suburb", (1, 2), pavement),
        ("centre", (3, 4), _paving),
    ):
        found += [
            _sheet(f"road_{place}", partial(street, roadside, False), (), zones),
            _sheet(f"road_tram_{place}", partial(street, roadside, True), RAILED, zones),
            _sheet(f"road_asphalt_{place}", partial(_asphalt, roadside), ("ASPH",), zones),
        ]
        for track, when in partial_tracks():
            name = f"road_tram_{place}_{suffix(track.arms)}"
            draw = partial(_draw_junction, roadside, track)
            found.append(
                Sheet(name, "road", _FRAME, len(ROAD_ORDER), draw, RAILED, zones, when=when)
            )
    return found


def _sheet(
    name: str, style: Style, serves: tuple[str, ...], zones: tuple[int, int] | None = None
) -> Sheet:
    return Sheet(name, "road", _FRAME, len(ROAD_ORDER), partial(_draw, style), serves, zones)


def _draw(style: Style, index: int, lawn: bool = True) -> Picture:
    layout = ROAD_ORDER[index]
    lawn &= layout.is_loop

    def surface(points: Floats, _normals: Floats) -> Floats:
        x, y = points[:, 0], points[:, 1]
        paints = style(layout, x, y)
        return _with_lawn(paints, x, y) if lawn else paints

    model = floor((-BLEED, -BLEED), (TILE + BLEED, TILE + BLEED), surface)
    if lawn:
        model += _shrubs()
    model = model.transformed(layout.onto_ground)
    picture = render(
        model, _FRAME, ground_shadow=False, ground_slope=layout.gradient, supersample=2
    )
    return Picture(picture.image.point(_COARSE_LEVELS * 4))


def _draw_track(bed: bool, index: int) -> Picture:
    """For OpenTTD's tram types, which are laid on any road or on none."""

    def style(layout: Layout, x: Floats, y: Floats) -> Floats:
        if bed:
            gravel = brighten(paint("#a39a8c"), 1 + 0.12 * blotches(x, y, 80, seed=2))
            return cut_out(gravel, np.clip((-0.3 - layout.beyond_kerb(x, y)) / 0.4, 0, 1))
        on_black, on_white = (
            _with_rails(np.tile(paint(below), (len(x), 1)), layout, x, y)
            for below in ("#000", "#fff")
        )
        cover = 1 - (on_white - on_black)[:, 0]
        return cut_out(brighten(on_black, 1 / np.maximum(cover, 1e-3)), cover)

    return _draw(style, index, lawn=False)


def _draw_junction(roadside: Roadside, track: Layout, index: int) -> Picture | None:
    def style(layout: Layout, x: Floats, y: Floats) -> Floats:
        return _with_rails(street(roadside, False, layout, x, y), track, x, y)

    return _draw(style, index) if has_spare_arms(ROAD_ORDER[index], track) else None


def street(roadside: Roadside, has_rails: bool, layout: Layout, x: Floats, y: Floats) -> Floats:
    road = brighten(tarmac(x, y), 1 - 0.05 * layout.tracks(x, y, 1.7, 0.7, blur=0.25))
    road = mix(road, WHITE_LINE, 0.85 * _centre_dashes(layout, x, y, length=2.2))
    road = roadside(road, layout, x, y)
    return _with_rails(road, layout, x, y) if has_rails else road


def _with_rails(road: Floats, track: Layout, x: Floats, y: Floats) -> Floats:
    # The groove is drawn just below the rail on screen, so that the two do not blur to grey.
    groove = track.tracks(x - 0.07, y - 0.07, _RAIL_GAUGE, 0.24, blur=0.02)
    rail = track.tracks(x + 0.06, y + 0.06, _RAIL_GAUGE, 0.1, blur=0.02)
    return mix(mix(road, paint("#463e3b"), 0.85 * groove), paint("#d5dade"), 0.8 * rail)


def _asphalt(roadside: Roadside, layout: Layout, x: Floats, y: Floats) -> Floats:
    road = tarmac(x, y, paint("#474b54"), roughness=0.4)
    if len(layout.arms) == 2:
        _, across = along_axis(layout.arms[0], layout.arms[1], x, y)
        road = mix(road, paint("#f7c935"), 0.95 * stripe(across, 0, 0.24))
    return roadside(road, layout, x, y)


def _cobbles(layout: Layout, x: Floats, y: Floats) -> Floats:
    row = x % TILE / _COBBLE
    stone = (y + np.floor(row) * _COBBLE / 2) % TILE / _COBBLE
    road = mix(paint("#8f8a88"), paint("#ab9885"), speckle(row, stone))
    from_crown = np.hypot(row % 1 - 0.5, stone % 1 - 0.5)
    road = brighten(road, 1.02 + 0.14 * speckle(row, stone, seed=1) - 0.9 * from_crown**2)
    road = brighten(road, 1 - 0.06 * layout.tracks(x, y, 1.7, 0.7, blur=0.25))
    return pavement(road, layout, x, y)


def _verge(road: Floats, layout: Layout, x: Floats, y: Floats) -> Floats:
    beyond = layout.beyond_kerb(x, y)
    road = mix(road, WHITE_LINE, 0.8 * stripe(beyond, -0.35, 0.17))
    gravel = brighten(paint("#b9a982"), 1 + 0.09 * blotches(x, y, 70, seed=2))
    cover = np.clip((0.85 + 0.14 * blotches(x, y, 34, seed=3) - beyond) / 0.35, 0, 1)
    return cut_out(mix(gravel, road, under(beyond, 0)), cover)


def pavement(road: Floats, layout: Layout, x: Floats, y: Floats) -> Floats:
    past_edge = layout.beyond_kerb(x, y) - layout.side_room(x, y, PAVEMENT_EDGE - KERB)
    flags = brighten(slabs(x, y, FLAGSTONE, 1.25), 1 - 0.14 * under(-past_edge, 0.16))
    return cut_out(_kerbed(road, flags, layout, x, y), under(past_edge, 0))


def _paving(road: Floats, layout: Layout, x: Floats, y: Floats) -> Floats:
    beyond = layout.beyond_kerb(x, y)
    if layout.is_junction:
        for arm in layout.arms:
            out, across = along_arm(arm, x, y)
            bars = stripe((across + 0.6) % 1.2, 0.6, 0.62) * under(abs(across), KERB - 0.2)
            road = mix(road, WHITE_LINE, 0.9 * bars * stripe(out, 8.3, 2.3))
    flags = slabs(x, y, TOWN_FLAGSTONE, 1.25)
    flags = mix(flags, paint("#9c705c"), 0.6 * stripe(beyond, 0.75, 0.6))
    return _kerbed(road, flags, layout, x, y)


def _kerbed(road: Floats, flags: Floats, layout: Layout, x: Floats, y: Floats) -> Floats:
    nearer = layout.beyond_kerb(x + KERB_HEIGHT, y + KERB_HEIGHT)
    return with_kerb(road, flags, layout.beyond_kerb(x, y), nearer)


def highway(layout: Layout, x: Floats, y: Floats) -> Floats:
    beyond = layout.beyond_kerb(x, y)
    past_edge = beyond - layout.side_room(x, y, 2.3)
    road = tarmac(x, y, brighten(TARMAC, 0.86) * (0.97, 1, 1.04, 1, 1, 1), roughness=0.4)
    road = brighten(road, 1.13 - 0.13 * under(beyond, 0))
    lines = np.maximum(stripe(beyond, -0.15, 0.26), _centre_dashes(layout, x, y, length=3.0))
    road = mix(mix(road, WHITE_LINE, lines), paint("#c3bfb2"), under(-past_edge, 0.3))
    return cut_out(road, under(past_edge, 0))


def dirt(layout: Layout, x: Floats, y: Floats) -> Floats:
    grit, patches = blotches(x, y, 72, seed=4), blotches(x, y, 9, seed=5)
    ruts = layout.tracks(x, y, 1.8, 0.55, blur=0.14) * (0.75 + 0.25 * patches)
    earth = mix(paint("#c2a678"), paint("#977850"), 0.75 * ruts)
    earth = brighten(earth, 1 + 0.035 * patches + 0.05 * grit)
    earth = mix(earth, paint("#e3d6b8"), np.clip((grit - 0.6) * 2, 0, 0.4))
    ragged = layout.beyond_kerb(x, y) + 0.35 * blotches(x, y, 13, seed=6) + 0.22 * grit
    earth = mix(earth, paint("#9a9150"), 0.6 * (ragged + 0.7))
    return cut_out(earth, np.clip((0.35 - ragged) / 0.45, 0, 1))


def _centre_dashes(layout: Layout, x: Floats, y: Floats, length: float) -> Floats:
    if len(layout.arms) != 2:
        return np.zeros_like(x)
    along, across = along_axis(layout.arms[0], layout.arms[1], x, y)
    dashes: Floats = stripe(across, 0, 0.2) * stripe(along % 5, 2.5, length)
    return dashes


def _with_lawn(paints: Floats, x: Floats, y: Floats) -> Floats:
    radius = np.hypot(x - HALF, y - HALF)
    lawn = brighten(paint("#6fa63e"), 1 + 0.08 * blotches(x, y, 40))
    petals = mix(paint("#e8504f"), paint("#ffd95a"), blotches(x, y, 30, seed=7) > 0)
    lawn = mix(lawn, petals, stripe(radius, 1.85, 0.6) * (blotches(x, y, 70, seed=8) > -0.1))
    paints = mix(paints, lawn, under(radius, ISLAND - 0.45))
    paints[radius < ISLAND - 0.45, OPACITY] = 1
    return paints


def _shrubs() -> Model:
    def leaves(points: Floats, _normals: Floats) -> Floats:
        x, y, z = points.T
        return brighten(paint("#43843a"), 1 + 0.2 * blotches(x + z, y - z, 60))

    # Low, because the game takes a road for flat and draws vehicles over all of it.
    clumps = ((-0.4, -0.4, 0.9), (0.6, -0.2, 0.65), (0.0, 0.6, 0.7))
    return join(ellipsoid((HALF + x, HALF + y, 0.3), (r, r, r * 0.8), leaves) for x, y, r in clumps)
