"""Bridges: an iron deck on stone piers, reached by stone ramps."""

from functools import partial

import numpy as np

from sprites.source.art.crossing import (
    AVENUE,
    BRIDGE_ORDER,
    DIRT,
    FOUR_LANES,
    HIGHWAY,
    LOW_EDGES,
    RAILED,
    SLOPE,
    STRAIGHT,
    TARRED,
    TWO_LANES,
    Surfacing,
    Width,
    ashlar,
    coping,
    towards,
)
from sprites.source.art.road_layout import HALF, Layout
from sprites.source.art.road_paints import BLEED, cut_out, under
from sprites.source.art.roads import Style
from sprites.source.model import Model, join
from sprites.source.noise import smooth, speckle
from sprites.source.paints import between, brighten, layers, mix, paint
from sprites.source.picture import Frame, Picture
from sprites.source.render import render
from sprites.source.shapes import box, floor, polygon, roof
from sprites.source.sheet import Sheet
from ttdlike.arrays import Floats
from ttdlike.geometry.edges import SE, SW
from ttdlike.geometry.projection import DOWN, UP
from ttdlike.geometry.scale import LEVEL, TILE

_FRAMES = {TWO_LANES: Frame((240, 184), (120, 48)), FOUR_LANES: Frame((272, 200), (136, 56))}
_EDGES = (SE, SW, *LOW_EDGES)

_FASCIA = 0.5
_PARAPET = 1.1
_PARAPET_FROM_EDGE = 0.2
_BALUSTERS = 32
_PIER, _PIER_FROM_EDGE = 1.3, 1.0
_PLANK = TILE / 32

_IRON = paint("#2f8577", glow=0.25)
_HANDRAIL = paint("#49a391", glow=0.25)
_GILT = paint("#f0cf7a", glow=0.4)


def sheets() -> list[Sheet]:
    count = len(BRIDGE_ORDER)
    found = []
    for suffix, serves, style, width in (
        TARRED,
        RAILED,
        HIGHWAY,
        DIRT._replace(style=_planks),
        AVENUE,
    ):
        draw = partial(_draw_surface, style, width)
        found.append(Sheet(f"bridge{suffix}", "bridge", _FRAMES[width], count, draw, serves))
    for each in (TARRED, AVENUE):
        name, frame, draw = (
            f"bridge_frame{each.suffix}",
            _FRAMES[each.width],
            partial(_draw_frame, each),
        )
        found.append(
            Sheet(name, "bridge_frame", frame, 2 * count + 2, draw, each.serves, columns=6)
        )
    return found


def _draw_surface(style: Style, width: Width, index: int) -> Picture:
    def surface(points: Floats, _normals: Floats) -> Floats:
        x, y, _ = points.T
        return cut_out(style(STRAIGHT, x, y), under(abs(y - HALF), width.kerb))

    road = floor((-BLEED, width.far), (TILE + BLEED, width.near), surface)
    return _picture(_tilted(road, _is_ramp(index)), index, width)


def _draw_frame(road: Surfacing, cell: int) -> Picture:
    part, index = divmod(cell, len(BRIDGE_ORDER))
    is_ramp, width = _is_ramp(index), road.width
    if part == 0:
        return _picture(_rear(road, is_ramp), index, width, shaded_by=_front(width, is_ramp))
    return _picture(_front(width, is_ramp) if part == 1 else _pier(width), index, width)


def _picture(model: Model, index: int, width: Width, shaded_by: Model | None = None) -> Picture:
    edge = _EDGES[index]
    return render(
        towards(edge, model),
        _FRAMES[width],
        ground_shadow=False,
        ground_slope=BRIDGE_ORDER[index].gradient,
        shaded_by=shaded_by and towards(edge, shaded_by),
    )


def _is_ramp(index: int) -> bool:
    return BRIDGE_ORDER[index].rises_to is not None


def _tilted(model: Model, is_ramp: bool) -> Model:
    return model.transformed(SLOPE.onto_ground) if is_ramp else model


def _rear(road: Surfacing, is_ramp: bool) -> Model:
    width = road.width

    def paved(points: Floats, _normals: Floats) -> Floats:
        return road.style(STRAIGHT, points[:, 0], points[:, 1])

    # It bleeds less than the surface, which must cover it.
    deck = _tilted(floor((-BLEED / 2, width.far), (TILE + BLEED / 2, width.near), paved), is_ramp)
    if is_ramp:
        corners = [
            (0, width.far, 0),
            (0, width.near, 0),
            (0, width.near, LEVEL),
            (0, width.far, LEVEL),
        ]
        deck = polygon(corners, ashlar).shadowless() + deck
    return deck + _parapet(width.far + _PARAPET_FROM_EDGE, is_ramp, footing=0)


def _front(width: Width, is_ramp: bool) -> Model:
    y = width.near - _PARAPET_FROM_EDGE
    if not is_ramp:
        girder = box((0, width.near - 0.1, -_FASCIA), (TILE, width.near, 0), _girder)
        return girder + _parapet(y, is_ramp, footing=_FASCIA)
    wall = polygon([(0, width.near, 0), (0, width.near, LEVEL), (TILE, width.near, 0)], ashlar)
    buttresses = join(
        box(
            (x - 0.45, width.near - 0.1, 0),
            (x + 0.45, width.near + 0.22, LEVEL * (1 - x / TILE)),
            coping,
        )
        for x in (0, HALF)
    )
    return wall + buttresses + _parapet(y, is_ramp, footing=0)


def _parapet(y: float, is_ramp: bool, footing: float) -> Model:
    plinth = box((0, y - _PARAPET_FROM_EDGE, 0), (TILE, y + _PARAPET_FROM_EDGE, 0.2), coping)
    rail = box((0, y - 0.08, _PARAPET - 0.13), (TILE, y + 0.08, _PARAPET), _HANDRAIL)
    balusters = join(
        box((x - 0.05, y - 0.04, 0.2), (x + 0.05, y + 0.04, _PARAPET - 0.1), _IRON)
        for x in np.linspace(0, TILE, _BALUSTERS + 1)
    )
    posts = join(
        box((x - 0.13, y - 0.13, 0.2), (x + 0.13, y + 0.13, _PARAPET + 0.1), _IRON)
        + box((x - 0.1, y - 0.1, _PARAPET + 0.1), (x + 0.1, y + 0.1, _PARAPET + 0.22), _GILT)
        for x in (HALF / 2, HALF, TILE - HALF / 2)
    )
    # Neighbours both draw the pedestal between them, which hides their joint.
    pedestal = (
        box((-0.45, -0.32, -footing), (0.45, 0.42, 1.15), coping)
        + box((-0.55, -0.42, 1.15), (0.55, 0.52, 1.3), coping)
        + roof((-0.45, -0.32, 1.3), (0.45, 0.42, 1.5), coping, hip=0.45)
    )
    ends = pedestal.moved(0, y, LEVEL * is_ramp) + pedestal.moved(TILE, y)
    return _tilted(plinth + balusters + rail + posts, is_ramp) + ends


def _pier(width: Width) -> Model:
    # No top, and a little too tall, so that storeys join without a line.
    top = LEVEL + 0.1
    column = polygon(
        [(_PIER, 0, 0), (_PIER, _PIER, 0), (_PIER, _PIER, top), (_PIER, 0, top)], _pier_stone
    ) + polygon(
        [(0, _PIER, 0), (0, _PIER, top), (_PIER, _PIER, top), (_PIER, _PIER, 0)], _pier_stone
    )
    from_axis = width.edge - _PIER_FROM_EDGE
    pair = join(column.moved(0, HALF + side * from_axis - _PIER / 2) for side in (-1, 1))
    # Sliding towards the viewer changes nothing but the dark crease where it would meet the ground.
    return pair.moved(TILE, TILE, TILE * 2 * DOWN / UP).shadowless()


def _pier_stone(points: Floats, normals: Floats) -> Floats:
    # Half a course up, so that storeys meet in the middle of a stone.
    return ashlar(points + np.array([0.05, 0.05, 0.35]), normals)


def _girder(points: Floats, _normals: Floats) -> Floats:
    x, _, z = points.T
    web = between(z, 0.12 - _FASCIA, -0.1) & (abs(x % 1.25 - 0.625) < 0.5)
    return layers(_HANDRAIL, (web, brighten(_IRON, 0.75)))


def _planks(_layout: Layout, x: Floats, y: Floats) -> Floats:
    plank = x % TILE / _PLANK
    wood = mix(paint("#a98658"), paint("#c8a877"), speckle(plank, np.zeros_like(y)))
    grain = 0.94 + 0.12 * smooth(np.floor(plank) * 3, y)
    return brighten(wood, grain * (1 - 0.3 * under(x % _PLANK, 0.12)))
