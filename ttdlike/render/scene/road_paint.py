"""Chooses the paint that traffic rules put on a road. docs/packs.md numbers the pictures."""

from collections.abc import Iterator

from ttdlike.geometry.edges import EDGES_OF, NE, NW, SE, STRAIGHTS, SW, is_junction
from ttdlike.geometry.scale import KERB, TILE, WIDE_KERB
from ttdlike.render.raster.reshape import Position
from ttdlike.render.scene.layers import Layer
from ttdlike.render.scene.looks import Look
from ttdlike.render.scene.markings import beside_arm, has_four_lanes
from ttdlike.render.scene.parts import IN_SHEET
from ttdlike.render.scene.sprite_cache import SpriteRequest
from ttdlike.world.state.regulations import Access
from ttdlike.world.state.tiles import Road

_BENDS = [1 << one | 1 << other for one, other in ((NW, SW), (NW, NE), (NE, SE), (SE, SW))]
_SHAPES = (*STRAIGHTS, *_BENDS, *(1 << edge for edge in IN_SHEET))  # pieces, in the sheets' order
_FIRST_JUNCTION, _FIRST_WIDE = len(_SHAPES), len(_SHAPES) + 2
_FIRST_GIVE_WAY = 4
_LINE_TO_KERB = 0.3  # metres


def reserved_lanes(look: Look, road: Layer) -> Iterator[SpriteRequest]:
    """Bus lanes or a transit-only street, painted flat."""
    access, pieces, wide = (
        look.markings.access,
        Road.unpack(look.road).pieces,
        has_four_lanes(road.type),
    )
    if access == Access.TRANSIT_ONLY:
        sheet, first = road.sheet("transit_only"), _FIRST_WIDE * wide
    elif access == Access.BUS_LANE and wide:
        sheet, first = road.sheet("bus_lane"), 0
    else:
        return
    if look.markings.reserved_arms in _BENDS:
        pieces = look.markings.reserved_arms
    if not is_junction(pieces):
        yield SpriteRequest(sheet, first + _SHAPES.index(pieces))
        return
    for number, axis in enumerate(STRAIGHTS, first + _FIRST_JUNCTION):
        arms = EDGES_OF[look.markings.reserved_arms & axis]
        if len(arms) == 2:
            yield SpriteRequest(sheet, number)
        elif arms:
            yield SpriteRequest(sheet, number, outline=_part_of_arm(arms[0], -TILE, TILE))


def waiting_lines(look: Look, road: Layer) -> Iterator[SpriteRequest]:
    """Stop lines and give-way lines, painted flat and cut to the lanes that lead to them."""
    half = (WIDE_KERB if has_four_lanes(road.type) else KERB) - _LINE_TO_KERB
    if look.no_exit:
        left, right = -half, half
    else:
        left, right = (-half, 0.0) if road.facts.left_hand else (0.0, half)
    lines = (0, look.markings.stop_lines), (_FIRST_GIVE_WAY, look.markings.give_way_lines)
    for first, edges in lines:
        for edge in EDGES_OF[edges]:
            lanes = _part_of_arm(edge, left, right)
            yield SpriteRequest(road.sheet("stop_line"), first + IN_SHEET[edge], outline=lanes)


def _part_of_arm(edge: int, left: float, right: float) -> tuple[Position, ...]:
    corners = (0.0, left), (TILE, left), (TILE, right), (0.0, right)
    return tuple(beside_arm(edge, out, aside) for out, aside in corners)
