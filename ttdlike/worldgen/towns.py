"""Founds towns: a site, streets, buildings and the people in them."""

import math
from collections.abc import Callable

import numpy as np

from ttdlike.actors.town_streets import is_free
from ttdlike.content.buildings import BUILDING_INDEX, kind_for_zone
from ttdlike.geometry.edges import EDGES, Tile, neighbour, opposite
from ttdlike.sim.citizens import appeal, households
from ttdlike.sim.citizens.building_designs import choose_designs
from ttdlike.world.chance import roll, roll_one
from ttdlike.world.state.table import pack_text
from ttdlike.world.state.tiles import MAX_ZONE, Cover, building_detail
from ttdlike.world.world import World
from ttdlike.worldgen.amenities import with_amenities
from ttdlike.worldgen.names import town_name
from ttdlike.worldgen.streets import lay_streets

_CITIZENS_PER_STREET_TILE = 10
_CAPITAL_POPULATION = 3_000
_USUAL_POPULATION = 350
_SMALLEST_POPULATION = 150
_TILES_PER_CITIZEN = 2
_SITES_TRIED = 60
_ROUNDS_OF_ARRIVALS = 2

# A zone ends at this percentage of the plots, counted from the centre.
_ZONE_ENDS = {4: 8, 3: 26, 2: 54, 1: 100}


def found_towns(
    world: World, count: int, capital: int | None, progress: Callable[[float], object]
) -> None:
    """Found `count` towns, or fewer if the land runs out. The first is the largest."""
    room_each = world.size * world.size // max(count, 1) // _TILES_PER_CITIZEN
    for number in range(count):
        progress(number / count)
        luck = roll_one(30, "population", world.setup.seed, number)
        usual = (
            min(_USUAL_POPULATION + luck * luck, room_each)
            if number
            else min(_CAPITAL_POPULATION, 2 * room_each)
        )
        population = max(capital if capital and not number else usual, _SMALLEST_POPULATION)
        # Settle for a smaller town where a large one finds no room.
        while not _try_to_found(world, population, number):
            if (population := population * 2 // 3) < _SMALLEST_POPULATION:
                break
    move_in(world)


def move_in(world: World, with_lines: bool = True) -> None:
    appeal.reappraise(world, np.flatnonzero(world.buildings.town), with_lines)
    # Families who drew a home that was too small for them make way for others.
    for attempt in range(_ROUNDS_OF_ARRIVALS):
        households.fill_homes(world, attempt)


def radius_for(population: int) -> int:
    return math.isqrt(population) // 3 + 3


def _try_to_found(world: World, population: int, number: int) -> bool:
    radius = radius_for(population)
    site = _find_site(world, radius, number)
    return site is not None and found_town(world, site, radius, population)


def found_town(world: World, centre: Tile, radius: int, population: int) -> bool:
    streets = lay_streets(world, centre, radius, population // _CITIZENS_PER_STREET_TILE)
    if not streets:
        return False
    radius = max(max(abs(x - centre[0]), abs(y - centre[1])) for x, y in streets) + 1
    name = pack_text(town_name(world.setup.seed, len(world.towns) - 1))
    town = world.towns.append(name=name, x=centre[0], y=centre[1], radius=radius)
    build_along(world, town, streets, small=population < _CAPITAL_POPULATION // 2)
    return True


def _find_site(world: World, radius: int, number: int) -> Tile | None:
    """The flattest and driest of some random sites that keep clear of other towns."""
    towns, tiles, size = world.towns, world.tiles, world.size
    if radius >= size:
        return None
    # The first town keeps away from the edges, where the player would not look.
    margin = radius // 2 + 2 if number else max(radius, size // 4)
    tries = np.arange(_SITES_TRIED)[:, None]
    # The spread is negative where the margins overlap, and the sites then lie in the overlap.
    spread = size - 2 * margin or 1
    sites = margin + roll(spread, "site", world.setup.seed, number, tries, np.arange(2))
    apart = np.maximum(abs(sites[:, :1] - towns.x[1:]), abs(sites[:, 1:] - towns.y[1:]))
    scored = []
    for x, y in sites[(apart > towns.radius[1:] + radius).all(1)].tolist():
        reach = radius * 2 // 3
        land = tiles.height[max(0, x - reach) : x + reach, max(0, y - reach) : y + reach]
        if min(corners := tiles.corners((x, y))) == max(corners) > 0:
            steps = (land[1:] != land[:-1]).sum() + (land[:, 1:] != land[:, :-1]).sum()
            scored.append((int(steps + 2 * (land == 0).sum()) * 1000 // land.size, (x, y)))
    return min(scored, key=lambda site: site[0])[1] if scored else None


def build_along(world: World, town: int, streets: list[Tile], small: bool) -> None:
    tiles, centre = world.tiles, world.towns.tile(town)

    def remoteness(tile: Tile) -> int:
        return (tile[0] - centre[0]) ** 2 + (tile[1] - centre[1]) ** 2

    facing: dict[Tile, int] = {}
    for street in sorted(streets, key=remoteness):
        for edge in EDGES:
            plot = neighbour(street, edge)
            if is_free(world, plot):
                facing.setdefault(plot, opposite(edge))

    # The land behind the plots is part of the town too: it gets trees rather than crops.
    behind = {neighbour(plot, edge) for plot in facing for edge in EDGES}
    everything = sorted(filter(tiles.contains, {*streets, *facing, *behind}))
    everything.sort(key=remoteness)
    for rank, tile in enumerate(everything):
        zone = max(zone for zone, end in _ZONE_ENDS.items() if rank * 100 < end * len(everything))
        tiles.zone[tile] = min(zone, MAX_ZONE - small)

    plots = sorted(facing, key=remoteness)
    luck = roll(100, "buildings", world.setup.seed, *centre, np.arange(len(plots))).tolist()
    zones = [tiles.zone.item(plot) for plot in plots]
    kinds = with_amenities(list(map(kind_for_zone, zones, luck)), zones)
    built = {plot: kind for plot, kind in zip(plots, kinds, strict=True) if kind}
    for plot, kind in built.items():
        tiles.cover[plot] = Cover.BUILDING
        tiles.detail[plot] = building_detail(BUILDING_INDEX[kind], facing[plot])
    places = list(map(world.place_of, built))
    world.buildings.append(len(built), place=places, town=town)
    choose_designs(world, places)
