"""Keeps each vehicle's path of segments filled as it drives and as the map changes.

Each slot of a path also has an *aim*: the position, in the line's list of stops, that the vehicle
heads for after that segment, or else `HOMEWARD` or `PARKING`.
"""

from collections.abc import Collection
from itertools import chain

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.sim.lines.circuits import loop_of
from ttdlike.sim.lines.itinerary import itinerary_of
from ttdlike.sim.roads.network import Lane
from ttdlike.sim.roads.physics import Specs
from ttdlike.sim.roads.routing import router_for
from ttdlike.sim.roads.segments import SegmentIndex, copy_from_map, lane_and_shape, segments_on
from ttdlike.sim.roads.wayfinding import NO_TURNS, Wayfinders
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.transport import BEHIND, HOMEWARD, PATH_SLOTS, REAR
from ttdlike.world.world import World

# How far behind the rear bumper a pole may touch its wire.
_POLE_TRAIL_MM = 3_000


@kept_until(Edit.LINES)
def _next_segments(world: World) -> list[dict[tuple[int, int], tuple[int, int]]]:
    """Each line's `Itinerary.next_segment`, for quick access. `_after` fills in the entries."""
    return [{}] * len(world.lines)


def fill(world: World, vehicle: int, first_slot: int) -> None:
    """Plan a vehicle's path afresh from `first_slot` on."""
    vehicles = world.vehicles
    line, path, aims = vehicles.line.item(vehicle), vehicles.path[vehicle], vehicles.aims[vehicle]
    row, aim = path.item(first_slot - 1), aims.item(first_slot - 1)
    for slot in range(first_slot, PATH_SLOTS):
        path[slot], aims[slot] = row, aim = _after(world, vehicle, line, row, aim)


def shift(world: World, ids: Ints) -> None:
    """Move on the paths of vehicles whose rear bumpers have entered their next segments."""
    vehicles, segments = world.vehicles, world.segments
    left = vehicles.path[ids, REAR]
    vehicles.along[ids] -= segments.length[left]
    vehicles.cleared[ids] = np.maximum(vehicles.cleared[ids] - 1, 0)
    np.add.at(segments.nuisance, left, world.cached(Specs).nuisance[vehicles.model[ids]])
    path, aims = vehicles.path.take(ids, 0), vehicles.aims.take(ids, 0)
    ends = (column.tolist() for column in (ids, vehicles.line[ids], path[:, -1], aims[:, -1]))
    next_segments = world.cached(_next_segments)
    found = [
        next_segments[line].get((row, aim)) or _after(world, vehicle, line, row, aim)
        for vehicle, line, row, aim in zip(*ends, strict=True)
    ]
    fresh = np.fromiter(chain.from_iterable(found), int)
    vehicles.path[ids] = np.column_stack([path[:, 1:], fresh[::2]])
    vehicles.aims[ids] = np.column_stack([aims[:, 1:], fresh[1::2]])


def _after(world: World, vehicle: int, line: int, row: int, aim: int) -> tuple[int, int]:
    """The segment after `row` (0 for none) and the aim after that. A car uses up its turns."""
    if not row:
        return 0, aim
    if not line:
        vehicles = world.vehicles
        route, driver = vehicles.route.item(vehicle), vehicles.driver.item(vehicle)
        row, vehicles.route[vehicle] = world.cached(Wayfinders).car.onward(row, route, driver)
        return row, 0
    itinerary = itinerary_of(world, line)
    world.cached(_next_segments)[line] = itinerary.next_segment
    if (known := itinerary.next_segment.get((row, aim))) is None:
        lane, shape = lane_and_shape(world, row)
        hop = itinerary.hop(lane.after(shape), aim)
        known = (
            (world.cached(SegmentIndex).row_of(hop.lane, hop.shape), hop.aim) if hop else (0, aim)
        )
        itinerary.next_segment[row, aim] = known
    return known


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
    vehicles, aims_at = world.vehicles, dict[Lane, list[int]]()
    ids = np.intersect1d(vehicles.of_line(line), vehicles.on_road()).tolist()
    for hop in loop_of(world, line) if ids else ():
        aims_at.setdefault(hop.lane.main, []).append(hop.aim)
    for vehicle in ids:
        _renumber_aims(world, vehicle, aims_at)
        fill(world, vehicle, _first_open_slot(world, vehicle))


def _renumber_aims(world: World, vehicle: int, aims_at: dict[Lane, list[int]]) -> None:
    """An aim is a position in the line's list, so a new entry there shifts those after it.

    Each slot takes the aim that the new circuit has on its lane, or else on the nearest of the
    path's lanes that it shares.
    """
    aims, found = world.vehicles.aims[vehicle], {}
    for slot, row in enumerate(world.vehicles.path[vehicle].tolist()):
        if row and (options := aims_at.get(lane_and_shape(world, row)[0].main)):
            found[slot] = aims.item(slot) if aims.item(slot) in options else options[0]
    for slot in np.flatnonzero(aims >= 0).tolist() if found else ():
        aims[slot] = found[min(found, key=lambda other: abs(other - slot))]


def send_home(world: World, vehicle: int) -> None:
    slot = _first_open_slot(world, vehicle)
    world.vehicles.aims[vehicle, slot - 1] = HOMEWARD
    fill(world, vehicle, slot)


def _first_open_slot(world: World, vehicle: int) -> int:
    claimed = REAR + world.vehicles.cleared.item(vehicle)
    return int(min(max(claimed, slots_in_use(world, vehicle).stop) + 1, PATH_SLOTS))


def tiles_near(world: World, edited: Collection[Tile]) -> list[Tile]:
    """The tiles whose segments an edit may affect.

    A segment's way on, the height of its wires and its lanes all depend on nearby tiles.
    """
    nearby = {neighbour(tile, edge, far) for tile in edited for edge in EDGES for far in range(4)}
    return list(filter(world.tiles.contains, nearby))


def mend(world: World, nearby: Collection[Tile]) -> list[int]:
    """Replan the paths that an edit broke or may have completed.

    Returns the vehicles whose road has gone from under them.
    """
    around = segments_on(world, nearby)
    for row in np.flatnonzero(around).tolist():
        copy_from_map(world, row)
    world.cached(Wayfinders).forget(nearby, np.flatnonzero(around).tolist())
    vehicles = world.vehicles
    ids = vehicles.on_road()
    path = vehicles.path[ids]
    cut_short = (path == 0) & (vehicles.line[ids, None] != 0)
    affected = ids[(around[path] | cut_short).any(1)]
    return [vehicle for vehicle in affected.tolist() if not _mend_one(world, vehicle)]


def _mend_one(world: World, vehicle: int) -> bool:
    vehicles = world.vehicles
    router = router_for(world, world.models[vehicles.model.item(vehicle)])
    in_use = slots_in_use(world, vehicle)
    sound_until = in_use.start
    for row in vehicles.path[vehicle, in_use.start :].tolist():
        if not row or not router.allows(*lane_and_shape(world, row)):
            break
        sound_until += 1
    if sound_until < in_use.stop:
        return False
    # The vehicle claims the segments that it stands on, in case one has just become a junction.
    held_until = max(REAR + vehicles.cleared.item(vehicle), in_use.stop)
    vehicles.cleared[vehicle] = min(held_until, sound_until) - REAR
    if sound_until < PATH_SLOTS:
        vehicles.route[vehicle] = NO_TURNS
        fill(world, vehicle, sound_until)
    return True
