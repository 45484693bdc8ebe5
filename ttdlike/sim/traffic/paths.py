"""Keeps each vehicle's path of segments filled as it drives and as the map changes.

Each slot of a path also has an *aim*: the position, in the line's list of stops, that the vehicle
heads for after that segment, or else `HOMEWARD` or `PARKING`. Paths are laid in the main lane, and
`lookahead` moves them over to the second as far as a vehicle stays in it.
"""

from collections.abc import Collection

import numpy as np

from ttdlike.geometry.edges import EDGES, Tile, neighbour
from ttdlike.geometry.lanes import IN_SECOND_LANE, Halt
from ttdlike.sim.lines.circuits import loop_of
from ttdlike.sim.lines.itinerary import itinerary_of
from ttdlike.sim.roads.network import Lane, Network
from ttdlike.sim.roads.route_search import NO_TURNS
from ttdlike.sim.roads.routing import Router, router_for
from ttdlike.sim.roads.segments import (
    SegmentIndex,
    copy_from_map,
    copy_node_from_map,
    copy_nodes_of,
    lane_and_shape,
    segments_on,
)
from ttdlike.sim.roads.wayfinding import link_known_segments
from ttdlike.sim.traffic import cars
from ttdlike.world.state.regulations import Access, Regulation
from ttdlike.world.state.transport import BEHIND, HOMEWARD, PATH_SLOTS, REAR
from ttdlike.world.world import World

# How far behind the rear bumper a pole may touch its wire.
_POLE_TRAIL_MM = 3_000


def fill(world: World, vehicle: int, first_slot: int) -> None:
    """Plan the path of a line's vehicle afresh from `first_slot` on."""
    vehicles = world.vehicles
    line, path, aims = vehicles.line.item(vehicle), vehicles.path[vehicle], vehicles.aims[vehicle]
    row, aim = path.item(first_slot - 1), aims.item(first_slot - 1)
    for slot in range(first_slot, PATH_SLOTS):
        path[slot], aims[slot] = row, aim = _after(world, line, row, aim)


def complete(world: World) -> None:
    """Fill in what a save from before nodes and second lanes lacks."""
    for node in range(1, len(world.nodes)):
        copy_node_from_map(world, node)
    segments = world.segments
    for row in np.flatnonzero(segments.wide | IN_SECOND_LANE[segments.shape]).tolist():
        copy_from_map(world, row)
    link_known_segments(world)
    for vehicle in world.vehicles.on_road().tolist():
        path = world.vehicles.path[vehicle]
        # A vehicle that was about to take a second lane now stays in the main one.
        rejoined = np.logical_or.accumulate(~IN_SECOND_LANE[segments.shape[path[REAR:]]])
        moved = REAR + np.flatnonzero(rejoined & IN_SECOND_LANE[segments.shape[path[REAR:]]])
        path[moved] = segments.beside[path[moved]]
        if world.vehicles.line[vehicle]:
            fill(world, vehicle, int(np.count_nonzero(path)))


def _after(world: World, line: int, row: int, aim: int) -> tuple[int, int]:
    """The segment after `row` (0 for none) and the aim after that."""
    if not row:
        return 0, aim
    itinerary = itinerary_of(world, line)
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


def slot_at_kerb(world: World, vehicle: int) -> int:
    """The slot of the stop at which a vehicle stands. A long one's rear is on the tile before."""
    vehicles, slot = world.vehicles, REAR
    model = world.models[vehicles.model.item(vehicle)]
    middle = vehicles.along.item(vehicle) + model.length_mm // 2
    while middle >= (length := world.segments.length.item(vehicles.path.item(vehicle, slot))) > 0:
        middle, slot = middle - length, slot + 1
    return slot


def replan(world: World, line: int) -> None:
    """Have a line's vehicles take up a change of stops as soon as they can."""
    vehicles, aims_at = world.vehicles, dict[Lane, list[int]]()
    ids = np.intersect1d(vehicles.of_line(line), vehicles.on_road()).tolist()
    for hop in loop_of(world, line) if ids else ():
        aims_at.setdefault(hop.lane, []).append(hop.aim)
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
        if row and (options := aims_at.get(lane_and_shape(world, row)[0])):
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
    copy_nodes_of(world, around)
    for row in np.flatnonzero(around).tolist():
        copy_from_map(world, row)
    around = segments_on(world, nearby)  # a wider road has gained segments
    vehicles = world.vehicles
    ids = vehicles.on_road()
    path = vehicles.path[ids]
    if any(world.tiles.regulation_at(tile).access == Access.TRANSIT_ONLY for tile in nearby):
        vehicles.route[vehicles.route > NO_TURNS] = NO_TURNS
    cut_short = (path == 0) & (vehicles.line[ids, None] != 0)
    affected = ids[(around[path] | cut_short).any(1)]
    return [vehicle for vehicle in affected.tolist() if not _mend_one(world, vehicle)]


def _mend_one(world: World, vehicle: int) -> bool:
    vehicles = world.vehicles
    router = router_for(world, world.models[vehicles.model.item(vehicle)])
    in_use = slots_in_use(world, vehicle)
    sound_until = in_use.start
    for slot in range(in_use.start, PATH_SLOTS):
        row = vehicles.path.item(vehicle, slot)
        if not row or not router.allows(*lane_and_shape(world, row)):
            break
        row = _as_now_built(world, router, row, is_under_it=slot < in_use.stop)
        if slot >= in_use.stop and not vehicles.line[vehicle] and _is_closed_to_cars(world, row):
            break
        vehicles.path[vehicle, slot] = row
        sound_until += 1
    if sound_until < in_use.stop:
        return False
    # The vehicle claims the segments that it stands on, in case one has just become a junction.
    held_until = max(REAR + vehicles.cleared.item(vehicle), in_use.stop)
    vehicles.cleared[vehicle] = min(held_until, sound_until) - REAR
    if not vehicles.line[vehicle]:
        if sound_until < PATH_SLOTS:
            cars.think_again(world, np.array([vehicle]), np.array([sound_until]))
    else:
        fill(world, vehicle, sound_until)
    return True


def _as_now_built(world: World, router: Router, row: int, is_under_it: bool) -> int:
    """The segment that takes the same way since its road was widened or narrowed."""
    lane, shape = lane_and_shape(world, row)
    if shape.side_in:
        # A vehicle stays in a lane that has gone until it finds a gap in the main one.
        main = world.segments.beside.item(row)
        if is_under_it or world.segments.beside[main] == row:
            return row
        lane, shape = lane_and_shape(world, main)
    elif is_under_it and shape.halt == Halt.IN_LANE:
        return row
    if shape.halt:
        shape = world.cached(Network).calling(lane, shape, router.profile.on_rails)
    return world.cached(SegmentIndex).row_of(lane, shape)


def _is_closed_to_cars(world: World, row: int) -> bool:
    rules = Regulation.unpack(world.nodes.regulation.item(world.segments.node.item(row)))
    return rules.access == Access.TRANSIT_ONLY
