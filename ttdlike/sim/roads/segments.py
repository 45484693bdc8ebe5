"""Segments: each is one way across one tile, stored with what traffic needs to know of the map."""

from collections.abc import Collection

import numpy as np

from ttdlike.arrays import Bools
from ttdlike.geometry.edges import Tile
from ttdlike.geometry.lanes import LENGTH_MM, SHAPES, Shape
from ttdlike.geometry.scale import WIRE_HEIGHT
from ttdlike.sim.roads import physics
from ttdlike.sim.roads.network import Lane, Network
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.spans import Spans
from ttdlike.world.world import World


@kept_until(Edit.EVERYTHING)
class SegmentIndex:
    """Finds rows of `world.segments`, adding them when first asked for."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._rows: dict[tuple[int, ...], int] = {}
        table = world.segments
        keys = np.stack([table.x, table.y, table.level, table.shape], 1)
        for row, (x, y, level, shape) in enumerate(keys[1:].tolist(), 1):
            self._register(
                row, Lane(x, y, level, SHAPES[shape].entry, SHAPES[shape].side_in), shape
            )

    def row_of(self, lane: Lane, shape: Shape) -> int:
        if row := self._rows.get((*lane, shape.number)):
            return row
        table = self._world.segments
        row = table.append(x=lane.x, y=lane.y, level=lane.level, shape=shape.number)
        self._register(row, lane, shape.number)
        table.set(
            row, length=LENGTH_MM[shape.number], lane=self._rows[lane], node=self._rows[lane[:3]]
        )
        copy_from_map(self._world, row)
        return row

    def lane_number(self, lane: Lane) -> int:
        """A lane's number in `segments.lane`; 0 if no vehicle has ever planned to use it."""
        return self._rows.get(lane, 0)

    def node_number(self, node: tuple[int, int, int]) -> int:
        """The number in `segments.node` of an (x, y, level); 0 if it has no segment yet."""
        return self._rows.get(node, 0)

    def _register(self, row: int, lane: Lane, shape: int) -> None:
        for key in (lane[:3], lane, (*lane, shape)):
            self._rows.setdefault(key, row)


def lane_and_shape(world: World, row: int) -> tuple[Lane, Shape]:
    table = world.segments
    shape = SHAPES[table.shape.item(row)]
    node = table.x.item(row), table.y.item(row), table.level.item(row)
    return Lane(*node, shape.entry, shape.side_in), shape


def segments_on(world: World, tiles: Collection[Tile]) -> Bools:
    table = world.segments
    found = np.isin(table.x * world.size + table.y, [x * world.size + y for x, y in tiles])
    found[0] = False
    return found


def copy_from_map(world: World, row: int) -> None:
    lane, shape = lane_and_shape(world, row)
    network = world.cached(Network)
    road = network.road(lane)
    road_type = world.road_types[road.type]
    world.segments.set(
        row,
        junction=network.needs_claim(lane),
        braking=physics.braking_allowed_on(shape, road_type.speed_limit / 2),
        grip=road_type.tractive_effort,
        wide=road_type.lanes > 1,
        low_wires=world.cached(Spans).low_wires(lane.tile, network.span_of(lane)),
        wire_lift=painted - round(WIRE_HEIGHT * 1000)
        if (painted := road_type.painted_wire_mm)
        else 0,
    )
