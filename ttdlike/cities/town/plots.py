"""Chooses what stands on each tile, from the real floors there or else from the land's use."""

import numpy as np

from ttdlike.arrays import Bools, Floats, Ints
from ttdlike.cities.land.areas import rings_with
from ttdlike.cities.land.drawing import areas_and_middles, points_along, tiles_under
from ttdlike.cities.land.grids import beside, corners_of, mean_around, widened
from ttdlike.cities.land.land_use import Use
from ttdlike.cities.osm.extract import Extract
from ttdlike.cities.town.footprints import Floors, Role, role_of
from ttdlike.content.buildings import BUILDING_INDEX
from ttdlike.geometry.scale import TILE
from ttdlike.world.chance import roll
from ttdlike.world.world import World

VACANT = -1

# The share of a tile that must be built on: beside a street, and behind those.
_LEAST_IN_FRONT, _LEAST_BEHIND = 0.14, 0.3
_TOWER_STOREYS, _FLATS_STOREYS = 8.5, 3.5
_TERRACE_FLOOR, _HOUSE_FLOOR = 420 / TILE**2, 200 / TILE**2
_KINDS = {
    Role.SHOP: "shop",
    Role.OFFICE: "office",
    Role.WORKS: "works",
    Role.SCHOOL: "school",
    Role.COLLEGE: "college",
    Role.HALL: "hall",
}
# A school or a hall is one building, however many tiles the real one covers.
_LANDMARKS, _LANDMARKS_APART = ("school", "college", "hall"), 3
_PARK_PERCENT, _YARD_PERCENT = 22, 40
_SMALLEST_STADIUM = 25  # tiles
# The ground and the storeys of what is put where buildings are not mapped.
_STAND_INS = {
    Use.HOMES: (Role.HOME, 0.36, 2),
    Use.INDUSTRY: (Role.WORKS, 0.5, 1),
    Use.OFFICES: (Role.OFFICE, 0.5, 3),
    Use.SHOPS: (Role.SHOP, 0.5, 2),
    Use.SCHOOL: (Role.SCHOOL, 0.4, 2),
    Use.COLLEGE: (Role.COLLEGE, 0.4, 2),
}
_UNMAPPED_REACH, _UNMAPPED_SHARE, _FILLED_PERCENT = 6, 0.012, 95


def moved_onto(floors: Floors, plots: Bools) -> Floors:
    """A street is a tile wide, and not quite in its real place. What it covers moves aside."""
    takers = beside(plots).sum(0).clip(1)

    def moved(area: Floats) -> Floats:
        gathered: Floats = (area + beside(area * ~plots / takers).sum(0)) * plots
        return gathered

    return Floors(moved(floors.ground), np.stack([moved(each) for each in floors.by_role]))


def stand_ins(world: World, extract: Extract, real: Floors, uses: Ints, fronts: Bools) -> Floors:
    """Floors for the frontages of streets along which no buildings are mapped."""
    ways = extract.ways_with("highway")
    homely = [way.points for way in ways if way.tags["highway"] in ("residential", "living_street")]
    lived_along = widened(tiles_under(points_along(homely), world.size), 2)
    uses = np.where((uses == Use.UNKNOWN.value) & lived_along, Use.HOMES.value, uses)
    luck = roll(100, "stand-ins", world.setup.seed, *np.indices(uses.shape))
    # A gap between real buildings is a real gap. Only a whole quarter without any is unmapped.
    unmapped = mean_around(real.ground, _UNMAPPED_REACH) < _UNMAPPED_SHARE
    bare = widened(unmapped, _UNMAPPED_REACH - 1) & (~widened(real.ground > 0, 1))
    bare &= fronts & (luck < _FILLED_PERCENT)
    floors = Floors(np.zeros_like(real.ground), np.zeros_like(real.by_role))
    for use, (role, ground, storeys) in _STAND_INS.items():
        these = bare & (uses == use.value)
        floors.ground[these] = ground * (0.6 + luck[these] / 100)
        floors.by_role[role] += floors.ground * these * storeys
    return floors


def kinds_for(extract: Extract, floors: Floors, fronts: Bools) -> Ints:
    """A position in `BUILDINGS` for each tile, or `VACANT`."""
    floor, roles = floors.by_role.sum(0), floors.by_role.argmax(0)
    storeys = floor / floors.ground.clip(1e-6)
    built = floors.ground >= np.where(fronts, _LEAST_IN_FRONT, _LEAST_BEHIND)
    # A real block is one roof with light wells. Here it is many houses, which need yards.
    hemmed_in = beside(built).all(0) & (storeys < _TOWER_STOREYS)
    built &= ~hemmed_in | (roll(100, "yards", *np.indices(built.shape)) >= _YARD_PERCENT)
    _take_roles_from_points(extract, roles, built, fronts & (storeys < _TOWER_STOREYS))
    choices = {kind: roles == role.value for role, kind in _KINDS.items()}
    choices["shop"] |= choices["office"] & (storeys < 2.5)
    choices |= {
        "tower": storeys >= _TOWER_STOREYS,
        "flats": storeys >= _FLATS_STOREYS,
        "terrace": floor >= _TERRACE_FLOOR,
        "house": floor >= _HOUSE_FLOOR,
        "cottage": built,
    }
    kinds = np.select([built & each for each in choices.values()], _indices(*choices), VACANT)
    for kind in _indices(*_LANDMARKS):
        _thin_out(kinds, kind, floor + fronts, storeys)
    return kinds


def add_parks(world: World, kinds: Ints, uses: Ints, fronts: Bools) -> None:
    """Give parks something to visit, here and there along their edges."""
    luck = roll(100, "parks", world.setup.seed, *np.indices(uses.shape))
    within = mean_around(uses == Use.PARK.value, 1) > 0.6
    sites = fronts & within & (kinds == VACANT) & ~widened(kinds != VACANT, 1)
    kinds[sites & (luck < _PARK_PERCENT)] = BUILDING_INDEX["park"]


def stadium_site(world: World, extract: Extract, plots: Bools) -> tuple[int, int] | None:
    """The north tile of the four that are nearest to the largest real stadium, if any are free."""
    rings = [r for r in rings_with(extract, "leisure") if r.tags["leisure"] == "stadium"]
    areas, middles = areas_and_middles([ring.points for ring in rings])
    tops = corners_of(corners_of(world.tiles.height).max(0))
    sites = np.argwhere(corners_of(plots).all(0) & (np.ptp(tops, axis=0) == 0))
    for number in np.argsort(-abs(areas)) if len(sites) else ():
        away = np.linalg.norm(sites + 1 - middles[number], axis=1)
        if abs(areas[number]) >= _SMALLEST_STADIUM and away.min() ** 2 < abs(areas[number]):
            x, y = sites[away.argmin()].tolist()
            return x, y
    return None


def _indices(*kinds: str) -> list[int]:
    return [BUILDING_INDEX[kind] for kind in kinds]


def _take_roles_from_points(extract: Extract, roles: Ints, built: Bools, low: Bools) -> None:
    """Many shops and schools are mapped only as a point, in a building that tells nothing."""
    size = len(roles)
    for node in extract.nodes_with("amenity", "shop", "office"):
        role = role_of(node.tags)
        if role > Role.HOME and 1 <= node.x < size - 1 and 1 <= node.y < size - 1:
            x, y = int(node.x), int(node.y)
            around = (x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
            tile = next((tile for tile in around if built[tile]), None)
            if tile and (
                role >= Role.SCHOOL or (roles[tile] in (Role.HOME, Role.OFFICE) and low[tile])
            ):
                roles[tile] = role


def _thin_out(kinds: Ints, kind: int, merit: Floats, storeys: Floats) -> None:
    """Keep the best of each cluster. Its tall parts become offices, and the rest its grounds."""
    sites, near = np.argwhere(kinds == kind), np.zeros(kinds.shape, bool)
    for x, y in sites[np.argsort(-merit[tuple(sites.T)], kind="stable")].tolist():
        if near[x, y]:
            kinds[x, y] = BUILDING_INDEX["office"] if storeys[x, y] >= _FLATS_STOREYS else VACANT
        else:
            near[
                tuple(
                    slice(max(at - _LANDMARKS_APART, 0), at + _LANDMARKS_APART + 1) for at in (x, y)
                )
            ] = True
