"""Chooses the sprites for a road and all that goes with it. docs/packs.md numbers the pictures."""

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry import wires
from ttdlike.geometry.edges import (
    EDGES,
    EDGES_OF,
    NE,
    NW,
    SE,
    STRAIGHTS,
    SW,
    arms_towards,
    is_junction,
    opposite,
)
from ttdlike.geometry.scale import TILE, WIRE_HEIGHT
from ttdlike.geometry.slopes import CORNER_OFFSETS, Corners, above_lowest, levelled, uphill_edge
from ttdlike.packs.graphics.sheets import Sheet
from ttdlike.render.raster.colours import colour_of, owner_colour
from ttdlike.render.scene.layers import layers_on
from ttdlike.render.scene.looks import Look
from ttdlike.render.scene.markings import has_four_lanes, post_at
from ttdlike.render.scene.parts import DETAIL_ZOOM, IN_SHEET, Parts, Style
from ttdlike.render.scene.road_paint import reserved_lanes, waiting_lines
from ttdlike.render.scene.sprite_cache import Box, Solidity, SpriteRequest
from ttdlike.render.scene.stops import stop_sprites
from ttdlike.world.lookup import trolley_types
from ttdlike.world.state.tiles import Cover, Road, SpanEnd, surface_of
from ttdlike.world.world import World

_FLAT: Corners = (0, 0, 0, 0)
_FLAT_ROADS = (5, 10, 15, 13, 11, 7, 14, 3, 9, 12, 6)  # pieces, in road order
_FIRST_SLOPE, _FIRST_LOOP, _FIRST_MOUTH, _FIRST_DECK = 11, 15, 19, 23
_FIRST_RAMP, _FRAME_FRONT, _FIRST_PIER = 2, 6, 12
_FIRST_GIVE_WAY_SIGN = 16

# Metres from the north corner.
_DEPOT_ANCHOR = TILE * 15 / 16
_DEPOT_DOOR = 17.0
_NEAR_PARAPET, _WIDE_NEAR_PARAPET = 16.8, 18.9
_POST_RADIUS = 0.3
_FROG_LENGTH = 0.9
_WHOLE_TILE = tuple((dx * TILE, dy * TILE, 0.0) for dx, dy in CORNER_OFFSETS)
_TILE_CENTRE = TILE / 2, TILE / 2, 0.0


class Roadside:
    def __init__(self, world: World, look: Look, parts: Parts, style: Style) -> None:
        self._look, self._parts = look, parts
        self._road = road = Road.unpack(look.road)
        self._type = world.road_types[road.type]
        self._detailed = parts.sprites.zoom >= DETAIL_ZOOM
        self._has_wires = road.type in world.cached(trolley_types)
        self._shelter = world.shelters[look.design]
        self._lamps_lit = style.lamps_lit
        self._wash = owner_colour(road.owner) if style.by_owner else None

        surface = surface_of(look.corners, road.pieces, look.cover, look.detail)
        assert surface is not None
        self._surface: Corners = (look.span_level,) * 4 if look.span_level else surface
        self._level = min(self._surface)
        self._slope = above_lowest(self._surface)
        self._layers = layers_on(world, look, parts.sprites.art)
        self._arms = arms_towards(road.pieces, look.edges)
        self._wires_are_painted = False

    def furnish(self) -> None:
        self._parts.is_tunnel = self._look.cover == Cover.TUNNEL
        if self._look.cover == Cover.BRIDGE:
            self._bridge()
        elif self._look.cover != Cover.TUNNEL:
            self._street()
        elif not self._look.span_level:
            self._tunnel_mouth()
        if self._has_wires and self._detailed and not self._wires_are_painted:
            self._parts.wires = wires.over_tile(self._arms, self._surface, self._look.low_wires)
            if painted := self._type.painted_wire_mm:
                self._parts.wires[..., 2] += painted / 1000 - WIRE_HEIGHT
            if is_junction(self._arms):
                self._parts.frogs = _frogs(self._parts.wires)

    def _street(self) -> None:
        look, parts, pieces, slope = self._look, self._parts, self._road.pieces, self._slope
        parts.found(look.corners, self._surface)
        number, tilt = road_picture(pieces, slope)
        self._pave()
        self._one_way_mark()
        if look.cover == Cover.DEPOT:
            self._depot()
        elif look.cover == Cover.STOP:
            self._stop(number, tilt)
        elif look.cover == Cover.RAIL:
            parts.lay(SpriteRequest(self._sheet("crossing"), STRAIGHTS.index(pieces)), self._level)
            # Masts would stand on the rails, so the wires hang from those on either side.
        else:
            # A pack's scenery stands where the street lamps would.
            has_room = pieces in STRAIGHTS and not self._layers[0].type.scenery
            if has_room and self._detailed and look.low_wires != wires.LOW_THROUGHOUT:
                for edge in (edge for edge in EDGES if not pieces >> edge & 1):
                    sheet = self._sheet("furniture")
                    self._stand(
                        lamp := SpriteRequest(sheet, IN_SHEET[edge], Solidity.POSTS, slope=slope)
                    )
                    if self._lamps_lit:
                        parts.light(lamp, self._level)
            self._posts(behind_masts=True)
            self._catenary(number, tilt)
            self._posts(behind_masts=False)

    def _posts(self, behind_masts: bool) -> None:
        """Signals, with their lamps out, and give-way signs."""
        markings, left_hand = self._look.markings, self._layers[0].facts.left_hand
        for first, arms in ((0, markings.signals), (_FIRST_GIVE_WAY_SIGN, markings.give_way_signs)):
            for edge in EDGES_OF[arms * self._detailed]:
                x, y, _ = foot = post_at(edge, markings, left_hand)
                if (x + y < TILE) == behind_masts:
                    box = Box(x + _POST_RADIUS, y + _POST_RADIUS)
                    self._stand(
                        SpriteRequest(self._sheet("signal"), first + IN_SHEET[edge], box, foot)
                    )

    def _paint(self, surface: SpriteRequest) -> None:
        """Paint the traffic rules on a surface. Reserved lanes reach no further than it does."""
        road, slope = self._layers[0], self._slope
        # A loop's picture is flat, and its outline would be in the wrong place on a slope.
        within = (None, 0) if any(surface.slope) else (surface.sheet, surface.number)
        for paint in reserved_lanes(self._look, road) if self._look.cover != Cover.DEPOT else ():
            if surface.sheet and surface.sheet.from_openttd:
                # Its road may be all in the overlay, with nothing beneath.
                cut = paint._replace(outline=paint.outline or _WHOLE_TILE)
            else:
                cut = paint._replace(within=within)
            self._parts.lay(cut._replace(slope=slope), self._level)
        for line in waiting_lines(self._look, road) if self._detailed else ():
            self._parts.lay(line._replace(slope=slope), self._level)

    def _pave(self) -> None:
        ground, pieces = self._layers[0], self._road.pieces
        number, tilt = road_picture(ground.arms, self._slope)
        paving = SpriteRequest(ground.sheet("road"), number, slope=tilt, wash=self._wash)
        is_loop = pieces.bit_count() == 1
        if is_loop and self._look.cover == Cover.STOP and (forecourt := self._sheet("forecourt")):
            entrance = IN_SHEET[EDGES_OF[pieces][0]]
            self._parts.lay(paving._replace(sheet=forecourt, number=entrance), self._level)
            return
        self._parts.lay(paving._replace(sheet=ground.pavements()), self._level)
        self._parts.lay(paving, self._level)
        self._overlay()
        if is_loop and paving.sheet and paving.sheet.from_openttd and not self._type.is_track:
            circle = self._parts.sprites.turning_circle(paving.sheet, ground.overlay(alone=True))
            self._parts.lay(paving._replace(sheet=circle), self._level)
        self._paint(paving)

    def _overlay(self, within: tuple[Sheet | None, int] = (None, 0)) -> None:
        for layer in self._layers:
            number, tilt = road_picture(layer.arms, self._slope)
            sheet = layer.overlay(alone=len(self._layers) == 1)
            self._parts.lay(SpriteRequest(sheet, number, slope=tilt, within=within), self._level)

    def _stop(self, catenary: int, tilt: Corners) -> None:
        stop = stop_sprites(self._look, self._layers[0], self._shelter, self._slope)
        for request in stop.ground:
            self._parts.lay(request, self._level)
        for request in stop.rear:
            self._stand(request)
        self._catenary(catenary, tilt)
        for request in stop.front:
            self._stand(request)

    def _bridge(self) -> None:
        look, parts, frame = self._look, self._parts, self._sheet("bridge_frame")
        axis, uphill = STRAIGHTS.index(self._road.pieces), uphill_edge(self._slope)
        number = axis if uphill is None else _FIRST_RAMP + IN_SHEET[uphill]
        if look.span_level:
            foot = min(look.north, look.east if axis else look.west)
            for level in range(foot, look.span_level):
                parts.stand(SpriteRequest(frame, _FIRST_PIER + axis, Solidity.POSTS), level)
        else:
            parts.found(look.corners, levelled(look.corners))
        deck = Box(top=0, slope=self._slope)
        self._stand(SpriteRequest(frame, number, deck))
        self._stand(surface := SpriteRequest(self._sheet("bridge"), number, deck, wash=self._wash))
        self._overlay()
        self._paint(surface)
        self._one_way_mark()
        self._catenary(_FIRST_DECK + number)
        parapet = _WIDE_NEAR_PARAPET if has_four_lanes(self._type) else _NEAR_PARAPET
        near_side = Box(y=parapet) if axis else Box(x=parapet)
        self._stand(SpriteRequest(frame, _FRAME_FRONT + number, near_side))

    def _tunnel_mouth(self) -> None:
        inward = SpanEnd.unpack(self._look.detail).edge
        # Sheets list mouths by where they open, as SW, NW, NE, SE.
        number = IN_SHEET[inward]
        sheet = self._sheet("tunnel")
        # An OpenTTD sheet shows the road alone, without the cutting's walls.
        road_alone = sheet if sheet and sheet.from_openttd else None
        walls = self._parts.sprites.art.sheet("tunnel") if road_alone else sheet
        cutting = SpriteRequest(walls, number, wash=self._wash)
        self._parts.lay(cutting, 0)
        self._parts.lay(cutting._replace(sheet=road_alone, within=(walls, number)), 0)
        self._overlay(within=(walls, number))
        self._paint(cutting)
        self._parts.cuttings += self._parts.sprites.make(cutting)
        self._catenary(_FIRST_MOUTH + number)
        headwall = {NE: Box(x=1.2), NW: Box(y=1.2)}.get(inward, Box())
        self._stand(SpriteRequest(self._sheet("portal"), number, headwall))

    def _depot(self) -> None:
        along_x, along_y = (_DEPOT_ANCHOR, 0.0, 0.0), (0.0, _DEPOT_ANCHOR, 0.0)
        sheet = self._sheet("depot")
        pictures = {
            SE: [SpriteRequest(sheet, 0), SpriteRequest(sheet, 1, Box(y=_DEPOT_DOOR), along_x)],
            SW: [SpriteRequest(sheet, 2), SpriteRequest(sheet, 3, Box(x=_DEPOT_DOOR), along_y)],
            NE: [SpriteRequest(sheet, 4, Box(), along_y)],
            NW: [SpriteRequest(sheet, 5, Box(), along_x)],
        }
        for picture in pictures[EDGES_OF[self._road.pieces][0]]:
            self._stand(picture._replace(colour=colour_of(self._road.owner)))

    def _one_way_mark(self) -> None:
        if self._look.no_exit and self._road.pieces in STRAIGHTS:
            number = IN_SHEET[opposite(EDGES_OF[self._look.no_exit][0])] + 4 * any(self._slope)
            mark = SpriteRequest(
                self._sheet("one_way"), number, anchor=_TILE_CENTRE, slope=self._slope
            )
            self._parts.lay(mark, self._level)

    def _catenary(self, number: int, tilt: Corners = _FLAT) -> None:
        # Under a low bridge the wires hang from the bridge.
        if not self._detailed or self._look.low_wires == wires.LOW_THROUGHOUT:
            return
        wired = [each for each in self._layers if each.type.has(RoadFlag.CATENARY)]
        for layer in wired:
            hangers, shape = layer.sheet("hangers"), number
            if hangers and hangers.from_openttd and layer.type.painted_wire_mm:
                has_wires = not layer.type.is_track and self._road.pieces.bit_count() > 1
                self._wires_are_painted |= has_wires
            if number < _FIRST_SLOPE and hangers and (hangers.from_openttd or self._type.layers):
                shape, _ = road_picture(layer.arms if self._type.layers else self._arms, _FLAT)
            masts = layer.sheet("masts")
            mast_shape = shape if masts and masts.from_openttd else number
            posts = SpriteRequest(
                masts, mast_shape, Solidity.POSTS, slope=tilt, hangs_at=WIRE_HEIGHT / 2
            )
            # Track that is fitted to a wide road uses its masts. Its own would stand in a lane.
            if layer is wired[0] or not self._type.surface:
                self._stand(posts)
            overhead = SpriteRequest(hangers, shape, slope=tilt, hangs_at=WIRE_HEIGHT)
            self._parts.hanging += self._parts.raised(overhead, self._level)

    def _stand(self, request: SpriteRequest) -> None:
        self._parts.stand(request, self._level)

    def _sheet(self, group: str) -> Sheet | None:
        return self._layers[0].sheet(group)


def _frogs(spans: Floats) -> Floats:
    """The frogs over a junction. Every wire there has two spans, with a frog at each outer end."""
    outward = np.where(np.arange(len(spans))[:, None, None] % 2, spans, spans[:, ::-1])
    run = outward[:, 0] - outward[:, 1]
    inner = outward[:, 1] + run / np.linalg.norm(run, axis=1, keepdims=True) * _FROG_LENGTH
    return np.stack([inner, outward[:, 1]], 1)


def road_picture(pieces: int, slope: Corners) -> tuple[int, Corners]:
    """A shape's number in road order, and the slope to drape it over if no picture has it."""
    if pieces.bit_count() == 1:
        return _FIRST_LOOP + IN_SHEET[EDGES_OF[pieces][0]], slope
    if (uphill := uphill_edge(slope)) is not None:
        return _FIRST_SLOPE + IN_SHEET[uphill], _FLAT
    return _FLAT_ROADS.index(pieces), _FLAT
