"""Town growth. The better a town is served, the faster it grows, and it builds near stops."""

import numpy as np

from ttdlike.actors import town_projects, town_streets
from ttdlike.arrays import Ints
from ttdlike.commands.command import Plan
from ttdlike.content.buildings import BUILDING_INDEX, Purpose, kind_for_zone
from ttdlike.content.travel import SHORT_WALK_TILES
from ttdlike.geometry.edges import Tile, neighbour, opposite
from ttdlike.sim.citizens import appeal, households, matches
from ttdlike.sim.citizens.building_designs import choose_designs
from ttdlike.world.building_years import (
    SHORTEST_LIFE,
    YEARS_TO_REBUILD,
    are_listed,
    new_detail,
    years_built,
)
from ttdlike.world.chance import roll, roll_one
from ttdlike.world.clock import MONTH_SECONDS, today
from ttdlike.world.lookup import building_at
from ttdlike.world.state.tiles import TOWN, Cover, building_facing, building_kind
from ttdlike.world.world import World

_TURN_SECONDS = 20  # from one town's turn to the next town's
_TURNS_IN_A_YEAR = 12 * MONTH_SECONDS // _TURN_SECONDS
_LEAST_CHANCE = 15
_SITES_TRIED, _FEWEST_FREE_SITES = 200, 7
_BUILDINGS_TRIED = 6
_TURNS_IN_A_SPURT = 12
# What a home near a stop may be rebuilt as.
_DENSER = {"cottage": "house", "house": "terrace", "terrace": "flats", "flats": "tower"}
_LEAST_ZONE = {"terrace": 1, "flats": 2, "tower": 4}
_APPRAISED_AT_ONCE = 2_500
# Each entry is a purpose, the shortage of room at which the town builds for it, and the building.
# An empty name means an office or a works, depending on the zone.
_NEEDS = ((Purpose.SCHOOL, 1, "school"), (Purpose.COLLEGE, 25, "college"), (Purpose.WORK, 10, ""))


def growth_percent(world: World, town: int) -> int:
    """The chance that a town builds on its turn."""
    return min(100, _LEAST_CHANCE + world.towns.percent_served(town) * 3 // 2)


def take_turn(world: World, town: int) -> set[Tile]:
    """Let a town repave, and perhaps build. Returns the tiles that changed.

    What goes by the calendar happens now in every town, however seldom each gets a turn.
    """
    streets = town_streets.streets_of(world, town)
    changed = town_streets.carry_out(town_streets.repaving(world, streets), town)
    if len(streets) and _roll(world, 100, "grow") < growth_percent(world, town):
        changed |= _develop(world, town, streets)
    changed |= renew(world) | town_projects.take_turn(world, _TURN_SECONDS)
    matches.call_fans(world, _TURN_SECONDS)
    return changed


def draw_newcomers(world: World, town: int) -> None:
    """The rest of a town's turn: its buildings are appraised, and empty homes are filled."""
    appeal.reappraise(world, _due_for_appraisal(world, town))
    households.fill_homes(world)


def spurt(world: World, town: int) -> set[Tile]:
    """Do many turns' building at once. Returns the tiles that changed."""
    changed: set[Tile] = set()
    for _ in range(_TURNS_IN_A_SPURT):
        if len(streets := town_streets.streets_of(world, town)):
            changed |= _develop(world, town, streets)
            appeal.reappraise(world, np.flatnonzero(world.buildings.town == town))
            households.fill_homes(world)
    return changed


def _roll(world: World, sides: int, topic: str) -> int:
    return roll_one(sides, topic, world.setup.seed, world.second, len(world.buildings))


def _due_for_appraisal(world: World, town: int) -> Ints:
    """All of a town's buildings; but in a city, where that would stall a frame, only a share."""
    rows = np.flatnonzero(world.buildings.town == town)
    shares = len(rows) // _APPRAISED_AT_ONCE + 1
    is_due = np.arange(len(rows)) % shares == _roll(world, shares, "appraise")
    due: Ints = rows[is_due | (world.buildings.appeal[rows] == 0)]
    return due


def _develop(world: World, town: int, streets: Ints) -> set[Tile]:
    changed = town_streets.carry_out(_development(world, town, streets), town)
    choose_designs(world, list(map(world.place_of, changed)))
    return changed


def _development(world: World, town: int, streets: Ints) -> Plan | None:
    plots = [
        (plot, opposite(edge))
        for street, edge in town_streets.sides_drawn(world, streets, "plot", _SITES_TRIED)
        if town_streets.is_free(world, plot := neighbour(street, edge))
        and not world.tiles.get(street).span_end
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
    detail = new_detail(world, BUILDING_INDEX[_kind_wanted(world, town, zone)], facing)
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
        denser = _DENSER.get(building_at(world, tile).key)
        if denser and state.zone >= _LEAST_ZONE.get(denser, 0):
            plan = Plan(world, TOWN)
            detail = new_detail(world, BUILDING_INDEX[denser], building_facing(state.detail))
            plan.change(tile, detail=detail)
            return plan
    return None


def renew(world: World) -> set[Tile]:
    """Replace some old buildings with their like in the style of the day."""
    turn, buildings = world.second // _TURN_SECONDS, world.buildings
    # Each building comes up once a year.
    rows = np.arange(turn % _TURNS_IN_A_YEAR, len(buildings), _TURNS_IN_A_YEAR)
    places = buildings.place[rows[buildings.town[rows] != 0]]
    places = places[roll(YEARS_TO_REBUILD, "renew", world.setup.seed, turn, places) == 0]
    if not len(places):
        return set()
    old = today(world).year - years_built(world, places) >= SHORTEST_LIFE
    changed = set(map(world.tile_at, places[old & ~are_listed(world, places)].tolist()))
    for tile in changed:
        detail = world.tiles.detail.item(tile)
        world.tiles.detail[tile] = new_detail(world, building_kind(detail), building_facing(detail))
    choose_designs(world, list(map(world.place_of, changed)))
    return changed
