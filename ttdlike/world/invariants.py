"""What is always true of a world. Loading checks it, so a bad file cannot crash the game later."""

import numpy as np

from ttdlike.arrays import Bools
from ttdlike.content.buildings import BUILDINGS, PLACEABLE
from ttdlike.content.contracts import Stage
from ttdlike.content.models import LIFE
from ttdlike.content.shelters import STANDARD_SHELTER
from ttdlike.content.travel import Age, Way
from ttdlike.geometry import lanes
from ttdlike.geometry.edges import NE, NW, SE, STRAIGHTS, SW
from ttdlike.geometry.slopes import CORNER_OFFSETS, road_surface
from ttdlike.world.clock import month_number
from ttdlike.world.state import regulations
from ttdlike.world.state.people import MOST_RIDES, Activity
from ttdlike.world.state.tiles import (
    MAX_COMPANY,
    MAX_SIZE,
    PIECE_MASK,
    SPAN_ENDS,
    TOWN,
    TYPE_SHIFT,
    Cover,
    SpanEnd,
    building_kind,
    owners_of,
    surface_of,
)
from ttdlike.world.state.traffic import MAX_FLOWS, lane_number
from ttdlike.world.state.transport import BEHIND, REAR
from ttdlike.world.world import MAX_LINES, MAX_SUBSTATIONS, MAX_TOWNS, World

_DEAD_ENDS = (1, 2, 4, 8)
# By bytes in a number. A count with no limit of its own must still be far from overflowing.
_HEADROOM = {4: 1 << 27, 8: 1 << 61}


class BrokenInvariant(Exception):
    pass


def check(world: World) -> None:
    _check_counts(world)
    _check_ranges(world)
    _check_land(world)
    _check_spans(world)
    _check_roads(world)
    _check_railways(world)
    _check_premises(world)
    _check_vehicles(world)
    _check_buildings(world)
    _check_citizens(world)


def _require(holds: Bools | np.bool_ | bool, fault: str) -> None:
    if not np.all(holds):
        raise BrokenInvariant(fault)


def _check_counts(world: World) -> None:
    """Some of the game's work grows with the square of these."""
    _require(len(world.towns) <= MAX_TOWNS + 1, f"it has more than {MAX_TOWNS:,} towns")
    _require(len(world.lines) <= MAX_LINES + 1, f"it has more than {MAX_LINES:,} lines")
    _require(len(world.flows) <= MAX_FLOWS + 1, f"it has more than {MAX_FLOWS:,} flows of traffic")
    standing = np.count_nonzero(world.substations.owner)
    _require(standing <= MAX_SUBSTATIONS, f"it has more than {MAX_SUBSTATIONS} substations")
    fixed = len(world.companies), len(world.ages)
    _require(fixed == (MAX_COMPANY + 1, len(Age) + 1), "it has the wrong companies or ages")
    _require(world.shelters[0] == STANDARD_SHELTER, "it lacks the standard shelter")
    likes = {design.like for design in world.building_designs}
    _require(likes <= {*PLACEABLE}, "a design of building is like no known kind")
    _require(np.diff(world.tallies.month) >= 0, "its tallies are out of order")
    _require(world.tallies.month <= month_number(world), "it has tallies of a month to come")
    contracts = world.contracts
    _require((contracts.town != 0) | (contracts.stage == 0), "a contract is with no council")
    taken = contracts.stage >= Stage.ACCEPTED.value
    _require(taken == (contracts.company != 0), "a contract is with no company")
    goals = world.scenario.goals if world.scenario else ()
    _require(all(goal.district < len(world.districts) for goal in goals), "a goal has no district")
    _require(all(goal.town < len(world.towns) for goal in goals), "a goal has no town")
    on_map = (world.tiles.contains(each.tile) for each in world.news if each.tile)
    _require(all(on_map), "some news is of a place off the map")
    _require(np.diff(world.street_tiles.place[1:]) > 0, "its street names are out of order")
    frame = world.real_place.frame if world.real_place else world
    _require(frame.size == world.size, "its real place is of another size")


def _check_ranges(world: World) -> None:
    lengths = {name: len(part) for name, part in world.parts().items()}
    lengths |= {"size": world.size, "places": world.size**2, "models": len(world.models)}
    lengths |= {"shelters": len(world.shelters), "designs": 1 + len(world.building_designs)}
    for part_name, part in world.parts().items():
        for name, spec in part.declared().items():
            values, fault = getattr(part, name), f"{part_name}.{name} is out of range"
            below = lengths[spec.below] if isinstance(spec.below, str) else spec.below
            room = _HEADROOM.get(values.itemsize, 1 << 16)
            _require(int(values.min()) >= (-room if spec.least is None else spec.least), fault)
            _require(int(values.max()) < (room if below is None else below), fault)


def _check_land(world: World) -> None:
    tiles = world.tiles
    height = tiles.height.view(np.int8)
    for axis in (0, 1):
        _require(abs(np.diff(height, axis=axis)) <= 1, "the land has a cliff")
    kinds = building_kind(tiles.detail[tiles.cover == Cover.BUILDING.value])
    _require(kinds < len(BUILDINGS), "a building is of no known kind")


def _check_spans(world: World) -> None:
    tiles, fault = world.tiles, "a bridge or tunnel does not fit the map"
    for tile in tiles.span_ends():
        state = tiles.get(tile) if tiles.road[tile] else None
        end = state.span_end if state else None
        if not (state and end and end.distance > 1 and tiles.contains(far := end.other_end(tile))):
            raise BrokenInvariant(fault)
        other, level = tiles.get(far), tiles.surface(tile)[end.edge]
        _require((other.road, other.cover) == (state.road, state.cover), fault)
        _require(state.road.pieces == STRAIGHTS[end.edge % 2], fault)
        back = SpanEnd.unpack(other.detail)
        _require(back.other_end(far) == tile and tiles.surface(far)[back.edge] == level, fault)
        land = np.array([tiles.corners(inner) for inner in end.inner_tiles(tile)])
        _require(land < level if state.cover == Cover.BRIDGE else land > level, fault)


def _check_roads(world: World) -> None:
    tiles, size = world.tiles, world.size
    places = np.flatnonzero(tiles.road.ravel() != 0)
    words = tiles.road.ravel()[places]
    x, y = np.divmod(places, size)
    _require(words & PIECE_MASK != 0, "a road has no pieces")
    _require(words >> TYPE_SHIFT < len(world.road_types), "a road is of no known type")
    _require(owners_of(words) <= TOWN, "a road has no known owner")
    rules = tiles.regulation[tiles.regulation != 0]
    _require(regulations.are_valid(rules), "a road has traffic rules of no known kind")
    cover = tiles.cover[x, y]
    in_the_way = Cover.TREES, Cover.FIELD, Cover.BUILDING, Cover.SUBSTATION
    _require(~np.isin(cover, in_the_way), "a road is built over")
    # The pieces that lead onto spans have been checked with them.
    words = words ^ np.isin(cover, SPAN_ENDS) << (tiles.detail[x, y] & 3)
    _require(y[words >> SE & 1 != 0] < size - 1, "a road runs off the map")
    for out, back, step in ((SW, NE, size), (SE, NW, 1)):
        leaving, entering = places[words >> out & 1 != 0], places[words >> back & 1 != 0]
        _require(np.array_equal(leaving + step, entering), "a road piece leads nowhere")

    corners = [tiles.height[x + dx, y + dy] for dx, dy in CORNER_OFFSETS]
    for n, w, s, e, pieces in set(map(tuple, np.stack([*corners, words & PIECE_MASK], 1).tolist())):
        _require(road_surface((n, w, s, e), pieces) is not None, "a road does not fit its slope")


def _check_railways(world: World) -> None:
    tiles, track, trains = world.tiles, world.track, world.trains
    places = np.flatnonzero(tiles.cover.ravel() == Cover.RAIL.value)
    listed = np.sort(track.x[1:] * world.size + track.y[1:])
    _require(np.array_equal(places, listed), "a railway does not match its tiles")
    for tile in (divmod(place, world.size) for place in places.tolist()):
        road, _, cover, detail, *_ = tiles.get(tile)
        fits = detail in range(1, 16) and surface_of(
            tiles.corners(tile), road.pieces, cover, detail
        )
        _require(bool(fits) and detail.bit_count() < 3, "a railway does not fit its slope")
    _require(
        (trains.first <= trains.along) & (trains.along <= trains.last), "a train is off its rails"
    )
    _require(np.diff(track.start) > 0, "a railway is out of order")


def _check_premises(world: World) -> None:
    tiles = world.tiles
    for table, cover, shapes in (
        (world.stops, Cover.STOP, (*STRAIGHTS, *_DEAD_ENDS)),
        (world.depots, Cover.DEPOT, _DEAD_ENDS),
        (world.substations, Cover.SUBSTATION, (0,)),
    ):
        places = np.sort((table.x * world.size + table.y)[table.owner != 0])
        marked = np.flatnonzero(tiles.cover.ravel() == cover.value)
        fault = f"a {cover.name.lower()} does not match its tile"
        _require(table.owner[0] == 0 and np.array_equal(places, marked), fault)
        _require(np.isin(tiles.road.ravel()[places] & PIECE_MASK, shapes), fault)
    points = world.lines.stops
    called_at, waypoints = points[points > 0], np.divmod(-1 - points[points < 0], MAX_SIZE)
    _require(np.maximum(*waypoints) < world.size, "a waypoint is off the map")
    _require(world.stops.owner[called_at] != 0, "a line calls at a demolished stop")


def _check_vehicles(world: World) -> None:
    vehicles, segments = world.vehicles, world.segments
    _require(segments.length[1:] == lanes.LENGTH_MM[segments.shape[1:]], "a lane has a bad length")
    _require(segments.lane == lane_number(segments.node, segments.shape), "a lane is misnumbered")
    _require((segments.limit[1:] > 0) & (segments.node[1:] > 0), "a lane is incomplete")
    _require(regulations.are_valid(world.nodes.regulation), "a junction has rules of no known kind")
    tables = world.nodes, segments, world.flows, vehicles
    filled = (array[0].any() for table in tables for array in table.arrays().values())
    _require(not any(filled), "a blank row is filled in")
    owned = vehicles.line != 0
    _require(world.lines.owner[vehicles.line[owned]] != 0, "a vehicle is on a closed line")

    for_lines = np.array([model.kind in LIFE for model in world.models])
    models = np.append(vehicles.model[owned], world.lines.model[world.lines.owner != 0])
    _require(for_lines[models], "a line runs private cars")
    ids = vehicles.on_road()
    path, along = vehicles.path[ids], vehicles.along[ids]
    lengths = segments.length[path]
    body = np.array([model.length_mm for model in world.models])[vehicles.model[ids]]
    driven = (vehicles.driver != 0) | (vehicles.flow != 0)
    _require(~(owned & driven), "a car is on a line")
    _require((vehicles.driver == 0) | (vehicles.flow == 0), "a citizen's car is in a flow")
    _require(vehicles.path[driven, BEHIND] != 0, "a car is nowhere")
    _require(vehicles.path[~(owned | driven)] == 0, "a vehicle on the road has no owner or past")
    in_service = owned & (vehicles.path[:, REAR] != 0)
    _require(in_service[vehicles.drawn_up != 0], "a vehicle at a stop is not in service")
    _require(path[:, BEHIND] != 0, "a vehicle on the road has no owner or past")
    _require((path[:, :-1] != 0) | (path[:, 1:] == 0), "a vehicle's path has a hole")
    _require(along < lengths[:, REAR], "a vehicle is off its lane")
    _require(along + body <= lengths[:, REAR:].sum(1), "a vehicle has overrun its path")


def _check_buildings(world: World) -> None:
    listed = np.sort(world.buildings.place[world.buildings.town != 0])
    built = np.flatnonzero(world.tiles.cover.ravel() == Cover.BUILDING.value)
    _require(np.array_equal(listed, built), "a building does not match its tile")


def _check_citizens(world: World) -> None:
    citizens, ages, cyclists = world.citizens, world.ages, world.cyclists
    present = np.arange(len(citizens)) > 0
    for name in ("age", "town", "household", "home", "activity"):
        _require((getattr(citizens, name) != 0) == present, f"a citizen has no {name}")
    riding = citizens.activity == Activity.RIDING.value
    _require(riding == (citizens.vehicle != 0), "a passenger has no vehicle")
    aboard = np.bincount(citizens.vehicle[riding], minlength=len(world.vehicles))
    _require(aboard == world.vehicles.load, "a vehicle has miscounted its passengers")
    for activity, users in (
        (Activity.DRIVING, world.vehicles.driver),
        (Activity.CYCLING, cyclists.citizen),
    ):
        moving = np.flatnonzero(citizens.activity == activity.value)
        _require(np.array_equal(np.sort(users[users != 0]), moving), "a driver has no vehicle")
    _require((cyclists.segment != 0) == (cyclists.citizen != 0), "a cyclist is nowhere")
    by_stop = citizens.activity >= Activity.TO_STOP.value
    _require(citizens.stop[by_stop] != 0, "a passenger has no stop")
    _require(citizens.rides_made[by_stop] < MOST_RIDES, "a passenger has made too many rides")
    abandoned = ages.ended[:, Way.ABANDONED]
    _require(ages.gave_up.sum(1) == abandoned, "an abandoned trip has no reason")
    under_way = (citizens.activity > Activity.INDOORS.value).sum()
    _require(ages.rolled.sum() == ages.ended.sum() + under_way, "a trip is unaccounted for")
