"""Keeps each vehicle's window of segments filled as it drives and as the map changes."""

from collections.abc import Collection

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.sim.itinerary import itinerary_of
from ttdlike.sim.physics import Specs
from ttdlike.sim.routing import router_for
from ttdlike.sim.segments import SegmentIndex, copy_from_map, lane_and_shape, segments_on
from ttdlike.sim.wayfinding import NO_TURNS, Wayfinders
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.tables import BEHIND, HOMEWARD, REAR, WINDOW
from ttdlike.world.world import World

# How far behind the rear bumper a pole may touch its wire.
_POLE_TRAIL_MM = 3_000


@kept_until(Edit.LINES)
class _Timetable:
    def __init__(self, world: World) -> None:
        self._world = world
        self._following: dict[tuple[int, int, int], tuple[int, int]] = {}

    def following(self, line: int, row: int, aim: int) -> tuple[int, int]:
        """The segment that this line's vehicles take after `row`, 0 for none, and the aim then."""
        key = line, row, aim
        if key not in self._following:
            lane, shape = lane_and_shape(self._world, row)
            hop = itinerary_of(self._world, line).hop(lane.after(shape), aim) if row else None
            row_of = self._world.cached(SegmentIndex).row_of
            self._following[key] = (row_of(hop.lane, hop.shape), hop.aim) if hop else (0, aim)
        return self._following[key]


def fill(world: World, vehicle: int, first_slot: int) -> None:
    """Plan a vehicle's window afresh from `first_slot` on."""
    vehicles, ids = world.vehicles, np.array([vehicle])
    for slot in range(first_slot, WINDOW):
        vehicles.path[vehicle, slot], vehicles.aims[vehicle, slot] = _after(world, ids, slot - 1)[0]


def shift(world: World, ids: Ints) -> None:
    """Move on the windows of vehicles whose rear bumpers have entered their next segments."""
    vehicles, segments = world.vehicles, world.segments
    left = vehicles.path[ids, REAR]
    vehicles.along[ids] -= segments.length[left]
    vehicles.cleared[ids] = np.maximum(vehicles.cleared[ids] - 1, 0)
    np.add.at(segments.nuisance, left, world.cached(Specs).nuisance[vehicles.model[ids]])
    fresh = np.array(_after(world, ids, WINDOW - 1))
    vehicles.path[ids] = np.column_stack([vehicles.path[ids, 1:], fresh[:, 0]])
    vehicles.aims[ids] = np.column_stack([vehicles.aims[ids, 1:], fresh[:, 1]])


def _after(world: World, ids: Ints, slot: int) -> list[tuple[int, int]]:
    """The segment and the aim that follow a slot. Cars use up their routes as they go."""
    vehicles, timetable = world.vehicles, world.cached(_Timetable)
    found = []
    columns = ids, vehicles.line[ids], vehicles.path[ids, slot], vehicles.aims[ids, slot]
    for vehicle, line, row, aim in zip(*(column.tolist() for column in columns), strict=True):
        if line:
            found.append(timetable.following(line, row, aim))
            continue
        if row:
            route, driver = vehicles.route.item(vehicle), vehicles.driver.item(vehicle)
            row, vehicles.route[vehicle] = world.cached(Wayfinders).car.onward(row, route, driver)
        found.append((row, 0))
    return found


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
        fill(world, vehicle, _first_open_slot(world, vehicle))


def send_home(world: World, vehicle: int) -> None:
    slot = _first_open_slot(world, vehicle)
    world.vehicles.aims[vehicle, slot - 1] = HOMEWARD
    fill(world, vehicle, slot)


def _first_open_slot(world: World, vehicle: int) -> int:
    claimed = REAR + world.vehicles.cleared.item(vehicle)
    return int(min(max(claimed, slots_in_use(world, vehicle).stop) + 1, WINDOW))


def tiles_near(world: World, edited: Collection[Tile]) -> list[Tile]:
    """A segment depends on other tiles too: for its way on, its wires' height and its lanes."""
    nearby = {neighbour(tile, edge, far) for tile in edited for edge in EDGES for far in range(4)}
    return list(filter(world.tiles.contains, nearby))


def mend(world: World, edited: Collection[Tile]) -> list[int]:
    """Replan the windows that an edit broke or may have completed.

    Returns the vehicles whose road has gone from under them.
    """
    nearby = tiles_near(world, edited)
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
    # It holds whatever it stands on, in case that has just become a junction.
    held_until = max(REAR + vehicles.cleared.item(vehicle), in_use.stop)
    vehicles.cleared[vehicle] = min(held_until, sound_until) - REAR
    if sound_until < WINDOW:
        vehicles.route[vehicle] = NO_TURNS
        fill(world, vehicle, sound_until)
    return True
