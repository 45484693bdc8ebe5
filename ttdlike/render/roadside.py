"""Chooses the sprites for a road and all that goes with it, in the orders of docs/packs.md."""

from datetime import date
from itertools import permutations

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry import wires
from ttdlike.geometry.edges import EDGES, EDGES_OF, NE, NW, SE, STRAIGHTS, SW, opposite
from ttdlike.geometry.lanes import Shape
from ttdlike.geometry.scale import LEVEL, TILE, WIRE_HEIGHT
from ttdlike.geometry.slopes import Corners, above_lowest, levelled, uphill_edge
from ttdlike.packs.sheets import Sheet
from ttdlike.packs.variables import TileFacts
from ttdlike.render.looks import Look, trolley_types
from ttdlike.render.parts import DETAIL_ZOOM, IN_SHEET, Parts, Style
from ttdlike.render.sprite import colour_of, owner_colour
from ttdlike.render.workshop import Box, Order, Solidity
from ttdlike.world.clock import days_to
from ttdlike.world.tiles import Cover, Premises, Road, SpanEnd, surface_of
from ttdlike.world.world import PLAYER, World

_FLAT: Corners = (0, 0, 0, 0)
_FLAT_ROADS = (5, 10, 15, 13, 11, 7, 14, 3, 9, 12, 6)  # pieces, in road order
_FIRST_SLOPE, _FIRST_LOOP, _FIRST_MOUTH, _FIRST_DECK = 11, 15, 19, 23
_FIRST_RAMP, _FRAME_FRONT, _FIRST_PIER = 2, 6, 12
# For buses; the same pictures for lorries come `_LORRY_STOPS` later.
_STATION_GROUND, _STATION_REAR, _STATION_FRONT, _STOP_REAR, _STOP_FRONT = 2, 6, 10, 14, 16
_LORRY_STOPS = 16

# Metres from the north corner.
_DEPOT_ANCHOR = TILE * 15 / 16
_DEPOT_DOOR = 17.0
_NEAR_PARAPET = 16.8
_TILE_CENTRE = TILE / 2, TILE / 2, 0.0


class Roadside:
    def __init__(self, world: World, look: Look, parts: Parts, style: Style) -> None:
        self._look, self._parts = look, parts
        self._road = road = Road.unpack(look.road)
        self._type = world.road_types[road.type]
        self._detailed = parts.workshop.zoom >= DETAIL_ZOOM
        self._has_wires = road.type in world.cached(trolley_types)
        self._wash = owner_colour(road.owner) if style.by_owner else None

        surface = surface_of(look.corners, road.pieces, look.cover, look.detail)
        assert surface is not None
        self._surface: Corners = (look.span_level,) * 4 if look.span_level else surface
        self._level = min(self._surface)
        self._slope = above_lowest(self._surface)
        self._facts = _facts(world, look)
        self._arms = _wired_arms(road.pieces, look.edges)

    def furnish(self) -> None:
        if self._look.cover == Cover.BRIDGE:
            self._bridge()
        elif self._look.cover != Cover.TUNNEL:
            self._street()
        elif not self._look.span_level:
            self._tunnel_mouth()
        if self._has_wires and self._detailed:
            self._parts.wires = _contact_wires(self._arms, self._surface, self._look.low_wires)

    def _street(self) -> None:
        look, parts, pieces, slope = self._look, self._parts, self._road.pieces, self._slope
        parts.found(look.corners, self._surface)
        number, tilt = road_picture(pieces, slope)
        parts.lay(Order(self._sheet("road"), number, slope=tilt, wash=self._wash), self._level)
        self._one_way_mark()
        if look.cover == Cover.DEPOT:
            self._depot()
        elif look.cover == Cover.STOP:
            self._stop(number, tilt)
        elif look.cover == Cover.RAIL:
            parts.lay(Order(self._sheet("crossing"), STRAIGHTS.index(pieces)), self._level)
            # Masts would stand on the rails, so the wires hang from those on either side.
        else:
            if pieces in STRAIGHTS and self._detailed and look.low_wires != wires.LOW_THROUGHOUT:
                for edge in (edge for edge in EDGES if not pieces >> edge & 1):
                    sheet = self._sheet("furniture")
                    self._stand(Order(sheet, IN_SHEET[edge], Solidity.POSTS, slope=slope))
            self._catenary(number, tilt)

    def _stop(self, catenary: int, tilt: Corners) -> None:
        pieces, first = (
            self._road.pieces,
            _LORRY_STOPS * Premises.unpack(self._look.detail).for_goods,
        )
        stop = Order(self._sheet("stop"), 0, slope=self._slope, colour=colour_of(PLAYER))
        if pieces in STRAIGHTS:
            first, rear, front = first + STRAIGHTS.index(pieces), _STOP_REAR, _STOP_FRONT
        else:
            first, rear, front = (
                first + IN_SHEET[EDGES_OF[pieces][0]],
                _STATION_REAR,
                _STATION_FRONT,
            )
            self._parts.lay(stop._replace(number=first + _STATION_GROUND), self._level)
        self._stand(stop._replace(number=first + rear))
        self._catenary(catenary, tilt)
        self._stand(stop._replace(number=first + front, solid=Box()))

    def _bridge(self) -> None:
        look, parts, frame = self._look, self._parts, self._sheet("bridge_frame")
        axis, uphill = STRAIGHTS.index(self._road.pieces), uphill_edge(self._slope)
        number = axis if uphill is None else _FIRST_RAMP + IN_SHEET[uphill]
        if look.span_level:
            foot = min(look.north, look.east if axis else look.west)
            for level in range(foot, look.span_level):
                parts.stand(Order(frame, _FIRST_PIER + axis, Solidity.POSTS), level)
        else:
            parts.found(look.corners, levelled(look.corners))
        deck = Box(top=0, slope=self._slope)
        self._stand(Order(frame, number, deck))
        self._stand(Order(self._sheet("bridge"), number, deck, wash=self._wash))
        self._one_way_mark()
        self._catenary(_FIRST_DECK + number)
        near_side = Box(y=_NEAR_PARAPET) if axis else Box(x=_NEAR_PARAPET)
        self._stand(Order(frame, _FRAME_FRONT + number, near_side))

    def _tunnel_mouth(self) -> None:
        inward = SpanEnd.unpack(self._look.detail).edge
        # Sheets list mouths by where they open, as SW, NW, NE, SE.
        number = IN_SHEET[inward]
        cutting = Order(self._sheet("tunnel"), number, wash=self._wash)
        self._parts.lay(cutting, 0)
        self._parts.cuttings += self._parts.workshop.make(cutting)
        self._catenary(_FIRST_MOUTH + number)
        headwall = {NE: Box(x=1.2), NW: Box(y=1.2)}.get(inward, Box())
        self._stand(Order(self._sheet("portal"), number, headwall))

    def _depot(self) -> None:
        along_x, along_y = (_DEPOT_ANCHOR, 0.0, 0.0), (0.0, _DEPOT_ANCHOR, 0.0)
        sheet = self._sheet("depot")
        pictures = {
            SE: [Order(sheet, 0), Order(sheet, 1, Box(y=_DEPOT_DOOR), along_x)],
            SW: [Order(sheet, 2), Order(sheet, 3, Box(x=_DEPOT_DOOR), along_y)],
            NE: [Order(sheet, 4, Box(), along_y)],
            NW: [Order(sheet, 5, Box(), along_x)],
        }
        for picture in pictures[EDGES_OF[self._road.pieces][0]]:
            self._stand(picture._replace(colour=colour_of(self._road.owner)))

    def _one_way_mark(self) -> None:
        if self._look.no_exit and self._road.pieces in STRAIGHTS:
            number = IN_SHEET[opposite(EDGES_OF[self._look.no_exit][0])] + 4 * any(self._slope)
            mark = Order(self._sheet("one_way"), number, anchor=_TILE_CENTRE, slope=self._slope)
            self._parts.lay(mark, self._level)

    def _catenary(self, number: int, tilt: Corners = _FLAT) -> None:
        # Under a low bridge the wires hang from the bridge.
        headroom = self._look.low_wires != wires.LOW_THROUGHOUT
        if self._type.has(RoadFlag.CATENARY) and self._detailed and headroom:
            masts = Order(self._sheet("masts"), number, Solidity.POSTS, slope=tilt)
            self._stand(masts._replace(hangs_at=WIRE_HEIGHT / 2))
            hangers = Order(self._sheet("hangers"), number, slope=tilt, hangs_at=WIRE_HEIGHT)
            self._parts.hanging += self._parts.raised(hangers, self._level)

    def _stand(self, order: Order) -> None:
        self._parts.stand(order, self._level)

    def _sheet(self, group: str) -> Sheet | None:
        return self._parts.workshop.art.sheet(group, self._type.label, self._facts)


def _facts(world: World, look: Look) -> TileFacts:
    beside = (look.neighbours >> 8 * edge & 0xFF for edge in IN_SHEET)
    labels = tuple(world.road_types[number - 1].label if number else None for number in beside)
    dated = look.cover in (Cover.STOP, Cover.DEPOT)
    built = days_to(date(Premises.unpack(look.detail).year_built, 1, 1)) if dated else 0
    return TileFacts(look.zone, Road.unpack(look.road).pieces, labels, built)


def _contact_wires(arms: int, surface: Corners, low: int) -> Floats:
    """Every span over a tile, as [span, start or end, xyz]: the very ones that poles run on."""
    edges = EDGES_OF[arms]
    spans = []
    for entry, exit in permutations(edges, 2) if len(edges) > 1 else [(edges[0], edges[0])]:
        shape = Shape(entry, exit, rise=surface[opposite(entry)] - surface[entry])
        points = wires.supports(shape, low) + np.array([0, 0, surface[entry] * LEVEL])
        spans.append(np.stack([points[:, :-1], points[:, 1:]], 2).reshape(-1, 2, 3))
    return np.concatenate(spans)


def _wired_arms(pieces: int, towards_wire: int) -> int:
    """At a junction, wires branch only towards other wires. Elsewhere they follow the road."""
    if towards_wire.bit_count() >= 2:
        return towards_wire
    through = [axis for axis in STRAIGHTS if pieces & axis == axis]
    return max(through, key=lambda axis: axis & towards_wire, default=pieces)


def road_picture(pieces: int, slope: Corners) -> tuple[int, Corners]:
    """A shape's number in road order, and the slope to drape it over if no picture has it."""
    if pieces.bit_count() == 1:
        return _FIRST_LOOP + IN_SHEET[EDGES_OF[pieces][0]], slope
    if (uphill := uphill_edge(slope)) is not None:
        return _FIRST_SLOPE + IN_SHEET[uphill], _FLAT
    return _FLAT_ROADS.index(pieces), _FLAT
