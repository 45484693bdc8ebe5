"""Keeps each vehicle's window of segments filled as it drives and as the map changes."""

from collections.abc import Collection

import numpy as np

from ttdlike.arrays import Bools, Ints
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.geometry.lanes import LENGTH_MM, SHAPES, Shape
from ttdlike.geometry.scale import WIRE_HEIGHT
from ttdlike.sim import physics
from ttdlike.sim.itinerary import itinerary_of
from ttdlike.sim.network import Lane, Network
from ttdlike.world.spans import Spans
from ttdlike.world.tables import BEHIND, REAR, WINDOW
from ttdlike.world.world import World

# How far behind the rear bumper a pole may touch its wire.
_POLE_TRAIL_MM = 3_000


class SegmentIndex:
    """Finds rows of `world.segments`, adding them when first asked for."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._rows: dict[tuple[int, ...], int] = {}
        self._following: dict[tuple[int, int, int], tuple[int, int]] = {}
        table = world.segments
        places = np.stack([table.x, table.y, table.level, table.shape], 1)
        for row, (x, y, level, shape) in enumerate(places[1:].tolist(), 1):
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
        _copy_from_map(self._world, row)
        return row

    def lane_number(self, lane: Lane) -> int:
        """As in `segments.lane`; 0 if no vehicle has ever planned to use it."""
        return self._rows.get(lane, 0)

    def node_number(self, place: tuple[int, int, int]) -> int:
        """The same for `segments.node`, by x, y and level."""
        return self._rows.get(place, 0)

    def following(self, line: int, row: int, aim: int) -> tuple[int, int]:
        """The segment that this line's vehicles take after `row`, 0 for none, and the aim then."""
        key = line, row, aim
        if key not in self._following:
            lane, shape = lane_and_shape(self._world, row)
            hop = itinerary_of(self._world, line).hop(lane.after(shape), aim)
            self._following[key] = (self.row_of(hop.lane, hop.shape), hop.aim) if hop else (0, aim)
        return self._following[key]

    def _register(self, row: int, lane: Lane, shape: int) -> None:
        for key in (lane[:3], lane, (*lane, shape)):
            self._rows.setdefault(key, row)


def lane_and_shape(world: World, row: int) -> tuple[Lane, Shape]:
    table = world.segments
    shape = SHAPES[table.shape.item(row)]
    place = table.x.item(row), table.y.item(row), table.level.item(row)
    return Lane(*place, shape.entry, shape.side_in), shape


def fill(world: World, vehicle: int, first_slot: int) -> None:
    """Plan a vehicle's window afresh from `first_slot` on."""
    vehicles, index = world.vehicles, world.cached(SegmentIndex)
    line = vehicles.line.item(vehicle)
    row = vehicles.path.item(vehicle, first_slot - 1)
    aim = vehicles.aims.item(vehicle, first_slot - 1)
    for slot in range(first_slot, WINDOW):
        if row:
            row, aim = index.following(line, row, aim)
        vehicles.path[vehicle, slot], vehicles.aims[vehicle, slot] = row, aim


def shift(world: World, ids: Ints) -> None:
    """Move on the windows of vehicles whose rear bumpers have entered their next segments."""
    vehicles, following = world.vehicles, world.cached(SegmentIndex).following
    path, aims = vehicles.path[ids], vehicles.aims[ids]
    vehicles.along[ids] -= world.segments.length[path[:, REAR]]
    vehicles.cleared[ids] = np.maximum(vehicles.cleared[ids] - 1, 0)
    ends = zip(vehicles.line[ids].tolist(), path[:, -1].tolist(), aims[:, -1].tolist(), strict=True)
    fresh = np.array([following(line, row, aim) if row else (0, aim) for line, row, aim in ends])
    vehicles.path[ids] = np.column_stack([path[:, 1:], fresh[:, 0]])
    vehicles.aims[ids] = np.column_stack([aims[:, 1:], fresh[:, 1]])


def slots_in_use(world: World, vehicle: int) -> range:
    """The slots of the segments that a vehicle stands on, or that its poles trail over."""
    vehicles = world.vehicles
    along = vehicles.along.item(vehicle)
    nose = along + world.models[vehicles.model.item(vehicle)].length_mm
    ends = np.cumsum(world.segments.length[vehicles.path[vehicle, REAR:]])
    under_nose = REAR + int(np.searchsorted(ends, nose))
    return range(BEHIND if along < _POLE_TRAIL_MM else REAR, under_nose + 1)


def replan(world: World, line: int) -> None:
    """Have a line's vehicles take up a change of stops as soon as they can."""
    vehicles = world.vehicles
    for vehicle in np.intersect1d(vehicles.of_line(line), vehicles.on_road()).tolist():
        claimed = REAR + vehicles.cleared.item(vehicle)
        fill(world, vehicle, min(max(claimed, slots_in_use(world, vehicle).stop) + 1, WINDOW))


def segments_on(world: World, tiles: Collection[Tile]) -> Bools:
    table = world.segments
    found = np.isin(table.x * world.size + table.y, [x * world.size + y for x, y in tiles])
    found[0] = False
    return found


def mend(world: World, edited: Collection[Tile]) -> list[int]:
    """Replan the windows that an edit broke or may have completed.

    Returns the vehicles whose road has gone from under them.
    """
    # A segment depends on other tiles too: for its way on, its wires' height and its lanes.
    nearby = {neighbour(tile, edge, far) for tile in edited for edge in EDGES for far in (1, 2, 3)}
    around = segments_on(world, list(filter(world.tiles.contains, nearby.union(edited))))
    for row in np.flatnonzero(around).tolist():
        _copy_from_map(world, row)
    vehicles = world.vehicles
    ids = vehicles.on_road()
    path = vehicles.path[ids]
    affected = ids[(around[path] | (path == 0)).any(1)]
    return [vehicle for vehicle in affected.tolist() if not _mend_one(world, vehicle)]


def _mend_one(world: World, vehicle: int) -> bool:
    vehicles = world.vehicles
    router = itinerary_of(world, vehicles.line.item(vehicle)).router
    in_use = slots_in_use(world, vehicle)
    sound_until = in_use.start
    for row in vehicles.path[vehicle, in_use.start :].tolist():
        if not row or not router.allows(*lane_and_shape(world, row)):
            break
        sound_until += 1
    if sound_until < in_use.stop:
        return False
    # It holds whatever it stands on, in case that has just become a junction.
    held_until = max(REAR + vehicles.cleared.item(vehicle), in_use.stop)
    vehicles.cleared[vehicle] = min(held_until, sound_until) - REAR
    fill(world, vehicle, sound_until)
    return True


def _copy_from_map(world: World, row: int) -> None:
    lane, shape = lane_and_shape(world, row)
    network = world.cached(Network)
    road = network.road(lane)
    road_type = world.road_types[road.type]
    world.segments.set(
        row,
        junction=network.needs_claim(lane),
        braking=physics.braking_allowed_on(shape, road_type.speed_limit / 2),
        grip=road_type.tractive_effort,
        low_wires=world.cached(Spans).low_wires(lane.tile, network.span_of(lane)),
        wire_lift=painted - round(WIRE_HEIGHT * 1000)
        if (painted := road_type.painted_wire_mm)
        else 0,
    )
