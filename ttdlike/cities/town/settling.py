"""Founds the town, puts up its buildings and moves its people in."""

import numpy as np

from ttdlike.actors.town_projects import STADIUM_QUARTERS
from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.cities.land import greenery
from ttdlike.cities.land.grids import beside, mean_around, widened
from ttdlike.cities.land.land_use import land_use
from ttdlike.cities.progress import Progress
from ttdlike.cities.site import Site
from ttdlike.cities.town import footprints, names, plots, population
from ttdlike.cities.town.footprints import Floors, Role
from ttdlike.cities.town.plots import VACANT
from ttdlike.commands.names import fitted_name
from ttdlike.content.buildings import BUILDING_INDEX, BUILDINGS, Purpose
from ttdlike.geometry.scale import TILE
from ttdlike.language import english, tr
from ttdlike.world.state.table import pack_text
from ttdlike.world.state.tiles import SPAN_ENDS, Cover, building_detail
from ttdlike.world.world import World
from ttdlike.worldgen.amenities import with_room_for_all
from ttdlike.worldgen.towns import move_in

_TOWN = 1
_SPARE_PERCENT = 4
_CENTRE_REACH, _ZONE_REACH, _EDGE_OF_TOWN = 10, 5, 3
_ZONE_FLOORS = (0.28, 0.7, 1.4)  # for each tile of land, from which zones 2, 3 and 4 begin
_NAMES = {
    "homes": ("cottage", "house", "terrace", "flats", "tower"),
    "shops": ("shop",),
    "offices": ("office",),
    "works": ("works",),
    "schools": ("school", "college"),
    "halls": ("hall",),
}


def found_town(site: Site, progress: Progress) -> None:
    """Its centre is the street nearest to the real one, or else where streets are thickest."""
    world, (name, node) = site.world, names.settlement(site.extract)
    roads = world.tiles.road != 0
    streets = np.argwhere(roads) if roads.any() else np.array([[world.size // 2] * 2])
    merit = mean_around(roads, _CENTRE_REACH)[tuple(streets.T)]
    if node:
        merit = -np.hypot(*(streets + 0.5 - (node.x, node.y)).T)
    x, y = streets[merit.argmax()].tolist()
    name = (
        fitted_name(name) or fitted_name(site.order.osm.name.partition(".")[0]) or english("Town")
    )
    radius = max(x, y, world.size - 1 - min(x, y))
    world.towns.append(name=pack_text(name), x=x, y=y, radius=radius)


def settle(site: Site, progress: Progress) -> None:
    world, extract, summary = site.world, site.extract, site.summary
    progress(0, tr("Putting up buildings"))
    uses, streets = land_use(extract), _streets(world)
    real = footprints.measure(extract, uses)
    progress(0.4, tr("Putting up buildings"))
    in_reach = widened(streets, world.setup.scale.driveway)
    free = greenery.open_ground(world) & in_reach
    fronts = free & beside(streets).any(0)
    guessed = plots.stand_ins(world, extract, real, uses, fronts)
    floors = Floors(*map(np.add, plots.moved_onto(real, free), guessed))
    kinds = plots.kinds_for(extract, floors, fronts)
    plots.add_parks(world, kinds, uses, fronts)
    _zone(world, kinds, real.by_role.sum(0) + guessed.by_role.sum(0))

    residents = (real.by_role + guessed.by_role)[Role.HOME].sum() * TILE**2
    residents /= population.SQUARE_METRES_EACH
    room = np.array([kind.room.get(Purpose.HOME, 0) for kind in BUILDINGS])[kinds[kinds != VACANT]]
    in_town = np.count_nonzero(streets & (world.tiles.zone != 0))
    population.fit_to_streets(site, int(room.sum()), residents, int(in_town))
    facings = _facings(streets)
    if stadium := plots.stadium_site(world, extract, free):
        for facing, step in STADIUM_QUARTERS.items():
            tile = tuple(np.add(stadium, step))
            kinds[tile], facings[tile] = BUILDING_INDEX["stadium"], facing
    _add_what_is_lacking(site, kinds, fronts)
    _put_up(site, kinds, facings)
    if filled := np.count_nonzero((kinds != VACANT) & (guessed.ground > 0)):
        summary.notes.append(
            tr("Buildings put where the map has only streets: {added:,}.", added=filled)
        )
    far = np.count_nonzero((real.ground >= 0.5) & ~in_reach)
    summary.leave_out(tr("tiles of building"), int(far), tr("too far from a street"))

    progress(0.7, tr("Moving people in"))
    greenery.plant(world, uses, summary)
    names.paint_districts(site)
    world.drop_caches()
    # Judging the lines would load the journey planner, and the town soon does so anyway.
    move_in(world, with_lines=False)
    population.report(site, residents)


def _streets(world: World) -> Bools:
    """The roads that a building can open onto."""
    tiles = world.tiles
    streets: Bools = (tiles.road != 0) & ~np.isin(tiles.cover, (*SPAN_ENDS, Cover.DEPOT))
    return streets


def _zone(world: World, kinds: Ints, floor: Floats) -> None:
    zones = 1 + np.searchsorted(_ZONE_FLOORS, mean_around(floor, _ZONE_REACH))
    world.tiles.zone[:] = zones * widened(kinds != VACANT, _EDGE_OF_TOWN)


def _facings(streets: Bools) -> Ints:
    """Towards a street next door, or else towards the side with most street beyond it."""
    facings: Ints = (beside(streets) + beside(mean_around(streets, 1))).argmax(0)
    return facings


def _add_what_is_lacking(site: Site, kinds: Ints, fronts: Bools) -> None:
    """A suburb's people work and learn off the map. In the game they must do so on it."""
    world, built = site.world, kinds != VACANT
    on_plots = built | (fronts & (world.tiles.zone != 0) & widened(built, 1))
    before = [BUILDINGS[kind].key if kind != VACANT else None for kind in kinds[on_plots].tolist()]
    percent = world.setup.scale.percent_lived_in + _SPARE_PERCENT
    after = with_room_for_all(before, world.tiles.zone[on_plots].tolist(), percent)
    kinds[on_plots] = [BUILDING_INDEX[kind] if kind else VACANT for kind in after]
    if added := sum(old != new for old, new in zip(before, after, strict=True)):
        text = tr(
            "Schools and workplaces added, since the map has too few for its homes: {added:,}.",
            added=added,
        )
        site.summary.notes.append(text)


def _put_up(site: Site, kinds: Ints, facings: Ints) -> None:
    world, built = site.world, kinds != VACANT
    world.tiles.cover[built] = Cover.BUILDING
    details = map(building_detail, kinds[built].tolist(), facings[built].tolist())
    world.tiles.detail[built] = list(details)
    world.buildings.append(int(built.sum()), place=np.flatnonzero(built), town=_TOWN)
    for name, keys in _NAMES.items():
        site.summary.count(name, np.isin(kinds, [BUILDING_INDEX[key] for key in keys]).sum())
