"""Chooses the sprites for a tile's look, in the orders that docs/packs.md lists."""

from dataclasses import dataclass, field
from itertools import permutations

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.content.buildings import BUILDINGS
from ttdlike.content.road_types import RoadFlag
from ttdlike.geometry import wires
from ttdlike.geometry.edges import EDGES, EDGES_OF, NE, NW, SE, STRAIGHTS, SW, opposite
from ttdlike.geometry.lanes import Shape
from ttdlike.geometry.projection import UP, project
from ttdlike.geometry.scale import LEVEL, TILE, WIRE_HEIGHT
from ttdlike.geometry.slopes import Corners, levelled, road_surface, uphill_edge
from ttdlike.render.looks import Look, trolley_types
from ttdlike.render.sprite import Sprite, colour_of
from ttdlike.render.workshop import Box, Order, Solidity, Workshop
from ttdlike.world.tiles import Cover, Road
from ttdlike.world.world import World

# Sheets list directions as NE, SE, SW, NW.
_IN_SHEET = {NE: 0, SE: 1, SW: 2, NW: 3}
_FLAT_ROADS = (5, 10, 15, 13, 11, 7, 14, 3, 9, 12, 6)  # pieces, in road order
_FIRST_SLOPE, _FIRST_LOOP = 11, 15
_STOP_REAR, _STOP_FRONT = 14, 16
_DEPOT_OFFSET = TILE * 15 / 16
_DEPOT_FORECOURT = 3.0
_FLAT: Corners = (0, 0, 0, 0)
# Below this zoom, wires and lamp posts would only be a haze.
DETAIL_ZOOM = 0.5


@dataclass
class Parts:
    """A tile's sprites, anchored at its north corner at the height of its lowest."""

    flat: list[Sprite] = field(default_factory=list)
    # With the height in metres that each one's own depth is measured from.
    standing: list[tuple[Sprite, float]] = field(default_factory=list)
    hanging: list[tuple[Sprite, float]] = field(default_factory=list)
    wires: Floats | None = None  # [span, start or end, xyz]


class Scenery:
    def __init__(self, world: World, workshop: Workshop, see_through: bool) -> None:
        self._world = world
        self._workshop = workshop
        self._sheet = workshop.art.sheet
        self._tall = Solidity.FADED if see_through else Box()
        self._parts: dict[tuple[int, ...], Parts] = {}

    def parts(self, look: tuple[int, ...]) -> Parts:
        if (parts := self._parts.get(look)) is None:
            parts = self._parts[look] = Parts()
            self._choose(Look(*look), parts)
        return parts

    def _choose(self, look: Look, parts: Parts) -> None:
        if look.road:
            self._road(look, parts)
        elif look.cover == Cover.TREES:
            self._trees(look, parts)
        elif look.cover == Cover.FIELD:
            self._field(look, parts)
        elif look.cover == Cover.BUILDING:
            self._found(look, levelled(look.corners), parts)
            sheet = self._sheet("building", BUILDINGS[look.detail >> 2].key, look.zone)
            number = 4 * look.variant + _IN_SHEET[look.detail & 3]
            parts.standing += self._raised(Order(sheet, number, self._tall), max(look.corners))

    def _trees(self, look: Look, parts: Parts) -> None:
        sheet = self._sheet("trees", "conifer" if look.detail >> 2 else "broadleaf", look.zone)
        number = (4 * look.variant + (look.detail & 3)) % len(sheet) if sheet else 0
        # Nudging each clump off its tile's centre hides the grid.
        nudge = project(look.variant // 12 - 2.0, look.variant % 5 - 2.0, 0.0, self._workshop.zoom)
        for sprite, height in self._raised(Order(sheet, number, self._tall), sum(look.corners) / 4):
            left, top = sprite.left + round(nudge[0]), sprite.top + round(nudge[1])
            parts.standing.append((sprite._replace(left=left, top=top), height))

    def _field(self, look: Look, parts: Parts) -> None:
        sheet = self._sheet("field")
        crop = look.detail % len(sheet) if sheet else 0
        parts.flat += self._workshop.make(Order(sheet, crop, slope=look.corners))
        for edge in (NE, NW, SE, SW):
            if look.edges >> edge & 1:
                hedge = Order(self._sheet("hedge"), _IN_SHEET[edge], slope=look.corners)
                parts.standing += self._raised(hedge, 0)

    def _road(self, look: Look, parts: Parts) -> None:
        road = Road.unpack(look.road)
        road_type = self._world.road_types[road.type]
        surface = road_surface(look.corners, road.pieces)
        assert surface is not None
        level = min(surface)
        north, west, south, east = (corner - level for corner in surface)
        slope = north, west, south, east

        def order(group: str, number: int, **how: object) -> Order:
            sheet = self._sheet(group, road_type.label, look.zone)
            return Order(sheet, number)._replace(**how)  # type: ignore[arg-type]

        number, tilt = _road_picture(road.pieces, slope)
        paving = [order("road", number, slope=tilt)]
        if look.no_exit and road.pieces in STRAIGHTS:
            towards = opposite(EDGES_OF[look.no_exit][0])
            number = _IN_SHEET[towards] + (4 if any(slope) else 0)
            paving.append(order("one_way", number, slope=slope, anchor=(TILE / 2, TILE / 2, 0)))
        self._found(look, surface, parts)
        laid = [part for each in paving for part in self._raised(each, level)]
        if parts.standing:
            parts.standing += laid
        else:
            parts.flat += [sprite for sprite, _ in laid]

        standing, colour = [], colour_of(road.owner)
        detailed = self._workshop.zoom >= DETAIL_ZOOM
        arms = _wired_arms(road.pieces, look.edges)
        if look.cover == Cover.STOP:
            axis = STRAIGHTS.index(road.pieces)
            standing.append(order("stop", _STOP_REAR + axis, slope=slope, colour=colour_of(1)))
            standing.append(
                order("stop", _STOP_FRONT + axis, slope=slope, colour=colour_of(1), solid=Box())
            )
        elif look.cover == Cover.DEPOT:
            sheet = self._sheet("depot", road_type.label, look.zone)
            standing += [each._replace(sheet=sheet, colour=colour) for each in _depot(road.pieces)]
        elif road.pieces in STRAIGHTS and detailed:
            standing += [
                order("furniture", _IN_SHEET[edge], slope=slope, solid=Solidity.POSTS)
                for edge in EDGES
                if not road.pieces >> edge & 1
            ]
        if road_type.has(RoadFlag.CATENARY) and look.cover != Cover.DEPOT and detailed:
            number, tilt = _road_picture(arms, slope)
            masts = order(
                "masts", number, slope=tilt, hangs_at=WIRE_HEIGHT / 2, solid=Solidity.POSTS
            )
            standing.insert(look.cover == Cover.STOP, masts)
            hangers = order("hangers", number, slope=tilt, hangs_at=WIRE_HEIGHT)
            parts.hanging += self._raised(hangers, level)
        parts.standing += [part for each in standing for part in self._raised(each, level)]
        if road.type in self._world.cached(trolley_types) and detailed:
            parts.wires = contact_wires(arms, surface)

    def _found(self, look: Look, surface: Corners, parts: Parts) -> None:
        if surface != look.corners:
            walls = self._workshop.foundation(look.corners, surface)
            parts.standing += [(sprite, 0.0) for sprite in walls]

    def _raised(self, order: Order, level: float) -> list[tuple[Sprite, float]]:
        rise = round(level * LEVEL * UP * self._workshop.zoom)
        sprites = self._workshop.make(order)
        return [(sprite._replace(top=sprite.top - rise), level * LEVEL) for sprite in sprites]


def contact_wires(arms: int, surface: Corners) -> Floats:
    """Every span over a tile, as [span, start or end, xyz]: the very ones that poles run on."""
    edges = EDGES_OF[arms]
    spans = []
    for entry, exit in permutations(edges, 2) if len(edges) > 1 else [(edges[0], edges[0])]:
        points = wires.supports(Shape(entry, exit, rise=surface[opposite(entry)] - surface[entry]))
        points[..., 2] += surface[entry] * LEVEL
        spans.append(np.stack([points[:, :-1], points[:, 1:]], 2).reshape(-1, 2, 3))
    return np.concatenate(spans)


def _wired_arms(pieces: int, towards_wire: int) -> int:
    """At a junction, wires branch only towards other wires. Elsewhere they follow the road."""
    if towards_wire.bit_count() >= 2:
        return towards_wire
    through = [axis for axis in STRAIGHTS if pieces & axis == axis]
    return max(through, key=lambda axis: axis & towards_wire, default=pieces)


def _road_picture(pieces: int, slope: Corners) -> tuple[int, Corners]:
    """A shape's number in road order, and the slope to drape it over if no picture has it."""
    if pieces.bit_count() == 1:
        return _FIRST_LOOP + _IN_SHEET[EDGES_OF[pieces][0]], slope
    if (uphill := uphill_edge(slope)) is not None:
        return _FIRST_SLOPE + _IN_SHEET[uphill], _FLAT
    return _FLAT_ROADS.index(pieces), _FLAT


def _depot(pieces: int) -> list[Order]:
    along_x, along_y = (_DEPOT_OFFSET, 0.0, 0.0), (0.0, _DEPOT_OFFSET, 0.0)
    door = TILE - _DEPOT_FORECOURT
    return {
        SE: [Order(None, 0), Order(None, 1, Box(y=door), along_x)],
        SW: [Order(None, 2), Order(None, 3, Box(x=door), along_y)],
        NE: [Order(None, 4, Box(), along_y)],
        NW: [Order(None, 5, Box(), along_x)],
    }[EDGES_OF[pieces][0]]
