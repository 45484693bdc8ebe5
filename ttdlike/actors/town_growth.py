"""Town growth. The better a town is served, the faster it grows, and it builds near stops."""

import numpy as np

from ttdlike.actors import town_streets
from ttdlike.commands.command import Plan
from ttdlike.content.buildings import BUILDING_INDEX, BUILDINGS, Purpose, kind_for_zone
from ttdlike.content.travel import SHORT_WALK_TILES
from ttdlike.geometry.edges import EDGES, Tile, neighbour, opposite
from ttdlike.sim.citizens import appeal, households
from ttdlike.world.chance import roll, roll_one
from ttdlike.world.state.tiles import TOWN, Cover, building_detail, building_facing, building_kind
from ttdlike.world.world import World

_LEAST_CHANCE = 15
_SITES_TRIED, _FEWEST_FREE_SITES = 200, 7
_BUILDINGS_TRIED = 6
_TURNS_IN_A_SPURT = 12
# What a home near a stop may be rebuilt as.
_DENSER = {"cottage": "house", "house": "terrace", "terrace": "flats", "flats": "tower"}
_LEAST_ZONE = {"terrace": 1, "flats": 2, "tower": 4}
# Each entry is a purpose, the shortage of room at which the town builds for it, and the building.
# An empty name means an office or a works, depending on the zone.
_NEEDS = ((Purpose.SCHOOL, 1, "school"), (Purpose.COLLEGE, 25, "college"), (Purpose.WORK, 10, ""))


def growth_percent(world: World, town: int) -> int:
    """The chance that a town builds on its turn."""
    return min(100, _LEAST_CHANCE + world.towns.percent_served(town) * 3 // 2)


def take_turn(world: World, town: int) -> set[Tile]:
    """Let a town repave, perhaps build, and fill its homes. Returns the tiles that changed."""
    streets = town_streets.streets_of(world, town)
    changed = _carry_out(town_streets.repaving(world, streets), town)
    if streets and _roll(world, 100, "grow") < growth_percent(world, town):
        changed |= _carry_out(_development(world, town, streets), town)
    appeal.reappraise(world, np.flatnonzero(world.buildings.town == town))
    households.fill_homes(world)
    households.reshuffle(world, town)
    return changed


def spurt(world: World, town: int) -> set[Tile]:
    """Do many turns' building at once. Returns the tiles that changed."""
    changed: set[Tile] = set()
    for _ in range(_TURNS_IN_A_SPURT):
        if streets := town_streets.streets_of(world, town):
            changed |= _carry_out(_development(world, town, streets), town)
            appeal.reappraise(world, np.flatnonzero(world.buildings.town == town))
            households.fill_homes(world)
    return changed


def _roll(world: World, sides: int, topic: str) -> int:
    return roll_one(sides, topic, world.setup.seed, world.second, len(world.buildings))


def _development(world: World, town: int, streets: list[Tile]) -> Plan | None:
    keys = world.setup.seed, world.second, np.arange(_SITES_TRIED)
    sites = (
        divmod(site, len(EDGES)) for site in roll(len(streets) * len(EDGES), "plot", *keys).tolist()
    )
    plots = [
        (plot, opposite(edge))
        for street, edge in sites
        if town_streets.is_free(world, plot := neighbour(streets[street], edge))
        and not world.tiles.get(streets[street]).span_end
    ]
    if _roll(world, 3, "rebuild") == 0 and (plan := _rebuilding(world, town)):
        return plan
    if len(plots) < _FEWEST_FREE_SITES and (plan := town_streets.new_street(world, streets)):
        return plan
    if not plots:
        return None
    walks = appeal.tiles_to_a_stop(world, np.array([world.place_of(plot) for plot, _ in plots]))
    plot, facing = plots[int(walks.argmin())]
    zone = max(1, world.tiles.zone.item(neighbour(plot, facing)))
    detail = building_detail(BUILDING_INDEX[_kind_wanted(world, town, zone)], facing)
    plan = Plan(world, TOWN)
    plan.change(plot, cover=Cover.BUILDING, detail=detail, zone=zone)
    plan.create(world.buildings, place=world.place_of(plot), town=town)
    return plan


def _kind_wanted(world: World, town: int, zone: int) -> str:
    for purpose, shortage, kind in _NEEDS:
        if households.shortage(world, town, purpose) >= shortage:
            return kind or ("office" if zone > 1 else "works")
    return kind_for_zone(zone, _roll(world, 100, "kind")) or "cottage"


def _rebuilding(world: World, town: int) -> Plan | None:
    """Plan to replace a home near a stop with a denser one. Its residents stay."""
    places = world.buildings.place[world.buildings.town == town]
    if not len(places):
        return None
    keys = world.setup.seed, world.second, np.arange(_BUILDINGS_TRIED)
    places = places[roll(len(places), "rebuild", *keys)]
    for place in places[appeal.tiles_to_a_stop(world, places) <= SHORT_WALK_TILES].tolist():
        state = world.tiles.get(tile := world.tile_at(place))
        denser = _DENSER.get(BUILDINGS[building_kind(state.detail)].key)
        if denser and state.zone >= _LEAST_ZONE.get(denser, 0):
            plan = Plan(world, TOWN)
            detail = building_detail(BUILDING_INDEX[denser], building_facing(state.detail))
            plan.change(tile, detail=detail)
            return plan
    return None


def _carry_out(plan: Plan | None, town: int) -> set[Tile]:
    if not plan or not plan.tiles:
        return set()
    world = plan.world
    x, y = world.towns.tile(town)
    reach = max(max(abs(tile[0] - x), abs(tile[1] - y)) for tile in plan.tiles)
    plan.set_row(world.towns, town, radius=max(reach, world.towns.radius.item(town)))
    plan.apply()
    return set(plan.tiles)
