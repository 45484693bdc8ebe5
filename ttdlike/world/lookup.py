"""Questions about a world that several layers ask."""

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.buildings import BUILDINGS, Building
from ttdlike.content.models import Model
from ttdlike.content.travel import Age, Way
from ttdlike.geometry.edges import Tile
from ttdlike.world.caches import Edit, kept_until
from ttdlike.world.state.tiles import building_kind
from ttdlike.world.state.transport import Depots, Stops, Substations
from ttdlike.world.world import World


@kept_until(Edit.ROADS)
def stops_by_tile(world: World) -> dict[Tile, int]:
    return _by_tile(world.stops)


@kept_until(Edit.ROADS)
def depots_by_tile(world: World) -> dict[Tile, int]:
    return _by_tile(world.depots)


@kept_until(Edit.ROADS)
def substations_by_tile(world: World) -> dict[Tile, int]:
    return _by_tile(world.substations)


def _by_tile(table: Stops | Depots | Substations) -> dict[Tile, int]:
    return {table.tile(row): row for row in np.flatnonzero(table.owner).tolist()}


@kept_until(Edit.ROADS)
def trolley_types(world: World) -> frozenset[int]:
    """The road types that carry twin contact wires."""
    labels = {model.road_type for model in world.models if model.needs_wire}
    return frozenset().union(*map(world.road_types.powering, labels))


def buildings_by_tile(world: World) -> dict[Tile, int]:
    standing = np.flatnonzero(world.buildings.town)
    tiles = map(world.tile_at, world.buildings.place[standing].tolist())
    return dict(zip(tiles, standing.tolist(), strict=True))


@kept_until(Edit.EVERYTHING)
def building_types(world: World) -> tuple[Building, ...]:
    """The bundled kinds, and then the packs' designs."""
    return *BUILDINGS, *(design.building for design in world.building_designs)


def type_numbers(details: Ints, designs: Ints) -> Ints:
    """Positions in `building_types`."""
    return np.where(designs, len(BUILDINGS) - 1 + designs, building_kind(details))


def designs_at(world: World, places: Ints) -> Ints:
    """The design of the building at each place; 0 where it has none, or there is none."""
    known, designs = world.cached(_designs_by_place)
    at = known.searchsorted(places, "right") - 1
    found: Ints = designs[at] * (known[at] == places)
    return found


def _designs_by_place(world: World) -> tuple[Ints, Ints]:
    buildings = world.buildings
    rows = np.flatnonzero((buildings.design != 0) & (buildings.town != 0))
    rows = np.append(0, rows[np.argsort(buildings.place[rows], kind="stable")])
    return buildings.place[rows], buildings.design[rows]


def building_at(world: World, tile: Tile) -> Building:
    design = designs_at(world, np.array([world.place_of(tile)]))
    return world.cached(building_types)[int(type_numbers(world.tiles.detail[tile], design)[0])]


def is_drive_in(world: World, stop: int) -> bool:
    return world.tiles.road_at(world.stops.tile(stop)).pieces.bit_count() == 1


def places_apart(world: World, one: Ints, other: Ints) -> Ints:
    """The Manhattan distance between places, in tiles."""
    (x, y), (other_x, other_y) = np.divmod(one, world.size), np.divmod(other, world.size)
    distance: Ints = abs(x - other_x) + abs(y - other_y)
    return distance


def lines_of(world: World, company: int) -> list[int]:
    return [int(line) for line in np.flatnonzero(world.lines.owner == company)]


def model_of(world: World, line: int) -> Model:
    return world.models[int(world.lines.model[line])]


def town_populations(world: World) -> Ints:
    return np.bincount(world.citizens.town, minlength=len(world.towns))


def largest_town(world: World) -> int:
    """0 on a map without citizens."""
    return int(world.cached(town_populations).argmax())


def nearest_town(world: World, tile: Tile) -> int:
    """The town nearest to a tile; 0 on a map without towns."""
    distance = abs(world.towns.x[1:] - tile[0]) + abs(world.towns.y[1:] - tile[1])
    return int(distance.argmin()) + 1 if len(distance) else 0


def nearest_towns(world: World, x: Ints, y: Ints) -> Ints:
    """`nearest_town` for many tiles, on a map that has a town."""
    distance = abs(world.towns.x[1:] - x[:, None]) + abs(world.towns.y[1:] - y[:, None])
    towns: Ints = distance.argmin(1) + 1
    return towns


def starting_view(world: World) -> Tile:
    """Where the player left off, or the first town, or the middle of what is built."""
    if world.view and world.tiles.contains(world.view):
        return world.view
    if len(world.towns) > 1:
        return world.towns.tile(1)
    roads = np.argwhere(world.tiles.road)
    x, y = roads.sum(0) // len(roads) if len(roads) else (world.size // 2, world.size // 2)
    return int(x), int(y)


def trips_by_month(world: World) -> Ints:
    """The number of trips that ended in each whole month so far, as [month, age, way]."""
    return np.diff(world.months.ended, axis=0).reshape(-1, len(Age), len(Way))


def street_name(world: World, tile: Tile) -> str | None:
    """The real name of the road on a tile, if there is one."""
    street = world.street_tiles.street_at(world.place_of(tile))
    return world.streets.title(street) if street and world.tiles.road[tile] else None
