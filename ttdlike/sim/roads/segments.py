"""Segments: each is one way across one tile, stored with what traffic needs to know of the map."""

from collections.abc import Collection, Iterable

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.geometry.edges import STRAIGHTS, Tile, is_junction
from ttdlike.geometry.lanes import LENGTH_MM, SHAPES, Shape, Side
from ttdlike.geometry.scale import WIRE_HEIGHT
from ttdlike.sim.roads import physics
from ttdlike.sim.roads.network import Hop, Lane, Network, major_road
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.spans import Spans
from ttdlike.world.state.tiles import Cover
from ttdlike.world.state.traffic import Junction, lane_number
from ttdlike.world.world import World


@kept_until(Edit.EVERYTHING)
class SegmentIndex:
    """Finds rows of `world.segments` and `world.nodes`, adding them when first asked for."""

    def __init__(self, world: World) -> None:
        self._world = world
        segments, nodes = world.segments, world.nodes
        self._rows = _first_rows(segments.x, segments.y, segments.level, segments.shape)
        self._nodes = _first_rows(nodes.x, nodes.y, nodes.level)

    def row_of(self, lane: Lane, shape: Shape) -> int:
        world, (x, y, level, _), number = self._world, lane, shape.number
        if row := self._rows.get((x, y, level, number)):
            return row
        if not (node := self.node_of(lane, shape)):
            lower = level + min(shape.rise, 0)
            node = self._nodes[x, y, lower] = world.nodes.append(x=x, y=y, level=lower)
            copy_node_from_map(world, node)
        row = world.segments.append(x=x, y=y, level=level, shape=number, node=node)
        self._rows[x, y, level, number] = row
        world.segments.set(row, length=LENGTH_MM[number], lane=lane_number(node, number))
        copy_from_map(world, row)
        return row

    def add_in_order(self, hops: Iterable[Hop]) -> None:
        """Give a route consecutive rows, so that a driver's road ahead lies together in memory."""
        for hop in hops:
            self.row_of(hop.lane, hop.shape)

    def known_row(self, lane: Lane, shape: Shape) -> int:
        """0 if nobody has taken this segment yet."""
        return self._rows.get((lane.x, lane.y, lane.level, shape.number), 0)

    def node_of(self, lane: Lane, shape: Shape) -> int:
        return self.node_number((lane.x, lane.y, lane.level + min(shape.rise, 0)))

    def node_number(self, node: tuple[int, int, int]) -> int:
        """The row in `world.nodes` of an (x, y, level); 0 if it has no segment yet."""
        return self._nodes.get(node, 0)


def _first_rows(*columns: Ints) -> dict[tuple[int, ...], int]:
    keys = zip(*(column[:0:-1].tolist() for column in columns), strict=True)
    return dict(zip(keys, range(len(columns[0]) - 1, 0, -1), strict=True))


def lane_and_shape(world: World, row: int) -> tuple[Lane, Shape]:
    table = world.segments
    shape = SHAPES[table.shape.item(row)]
    return Lane(table.x.item(row), table.y.item(row), table.level.item(row), shape.entry), shape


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
        limit=physics.speed_allowed_on(shape, road_type.speed_limit / 2),
        grip=road_type.tractive_effort,
        wide=road_type.lanes > 1,
        low_wires=world.cached(Spans).low_wires(lane.tile, network.span_of(lane)),
        wire_lift=painted - round(WIRE_HEIGHT * 1000)
        if (painted := road_type.painted_wire_mm)
        else 0,
        onward=0,
    )
    # A second lane always leads back to the main one, even when its road has been narrowed.
    main = shape._replace(side_in=Side.MAIN, side_out=Side.MAIN)
    other = main if shape.side_in else network.beside(lane, shape)
    beside = world.cached(SegmentIndex).row_of(lane, other) if other else 0
    world.segments.beside[row] = beside


def copy_nodes_of(world: World, segments: Bools) -> None:
    for node in np.unique(world.segments.node[segments]).tolist():
        copy_node_from_map(world, node)


def copy_node_from_map(world: World, node: int) -> None:
    nodes, tiles = world.nodes, world.tiles
    x, y, level = nodes.x.item(node), nodes.y.item(node), nodes.level.item(node)
    network, lane = world.cached(Network), Lane(x, y, level, 0)
    tile = network.road_tile(lane)
    regulation, junction, major = tiles.regulation_at(tile), Junction.NONE, 0
    if tiles.cover.item(tile) == Cover.RAIL:
        junction = Junction.LEVEL_CROSSING
    elif is_junction(tiles.road_at(tile).pieces):
        junction = Junction.SIGNALS if regulation.has_signals else Junction.PRIORITY
        major = major_road(world, tile)
    elif network.second_lane(lane) and tiles.road_at(tile).pieces not in STRAIGHTS:
        junction = Junction.WIDE_BEND
    if nodes.regulation.item(node) != regulation.pack():
        nodes.set(node, regulation=regulation.pack(), shift=0, held=0)
    nodes.set(node, road=world.place_of(tile), junction=junction, major=major)
