"""Chooses the sprites for a stop: a whole tile's pictures, or a lay-by and two shelters."""

from typing import NamedTuple

from ttdlike.content.shelters import Shelter
from ttdlike.geometry.edges import EDGES_OF, NE, NW, SE, STRAIGHTS, SW
from ttdlike.geometry.scale import TILE
from ttdlike.geometry.slopes import Corners
from ttdlike.packs.graphics.sheets import BLANK, Sheet
from ttdlike.render.raster.colours import colour_of
from ttdlike.render.raster.reshape import Position
from ttdlike.render.scene.layers import Layer
from ttdlike.render.scene.looks import Look
from ttdlike.render.scene.markings import has_four_lanes
from ttdlike.render.scene.parts import IN_SHEET
from ttdlike.render.scene.sprite_cache import Box, SpriteRequest
from ttdlike.world.state.tiles import Premises, Road
from ttdlike.world.world import PLAYER

# These are the pictures of bus stops. Those for lorries come `_LORRY_STOPS` later.
_STATION_GROUND, _STATION_REAR, _STATION_FRONT, _STOP_REAR, _STOP_FRONT = 2, 6, 10, 14, 16
_LORRY_STOPS = 16
_FAR_SIGN, _NEAR_SIGN, _LORRY_LAY_BYS = 2, 4, 6
# Metres from the middle of a shelter's floor to the road's centre line, and to the tile's middle.
_SETBACK, _WIDE_SETBACK, _TOWARDS_THE_SIGN = 7.7, 8.9, 2.8
_WIDENING = _WIDE_SETBACK - _SETBACK
_PICTURE_REACH = 8 * TILE  # flat ground this far off is behind the top of any picture


class StopSprites(NamedTuple):
    ground: list[SpriteRequest]
    rear: list[SpriteRequest]  # behind the masts and the vehicles
    front: list[SpriteRequest]


def stop_sprites(look: Look, road: Layer, shelter: Shelter, slope: Corners) -> StopSprites:
    pieces, for_goods = Road.unpack(look.road).pieces, Premises.unpack(look.detail).for_goods
    # A stop that is only planned has no owner yet.
    stop = SpriteRequest(None, 0, slope=slope, colour=colour_of(look.stop_owner or PLAYER))
    own = road.art.sheet("shelter", shelter.key, road.facts)
    if own and len(own) == len(IN_SHEET):
        if pieces in STRAIGHTS:
            return _on_a_lay_by(stop, own, road, STRAIGHTS.index(pieces), for_goods)
        own = None
    standard = _whole_tile(stop._replace(sheet=road.sheet("stop")), pieces, for_goods)
    if not own:
        return standard
    sprites = _whole_tile(stop._replace(sheet=own), pieces, for_goods)
    if not own.from_openttd:
        return sprites
    # OpenTTD's stops may lack a view, or count on its ground. None has room for a bus to pull in.
    if all(own.cell(request.number) is BLANK for request in sprites.rear + sprites.front):
        return standard
    if pieces not in STRAIGHTS:
        return sprites._replace(ground=standard.ground + sprites.ground)
    along_x = STRAIGHTS.index(pieces)
    if has_four_lanes(road.type):
        sprites = _moved_apart(sprites.rear[0], sprites.front[0], along_x)
    return sprites._replace(rear=[_lay_by(stop, road, along_x, for_goods), *sprites.rear])


def _moved_apart(rear: SpriteRequest, front: SpriteRequest, along_x: int) -> StopSprites:
    """OpenTTD's platforms would stand in an avenue's kerb lanes. The rear picture has both."""

    def at(along: float, across: float) -> Position:
        return (along, across, 0.0) if along_x else (across, along, 0.0)

    def half(side: int) -> SpriteRequest:
        middle, reach = TILE / 2, _PICTURE_REACH
        edge = middle + side * reach
        outline = at(-reach, middle), at(reach, middle), at(reach, edge), at(-reach, edge)
        return rear._replace(anchor=at(0, side * _WIDENING), outline=outline)

    return StopSprites([], [half(-1), half(1)], [front._replace(anchor=at(0, _WIDENING))])


def _lay_by(stop: SpriteRequest, road: Layer, along_x: int, for_goods: bool) -> SpriteRequest:
    return stop._replace(sheet=road.sheet("lay_by"), number=_LORRY_LAY_BYS * for_goods + along_x)


def _whole_tile(stop: SpriteRequest, pieces: int, for_goods: bool) -> StopSprites:
    first, ground = _LORRY_STOPS * for_goods, []
    if pieces in STRAIGHTS:
        first, rear, front = first + STRAIGHTS.index(pieces), _STOP_REAR, _STOP_FRONT
    else:
        first, rear, front = first + IN_SHEET[EDGES_OF[pieces][0]], _STATION_REAR, _STATION_FRONT
        ground = [stop._replace(number=first + _STATION_GROUND)]
    return StopSprites(
        ground,
        [stop._replace(number=first + rear)],
        [stop._replace(number=first + front, solid=Box())],
    )


def _on_a_lay_by(
    stop: SpriteRequest, shelter: Sheet, road: Layer, along_x: int, for_goods: bool
) -> StopSprites:
    lay_by = _lay_by(stop, road, along_x, for_goods)
    far_sign = lay_by._replace(number=lay_by.number + _FAR_SIGN)
    near_sign = lay_by._replace(number=lay_by.number + _NEAR_SIGN, solid=Box())
    aside = _WIDE_SETBACK if has_four_lanes(road.type) else _SETBACK
    along = _TOWARDS_THE_SIGN * (1 if road.facts.left_hand else -1)
    x, y = (along, aside) if along_x else (aside, -along)
    far, near = (
        stop._replace(
            sheet=shelter,
            number=IN_SHEET[opening],
            anchor=(TILE / 2 + side * x, TILE / 2 + side * y, 0.0),
        )
        for side, opening in zip((-1, 1), (SE, NW) if along_x else (SW, NE), strict=True)
    )
    return StopSprites([], [lay_by, far, far_sign], [near_sign, near._replace(solid=Box())])
